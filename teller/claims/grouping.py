"""Recognising a claim that has been seen before.

A wrong merge accuses an outlet of what it never said, and a missed one costs only a second check. So two
wordings are one claim only if their words are the same, or if their facts are and each entails the other.
"""

import hashlib
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from teller.cognition.protocols import Answerer, Prompt
from teller.hashing import content_hash
from teller.items import ClaimContext
from teller.text.facts import facts_of, overlap, same_facts

# Whether the two wordings mean the same.
Judge = Callable[[str, str], bool]

# The version of a wording's key and buckets. Change it whenever `facts_of` would give other tokens, figures,
# dates or stems: stored wordings are then keyed again.
WORDING_RECIPE: str = "wording/2"

# Only this many of a bucket's newest wordings are compared, which bounds the cost of each claim.
BUCKET_DEPTH = 8
_MIN_OVERLAP = 0.4
_COPY_OVERLAP = 0.8
_MOST_COMPARED = 6
_MOST_JUDGED = 2
_MIN_ENTAILMENT = 0.9


@dataclass(frozen=True)
class Wording:
    """One way in which a claim has been put. The keys are stored, so their recipes are versioned."""

    claim_id: str
    wording: str
    wording_key: str
    buckets: Sequence[int]

    @property
    def is_original(self) -> bool:
        """Whether this is the claim's own text, and not a later paraphrase."""
        return self.claim_id == _claim_id(self.wording)


def _claim_id(text: str) -> str:
    return content_hash("claim/1", text)


def claim_id_in(text: str, context: ClaimContext) -> str:
    """The id of words said at a given time, in a given place or by a given speaker. Otherwise, their own."""
    text = " ".join(text.split())
    date = context.date and context.date.astimezone(UTC).isoformat()
    given = [date, *(each and " ".join(each.casefold().split()) for each in (context.place, context.speaker))]
    return content_hash("claim-in-context/1", text, given) if any(given) else _claim_id(text)


def wording_of(text: str) -> Wording:
    """The text as a claim of its own."""
    text = " ".join(text.split())
    key = content_hash(WORDING_RECIPE, facts_of(text).tokens or text)
    return Wording(_claim_id(text), text, key, _buckets(text))


class Grouper:
    def __init__(self, known: Iterable[Wording], judge: Judge | None = None) -> None:
        """`known` is oldest first, and need hold only what shares a key or a bucket with what is to come."""
        self._judge = judge
        self._claim_ids: dict[str, str] = {}
        self._buckets: dict[int, deque[Wording]] = defaultdict(lambda: deque(maxlen=BUCKET_DEPTH))
        self.added: list[Wording] = []
        for wording in known:
            self._remember(wording)

    def place(self, new: Wording) -> str:
        """The id of the claim that `new` repeats, or else its own."""
        if new.wording_key not in self._claim_ids:
            placed = Wording(
                self._paraphrased(new) or new.claim_id, new.wording, new.wording_key, new.buckets
            )
            self._remember(placed)
            self.added.append(placed)
        return self._claim_ids[new.wording_key]

    def _remember(self, wording: Wording) -> None:
        self._claim_ids.setdefault(wording.wording_key, wording.claim_id)
        # Only a claim's own text is compared with, or a chain of paraphrases could drift from it.
        if wording.is_original:
            for bucket in wording.buckets:
                self._buckets[bucket].append(wording)

    def _paraphrased(self, new: Wording) -> str | None:
        if self._judge is None:
            return None
        facts = facts_of(new.wording)
        met = Counter(
            (old.wording, old.claim_id) for bucket in new.buckets for old in self._buckets.get(bucket, ())
        )
        # Common words fill buckets with strangers, who seldom share a second one.
        near = dict(old for old, _ in met.most_common(_MOST_COMPARED))
        alike = [(overlap(facts, facts_of(old)), old) for old in near if same_facts(facts, facts_of(old))]
        for share, old in sorted(alike, reverse=True)[:_MOST_JUDGED]:
            if share >= _MIN_OVERLAP and self._judge(old, new.wording):
                return near[old]
        return None


def copies_of(texts: Sequence[str]) -> list[int]:
    """For each text, the place of the first that says nearly the same in nearly the same words."""
    grouper = Grouper([], lambda one, other: overlap(facts_of(one), facts_of(other)) >= _COPY_OVERLAP)
    first: dict[str, int] = {}
    return [first.setdefault(grouper.place(wording_of(text)), place) for place, text in enumerate(texts)]


def entailment_judge(model: Answerer) -> Judge:
    def entails(premise: str, hypothesis: str) -> bool:
        (answer,) = model.answer([Prompt(premise, hypothesis, label="entailment")])
        return answer.is_yes(_MIN_ENTAILMENT)

    return lambda one, other: entails(one, other) and entails(other, one)


@lru_cache(maxsize=50_000)
def _word_hashes(stem: str) -> NDArray[np.uint16]:
    return np.frombuffer(hashlib.blake2b(stem.encode(), digest_size=48).digest(), dtype="<u2")


def _buckets(text: str) -> list[int]:
    """MinHash, in twelve bands of two, among the claims with the same figures, dates and negations."""
    facts = facts_of(text)
    if not facts.stems:
        return []
    least = np.min([_word_hashes(stem) for stem in facts.stems], axis=0).astype(np.int64)
    block = int(content_hash("bucket/2", facts.figures, facts.dates, facts.negations)[:15], 16)
    buckets: list[int] = (block ^ (np.arange(12) << 32 | least[0::2] << 16 | least[1::2])).tolist()
    return buckets
