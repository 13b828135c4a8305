"""Saving a form of settings, without undoing what someone changed after the form was shown."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from filelock import FileLock
from pydantic import ValidationError

from teller.config import Config
from teller.config_editing import Edits, Key, config_after, overriding_variable, write_settings
from teller.desk.setup.fields import Field, beat_fields
from teller.errors import InputError
from teller.warehouse.changes import Change
from teller.workspace import CONFIG_FILE, Workspace

_LOGIN: Key = ("delivery", "smtp_user")
NO_SUBJECT = "Say what the beat covers, or give names to watch."
_IN_THE_PAGES_WORDS = {
    "email needs a sender": "Email needs a sender: fill in Sender.",
    "a beat's email needs delivery.sender": "A beat's email needs a sender: fill in Sender, under Email.",
    "desk_url must begin with http:// or https://": "Address of these pages: begin it with http:// or https://.",
    "say what the beat is `about`, or give `names` to watch": NO_SUBJECT,
}


class StaleFormError(InputError):
    """A setting has changed since the form was shown."""


@contextmanager
def locked(workspace: Workspace) -> Iterator[Workspace]:
    """The workspace with its settings as they are now, which no other page changes meanwhile."""
    with FileLock(workspace.state / "settings.lock"):
        yield Workspace.open(workspace.home, workspace.as_of)


def save(
    workspace: Workspace, fields: Sequence[Field], form: Mapping[str, str], seen: Mapping[str, str]
) -> list[Change]:
    """Writes only the fields that differ from what was `seen` when the form was shown."""
    edits: dict[Key, object] = {}
    changes, clashes = [], []
    for field in (each for each in fields if each.name in seen):
        if form.get(field.name, "") == seen[field.name]:
            continue
        value, now = field.value_of(form.get(field.name, "")), field.text_in(workspace.config)
        if (text := field.text_of(value)) in (seen[field.name], now):
            continue
        if field.variable:
            raise InputError(f"{field.label}: the variable {field.variable} sets this.")
        if now != seen[field.name]:
            clashes.append(f"{field.label} is now {f'“{_listed(now)}”' if now else 'empty'}.")
        edits[field.key] = value
        changes.append(_change(field, now, text))
    if clashes:
        raise StaleFormError(
            "Nothing was saved, because someone has changed this since you opened the page. "
            f"{' '.join(clashes)} Save again to replace it with yours."
        )
    if "stop_logging_in" in form and (user := workspace.config.delivery.smtp_user):
        if variable := overriding_variable(_LOGIN):
            raise InputError(
                f"The variable {variable} sets the mail server's login, so it cannot be dropped here."
            )
        edits[_LOGIN] = None
        changes.append(Change("Mail server's login", "removed", user, is_private=True))
    if edits:
        _write(workspace, edits, fields)
    return changes


def remove_beat(workspace: Workspace, beat: str, seen: Mapping[str, str]) -> list[Change]:
    if variable := overriding_variable(("beats", beat)):
        raise InputError(f"The variable {variable} sets this beat, so it cannot be removed here.")
    texts = {field: field.text_in(workspace.config) for field in beat_fields(beat)}
    if any(seen.get(field.name) != text for field, text in texts.items()):
        raise StaleFormError(
            f"The beat {beat} was not removed, because someone has just changed it. Look again."
        )
    _write(workspace, {("beats", beat): None}, [])
    return [Change(f"Beat {beat}", "removed"), *(_change(f, text, "") for f, text in texts.items() if text)]


def _write(workspace: Workspace, edits: Edits, fields: Sequence[Field]) -> None:
    path = workspace.home / CONFIG_FILE
    try:
        after = config_after(path, edits)
    except ValidationError as error:
        raise InputError(" ".join(dict.fromkeys(_mistakes(error, fields)))) from error
    if after.delivery.smtp_user and _server(after) != _server(workspace.config):
        raise InputError(
            "Teller logs in to the present mail server, and never sends that password to one that was "
            "named here. Tick “Stop logging in” to change the server, or have it changed in teller.toml."
        )
    write_settings(path, edits)


def _server(config: Config) -> tuple[str, int]:
    return config.delivery.smtp_host, config.delivery.smtp_port


def _mistakes(error: ValidationError, fields: Sequence[Field]) -> Iterator[str]:
    for mistake in error.errors():
        cause = mistake["msg"].removeprefix("Value error, ")
        field = next((each for each in fields if mistake["loc"][: len(each.key)] == each.key), None)
        if field and field.kind in ("addresses", "sender"):
            yield f"{field.label}: “{mistake['input']}” is not an email address, such as desk@example.org."
        elif field:
            yield f"{field.label}: {cause[:1].lower()}{cause[1:]}."
        else:
            yield _IN_THE_PAGES_WORDS.get(cause, f"{cause[:1].upper()}{cause[1:]}.")


def _change(field: Field, old: str, new: str) -> Change:
    item = f"Beat {field.key[1]}: {field.label.lower()}" if field.key[0] == "beats" else field.label
    return Change(
        item, "changed", _listed(old) or None, _listed(new) or None, is_private=field.kind == "addresses"
    )


def _listed(text: str) -> str:
    return text.replace("\n", ", ")
