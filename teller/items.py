"""The records that pass from evidence to cognition to decision."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from teller.statistics.calculations import Calculation
from teller.text.headlines import adds_to
from teller.text.plain_figures import with_plain_figures
from teller.text.ratings import Rating as Rating
from teller.text.vocabulary import capitalised_words

# The paper's "open" and "closed" settings: an item has relevant evidence, or it has none.
Setting = Literal["evidence", "triage"]
ConflictKind = Literal["figure", "date", "name", "place", "negation", "direction", "wording", "rating"]
SLOTS_IN_A_PART = 1000
BY_A_PAIR = 3
"""The part that holds support from two passages read as one."""


@dataclass(frozen=True)
class ClaimContext:
    """What a claim's own words may leave out. It comes from its article, or from the person who asked."""

    headline: str | None = None
    lead: str | None = None
    """The article's opening words."""
    date: datetime | None = None
    """When it was said. Exactly midnight stands for some time on that day."""
    place: str | None = None
    speaker: str | None = None


@dataclass(frozen=True)
class Conflict:
    """The point on which a claim and a trusted source differ, in the words of each."""

    kind: ConflictKind
    claimed: str
    stated: str


@dataclass(frozen=True)
class CalculatedConflict(Conflict):
    """What is `stated` is the result of a sum, and not a source's words."""


@dataclass(frozen=True)
class Correction:
    """A claim, or one of its two facts, with one point changed to what a passage says."""

    conflict: Conflict
    corrected: str
    is_plain: bool = False
    """The two texts share so much else that the conflict needs no model to confirm it."""
    is_loose: bool = False
    """It sets a phrase of the claim against a clause of the passage, since no single word is at fault."""


@dataclass(frozen=True)
class Bearing:
    """How a passage bears on a claim, as far as their words and dates show."""

    same_subject: bool = True
    same_place: bool = True
    same_time: bool = True
    asserts: bool = True
    corrections: tuple[Correction, ...] = ()

    @property
    def to_confirm(self) -> tuple[Correction, ...]:
        return tuple(each for each in self.corrections if not each.is_loose)

    @property
    def is_heard(self) -> bool:
        return self.same_subject and self.same_place and self.same_time and self.asserts


@dataclass(frozen=True)
class Review:
    """A fact-checker's rating of a claim, as they worded it and as Teller reads that."""

    claim: str
    checker: str
    wording: str
    rating: Rating


@dataclass(frozen=True)
class Passage:
    """A few sentences of a trusted document, word for word."""

    passage_id: str
    document_id: str
    source: str
    text: str
    title: str | None = None
    url: str | None = None
    published_at: datetime | None = None
    review: Review | None = None
    """Set for a fact-check, which no model reads: the claim in it is usually false."""
    calculation: Calculation | None = None
    is_worked_out: bool = False
    """Teller wrote its text from a series' cells, so no source holds it and no model reads it."""

    @property
    def is_prose(self) -> bool:
        return not (self.review or self.is_worked_out)

    def as_read(self, claim: str) -> str:
        """The text that a model reads, with unusually spelled figures in their plain spelling.

        A teaser leaves its main fact to the headline, and a town's minutes seldom name the town. So the title
        or source is put first when it holds words of the claim that the text lacks.
        """
        text = with_plain_figures(self.text, unless_in=claim)
        if self.title and adds_to(self.title, self.text, claim):
            return f"{self.title.rstrip('.')}. {text}"
        lacking = {name for name in capitalised_words(claim) if name.lower() not in self.text.lower()}
        for heading in (self.source, self.title or ""):
            if lacking & set(re.findall(r"\w+", heading)):
                return f"{heading}: {text}"
        return text


@dataclass(frozen=True)
class Item:
    """What is scored. A claim is an item with one statement; a whole article has several."""

    message: str
    statements: tuple[str, ...]
    passages: tuple[Passage, ...] = ()
    publisher: str | None = None
    history: str | None = None
    relevance: dict[str, float] = field(default_factory=dict)
    """The probability that each passage is on the claim's subject, by passage id."""
    advice: float | None = None
    """The advisor's 2·P(false) − 1, where a desk has trained one and it has read this claim."""
    context: ClaimContext = field(default_factory=ClaimContext)
    bearings: dict[str, Bearing] = field(default_factory=dict)
    """By passage id. A fact-check or a calculation has none."""
    parts: tuple[str, ...] = ()
    """The two facts of a claim that states two."""
    pair: tuple[Passage, ...] = ()
    """Two passages that are also read as one, since each has words of the claim that the other lacks."""

    @property
    def heard(self) -> tuple[Passage, ...]:
        """The passages that have a say: those that are about the same thing, and assert it."""
        return tuple(each for each in self.passages if self.bearings.get(each.passage_id, Bearing()).is_heard)

    @property
    def setting(self) -> Setting:
        return "evidence" if self.passages else "triage"


@dataclass(frozen=True)
class Atom:
    """One answer, in [-1, 1]. `missing` was asked and got none, which is not the same as `not_asked`."""

    question: str
    slot: int
    state: Literal["answered", "missing", "not_asked"]
    value: float | None = None
    reason: str | None = None
    passage_id: str | None = None
    prompt_hash: str | None = None
    scorer: str | None = None

    @property
    def part(self) -> int:
        """1 or 2 for support of that fact of the claim alone, `BY_A_PAIR`, or else 0."""
        return self.slot // SLOTS_IN_A_PART
