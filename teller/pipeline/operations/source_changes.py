"""Carrying out the changes that the Sources page asks for."""

import os
from collections.abc import Callable
from pathlib import Path

from teller.errors import InputError
from teller.evidence.tables.contents import TABLE_SUFFIXES
from teller.pipeline.evidence.indexes import update_indexes
from teller.pipeline.evidence.sources import (
    add_evidence,
    briefly,
    remove_source,
    starter_sources,
    withdraw_origin,
)
from teller.pipeline.evidence.uploads import discard_upload
from teller.pipeline.moves import follow_move
from teller.publish.page import counted
from teller.remote.heard import warnings_heard
from teller.statistics.summaries import Understood
from teller.warehouse.changes import Change
from teller.warehouse.connection import transaction
from teller.warehouse.evidence import Origin, holds_figures, origins, record_origin
from teller.warehouse.requests import DeskRequest
from teller.web.errors import WebError
from teller.workspace import Workspace

_NOTES_KEPT = 5


def _upload(workspace: Workspace, request: DeskRequest) -> list[Change]:
    """A file that cannot be read is that file's result."""
    follow_move(workspace)
    sent = request.particulars
    changes = [Change(name, "refused", note=cause) for name, cause in sent["refused"]]
    for path in (workspace.uploads.resolve() / each for each in sent["files"]):
        try:
            changes.append(_trust_file(workspace, path, sent["source"], sent["options"]))
        except InputError as error:
            cause = _without_folder(str(error), path).removeprefix(f"{path.name}: ")
            changes.append(Change(path.name, "refused", note=cause))
            if all(each.path != str(path) for each in _origins(workspace)):
                discard_upload(path)
    return changes


def _trust_file(workspace: Workspace, path: Path, source: str, options: dict[str, str]) -> Change:
    """It replaces its source's upload of the same name, and takes from it whatever was left blank."""
    namesakes = [
        each
        for each in _origins(workspace)
        if each.path
        and Path(each.path).parent.parent == path.parent.parent
        and Path(each.path).name == path.name
    ]
    sources = sorted({each.source for each in namesakes})
    if not source and len(sources) > 1:
        raise InputError(
            f"{' and '.join(sources)} each have a file of this name: say which source it is for."
        )
    source = source or next(iter(sources), path.stem)
    earlier = [each for each in namesakes if each.source == source]
    options = {
        key: value for each in earlier for key, value in each.options.items() if key != "path"
    } | options
    if earlier == [Origin(source, "files", {"path": str(path), **options})]:
        update_indexes(workspace)  # an earlier try may have stopped before this
        return Change(path.name, "unchanged", note=f"{source} already has this very file.")
    for each in earlier:
        _refuse_rereading(workspace, each, path, options)
    tables: list[Understood] = []
    with warnings_heard() as warnings:
        added = add_evidence(workspace, path, source, "files", options, tables.append).added
    if others := [each for each in earlier if each.path != str(path)]:
        for each in others:
            withdraw_origin(workspace, each.origin_id)
        update_indexes(workspace)
    texts = counted(added - len(tables), "row" if path.suffix.lower() in TABLE_SUFFIXES else "document")
    notes = [each.summary for each in tables[:_NOTES_KEPT]]
    notes += [f"Read {texts} as text."] * (added > len(tables)) + warnings[:_NOTES_KEPT]
    old = "; ".join(_version(each.source, Path(str(each.path)), dict(each.options)) for each in earlier)
    new, note = _version(source, path, options), _without_folder(" ".join(notes), path)
    return Change(path.name, "replaced" if earlier else "added", old or None, new, note or None)


def _refuse_rereading(workspace: Workspace, earlier: Origin, path: Path, options: dict[str, str]) -> None:
    """No figure of a source is ever deleted, so misread ones would stay as an earlier release of it."""
    if earlier.path == str(path) and any(
        earlier.options.get(e) != options.get(e) for e in ("dates", "decimal")
    ):
        with transaction(workspace) as db:
            if holds_figures(db, earlier):
                raise InputError(
                    f"The figures that {earlier.source} has from this file would stay, as if they had been "
                    "revised. Add it under another source's name, and withdraw the earlier one."
                )


def _version(source: str, path: Path, options: dict[str, str]) -> str:
    """An upload's folder is named for its content."""
    given = [f"{key}: {value}" for key, value in options.items() if key != "path"]
    return f"Source: {source} ({', '.join([f'version {path.parent.name[:6]}', *given])})"


def _without_folder(text: str, path: Path) -> str:
    return text.replace(f"{path.parent}{os.sep}", "")


def _site(workspace: Workspace, request: DeskRequest) -> list[Change]:
    before = _origins(workspace)
    try:
        with warnings_heard() as warnings:
            only_public = {"only_public": "true"}
            read = add_evidence(briefly(workspace), request.subject, request.particulars, "site", only_public)
    except WebError as error:
        raise InputError(f"That address cannot be added. {error}") from error
    note = " ".join([f"Read {counted(read.added, 'new page')} so far.", *warnings[:_NOTES_KEPT]])
    new = next((f"Source: {each.source}" for each in _origins(workspace) if each not in before), None)
    return [Change(request.subject, "added" if new else "unchanged", new_value=new, note=note)]


def _starters(workspace: Workspace, request: DeskRequest) -> list[Change]:
    chosen = [each for each in starter_sources() if each.source in request.particulars]
    with transaction(workspace) as db:
        before = origins(db)
        for each in chosen:
            record_origin(db, each)
    return [
        Change(each.source, "unchanged", note="It is already trusted.")
        if each in before
        else Change(each.source, "added", note="It is read at the next refresh of the sources.")
        for each in chosen
    ]


def _withdraw(workspace: Workspace, request: DeskRequest) -> list[Change]:
    origin = withdraw_origin(workspace, request.particulars)
    return [Change(request.subject, "withdrawn", f"Source: {origin.source}")]


def _remove(workspace: Workspace, request: DeskRequest) -> list[Change]:
    remove_source(workspace, request.subject)
    return [Change(request.subject, "removed")]


def _origins(workspace: Workspace) -> list[Origin]:
    with transaction(workspace) as db:
        return origins(db)


BY_KIND: dict[str, Callable[[Workspace, DeskRequest], list[Change]]] = {
    "upload": _upload,
    "site": _site,
    "starter_sources": _starters,
    "withdraw": _withdraw,
    "remove_source": _remove,
}
