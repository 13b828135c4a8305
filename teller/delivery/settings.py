from datetime import time
from email.errors import HeaderParseError
from email.headerregistry import Address
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from teller.section import Section


def _address(text: str) -> str:
    try:
        return Address(addr_spec=text.strip()).addr_spec
    except (ValueError, IndexError, HeaderParseError) as error:
        raise ValueError("give a plain email address, such as desk@example.org") from error


Email = Annotated[str, AfterValidator(_address)]


class DeliverySettings(Section):
    """Sending the report, and alerts."""

    at: time = time(6)
    """The day's first report from this time on, in the desk's zone, is the one that is sent."""
    recipients: list[Email] = Field(default_factory=list)
    """Who gets the report by email."""
    alert_recipients: list[Email] = Field(default_factory=list)
    """Who is told of failures, stale feeds and a growing backlog."""
    finding_recipients: list[Email] = Field(default_factory=list)
    """Who is told of an urgent finding at once, by email."""
    finding_priority: float = Field(default=6, ge=0)
    """A repeat is always urgent. So is any finding of this priority or more: 5 adds contradicted claims."""
    sender: Email | None = None
    """The address that mail comes from."""
    smtp_host: str = "localhost"
    """The mail server."""
    smtp_port: int = Field(default=587, ge=1, le=65535)
    """Usually 587 for starttls, and 465 for tls."""
    smtp_security: Literal["starttls", "tls", "none"] = "starttls"
    """With "none", no password is ever sent."""
    smtp_user: str = ""
    """Its password is read from the variable SMTP_PASSWORD."""
    webhook: Literal["off", "slack", "json"] = "off"
    """The report is posted to the address in the variable WEBHOOK_URL, in Slack's format or as plain JSON."""
    alert_webhook: Literal["off", "slack", "json"] = "off"
    """Alerts are posted to the address in the variable ALERT_WEBHOOK_URL."""
    finding_webhook: Literal["off", "slack", "json"] = "off"
    """Urgent findings are posted to the address in the variable FINDING_WEBHOOK_URL."""
    desk_url: str = ""
    """The address of the desk's pages, for links, such as "https://airflow.example.org/teller"."""

    @model_validator(mode="after")
    def _can_send(self) -> Self:
        if (self.recipients or self.alert_recipients or self.finding_recipients) and not self.sender:
            raise ValueError("email needs a sender")
        if self.smtp_user and self.smtp_security == "none":
            raise ValueError('a password is never sent in the clear: use smtp_security = "starttls"')
        if self.desk_url and not self.desk_url.startswith(("http://", "https://")):
            raise ValueError("desk_url must begin with http:// or https://")
        return self
