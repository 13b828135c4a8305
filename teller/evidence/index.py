"""One source's search index: FAISS vectors and BM25 terms over its passages.

An index is derived data. It is built in a folder named for its version, beside the live one, and goes live
when that folder is renamed into place.
"""

import dataclasses
import logging
import os
import shutil
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from teller.embedding import Embedder, Vectors
from teller.hashing import content_hash
from teller.items import Passage

log = logging.getLogger(__name__)

_FIELDS = [field.name for field in dataclasses.fields(Passage)]
_EMBEDDED_AT_ONCE = 1024
# What FAISS, Arrow and bm25s raise on a missing or damaged file.
UNREADABLE = (OSError, RuntimeError, ValueError, EOFError)


def searchable(passage: Passage) -> str:
    """A passage often leaves its subject to the title."""
    return f"{passage.title}. {passage.text}" if passage.title else passage.text


class SourceIndex:
    def __init__(self, folder: Path) -> None:
        import bm25s

        self._vectors = _faiss().read_index(str(folder / "vectors.faiss"))
        self._passages = pq.read_table(folder / "passages.parquet")
        self._terms = bm25s.BM25.load(folder / "terms", show_progress=False)

    def nearest(self, vectors: Vectors, count: int) -> list[list[int]]:
        _, rows = self._vectors.search(vectors, min(count, self._vectors.ntotal))
        return rows.tolist()

    def word_scores(self, text: str) -> Vectors:
        """BM25 of every passage as a share of the best one's, so that sources can be compared."""
        scores: Vectors = self._terms.get_scores(_tokens([text])[0])
        return scores / max(scores.max(), 1e-9)

    def vector(self, row: int) -> Vectors:
        return self._vectors.reconstruct(row)

    def passage(self, row: int) -> Passage:
        return Passage(**self._passages.slice(row, 1).select(_FIELDS).to_pylist()[0])

    def document_text(self, document_id: str) -> str:
        texts = self._passages["text"].filter(pc.equal(self._passages["document_id"], document_id))
        return " ".join(texts.to_pylist())

    def rows_by_embedding(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self._passages["embedding_key"].to_pylist())}


def build_index(folder: Path, passages: Sequence[Passage], embedder: Embedder) -> int:
    """Makes `folder`, and removes its older siblings. Returns how many passages had to be embedded."""
    import bm25s

    texts = [searchable(passage) for passage in passages]
    keys = [content_hash("embedding/1", embedder.fingerprint, text) for text in texts]
    vectors = _kept_vectors(folder.parent, set(keys))
    new = list({key: text for key, text in zip(keys, texts, strict=True) if key not in vectors}.items())
    for start in range(0, len(new), _EMBEDDED_AT_ONCE):
        log.info("Embedding passages: %d of %d done", start, len(new))
        chunk = dict(new[start : start + _EMBEDDED_AT_ONCE])
        vectors.update(zip(chunk, embedder.embed(list(chunk.values())), strict=True))

    draft = folder.with_name("draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    matrix = np.stack([vectors[key] for key in keys])
    flat = _faiss().IndexFlatIP(matrix.shape[1])
    flat.add(matrix)
    _faiss().write_index(flat, str(draft / "vectors.faiss"))
    rows = [vars(passage) | {"embedding_key": key} for passage, key in zip(passages, keys, strict=True)]
    pq.write_table(pa.Table.from_pylist(rows), draft / "passages.parquet")
    terms = bm25s.BM25(k1=1.2)
    terms.index(_tokens(texts), show_progress=False)
    terms.save(draft / "terms", show_progress=False)

    shutil.rmtree(folder, ignore_errors=True)
    draft.rename(folder)
    for older in set(folder.parent.iterdir()) - {folder}:
        shutil.rmtree(older, ignore_errors=True)
    return len(new)


def _kept_vectors(parent: Path, wanted: set[str]) -> dict[str, Vectors]:
    kept: dict[str, Vectors] = {}
    for folder in parent.glob("*/"):
        try:
            older = SourceIndex(folder)
        except UNREADABLE:
            continue
        kept |= {key: older.vector(row) for key, row in older.rows_by_embedding().items() if key in wanted}
    return kept


def _tokens(texts: Sequence[str]) -> list[list[str]]:
    import bm25s
    from Stemmer import Stemmer

    tokens = bm25s.tokenize(
        list(texts), stopwords="en", stemmer=Stemmer("english"), return_ids=False, show_progress=False
    )
    # bm25s cannot index a text with no terms.
    return [each or ["<no terms>"] for each in tokens]


@cache
def _faiss() -> Any:
    if sys.platform == "darwin":
        # There torch and FAISS each bring an OpenMP, and the two crash unless FAISS keeps to one thread.
        os.environ.setdefault("KMP_DUPLICATE_LIB_OK", "TRUE")
    import faiss

    if sys.platform == "darwin":
        faiss.omp_set_num_threads(1)
    return faiss
