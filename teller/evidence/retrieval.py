"""Finding a claim's passages: by meaning and by words together, behind the relevance gate."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from teller.embedding import Embedder, Vectors
from teller.evidence import copies
from teller.evidence.index import SourceIndex
from teller.evidence.settings import EvidenceSettings
from teller.ingest.links import link_key
from teller.items import Passage

_CANDIDATES = 30
_WEIGHT_OF_WORDS = 0.5


@dataclass(frozen=True)
class Story:
    """An article that carries the claim."""

    url: str | None
    title: str
    text: str


@dataclass(frozen=True)
class Query:
    text: str
    stories: Sequence[Story] = ()
    """Neither these nor copies of them are evidence."""
    as_of: datetime | None = None
    """Nor is anything published later."""


@dataclass(frozen=True)
class Hit:
    passage: Passage
    similarity: float


@dataclass(frozen=True)
class Retriever:
    indexes: Sequence[SourceIndex]
    embedder: Embedder
    settings: EvidenceSettings

    def evidence(self, queries: Sequence[Query]) -> list[list[Hit]]:
        """Per query, the best passages that pass the gate. Most news has none."""
        return self.search(queries, self.settings.passages, self.settings.min_similarity)

    def search(self, queries: Sequence[Query], count: int, min_similarity: float = -1.0) -> list[list[Hit]]:
        if not (queries and self.indexes):
            return [[] for _ in queries]
        vectors = self.embedder.embed([query.text for query in queries])
        nearest = [index.nearest(vectors, max(count, _CANDIDATES)) for index in self.indexes]
        found = []
        for n, query in enumerate(queries):
            candidates = [
                candidate
                for index, rows in zip(self.indexes, nearest, strict=True)
                for candidate in _candidates(index, query.text, vectors[n], rows[n], min_similarity)
            ]
            found.append(_best(query, candidates, count))
        return found


@dataclass(frozen=True)
class _Candidate:
    index: SourceIndex
    row: int
    similarity: float
    score: float


def _candidates(
    index: SourceIndex, text: str, vector: Vectors, nearest: list[int], min_similarity: float
) -> Iterator[_Candidate]:
    if index.vector(nearest[0]) @ vector < min_similarity:
        return
    words = index.word_scores(text)
    best_worded = np.argpartition(-words, len(nearest) - 1)[: len(nearest)].tolist()
    for row in sorted({*nearest, *best_worded}):
        similarity = float(index.vector(row) @ vector)
        if similarity >= min_similarity:
            yield _Candidate(index, row, similarity, similarity + _WEIGHT_OF_WORDS * float(words[row]))


def _best(query: Query, candidates: Sequence[_Candidate], count: int) -> list[Hit]:
    hits: list[Hit] = []
    for candidate in sorted(candidates, key=lambda each: -each.score):
        passage = candidate.index.passage(candidate.row)
        too_late = query.as_of and passage.published_at and passage.published_at > query.as_of
        repeated = any(copies.says_the_same(passage.text, hit.passage.text) for hit in hits)
        if not (too_late or repeated or _is_the_story(query.stories, passage, candidate.index)):
            hits.append(Hit(passage, round(candidate.similarity, 4)))
        if len(hits) == count:
            break
    return hits


def _is_the_story(stories: Sequence[Story], passage: Passage, index: SourceIndex) -> bool:
    if not stories:
        return False
    document = copies.shingles(index.document_text(passage.document_id))
    return any(
        (story.url and passage.url and link_key(story.url) == link_key(passage.url))
        or copies.same_headline(story.title, passage.title or "")
        or copies.is_copy(copies.shingles(story.text or story.title), document)
        for story in stories
    )
