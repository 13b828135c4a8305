"""Sending each message down each channel once, however often the step is retried."""

import logging
from collections.abc import Callable, Sequence
from functools import partial

from teller.delivery.channels import Message, post_webhook, send_email
from teller.errors import TellerError
from teller.warehouse.connection import transaction
from teller.warehouse.operations import delivery_state
from teller.web.client import WebClient
from teller.workspace import Workspace

log = logging.getLogger(__name__)


def send_report(workspace: Workspace, message: Message, *, again: bool = False) -> list[str]:
    """Returns why any channel failed."""
    settings = workspace.config.delivery
    return _send(workspace, message, settings.recipients, settings.webhook, "WEBHOOK_URL", again)


def send_alert(workspace: Workspace, message: Message) -> list[str]:
    settings = workspace.config.delivery
    return _send(
        workspace, message, settings.alert_recipients, settings.alert_webhook, "ALERT_WEBHOOK_URL", False
    )


def _send(
    workspace: Workspace,
    message: Message,
    recipients: Sequence[str],
    webhook: str,
    variable: str,
    again: bool,
) -> list[str]:
    channels: dict[str, Callable[[], list[str] | None]] = {}
    if recipients:
        channels["email"] = partial(send_email, message, recipients, workspace.config.delivery)
    if webhook != "off":
        channels["webhook"] = partial(
            post_webhook, message, webhook, variable, WebClient(workspace.config.web)
        )
    failures = []
    for channel, send in channels.items():
        row = {"message_key": message.key, "channel": channel, "subject": message.subject}
        with transaction(workspace) as db:
            # One that was cut off while sending may have arrived, so it too is left alone.
            if delivery_state(db, message.key, channel) in ("sending", "sent") and not again:
                continue
            db.append("deliveries", [row | {"state": "sending"}])
        try:
            refused = send()
            outcome = {"state": "sent", "detail": f"Refused for {', '.join(refused)}." if refused else None}
            log.info("Sent by %s: %s", channel, message.subject)
        except TellerError as error:
            outcome = {"state": "failed", "detail": str(error)[:1000]}
            failures.append(f"Delivery by {channel} failed. {error}")
        with transaction(workspace) as db:
            db.append("deliveries", [row | outcome])
    return failures
