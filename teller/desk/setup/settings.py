"""The Settings page. `teller.toml` stays the one place where settings are kept."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from fastapi import APIRouter, HTTPException
from fastapi.responses import Response
from pydantic import TypeAdapter, ValidationError

from teller.config import Config
from teller.delivery.settings import Email
from teller.desk.setup.asking import Manager, ask_for, refused
from teller.desk.setup.fields import EMAIL_FIELDS, Field, beat_fields, desk_fields
from teller.desk.setup.history import history_of
from teller.desk.setup.saving import NO_SUBJECT, StaleFormError, locked, remove_beat, save
from teller.desk.view import open_view
from teller.desk.visits import Form, Here, Visit
from teller.errors import InputError
from teller.warehouse.changes import Change
from teller.warehouse.requests import SettingsKind
from teller.workspace import Workspace

_SEEN = TypeAdapter(dict[str, str])
_NEW_BEAT = ("beats", "")

routes = APIRouter()


@dataclass(frozen=True)
class _Refusal:
    part: tuple[str, ...]
    form: Mapping[str, str]
    error: InputError


@routes.get("/settings")
def settings(visit: Here) -> Response:
    return _page(visit)


@routes.post("/settings/test-email")
def test_email(visit: Manager, form: Form) -> Response:
    try:
        to = TypeAdapter(Email).validate_python(form.get("to", ""))
    except ValidationError:
        mistake = "Give one address to send the test to, such as desk@example.org."
    else:
        if visit.workspace.config.delivery.sender:
            return ask_for(visit, "test_email", "Test email", to, "/settings")
        mistake = "Email needs a sender: fill in Sender and save it, then send the test."
    return _refused(visit, _Refusal(("test",), form, InputError(mistake)))


@routes.post("/settings/beats/{action}")
def change_beat(visit: Manager, form: Form, action: Literal["add", "edit", "remove"]) -> Response:
    beat, seen = form.get("beat", ""), _seen(form)
    part = _NEW_BEAT if action == "add" else ("beats", beat)
    try:
        with locked(visit.workspace) as workspace:
            if action == "add":
                changes = _add_beat(workspace, beat, form)
            elif beat not in workspace.config.beats:
                part = _NEW_BEAT
                raise StaleFormError(f"Someone has removed the beat {beat} since you opened the page.")
            elif action == "edit":
                changes = save(workspace, beat_fields(beat), form, seen)
            else:
                changes = remove_beat(workspace, beat, seen)
    except InputError as error:
        return _refused(visit, _Refusal(part, {} if action == "remove" else form, error))
    return _record(visit, f"Beat {beat}", changes)


@routes.post("/settings/{part}")
def change_settings(visit: Manager, form: Form, part: Literal["desk", "email"]) -> Response:
    try:
        with locked(visit.workspace) as workspace:
            changes = save(workspace, desk_fields() if part == "desk" else EMAIL_FIELDS, form, _seen(form))
    except InputError as error:
        return _refused(visit, _Refusal((part,), form, error))
    return _record(visit, f"{part.capitalize()} settings", changes)


def _add_beat(workspace: Workspace, beat: str, form: Mapping[str, str]) -> list[Change]:
    if not beat:
        raise InputError("Give the beat a name.")
    if beat.casefold() in map(str.casefold, workspace.config.beats):
        raise InputError(f"There is already a beat called {beat}: edit that one, or choose another name.")
    fields = beat_fields(beat)
    if not (changes := save(workspace, fields, form, {each.name: "" for each in fields})):
        raise InputError(NO_SUBJECT)
    return [Change(f"Beat {beat}", "added"), *changes]


def _seen(form: Mapping[str, str]) -> dict[str, str]:
    try:
        return _SEEN.validate_json(form.get("seen", "{}"))
    except ValidationError as error:
        raise HTTPException(400, "That form is damaged: reload the page, and send it again.") from error


def _record(visit: Visit, subject: str, changes: list[Change]) -> Response:
    changes = changes or [Change(subject, "unchanged", note="Nothing differed from what was saved.")]
    return ask_for(visit, "settings", subject, [vars(each) for each in changes], "/settings")


def _refused(visit: Visit, refusal: _Refusal) -> Response:
    now = Visit(visit.request, Workspace.open(visit.workspace.home, visit.workspace.as_of), visit.user)
    return refused(_page(now, refusal), 409 if isinstance(refusal.error, StaleFormError) else 400)


def _page(visit: Visit, refusal: _Refusal | None = None) -> Response:
    config = visit.workspace.config

    def part(name: tuple[str, ...], fields: Sequence[Field]) -> dict[str, Any]:
        return _part(config, fields, refusal if refusal and refusal.part == name else None)

    with open_view(visit.workspace) as view:
        history = history_of(view, visit.user, get_args(SettingsKind))
    return visit.page(
        "settings.html",
        newsroom=part(("desk",), desk_fields()),
        email=part(("email",), EMAIL_FIELDS),
        test=part(("test",), []),
        beats={name: part(("beats", name), beat_fields(name)) for name in config.beats},
        new_beat=part(_NEW_BEAT, beat_fields("")),
        delivery=config.delivery,
        history=history,
        mistake=str(refusal.error) if refusal else "",
    )


def _part(config: Config, fields: Sequence[Field], refusal: _Refusal | None) -> dict[str, Any]:
    """A refused form keeps what was typed. Its other fields show today's values, so they undo nothing."""
    saved = {each.name: each.text_in(config) for each in fields}
    texts, seen = dict(saved), {each.name: saved[each.name] for each in fields if not each.variable}
    form = refusal.form if refusal else {}
    earlier, is_new = _seen(form), bool(refusal and form and refusal.part == _NEW_BEAT)
    for name in seen:
        typed = form.get(name, "").replace("\r\n", "\n")
        if is_new or typed != earlier.get(name, typed):
            texts[name] = typed
            # Only someone who has been told of another's change may save over it.
            if not (is_new or (refusal and isinstance(refusal.error, StaleFormError))):
                seen[name] = earlier[name]
    return {"fields": fields, "texts": texts, "seen": seen, "typed": form, "is_refused": bool(refusal)}
