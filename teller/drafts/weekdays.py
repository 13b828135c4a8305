"""Weekdays that do not fit their dates, and dates that do not exist."""

import calendar
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property

from teller.drafts.bare_weekdays import DatedEvents
from teller.drafts.records import DraftText, Problem, Problems, Quote, Reference
from teller.text.named_days import (
    WEEKDAY_NAMES,
    NamedDay,
    named_days,
    tells_of_an_unnamed_year,
    years_away,
    years_named,
    years_of_the_scene,
)
from teller.text.vocabulary import MONTH_NAMES

# In days: how far off a date with no year may lie, when the tense points that way and when there is none.
_REACH_WITH_A_TENSE, _REACH_WITHOUT = 335, 245
# The calendars of this many years hold every weekday for every date.
_YEARS_BACK = 12
_SENTENCES_BEFORE = 3
# Britain left the Julian calendar in 1752, and Greece in 1923.
_FIRST_GREGORIAN_YEAR, _LAST_JULIAN_YEAR = 1753, 1923
_LEAP_YEAR = 2000


def weekday_problems(draft: DraftText, references: Sequence[Reference], today: date) -> Problems:
    days = [(at, day) for at, each in enumerate(draft.sentences) for day in named_days(each.text)]
    years = _Years(draft, references, today, [day for _, day in days])
    problems: Problems = {}
    for at, day in days:
        sentence = draft.sentences[at].text
        if problem := _no_such_date(sentence, day) or _wrong_weekday(sentence, at, day, years):
            problems.setdefault(at, []).append(problem)
    events = DatedEvents(references)
    for at, each in enumerate(draft.sentences):
        if problem := _wrong_bare_weekday(each.text, events, today):
            problems.setdefault(at, []).append(problem)
    return dict(sorted(problems.items()))


def _no_such_date(sentence: str, day: NamedDay) -> Problem | None:
    length = calendar.monthrange(day.year or _LEAP_YEAR, day.month)[1]
    if day.day <= length:
        return None
    month = MONTH_NAMES[day.month - 1].title()
    if day.month == 2:
        fact = f"February {day.year} has {length} days" if day.year else "February has 29 days at most"
    else:
        fact = f"{month} has {length} days"
    claimed = sentence[day.start : day.end]
    return Problem("date", claimed, None, day.start, day.end, f"There is no {day.day} {month}: {fact}.")


def _wrong_weekday(sentence: str, at: int, day: NamedDay, years: "_Years") -> Problem | None:
    if day.weekday is None:
        return None
    dates = years.dates_for(at, day)
    if not dates or any(_fits(day, each) for each in dates):
        return None
    taken, (start, end) = dates[0], day.weekday_span
    right, written = WEEKDAY_NAMES[taken.weekday()], _written(taken)
    verb = "was" if taken < years.today else "is"
    fact = f"{verb} a {right}, not a {WEEKDAY_NAMES[day.weekday]}."
    words, quote = f"{written} {taken.year} {fact}", None
    if not day.year:
        words = f"Taking the year to be {taken.year}, {written} {fact}"
        quote = years.in_references.get((day.month, day.day, taken.weekday()))
        quote = quote or years.given_in_references.get((day.month, day.day), {}).get(taken.year)
    return Problem("weekday", sentence[start:end], right, start, end, words, quote)


def _wrong_bare_weekday(sentence: str, events: DatedEvents, today: date) -> Problem | None:
    if not (matched := events.match(sentence)):
        return None
    found, event = matched
    day, published = replace(event.day, weekday=WEEKDAY_NAMES.index(found[0])), event.reference.published_at
    if day.years_on is not None:
        return None
    dates = _in_years(day, [day.year]) if day.year else _around(day, published.date() if published else today)
    if not dates or any(_fits(day, each) for each in dates):
        return None
    right, written = WEEKDAY_NAMES[dates[0].weekday()], _written(dates[0])
    words = (
        f"The source gives the date as {written}, which in {dates[0].year} is a {right}, not a {found[0]}."
    )
    return Problem("weekday", found[0], right, *found.span(), words, event.quote)


def _written(on: date) -> str:
    return f"{on.day} {MONTH_NAMES[on.month - 1].title()}"


def _fits(day: NamedDay, on: date) -> bool:
    if on.weekday() == day.weekday:
        return True
    julian = on + timedelta(on.year // 100 - on.year // 400 - 2)
    return on.year <= _LAST_JULIAN_YEAR and julian.weekday() == day.weekday


def _in_years(day: NamedDay, years: Iterable[int]) -> list[date]:
    return [
        date(year, day.month, day.day)
        for year in years
        if _FIRST_GREGORIAN_YEAR <= year <= date.max.year
        and day.day <= calendar.monthrange(year, day.month)[1]
    ]


def _around(day: NamedDay, written: date) -> list[date]:
    """What someone writing on that day could mean by a date with no year, the likeliest first."""

    def is_with_the_tense(on: date) -> bool:
        return day.tense * (on - written).days > 0

    def is_in_reach(on: date) -> bool:
        return abs((on - written).days) <= (_REACH_WITH_A_TENSE if is_with_the_tense(on) else _REACH_WITHOUT)

    dates = filter(is_in_reach, _in_years(day, range(written.year - 1, written.year + 2)))
    return sorted(dates, key=lambda on: (not is_with_the_tense(on), abs(on - written)))


@dataclass(frozen=True)
class _Years:
    """What a draft and its references show of the years in which its dates fall."""

    draft: DraftText
    references: Sequence[Reference]
    today: date
    days: Sequence[NamedDay]

    def dates_for(self, at: int, day: NamedDay) -> list[date]:
        """Every date that may be meant, the likeliest first. Empty when the year cannot be told."""
        if day.year:
            return _in_years(day, [day.year])
        if (day.month, day.day, day.weekday) in self.in_references:
            return []
        written = [*self._published, self.today]
        if day.years_on is not None:
            return _in_years(day, [each.year + day.years_on for each in reversed(written)])
        near = range(max(0, at - _SENTENCES_BEFORE), min(at + 2, len(self._named)))
        given = [
            *self.given_in_references.get((day.month, day.day), ()),
            *self._given_in_the_draft.get((day.month, day.day), ()),
        ]
        if self._is_unnamed[at] or not (given or _around(day, self.today)):
            return []  # "that year", or 29 February far from a leap year
        dates = [
            *_in_years(day, given),
            *_in_years(day, self._agreed),
            *(on for each in reversed(written) for on in _around(day, each)),
            *_in_years(day, {year for each in near for year in self._named[each]}),
            *_in_years(day, self._of_the_story),
        ]
        return sorted(dates, key=lambda on: (on.month, on.day, on.weekday()) not in self.in_references)

    @cached_property
    def in_references(self) -> dict[tuple[int, int, int | None], Quote]:
        """The passages that give a weekday for a date, by month, day and weekday."""
        return {(day.month, day.day, day.weekday): paragraph for day, paragraph in self._referred}

    @cached_property
    def given_in_references(self) -> dict[tuple[int, int], dict[int, Quote]]:
        """The passages that give a year for a date, by month and day and then by year."""
        given: dict[tuple[int, int], dict[int, Quote]] = {}
        for day, paragraph in self._referred:
            if day.year:
                given.setdefault((day.month, day.day), {}).setdefault(day.year, paragraph)
        return given

    @cached_property
    def _given_in_the_draft(self) -> dict[tuple[int, int], set[int]]:
        given: dict[tuple[int, int], set[int]] = {}
        for day in self.days:
            if day.year:
                given.setdefault((day.month, day.day), set()).add(day.year)
        return given

    @cached_property
    def _referred(self) -> list[tuple[NamedDay, Quote]]:
        return [
            (day, paragraph)
            for reference in self.references
            for paragraph in reference.paragraphs
            for day in named_days(paragraph.text)
        ]

    @cached_property
    def _published(self) -> list[date]:
        return sorted({each.published_at.date() for each in self.references if each.published_at})

    @cached_property
    def _named(self) -> list[set[int]]:
        """For each sentence, the years that it names or points to. A list of many shows nothing more."""
        return [
            set(
                sorted(years_of_the_scene(text) | {self.today.year + on for on in years_away(text)})[
                    -_YEARS_BACK:
                ]
            )
            for text in (each.text for each in self.draft.sentences)
        ]

    @cached_property
    def _is_unnamed(self) -> list[bool]:
        return [tells_of_an_unnamed_year(each.text) for each in self.draft.sentences]

    @cached_property
    def _of_the_story(self) -> list[int]:
        """The years in which the draft may have been written, if it names no recent one."""
        named = {year for each in self.draft.sentences for year in years_named(each.text)}
        latest = max((year for year in named if year <= self.today.year), default=0)
        is_old = self.today.year - _YEARS_BACK <= latest < self.today.year - 1
        dated = [day.year for day in self.days if day.year and day.weekday is not None]
        return [*dated[:1], *([latest, latest + 1] if is_old else [])]

    @cached_property
    def _agreed(self) -> list[int]:
        """The latest year that several dates fit, if more of them fit it than fit the present.

        Two wrong dates often fit one year by chance, so that year must be a recent one or one that is named.
        """
        days = {(day.month, day.day, day.weekday): day for day in self.days if not day.year}
        named = [day for day in days.values() if day.weekday is not None]
        fitting = {
            year: sum(_fits(day, on) for day in named for on in _in_years(day, [year]))
            for year in range(self.today.year, self.today.year - _YEARS_BACK, -1)
        }
        present = sum(any(_fits(day, on) for on in _around(day, self.today)) for day in named)
        best = max(fitting, key=fitting.__getitem__)
        is_likely = best >= self.today.year - 2 or any(best in each for each in self._named)
        return [best] if fitting[best] > max(1 if is_likely else 2, present) else []
