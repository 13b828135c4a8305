"""A weekday given without a date, where a reference tells of the same event by its date."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from teller.drafts.records import Quote, Reference
from teller.text.named_days import WEEKDAY_NAMES, NamedDay, named_days
from teller.text.sentences import sentence_spans
from teller.text.terms import terms_in

_WEEKDAY = re.compile(rf"\b(?:{'|'.join(WEEKDAY_NAMES)})\b")
# The day on which something was said or made known is seldom the day on which it happened.
_TELLING = re.compile(
    r"""\b(?:said|says?|told|announc|confirm|report|reveal|publish|releas|heard|statement|according|learn|emerg)""",
    re.VERBOSE | re.IGNORECASE,
)
_ON = re.compile(r"\b[Oo]n\s(?:the\s)?\Z")
_FEWEST_SHARED, _LEAST_SHARE = 4, 0.7
_WORDS_BESIDE = 2


@dataclass(frozen=True)
class DatedEvent:
    day: NamedDay
    quote: Quote
    reference: Reference
    keys: frozenset[str]
    beside: frozenset[str]
    """The keys of the words just before the date, or just after one that opens its sentence."""


@dataclass(frozen=True)
class DatedEvents:
    references: Sequence[Reference]

    def match(self, sentence: str) -> tuple[re.Match[str], DatedEvent] | None:
        """The sentence's one weekday, and the one dated event that it retells."""
        weekdays = list(_WEEKDAY.finditer(sentence))
        if len(weekdays) != 1 or weekdays[0][0] in self._weekdays_named or any(named_days(sentence)):
            return None
        found, keys = weekdays[0], _keys(sentence)
        if _TELLING.search(sentence, max(0, found.start() - 30), found.end()):
            return None
        beside, enough = _beside(sentence, *found.span()), max(_FEWEST_SHARED, _LEAST_SHARE * len(keys))
        events = [each for each in self._events if len(keys & each.keys) >= enough]
        is_one_day = len({(each.day.month, each.day.day) for each in events}) == 1
        return next(((found, each) for each in events if is_one_day and beside & each.beside), None)

    @cached_property
    def _weekdays_named(self) -> set[str]:
        paragraphs = (each.text for reference in self.references for each in reference.paragraphs)
        return {name for text in paragraphs for name in _WEEKDAY.findall(text)}

    @cached_property
    def _events(self) -> list[DatedEvent]:
        return [each for reference in self.references for each in _events_in(reference)]


def _events_in(reference: Reference) -> Iterator[DatedEvent]:
    for quote in reference.paragraphs:
        for start, end in sentence_spans(quote.text) if any(named_days(quote.text)) else ():
            text = quote.text[start:end]
            days = list(named_days(text))
            if len(days) == 1 and _ON.search(text, max(0, days[0].start - 8), days[0].start):
                yield DatedEvent(
                    days[0], quote, reference, _keys(text), _beside(text, days[0].start, days[0].end)
                )


def _keys(sentence: str) -> frozenset[str]:
    return frozenset(each.key for each in terms_in(sentence) if each.kind != "date")


def _beside(sentence: str, start: int, end: int) -> frozenset[str]:
    terms = [each for each in terms_in(sentence) if each.kind != "date"]
    before = [each for each in terms if each.end <= start][-_WORDS_BESIDE:]
    return frozenset(
        each.key for each in before or [each for each in terms if each.start >= end][:_WORDS_BESIDE]
    )
