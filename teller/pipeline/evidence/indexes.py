"""Keeping an index of each trusted source, and opening them for search."""

import logging
import shutil
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock

from teller.errors import TellerError
from teller.evidence.index import UNREADABLE, SourceIndex, build_index, searchable
from teller.evidence.retrieval import Retriever
from teller.evidence.sources import Changes
from teller.failures import Attempts, Subject
from teller.hashing import content_hash
from teller.items import Passage
from teller.pipeline.models import embedder, paraphrase_judge, reranker, writer
from teller.warehouse import evidence as stored
from teller.warehouse.connection import transaction
from teller.workspace import Workspace

log = logging.getLogger(__name__)

_OPEN: dict[Path, tuple[object, SourceIndex]] = {}
"""The indexes that were last searched, each with the sizes and times of its files."""


def index_versions(workspace: Workspace) -> dict[str, str]:
    """Per source, the version that its index should have: it stands for the documents and the model."""
    with transaction(workspace) as db:
        contents = stored.source_contents(db)
    return {
        source: content_hash("index/3", digest, embedder(workspace).fingerprint)
        for source, digest in contents.items()
    }


def update_indexes(workspace: Workspace) -> list[SourceIndex]:
    """Every source's index, built again where it is stale, missing or damaged."""
    root = workspace.state / "indexes"
    root.mkdir(parents=True, exist_ok=True)
    with FileLock(workspace.state / "indexes.lock"):
        folders = _folders(workspace)
        for untrusted in set(root.iterdir()) - {folder.parent for folder in folders.values()}:
            shutil.rmtree(untrusted, ignore_errors=True)
        for outdated in _OPEN.keys() - folders.values():
            _OPEN.pop(outdated, None)
        indexes = [_index(workspace, source, folder) for source, folder in folders.items()]
    return update_indexes(workspace) if None in indexes else [each for each in indexes if each is not None]


def stale_indexes(workspace: Workspace) -> list[str]:
    """The sources whose index is behind, or missing."""
    return [source for source, folder in _folders(workspace).items() if not folder.exists()]


def damaged_indexes(workspace: Workspace) -> Iterator[str]:
    for source, folder in _folders(workspace).items():
        try:
            if folder.exists():
                SourceIndex(folder)
        except UNREADABLE:
            yield source


def open_retriever(workspace: Workspace) -> Retriever:
    return Retriever(
        update_indexes(workspace),
        embedder(workspace),
        workspace.config.evidence,
        reranker(workspace),
        paraphrase_judge(workspace),
        writer(workspace, "evidence.query_model"),
    )


def _folders(workspace: Workspace) -> dict[str, Path]:
    root = workspace.state / "indexes"
    return {
        source: root / content_hash("source/1", source) / version
        for source, version in index_versions(workspace).items()
    }


def _index(workspace: Workspace, source: str, folder: Path) -> SourceIndex | None:
    """None when documents had to be set aside, which changes the index that the source should have."""
    try:
        return _opened(folder)
    except UNREADABLE:
        with transaction(workspace) as db:
            passages = stored.passages_of(db, source)
    try:
        embedded = build_index(folder, passages, embedder(workspace))
    except (TellerError, OSError):
        raise
    except Exception:
        if _set_aside_unindexable(workspace, passages):
            return None
        raise
    log.info("Indexed %s: %d passages, %d of them new", source, len(passages), embedded)
    return _opened(folder)


def _opened(folder: Path) -> SourceIndex:
    """It is read again only if one of its files has changed."""
    stamp = {file: (file.stat().st_size, file.stat().st_ctime_ns) for file in folder.rglob("*")}
    kept = _OPEN.get(folder)
    if kept is None or kept[0] != stamp:
        kept = _OPEN[folder] = stamp, SourceIndex(folder)
    return kept[1]


def _set_aside_unindexable(workspace: Workspace, passages: list[Passage]) -> bool:
    """Withdraws the documents that the embedder raises on. False when no particular one is to blame."""
    attempts = Attempts[Passage](lambda each: Subject("file", each.document_id, each.title or each.source))
    model = embedder(workspace)
    worked = attempts.together(passages, lambda some: len(model.embed([searchable(each) for each in some])))
    if not (worked and attempts.failed):
        return False
    with transaction(workspace) as db:
        for subject, cause in attempts.failed.items():
            for origin, key in stored.holders_of(db, subject.item_id):
                stored.change_holdings(db, origin, Changes(withdrawn=[key], left_out={key: cause}))
    return True
