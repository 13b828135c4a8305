"""Reading trusted sources into the warehouse, and keeping an index of each."""

import logging
import shutil
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from teller.embedding import Embedder
from teller.errors import InputError, TellerError
from teller.evidence.index import UNREADABLE, SourceIndex, build_index
from teller.evidence.retrieval import Retriever
from teller.evidence.sources import Changes, open_source
from teller.hashing import content_hash
from teller.warehouse import evidence as stored
from teller.warehouse.connection import transaction
from teller.warehouse.evidence import Origin
from teller.workspace import Workspace

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Refreshed:
    added: int = 0
    withdrawn: int = 0
    failed: int = 0


def add_evidence(workspace: Workspace, path: Path, source: str | None = None) -> Refreshed:
    """Trusts a file or folder, and makes it searchable. One that cannot be read is refused whole."""
    path = path.expanduser().resolve()
    origin = Origin((source or "").strip() or path.stem, "files", {"path": str(path)})
    pages = list(open_source(origin.kind, origin.options).changes(None))
    if not any(page.documents for page in pages):
        raise InputError(f"{path} holds no text to use as evidence.")
    with transaction(workspace) as db:
        stored.record_origin(db, origin)
        counts = [stored.store_changes(db, origin, page) for page in pages]
    update_indexes(workspace)
    return Refreshed(*map(sum, zip(*counts, strict=True)))


def remove_source(workspace: Workspace, source: str) -> None:
    """Stops trusting a source. Earlier verdicts keep their quotes from it."""
    with transaction(workspace) as db:
        origins = stored.origins(db)
        if source not in (names := sorted({origin.source for origin in origins})):
            raise InputError(f"There is no source named {source}; there are: {', '.join(names) or 'none'}.")
        for origin in origins:
            if origin.source == source:
                stored.record_origin(db, origin, removed=True)


def read_sources(workspace: Workspace) -> Refreshed:
    """Stores what has changed in every source. One that fails is a row, and keeps its documents."""
    with transaction(workspace) as db:
        cursors = [(origin, stored.cursor(db, origin)) for origin in stored.origins(db)]
    added = withdrawn = failed = 0
    for origin, cursor in cursors:
        try:
            pages = open_source(origin.kind, origin.options).changes(cursor)
            page: Changes | None = next(pages, Changes())
            while page is not None:
                with transaction(workspace) as db:
                    new, gone = stored.store_changes(db, origin, page)
                added, withdrawn = added + new, withdrawn + gone
                page = next(pages, None)
        except (TellerError, OSError) as error:
            log.warning("The source %s could not be read: %s", origin.source, error)
            failed += 1
            with transaction(workspace) as db:
                stored.record_refresh(db, origin, error=str(error))
    return Refreshed(added, withdrawn, failed)


def index_versions(workspace: Workspace) -> dict[str, str]:
    """Per source, the version that its index should have: it stands for the documents and the model."""
    with transaction(workspace) as db:
        contents = stored.source_contents(db)
    return {
        source: content_hash("index/1", digest, _embedder(workspace).fingerprint)
        for source, digest in contents.items()
    }


def update_indexes(workspace: Workspace) -> list[SourceIndex]:
    """Every source's index, built again where it is stale, missing or damaged."""
    root = workspace.state / "indexes"
    root.mkdir(parents=True, exist_ok=True)
    with FileLock(workspace.state / "indexes.lock"):
        folders = {
            source: root / content_hash("source/1", source) / version
            for source, version in index_versions(workspace).items()
        }
        for untrusted in set(root.iterdir()) - {folder.parent for folder in folders.values()}:
            shutil.rmtree(untrusted, ignore_errors=True)
        return [_index(workspace, source, folder) for source, folder in folders.items()]


def open_retriever(workspace: Workspace) -> Retriever:
    return Retriever(update_indexes(workspace), _embedder(workspace), workspace.config.evidence)


def _index(workspace: Workspace, source: str, folder: Path) -> SourceIndex:
    try:
        return SourceIndex(folder)
    except UNREADABLE:
        with transaction(workspace) as db:
            passages = stored.passages_of(db, source)
    embedded = build_index(folder, passages, _embedder(workspace))
    log.info("Indexed %s: %d passages, %d of them new", source, len(passages), embedded)
    return SourceIndex(folder)


def _embedder(workspace: Workspace) -> Embedder:
    return Embedder(workspace.config.compute.embedding_model, workspace.config.compute.device)
