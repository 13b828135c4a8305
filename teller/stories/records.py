"""What goes into the stories stage, and what comes out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from teller.embedding import Vectors

Embed = Callable[[Sequence[str]], Vectors]
"""A unit vector for each text. The pipeline's remembers them, so asking again costs little."""

PointKind = Literal["figure", "date", "name", "place", "negation", "direction"]


@dataclass(frozen=True)
class Account:
    """One version of one outlet's article. Its text may be whole, a feed's teaser, or empty."""

    article_id: str
    outlet: str
    title: str
    text: str
    published_at: datetime
    """When the article first came out. An edit does not move it."""
    written_at: datetime
    """When this version came out: `published_at` for the first, and when the edit was seen for others."""
    url: str | None = None
    story_id: str = ""
    """Empty until it has been placed in a story."""
    voice: str = ""
    """Whose reporting it is: its own outlet's, or that of the agency or outlet whose text it carries."""

    def is_independent_of(self, other: "Account") -> bool:
        return not {self.outlet, self.voice or self.outlet} & {other.outlet, other.voice or other.outlet}


@dataclass(frozen=True)
class Excerpt:
    """A headline or sentence of an account, word for word."""

    account: Account
    sentence: str
    words: str = ""
    """The part of the sentence that is at issue, such as "12" or "$4m"."""


@dataclass(frozen=True)
class Discrepancy:
    """Independent outlets give one fact in ways that cannot both be right."""

    kind: PointKind
    about: str
    """A few words for the fact, such as "the number killed". Empty when the excerpts must speak for it."""
    key: str
    """The same for as long as the rival facts are, whatever their wording, order or outlets."""
    one: tuple[Excerpt, ...]
    other: tuple[Excerpt, ...]
    """Each side has at most one excerpt from an outlet, earliest first."""


@dataclass(frozen=True)
class Tally:
    """A running count as one account gave it: a point on a story's timeline."""

    about: str
    """What is counted, such as "killed". It is the same for every point of one timeline."""
    value: float
    excerpt: Excerpt


@dataclass(frozen=True)
class Amendment:
    """An outlet's correction: a fact that it changed after publishing."""

    kind: PointKind
    before: Excerpt
    after: Excerpt
    notice: str | None = None
    """The note in which the outlet said so."""


@dataclass(frozen=True)
class Ruled:
    """A claim that the desk or a trusted fact-checker has called false or misleading."""

    ruled_id: str
    claim: str
    dated: datetime | None = None
    """When the desk first saw the claim, or when the fact-check came out."""
    is_a_summary: bool = False
    """A fact-checker worded it, and it may say more than any one telling of it did."""


@dataclass(frozen=True)
class Said:
    """A claim from the news, with the setting in which it was first seen."""

    claim_id: str
    claim: str
    wording: str = ""
    """The sentence as printed, which may add who said it, or that it is untrue."""
    headline: str = ""
    speaker: str | None = None
    outlet: str = ""
    dated: datetime | None = None
