"""What goes into the check of a draft, and what comes out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Literal

from teller.statistics.series import Series
from teller.text.sentences import spans_of_copy

DraftPart = Literal["headline", "heading", "text", "caption"]
ProblemKind = Literal[
    "figure",
    "unit",
    "date",
    "name",
    "place",
    "title",
    "quotation",
    "speaker",
    "negation",
    "direction",
    "hedge",
    "wording",
    "arithmetic",
    "headline",
    "weekday",
    "repeat",
    "not_found",
]


@dataclass(frozen=True)
class GivenFile:
    """A file that is held in memory. The ending of its name says how to read it."""

    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True)
class Paragraph:
    text: str
    part: DraftPart = "text"


@dataclass(frozen=True)
class DraftSentence:
    """`text` is exactly its paragraph's text from `start`."""

    text: str
    part: DraftPart
    paragraph: int
    start: int


@dataclass(frozen=True)
class DraftText:
    paragraphs: Sequence[Paragraph]
    omissions: Sequence[str] = ()
    """A sentence for each part of the file that could not be read."""

    @cached_property
    def sentences(self) -> list[DraftSentence]:
        return [
            DraftSentence(each.text[start:end], each.part, number, start)
            for number, each in enumerate(self.paragraphs)
            for start, end in spans_of_copy(each.text)
        ]


@dataclass(frozen=True)
class Quote:
    """A source's own words, and where to find them."""

    text: str
    source: str
    where: str | None = None
    """Such as "page 12" or "paragraph 3"."""
    url: str | None = None


@dataclass(frozen=True)
class Reference:
    """A document or table that a draft is checked against."""

    name: str
    paragraphs: Sequence[Quote]
    """In order, from its title. Each row of a table is one, written out with its headers."""
    series: Sequence[Series] = ()
    published_at: datetime | None = None
    omissions: Sequence[str] = ()


@dataclass(frozen=True)
class Problem:
    """Something in one sentence that a sub-editor should look at."""

    kind: ProblemKind
    claimed: str
    """The sentence's words from `start` to `end`."""
    stated: str | None
    """What the source has in their place, or the result of the sum. None when nothing was found."""
    start: int
    end: int
    in_words: str
    """One or two whole sentences, for the margin."""
    quote: Quote | None = None

    @property
    def is_wrong(self) -> bool:
        """What no document bears out may well be true."""
        return self.kind != "not_found"


Problems = dict[int, list[Problem]]
"""By the sentence's place in `DraftText.sentences`."""
