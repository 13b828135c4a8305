"""Sending each message to each recipient once, however often the step is retried."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from uuid import uuid4

from filelock import FileLock

from teller.delivery.mail import mail_id, send_mail
from teller.delivery.messages import Message, Receipt
from teller.delivery.webhooks import post_message, webhook_id
from teller.errors import cause_of
from teller.warehouse.connection import transaction
from teller.warehouse.operations import delivery_state, open_deliveries
from teller.workspace import Workspace

log = logging.getLogger(__name__)

_Leaving = Callable[[Sequence[str]], object]
_STOPPED = Receipt("unconfirmed", "Teller was stopped while it was sending.")
_LOOK_BACK = timedelta(days=7)


@dataclass(frozen=True)
class _Channel:
    name: str
    recipients: Sequence[str]
    message_id: str
    send: Callable[[Sequence[str], _Leaving], dict[str, Receipt]]


def send_report(workspace: Workspace, message: Message, *, again: bool = False) -> list[str]:
    """Returns why any channel failed."""
    settings = workspace.config.delivery
    channels = _channels(workspace, message, settings.recipients, settings.webhook, "WEBHOOK_URL")
    return _send(workspace, message, channels, again)


def send_beat(workspace: Workspace, message: Message, recipients: Sequence[str], *, again: bool) -> list[str]:
    return _send(workspace, message, _channels(workspace, message, recipients, "off", ""), again)


def send_finding(workspace: Workspace, message: Message) -> list[str]:
    settings = workspace.config.delivery
    channels = _channels(
        workspace, message, settings.finding_recipients, settings.finding_webhook, "FINDING_WEBHOOK_URL"
    )
    return _send(workspace, message, channels, False)


def send_alert(workspace: Workspace, message: Message) -> list[str]:
    return _send(workspace, message, _alert_channels(workspace, message), False)


def send_unrecorded_alert(workspace: Workspace, message: Message) -> None:
    """For when there is no warehouse to record it in. A file beside the workspace's settings stands in."""
    for channel in _alert_channels(workspace, message):
        # Made first, so that a full disk does not repeat the alert at every run.
        with suppress(OSError):
            (note := workspace.home / f".{message.key}-{channel.name}.sent").touch(exist_ok=False)
            try:
                receipts = channel.send(channel.recipients, lambda _: None)
            except Exception as error:
                receipts = {channel.name: Receipt("failed", cause_of(error))}
            for failure in _failures(channel, receipts, again=True):
                log.warning("An alert was not sent. %s", failure)
            if all(each.state == "failed" for each in receipts.values()):
                note.unlink()


def _alert_channels(workspace: Workspace, message: Message) -> Iterator[_Channel]:
    settings = workspace.config.delivery
    return _channels(
        workspace, message, settings.alert_recipients, settings.alert_webhook, "ALERT_WEBHOOK_URL"
    )


def _channels(
    workspace: Workspace, message: Message, recipients: Sequence[str], webhook: str, variable: str
) -> Iterator[_Channel]:
    def post(to: Sequence[str], leaving: _Leaving) -> dict[str, Receipt]:
        leaving(to)
        return {variable: post_message(message, webhook, variable, workspace.config.web)}

    if everyone := list(dict.fromkeys(recipients)):
        mail = partial(send_mail, message, everyone, workspace.config.delivery)
        yield _Channel("email", everyone, mail_id(message), mail)
    if webhook != "off":
        yield _Channel("webhook", [variable], webhook_id(message), post)


def _send(workspace: Workspace, message: Message, channels: Iterator[_Channel], again: bool) -> list[str]:
    workspace.state.mkdir(exist_ok=True)
    with FileLock(workspace.state / "delivery.lock"):
        with transaction(workspace) as db:
            # Under this lock, a delivery that is still open belongs to a process that died.
            stopped = open_deliveries(db, db.now - _LOOK_BACK)
            db.append("deliveries", [row | vars(_STOPPED) for row in stopped])
            owed = [
                (
                    channel,
                    [
                        each
                        for each in channel.recipients
                        if again or delivery_state(db, message.key, channel.name, each) in (None, "failed")
                    ],
                )
                for channel in channels
            ]
        return [
            failure
            for channel, recipients in owed
            if recipients
            for failure in _failures(channel, _attempt(workspace, message, channel, recipients), again)
        ]


def _attempt(
    workspace: Workspace, message: Message, channel: _Channel, recipients: Sequence[str]
) -> dict[str, Receipt]:
    row = {"message_key": message.key, "channel": channel.name, "subject": message.subject}
    row |= {"message_id": channel.message_id, "attempt_id": uuid4().hex}
    left: list[str] = []

    def record(receipts: Mapping[str, Receipt]) -> None:
        with transaction(workspace) as db:
            db.append("deliveries", [row | {"recipient": to} | vars(each) for to, each in receipts.items()])

    def leaving(accepted: Sequence[str]) -> None:
        record(dict.fromkeys(accepted, Receipt("sending")))
        left.extend(accepted)

    try:
        receipts = channel.send(recipients, leaving)
    except Exception as error:
        receipts = {
            to: Receipt("unconfirmed" if to in left else "failed", cause_of(error)) for to in recipients
        }
    record(receipts)
    if sent := sum(each.state == "sent" for each in receipts.values()):
        log.info("Sent by %s, to %d of %d: %s", channel.name, sent, len(receipts), message.subject)
    return receipts


def _failures(channel: _Channel, receipts: Mapping[str, Receipt], again: bool) -> Iterator[str]:
    """What no retry can mend is left to an alert, or one dead address would mark a gap in every report."""
    is_shut_out = [each.state for each in receipts.values()] == ["refused"] * len(channel.recipients)
    for receipt in dict.fromkeys(each for each in receipts.values() if each.state != "sent"):
        names = ", ".join(to for to, each in receipts.items() if each == receipt)
        fate = {"failed": "failed", "refused": "was refused"}.get(receipt.state, "is unconfirmed")
        line = f"Delivery by {channel.name} {fate} for {names}. {receipt.detail}"
        if again or is_shut_out or receipt.state == "failed":
            yield line
        else:
            log.warning("%s", line)
