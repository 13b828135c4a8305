"""The Sources page, and the page of what was understood of one file or site."""

from collections.abc import Mapping
from typing import Annotated, get_args

from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import Response

from teller.desk.setup.asking import (
    Editor,
    FormWithFiles,
    Manager,
    SentFile,
    ask_for,
    read_files,
    refused,
    status_of,
)
from teller.desk.setup.history import history_of
from teller.desk.setup.table_options import OPTIONS
from teller.desk.setup.understood import PAGE, origins_by_source, understood
from teller.desk.view import open_view
from teller.desk.visits import Form, Here, Visit
from teller.drafts.records import GivenFile
from teller.errors import InputError
from teller.library.evidence import plain_address
from teller.pipeline.drafts.files import MAX_FILE_BYTES, MAX_TOTAL_BYTES
from teller.pipeline.evidence.sources import starter_sources
from teller.pipeline.evidence.uploads import keep_upload
from teller.publish.health import source_fault
from teller.publish.page import counted
from teller.warehouse.requests import SourceKind

_LONGEST_NAME = 300
_GONE = "The desk no longer trusts that. Someone may have withdrawn or replaced it."

routes = APIRouter()


class _Upload(FormWithFiles):
    source: str = ""
    title: str = ""
    unit: str = ""
    place: str = ""
    period: str = ""
    published_at: str = ""
    frequency: str = ""
    dates: str = ""
    decimal: str = ""


@routes.get("/sources")
def sources(visit: Here) -> Response:
    return _page(visit)


@routes.get("/sources/{origin_id}")
def origin(visit: Here, origin_id: str, page: Annotated[int, Query(ge=1, le=100_000)] = 1) -> Response:
    with open_view(visit.workspace) as view:
        if (found := understood(view.db, origin_id, page)) is None:
            raise HTTPException(404, _GONE)
    return visit.page("source.html", page=page, size=PAGE, **found)


@routes.post("/sources/files")
def upload(visit: Editor) -> Response:
    typed: dict[str, str] = {}
    try:
        sent = read_files(visit, _Upload, MAX_TOTAL_BYTES)
        given = sent.model_dump(exclude={"token", "files"})
        typed = {name: text.strip() for name, text in given.items() if text.strip()}
        _check_lines(typed)
        kept, refusals = _keep(visit, sent.chosen)
    except InputError as error:
        return refused(_page(visit, str(error), typed), status_of(error))
    source, files = typed.pop("source", ""), sent.chosen
    particulars = {"files": kept, "refused": refusals, "source": source, "options": typed}
    subject = files[0].name if len(files) == 1 else counted(len(files), "file")
    return ask_for(visit, "upload", subject, particulars, "/sources")


@routes.post("/sources/site")
def trust_site(visit: Editor, form: Form) -> Response:
    try:
        address = plain_address(form.get("address", ""))
        _check_lines({"name": form.get("name", "")})
    except InputError as error:
        return refused(_page(visit, str(error), form))
    return ask_for(visit, "site", address, form.get("name"), "/sources")


@routes.post("/sources/starters")
def trust_starters(visit: Editor, form: Form) -> Response:
    if not (chosen := [each.source for each in starter_sources() if each.source in form.values()]):
        return refused(_page(visit, "Tick at least one of the starter sources."))
    return ask_for(visit, "starter_sources", ", ".join(chosen), chosen, "/sources")


@routes.post("/sources/{origin_id}/withdraw")
def withdraw(visit: Manager, form: Form, origin_id: str) -> Response:
    return ask_for(visit, "withdraw", _row(visit, origin_id)["name"], origin_id, "/sources")


@routes.post("/sources/{origin_id}/remove-source")
def remove_source(visit: Manager, form: Form, origin_id: str) -> Response:
    """The whole source that this origin is part of."""
    return ask_for(visit, "remove_source", _row(visit, origin_id)["source"], None, "/sources")


def _row(visit: Visit, origin_id: str) -> dict[str, str]:
    with open_view(visit.workspace) as view:
        if not (rows := view.db.rows("from source_origins where origin_id = ?", [origin_id])):
            raise HTTPException(404, _GONE)
    return rows[0]


def _check_lines(typed: Mapping[str, str]) -> None:
    for name, text in typed.items():
        if len(text) > _LONGEST_NAME or not text.replace("\xa0", " ").isprintable():
            raise InputError(f"The {name} must be one line of at most {_LONGEST_NAME} characters.")


def _keep(visit: Visit, files: list[SentFile]) -> tuple[list[str], list[tuple[str, str]]]:
    """The paths within `uploads` of the files that are kept, and the names of the others with why not."""
    kept: dict[str, str] = {}
    refusals = []
    for each in files:
        try:
            if len(each.content) > MAX_FILE_BYTES:
                raise InputError(f"{each.name} is over the limit of {MAX_FILE_BYTES // 10**6} MB for a file.")
            if each.name in kept:
                raise InputError("Another of these files has the same name: rename one, and add it again.")
            path, _ = keep_upload(visit.workspace, GivenFile(each.name, each.content))
            kept[each.name] = f"{path.parent.name}/{path.name}"
        except InputError as error:
            refusals.append((each.name[:_LONGEST_NAME], str(error)))
    if not kept:
        raise InputError(
            " ".join(dict.fromkeys(cause for _, cause in refusals)) or "Choose at least one file."
        )
    return list(kept.values()), refusals


def _page(visit: Visit, mistake: str = "", typed: Mapping[str, str] | None = None) -> Response:
    with open_view(visit.workspace) as view:
        trusted = view.db.rows("from evidence_health order by lower(source)")
        origins = origins_by_source(view.db)
        history = history_of(view, visit.user, get_args(SourceKind))
    for each in trusted:
        is_new = not (each["last_success_at"] or each["last_error"])
        each["fault"] = None if is_new else source_fault(each, visit.workspace.now())
    return visit.page(
        "sources.html",
        sources=sorted(trusted, key=lambda each: not each["fault"]),
        origins=origins,
        starters=[each for each in starter_sources() if each.source not in origins],
        options=OPTIONS,
        limits={"file": MAX_FILE_BYTES // 10**6, "total": MAX_TOTAL_BYTES // 10**6},
        history=history,
        mistake=mistake,
        typed=typed or {},
    )
