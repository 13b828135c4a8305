"""Trusting a source that the operator names, or a file or an address that someone else sends."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from teller.drafts.records import GivenFile
from teller.errors import InputError
from teller.library.handing_over import Body, by_the_resident_or_here, workspace_for
from teller.library.results import AddedEvidence
from teller.pipeline.evidence.uploads import discard_upload, keep_upload
from teller.remote.heard import warnings_heard
from teller.web.errors import WebError
from teller.workspace import Workspace

if TYPE_CHECKING:
    from teller.pipeline.evidence.sources import Refreshed
    from teller.statistics.summaries import Understood

_LONGEST_ADDRESS = 2000


@dataclass(frozen=True)
class Trusted:
    changed: "Refreshed"
    tables: "list[Understood]"
    notes: list[str]

    def as_result(self) -> AddedEvidence:
        return AddedEvidence(
            added=self.changed.added,
            withdrawn=self.changed.withdrawn,
            is_whole=not self.changed.failed,
            tables=[each.summary for each in self.tables],
            notes=self.notes,
        )


def trust(
    workspace: Workspace, what: str, source: str | None, kind: str | None, options: Mapping[str, str]
) -> Trusted:
    """For the operator, who may name any path and any host."""
    from teller.pipeline.evidence.sources import add_evidence
    from teller.pipeline.operations.storing import storing

    tables: list[Understood] = []
    with storing(workspace) as desk, warnings_heard() as notes:
        changed = add_evidence(desk, what, source, kind, options, tables.append)
    return Trusted(changed, tables, notes)


def trust_upload(
    workspace: Workspace, file: GivenFile, source: str | None, options: Mapping[str, str]
) -> AddedEvidence:
    """Keeps the file in the workspace, and trusts it. A file that is refused is not kept."""
    if "path" in options:
        raise InputError("An uploaded file takes no option `path`.")
    path, is_new = keep_upload(workspace, file)
    folder = f"{path.parent}{os.sep}"
    try:
        added = _handed_over(workspace, str(path), source, "files", options)
    except InputError as error:
        if is_new and not _is_trusted(workspace, path):
            discard_upload(path)
        raise InputError(str(error).replace(folder, "")) from error
    added["notes"] = [each.replace(folder, "") for each in added["notes"]]
    return added


def trust_public_site(workspace: Workspace, address: str, source: str | None) -> AddedEvidence:
    """A site's feed or sitemap. No private host is contacted, now or at any refresh."""
    return _handed_over(workspace, plain_address(address), source, "site", {"only_public": "true"})


def plain_address(address: str) -> str:
    """For an address that the operator has not typed."""
    scheme, _, rest = address.strip().partition("://")
    is_web = scheme.lower() in ("http", "https") and rest and address.isprintable()
    if not is_web or len(address) > _LONGEST_ADDRESS or "@" in rest.partition("/")[0]:
        raise InputError("Give an address that begins with http:// or https://, and has no password in it.")
    return address.strip()


def _handed_over(
    workspace: Workspace, what: str, source: str | None, kind: str, options: Mapping[str, str]
) -> AddedEvidence:
    body: Body = {"what": what, "source": source, "kind": kind, "options": dict(options)}
    body["as_of"] = workspace.as_of and workspace.as_of.isoformat()
    added: AddedEvidence = by_the_resident_or_here(workspace.home, "/evidence", carry_out_adding, body)
    return added


def carry_out_adding(home: Path, body: Body) -> AddedEvidence:
    from teller.pipeline.evidence.sources import briefly

    workspace = workspace_for(home, body)
    if body["kind"] == "site":
        workspace = briefly(workspace)
    try:
        return trust(workspace, body["what"], body["source"], body["kind"], body["options"]).as_result()
    except WebError as error:
        raise InputError(f"That address cannot be added. {error}") from error


def _is_trusted(workspace: Workspace, path: Path) -> bool:
    """A file may have been recorded before a later step failed. In doubt, it is taken to have been."""
    from teller.warehouse.connection import snapshot
    from teller.warehouse.evidence import origins

    with suppress(InputError), snapshot(workspace) as db:
        return any(each.path == str(path) for each in origins(db))
    return True
