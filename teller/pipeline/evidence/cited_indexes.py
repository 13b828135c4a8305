"""Searching a claim's cited pages beside the desk's sources. Each page has a small index of its own."""

import shutil
import time
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from filelock import FileLock

from teller.evidence.index import UNREADABLE, SourceIndex, build_index
from teller.evidence.retrieval import Retriever
from teller.hashing import content_hash
from teller.warehouse.cited_pages import documents_cited
from teller.warehouse.connection import transaction
from teller.warehouse.evidence import passages_in
from teller.workspace import Workspace

_FOLDER, _LOCK = "cited-indexes", "cited-indexes.lock"
_DAY = 24 * 3600


def cited_documents(workspace: Workspace, claim_ids: Collection[str]) -> dict[str, tuple[str, ...]]:
    """By claim, the documents that its articles cite on hosts that the desk still trusts."""
    with transaction(workspace) as db:
        rows = documents_cited(db, claim_ids)
    trusted = set(filter(workspace.config.evidence.trusted_hosts.trusts, {url for _, url, _ in rows}))
    found = defaultdict(set)
    for claim_id, url, document_id in rows:
        if url in trusted:
            found[claim_id].add(document_id)
    return {claim_id: tuple(sorted(ids)) for claim_id, ids in found.items()}


def with_cited(workspace: Workspace, retriever: Retriever, document_ids: Sequence[str]) -> Retriever:
    cited = [_index(workspace, retriever, each) for each in document_ids]
    return replace(retriever, indexes=[*cited, *retriever.indexes]) if cited else retriever


def remove_idle_indexes(workspace: Workspace) -> None:
    """Those that no search has opened for as long as a claim is checked again. Any can be made anew."""
    cutoff = time.time() - max(workspace.config.scoring.recheck_days, 1) * _DAY
    with FileLock(workspace.state / _LOCK):
        for folder in (workspace.state / _FOLDER).glob("*"):
            if folder.stat().st_mtime < cutoff:
                shutil.rmtree(folder, ignore_errors=True)


def _index(workspace: Workspace, retriever: Retriever, document_id: str) -> SourceIndex:
    version = content_hash("index/2", document_id, retriever.embedder.fingerprint)
    folder = workspace.state / _FOLDER / document_id / version
    with FileLock(workspace.state / _LOCK):
        with suppress(*UNREADABLE):
            index = SourceIndex(folder)
            folder.parent.touch()
            return index
        with transaction(workspace) as db:
            passages = passages_in(db, document_id)
        build_index(folder, passages, retriever.embedder)
        return SourceIndex(folder)
