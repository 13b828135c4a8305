"""Recording what the Settings and Start pages have done, and sending a test email."""

from collections.abc import Callable

from teller.delivery.mail import send_mail
from teller.delivery.messages import Message
from teller.warehouse.changes import Change, Outcome
from teller.warehouse.requests import DeskRequest
from teller.workspace import Workspace

_FATES: dict[str, tuple[Outcome, str]] = {
    "sent": ("sent", "The mail server took the message for {}. If it does not arrive, look among the junk."),
    "refused": ("refused", "The mail server will not take mail for {}: check the address."),
    "failed": ("failed", "Nothing was sent to {}: check the sender and the mail server's settings."),
    "unconfirmed": ("unconfirmed", "The message to {} may or may not have gone."),
}


def already_made(request: DeskRequest) -> list[Change]:
    """The page has made these changes itself, and asks only that they be recorded."""
    return [Change(**each) for each in request.particulars]


def _test_email(workspace: Workspace, request: DeskRequest) -> list[Change]:
    """Sent from where reports are, since the pages' server may have no password and another network."""
    config, to = Workspace.open(workspace.home).config, [request.particulars]
    message = Message(
        f"test-{request.request_id}",
        f"{config.desk.name}: a test of Teller's email",
        [f"{request.made_by} sent this from the desk's Settings page. Reports will come the same way."],
        link=config.delivery.desk_url,
    )
    receipt = send_mail(message, to, config.delivery, to, lambda _: None)[to[0]]
    outcome, words = _FATES[receipt.state]
    note = words.format(to[0]) + ("" if outcome == "sent" else f" {receipt.detail}")
    return [Change(request.subject, outcome, note=note, is_private=True)]


BY_KIND: dict[str, Callable[[Workspace, DeskRequest], list[Change]]] = {
    "settings": lambda _, request: already_made(request),
    "run": lambda _, request: already_made(request),
    "test_email": _test_email,
}
