"""Finding a claim's passages: a shortlist by meaning and words, then a reranker and a test of relevance."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

import numpy as np

from teller.claims.grouping import Judge
from teller.cognition.protocols import Answerer, Generator, Prompt
from teller.embedding import Embedder, Vectors
from teller.evidence import copies
from teller.evidence.bearings import bearing_of
from teller.evidence.carriers import Carrier as Carrier
from teller.evidence.carriers import is_own_evidence
from teller.evidence.index import SourceIndex, searchable
from teller.evidence.passage_pairs import pair_for
from teller.evidence.queries import generated_queries, searchable_claim
from teller.evidence.relevance import relevance
from teller.evidence.row_labels import is_another_row
from teller.evidence.settings import EvidenceSettings
from teller.evidence.timeliness import is_earlier_version, is_recent, is_stale, other_time
from teller.items import Bearing, ClaimContext, Item, Passage
from teller.text.facts import facts_of, same_facts
from teller.text.parts import parts_of

_CANDIDATES = 30
_SPARES_RERANKED = 3
_MOST_FACT_CHECKS = 3
_SAME_CLAIM_SIMILARITY = 0.7
_WEIGHT_OF_WORDS = 0.5
_WEIGHT_OF_RERANKER = 0.02
_REWORDED = "The source has since changed this item."


@dataclass(frozen=True)
class Query:
    text: str
    carriers: Sequence[Carrier] = ()
    """Neither these nor copies of them are evidence."""
    as_of: datetime | None = None
    """Nor is anything published later."""
    made_at: datetime | None = None
    """When the claim was made, which matters for a figure that moves."""
    fact_checks: bool = True
    context: ClaimContext = field(default_factory=ClaimContext)


@dataclass(frozen=True)
class Hit:
    passage: Passage
    similarity: float
    score: float
    reranked: float | None = None
    note: str | None = None
    """Why it is shown beside the claim, but has no say in the verdict."""
    is_recent: bool = False
    """It was published within weeks of the claim's being made or checked."""

    def bearing(self, claim: str, context: ClaimContext) -> Bearing:
        return bearing_of(claim, context, self.passage, self.is_recent)

    @property
    def relevance(self) -> float:
        return round(relevance(self.similarity, self.reranked), 4)


def item_of(claim: str, hits: Sequence[Hit], context: ClaimContext | None = None) -> Item:
    heard = [hit for hit in hits if not hit.note]
    relevant = {hit.passage.passage_id: hit.relevance for hit in heard}
    passages = tuple(hit.passage for hit in heard)
    context = context or ClaimContext()
    bearings = {hit.passage.passage_id: hit.bearing(claim, context) for hit in heard if hit.passage.is_prose}
    item = Item(
        claim,
        (claim,),
        passages,
        relevance=relevant,
        context=context,
        bearings=bearings,
        parts=parts_of(claim),
    )
    return replace(item, pair=pair_for(item))


@dataclass(frozen=True)
class Retriever:
    indexes: Sequence[SourceIndex]
    embedder: Embedder
    settings: EvidenceSettings
    reranker: Answerer | None = None
    judge: Judge | None = None
    writer: Generator | None = None

    def evidence(self, queries: Sequence[Query]) -> list[list[Hit]]:
        """Per query, its fact-checks and the best passages that are relevant. Most news has none."""
        return self.choose_all(queries, self.shortlists(queries))

    def search(self, query: Query, count: int) -> list[Hit]:
        """The best passages and fact-checks, relevant or not."""
        (ranked,) = self._ranked([query], -1.0, max(count, _CANDIDATES))
        return self._reranked([query], [_distinct(query, ranked, count + _SPARES_RERANKED)])[0][:count]

    def reranked_for(self, query: Query, hits: list[Hit]) -> list[Hit]:
        """In the reranker's order alone, whatever search found them."""
        return sorted(self._reranked([query], [hits])[0], key=lambda hit: -(hit.reranked or 0.0))

    def shortlists(self, queries: Sequence[Query]) -> list[list[Hit]]:
        """The quick first stage. The same shortlist always gives the same evidence."""
        found = []
        ranked = self._ranked(queries, self.settings.min_similarity, _CANDIDATES)
        for query, candidates in zip(queries, ranked, strict=True):
            facts = [each for each in candidates if _may_speak_to(query.text, each[0].passage)]
            facts.sort(key=lambda each: is_stale(query.text, query.context.date, each[0].passage))
            alike = [each for each in candidates if query.fact_checks and _may_review(query.text, each[0])]
            found.append(
                _distinct(query, alike, _MOST_FACT_CHECKS)
                + _distinct(query, facts, self.settings.passages + _SPARES_RERANKED)
            )
        return found

    def choose(self, query: Query, shortlist: Sequence[Hit]) -> list[Hit]:
        return self.choose_all([query], [shortlist])[0]

    def choose_all(self, queries: Sequence[Query], shortlists: Sequence[Sequence[Hit]]) -> list[list[Hit]]:
        """The reranker is called once for them all, since it may be on another machine."""
        prose = [[hit for hit in shortlist if not hit.passage.review] for shortlist in shortlists]
        return list(map(self._chosen, queries, shortlists, self._reranked(queries, prose)))

    def _chosen(self, query: Query, shortlist: Sequence[Hit], reranked: list[Hit]) -> list[Hit]:
        reviews = [
            hit if review.rating in ("true", "false") else replace(hit, note="It is rated neither way.")
            for hit in shortlist
            if (review := hit.passage.review) and self._is_same_claim(query.text, review.claim)
        ]
        relevant = [
            replace(
                hit,
                note=_REWORDED
                if any(is_earlier_version(hit.passage, each.passage) for each in shortlist)
                else other_time(query.text, query.made_at, hit.passage),
                is_recent=is_recent(query.made_at, hit.passage),
            )
            for hit in reranked
            if hit.relevance >= self.settings.min_relevance
        ]
        timely = sorted(
            (hit for hit in relevant if not hit.note),
            key=lambda hit: not hit.bearing(query.text, query.context).is_heard,
        )
        return [*reviews, *timely[: self.settings.passages], *[hit for hit in relevant if hit.note][:1]]

    def _is_same_claim(self, claim: str, reviewed: str) -> bool:
        same_words = facts_of(claim).tokens == facts_of(reviewed).tokens
        return same_words or bool(self.judge and self.judge(claim, reviewed))

    def _ranked(
        self, queries: Sequence[Query], floor: float, depth: int
    ) -> Iterator[list[tuple[Hit, SourceIndex]]]:
        if not (queries and self.indexes):
            yield from ([] for _ in queries)
            return
        texts = [searchable_claim(query.text) for query in queries]
        vectors = self.embedder.embed(texts)
        probes = [vectors]
        if self.writer:
            probes.append(self.embedder.embed(generated_queries(texts, self.writer, self.embedder)))
        for n, (query, text) in enumerate(zip(queries, texts, strict=True)):
            asked = np.stack([each[n] for each in probes])
            found = [
                (hit, index)
                for index in self.indexes
                for hit in candidates(index, text, asked, query.as_of, floor, depth)
            ]
            yield sorted(found, key=lambda each: -each[0].score)

    def _reranked(self, queries: Sequence[Query], found: list[list[Hit]]) -> list[list[Hit]]:
        if not (self.reranker and any(found)):
            return found
        prompts = [
            Prompt(searchable_claim(query.text), searchable(hit.passage))
            for query, hits in zip(queries, found, strict=True)
            for hit in hits
        ]
        answers = iter(self.reranker.answer(prompts))
        return [
            sorted((_rescored(hit, next(answers).value) for hit in hits), key=lambda hit: -hit.score)
            for hits in found
        ]


def _rescored(hit: Hit, answer: float | None) -> Hit:
    logit = None if answer is None else 2 * math.atanh(0.999999 * answer)
    return replace(hit, reranked=logit, score=hit.score + _WEIGHT_OF_RERANKER * (logit or 0.0))


def candidates(
    index: SourceIndex, text: str, probes: Vectors, as_of: datetime | None, floor: float, depth: int
) -> list[Hit]:
    """The nearest by meaning and by words. Cosines are with the first probe, which is the claim's own."""
    allowed = index.published_by(as_of)
    nearest = index.nearest(probes, depth, allowed)
    if not nearest or (index.vectors(nearest) @ probes[0]).max() < floor:
        return []
    words = index.word_scores(text, allowed)
    worded = np.flatnonzero(words)
    if len(worded) > depth:
        worded = worded[np.argpartition(-words[worded], depth)[:depth]]
    rows = sorted({*nearest, *worded.tolist()})
    kept = [
        (row, float(each))
        for row, each in zip(rows, index.vectors(rows) @ probes[0], strict=True)
        if each >= floor
    ]
    return [
        Hit(passage, round(similarity, 4), similarity + _WEIGHT_OF_WORDS * float(words[row]))
        for (row, similarity), passage in zip(kept, index.passages([row for row, _ in kept]), strict=True)
    ]


def _may_speak_to(claim: str, passage: Passage) -> bool:
    return not (passage.review or is_another_row(claim, passage.text))


def _may_review(claim: str, hit: Hit) -> bool:
    """A negated claim, or one with another figure, name or date, does not inherit a rating."""
    review = hit.passage.review
    near = review is not None and hit.similarity >= _SAME_CLAIM_SIMILARITY
    return bool(review and near and same_facts(facts_of(claim), facts_of(review.claim)))


def _distinct(query: Query, ranked: Sequence[tuple[Hit, SourceIndex]], count: int) -> list[Hit]:
    hits: list[Hit] = []
    for hit, index in ranked:
        repeated = any(_is_one_voice(hit.passage, each.passage) for each in hits)
        if not (repeated or is_own_evidence(query.text, query.carriers, hit.passage, index)):
            hits.append(hit)
        if len(hits) == count:
            break
    return hits


def _is_one_voice(one: Passage, other: Passage) -> bool:
    if one.review or other.review:
        return one.review == other.review
    return copies.says_the_same(one.text, other.text)
