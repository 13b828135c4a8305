"""Setting words of a claim beside words of a passage, by how alike their neighbours are."""

import re
from dataclasses import dataclass
from typing import Literal

from teller.text.sentences import sentence_spans
from teller.text.terms import Term, keys_of, terms_in

EditKind = Literal["figure", "date", "name", "place", "negation", "direction", "wording"]
Span = tuple[int, int]

_NEIGHBOURS = 3
_BELITTLES = re.compile(r"\b(?:only|just|a mere) \Z", re.IGNORECASE)


@dataclass(frozen=True)
class Edit:
    kind: EditKind
    start: int
    end: int
    replacement: str
    claimed: str
    stated: str
    source: int
    """Where the stated words begin in the passage."""
    fit: float
    """How alike the words on either side are in the two texts, from 0 to 1."""

    @property
    def is_loose(self) -> bool:
        """It only points to where the two differ, and changes no words."""
        return self.kind == "wording" and not self.fit

    def applied_to(self, claim: str) -> str:
        # "Only 9,000" cannot become "only 52,000".
        before = _BELITTLES.sub("", claim[: self.start]) if self.kind == "figure" else claim[: self.start]
        return " ".join(f"{before}{self.replacement}{claim[self.end :]}".split())


@dataclass(frozen=True)
class Texts:
    claim: str
    passage: str

    def unshared(self, kind: str) -> tuple[list[Term], list[Term]]:
        """The terms of that kind which only the claim has, and those which only the passage has."""
        mine, theirs = (
            [term for term in terms_in(one) if term.kind == kind and term.key not in keys]
            for one, keys in ((self.claim, keys_of(self.passage)), (self.passage, keys_of(self.claim)))
        )
        return mine, theirs

    def swap(self, kind: EditKind, mine: Span, theirs: Span) -> Edit:
        claimed, stated = self.claim[slice(*mine)], self.passage[slice(*theirs)]
        return Edit(kind, *mine, stated, claimed, stated, theirs[0], self.fit(mine, theirs))

    def fit(self, mine: Span, theirs: Span) -> float:
        """Nearer neighbours count for more, and for half if they have changed sides."""
        these, those = _neighbours(self.claim, mine), _neighbours(self.passage, theirs)
        scores = [
            (1 / (1 + at), 1.0 if key in those[side] else 0.5 if key in those[1 - side] else 0.0)
            for side, keys in enumerate(these)
            for at, key in enumerate(keys)
        ]
        return sum(weight * score for weight, score in scores) / (sum(weight for weight, _ in scores) or 1)


def _neighbours(text: str, span: Span) -> tuple[list[str], list[str]]:
    start, end = sentence_at(text, span[0])
    terms = terms_in(text)
    before = [each.key for each in reversed(terms) if start <= each.start and each.end <= span[0]]
    after = [each.key for each in terms if span[1] <= each.start and each.end <= end]
    return before[:_NEIGHBOURS], after[:_NEIGHBOURS]


def sentence_at(text: str, position: int) -> Span:
    return next((span for span in sentence_spans(text) if position < span[1]), (0, len(text)))
