"""The channels. Text from feeds stays text in each of them."""

import os
import smtplib
import ssl
from collections.abc import Sequence
from dataclasses import dataclass, field
from email.message import EmailMessage
from email.utils import formatdate
from typing import Any

from teller.delivery.settings import DeliverySettings
from teller.errors import InputError, TellerError
from teller.web.client import WebClient
from teller.web.offline import refuse_if_offline

_SMTP_SECONDS = 60
# Slack takes 3,000 characters in a block, and 50 blocks.
_BLOCK_CHARACTERS, _BLOCKS = 2900, 45


@dataclass(frozen=True)
class Message:
    key: str
    """The same for the same message, so that a receiver can drop a repeat."""
    subject: str
    paragraphs: Sequence[str]
    link: str = ""
    html: str | None = None
    attachments: dict[str, str] = field(default_factory=dict)
    """HTML files, by name."""
    data: dict[str, Any] = field(default_factory=dict)


def send_email(message: Message, recipients: Sequence[str], settings: DeliverySettings) -> list[str]:
    """Returns the recipients that the server refused, when it took the others."""
    host, port = settings.smtp_host, settings.smtp_port
    refuse_if_offline(f"smtp://{f'[{host}]' if ':' in host else host}")
    password = _secret("SMTP_PASSWORD") if settings.smtp_user else ""
    try:
        if settings.smtp_security == "tls":
            server: smtplib.SMTP = smtplib.SMTP_SSL(
                host, port, timeout=_SMTP_SECONDS, context=ssl.create_default_context()
            )
        else:
            server = smtplib.SMTP(host, port, timeout=_SMTP_SECONDS)
        try:
            if settings.smtp_security == "starttls":
                server.starttls(context=ssl.create_default_context())
            if settings.smtp_user:
                server.login(settings.smtp_user, password)
            return list(server.send_message(_email(message, recipients, settings.sender or "")))
        finally:
            # A failed QUIT must not make a delivered message look unsent.
            server.close()
    except OSError as error:
        raise TellerError(f"The mail server {host}:{port} did not take the message: {error}") from error


def post_webhook(message: Message, form: str, variable: str, client: WebClient) -> None:
    plain = {
        "id": message.key,
        "subject": message.subject,
        "text": "\n\n".join(message.paragraphs),
        "link": message.link,
    }
    client.post(_secret(variable), _slack(message) if form == "slack" else plain | message.data)


def _email(message: Message, recipients: Sequence[str], sender: str) -> EmailMessage:
    email = EmailMessage()
    # An encoded word in a subject would be decoded, and could hold a line break.
    email["Subject"] = " ".join(message.subject.replace("=?", "= ?").split())
    email["From"], email["To"], email["Date"] = sender, ", ".join(recipients), formatdate()
    email["Message-ID"] = f"<{message.key}@{sender.rpartition('@')[2]}>"
    email.set_content("\n\n".join(filter(None, [*message.paragraphs, message.link])), cte="quoted-printable")
    if message.html:
        email.add_alternative(message.html, subtype="html", cte="quoted-printable")
    for name, html in message.attachments.items():
        email.add_attachment(html, subtype="html", filename=name, cte="base64")
    return email


def _slack(message: Message) -> dict[str, Any]:
    """Plain text makes no mention, link or formatting of what a feed wrote."""
    texts = [message.subject, *message.paragraphs][:_BLOCKS]
    blocks: list[dict[str, Any]] = [
        {"type": "section", "text": {"type": "plain_text", "text": _escaped(text), "emoji": False}}
        for text in texts
    ]
    if message.link:
        link = f"<{_escaped(message.link).replace('|', '%7C')}|Open it in Teller>"
        blocks.append({"type": "section", "text": {"type": "mrkdwn", "text": link, "verbatim": True}})
    return {"text": _escaped(message.subject), "blocks": blocks, "unfurl_links": False, "unfurl_media": False}


def _escaped(text: str) -> str:
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text if len(text) <= _BLOCK_CHARACTERS else text[:_BLOCK_CHARACTERS].rpartition(" ")[0] + " …"


def _secret(variable: str) -> str:
    if not (value := os.environ.get(variable, "").strip()):
        raise InputError(f"The variable {variable} is not set, and delivery needs it.")
    return value
