"""Whether the same words in two articles tell of the same event.

"Police arrested two people" is printed every day, of different people. A wrong merge lays one story's verdict
or ruling on another, so words that could be of two events are one claim only if their articles agree.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from typing import Literal

from teller.hashing import content_hash
from teller.items import ClaimContext
from teller.text.facts import facts_of
from teller.text.references import is_timeless, names_its_setting, proper_names, relative_time

EVENTS_COMPARED = 32
"""Only the first claim in some words, and this many of the newest, are compared with a new sighting."""

# How long a story's sentences go on being reprinted, and how long each kind of relative date holds.
_NEWS_LASTS = timedelta(days=3)
_HOLDS_FOR = {"day": _NEWS_LASTS, "week": timedelta(days=5), "month": timedelta(days=14)}
# The shares of the shorter opening's words and names that the other must have.
_SAME_WORDS = 0.3
_SAME_NAMES = 0.6
# In content words. A sentence as long as the second is not written twice by chance.
_SPECIFIC, _UNIQUE = 7, 12
_SMALL_COUNT = 20

Likeness = Literal["same", "other", "unknown"]


@dataclass(frozen=True)
class Occurrence:
    """A claim, as one of those that are put in the same words."""

    claim_id: str
    same_words_as: str
    """The id of the first of them."""
    context: ClaimContext


class Events:
    """Gives each sighting the claim that has both its words and its event."""

    def __init__(self, known: Iterable[Occurrence]) -> None:
        """`known` is oldest first."""
        self._occurrences: dict[str, list[Occurrence]] = defaultdict(list)
        self.added: dict[str, tuple[str, str]] = {}
        """By id, the text and `same_words_as` of each claim made because its words were another event's."""
        for each in known:
            self._occurrences[each.same_words_as].append(each)

    def place(self, claim: str, same_words_as: str, context: ClaimContext) -> str:
        known = self._occurrences[same_words_as]
        for each in [*reversed(known[1:][-EVENTS_COMPARED:]), *known[:1]]:
            if same_event(claim, each.context, context):
                return each.claim_id
        claim_id = same_words_as
        if known:
            claim_id = content_hash("claim-in-article/1", same_words_as, vars(context))
            self.added.setdefault(claim_id, (claim, same_words_as))
        known.append(Occurrence(claim_id, same_words_as, context))
        return claim_id


def same_event(claim: str, one: ClaimContext, other: ClaimContext) -> bool:
    if one == other or is_timeless(claim):
        return True
    gap, span = timedelta(), relative_time(claim)
    if one.date and other.date:
        gap = abs(one.date - other.date)
        is_another_year = span == "year" and one.date.year != other.date.year and gap > _NEWS_LASTS
        if is_another_year or gap > _HOLDS_FOR.get(span or "", gap):
            return False
    facts, story = facts_of(claim), story_likeness(one, other, claim)
    has_large_figure = any(each[0].isdecimal() and float(each) > _SMALL_COUNT for each in facts.figures)
    # Stock sentences, such as those of police reports, can be long, but have no name and no large figure.
    is_unique = len(facts.stems) >= _UNIQUE and (has_large_figure or bool(proper_names(claim)))
    if gap > _NEWS_LASTS and not (has_large_figure or is_unique):
        return False
    if story == "same" or is_unique:
        return True
    if story == "other":
        return names_its_setting(claim) and (has_large_figure or len(facts.stems) >= _SPECIFIC)
    return has_large_figure or names_its_setting(claim)


def story_likeness(one: ClaimContext, other: ClaimContext, claim: str = "") -> Likeness:
    """Whether two articles open on one story. The words of a `claim` that both carry show nothing."""
    shared = facts_of(claim).stems
    (words, names), (other_words, other_names) = _opening(one), _opening(other)
    words, other_words = words - shared, other_words - shared
    names, other_names = names - shared, other_names - shared
    # A name may open one article's sentence, or be in its headline's title case, and so not look like one.
    named = [
        len(own & theirs) / len(own) for own, theirs in [(names, other_words), (other_names, words)] if own
    ]
    if len(named) == 2 and max(named) < _SAME_NAMES:
        return "other"
    if words == other_words:
        return "same"
    fewer = min(len(words), len(other_words))
    return "same" if len(words & other_words) >= max(2, _SAME_WORDS * fewer) else "unknown"


@lru_cache(maxsize=1024)
def _opening(context: ClaimContext) -> tuple[frozenset[str], frozenset[str]]:
    """The stems of its words, and of its names."""
    named = [f"of {each}" for each in (context.place, context.speaker) if each]
    text = "\n".join([context.headline or "", context.lead or "", *named])
    stems = facts_of(text).stems
    return stems, stems & proper_names(text)
