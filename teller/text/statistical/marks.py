"""A claim cut into the parts that arithmetic needs: figures, times, places, operations and other words."""

import re
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal, get_args

from teller.text.hedges import Hedge, hedge_before
from teller.text.statistical import patterns
from teller.text.statistical.amounts import Amount, amounts_in, ratios_in
from teller.text.statistical.places import places_in
from teller.text.statistical.rates import Rate, rate_in
from teller.text.statistical.times import TimePhrase, count_of, months_of, time_phrases
from teller.text.statistical.words import AGES, OF_GDP, OF_GNI, PEOPLE, Word, plain_words, words_of

Kind = Literal[
    "word", "place", "time", "figure", "rate", "move", "factor", "comparative", "superlative", "record",
    "run", "ranked", "peers", "average", "total", "throughout", "denial", "unsure", "unchecked", "break",
]  # fmt: skip
IsNamed = Callable[[str, str], bool]
"""Whether a number, with a word beside it, is part of some series' name and so is no figure."""
# "More than halved" is less than half.
_OF_A_HALVING: dict[Hedge | None, Hedge] = {"over": "under", "nearly": "just over", "at least": "at most"}


@dataclass(frozen=True)
class Mark:
    kind: Kind
    start: int
    end: int
    text: str
    key: str = ""
    """Of a word or a place."""
    direction: int = 0
    count: int = 0
    """A rank, the length of a run, or the year in which records began."""
    months: int = 0
    """How long a record has stood, or each step of a run."""
    amount: Amount | None = None
    time: TimePhrase | None = None
    rate: Rate | None = None


class _Marker:
    """Each part is blanked once it is read, so that no later pattern reads it again."""

    def __init__(self, claim: str) -> None:
        self.claim, self.marks = claim, list[Mark]()
        self.left = re.sub(r"[\[\]“”\"*\0]", " ", claim)

    def take(self, kind: Kind, start: int, end: int, **details: Any) -> None:
        self.marks.append(Mark(kind, start, end, self.claim[start:end].strip(), **details))
        self.blank(start, end, "\0")

    def blank(self, start: int, end: int, filler: str = " ") -> None:
        self.left = self.left[:start] + filler * (end - start) + self.left[end:]

    def add_words(self, words: Iterable[Word], offset: int = 0) -> None:
        for each in words:
            start = offset + each.start
            self.marks.append(Mark("word", start, start + len(each.text), each.text, each.key))


def marks_of(claim: str, today: date, places: Container[str], named: IsNamed) -> list[Mark]:
    """In order. `places` has the keys of those that only the desk's own tables know."""
    marker = _Marker(claim)
    for found in patterns.NOT_THE_POINT.finditer(marker.left):
        marker.blank(*found.span())
    for found in patterns.UNCHECKED.finditer(marker.left):
        marker.take("unchecked", *found.span())
    for found in patterns.UNSURE.finditer(marker.left):
        marker.take("unsure", *found.span())
    _take_named_numbers(marker, named)
    _take_runs_and_records(marker)
    _take_times(marker, today)
    for place in list(places_in(marker.left, places)):
        marker.take("place", place.start, place.end, key=place.key)
    _take_figures(marker)
    _take_shares_of_the_economy(marker)
    for found in patterns.OPERATION.finditer(marker.left):
        _take_operation(marker, found)
    for found in patterns.BREAK.finditer(marker.left):
        if not _is_within_a_wording(marker.left, found):
            marker.take("break", *found.span())
    marker.add_words(plain_words(marker.left))
    return sorted(marker.marks, key=lambda each: each.start)


def _is_within_a_wording(text: str, found: re.Match[str]) -> bool:
    """As "after" is in "after inflation"."""
    return any(
        each.start == 0 and len(each.text) > len(found[0]) for each in plain_words(text[found.start() :][:40])
    )


def _take_named_numbers(marker: _Marker, named: IsNamed) -> None:
    for found in AGES.finditer(marker.left):
        if found["lead"] or re.search(r"^s$|old|age", found["tail"] or ""):
            marker.add_words(words_of(found[0]), found.start())
            marker.blank(*found.span())
    words = list(plain_words(marker.left))
    for at, word in enumerate(words):
        end = word.start + len(word.text)
        is_named = any(named(word.key, each.key) for each in words[max(0, at - 1) : at + 2])
        if is_named and not marker.left[end:].startswith(("%", " per")):
            hedge = hedge_before(marker.left, len(marker.left[: word.start].rstrip("$£€")), 0)
            start = hedge[1] if hedge else word.start
            marker.add_words(plain_words(marker.left[start:end]), start)
            marker.blank(start, end)


def _take_runs_and_records(marker: _Marker) -> None:
    for found in patterns.RUN.finditer(marker.left):
        months = months_of(found["length"] or found["named"])
        marker.take("run", *found.span(), count=_number(found["count"]), months=months)
    for found in patterns.RECORD.finditer(marker.left):
        side = (found["side"] or ("high" if found["bare"] else "")).lower()
        months = months_of(found["length"]) if found["length"] else 0
        first = int(found["began"] or found["started"] or 0)
        direction = {"high": 1, "low": -1}.get(side, 0)
        marker.take("record", *found.span(), direction=direction, months=months, count=first)


def _take_times(marker: _Marker, today: date) -> None:
    """In "2000 people" and "over five years old" the number is an amount."""
    counts = [each for each in amounts_in(marker.left) if re.search(r"\d{4}", each.wording)]
    for time in list(time_phrases(marker.left, today)):
        if not any(each.start < time.end <= each.end for each in counts):
            marker.take("time" if time.at or time.base else "unsure", time.start, time.end, time=time)


def _take_figures(marker: _Marker) -> None:
    for amount in list(ratios_in(marker.left)):
        marker.marks.append(Mark("rate", amount.end, amount.end, "", rate=Rate(PEOPLE, 1, 0, 0)))
        marker.take("figure", amount.start, amount.end, amount=amount)
    while rate := rate_in(marker.left):
        marker.take("rate", rate.start, rate.end, rate=rate)
    for amount in list(amounts_in(marker.left.replace("\0", ";"))):
        marker.take("figure", amount.start, amount.end, amount=amount)
    for found in patterns.FACTOR.finditer(marker.left):
        value = next(size for stem, size in patterns.FACTORS.items() if found[0].lower().startswith(stem))
        hedge, start = hedge_before(marker.left, found.start(), 0) or (None, found.start())
        hedge = _OF_A_HALVING.get(hedge, hedge) if value < 1 else hedge
        amount = Amount(value, "times", marker.claim[start : found.end()], value / 20, 1.0, hedge)
        marker.take("factor", start, found.end(), amount=amount)


def _take_shares_of_the_economy(marker: _Marker) -> None:
    """ "4% of GDP" is a share, and "the growth of GDP" is not."""
    for found in patterns.OF_THE_ECONOMY.finditer(marker.left):
        if re.search(
            r"(?i)(?:\0|share|percentage|proportion|debt|deficit|spending)[ -]*$",
            marker.left[: found.start()],
        ):
            key = OF_GNI if re.search("(?i)gni|income", found["whole"]) else OF_GDP
            marker.take("word", *found.span("whole"), key=key)


def _take_operation(marker: _Marker, found: re.Match[str]) -> None:
    kind = next(each for each in get_args(Kind) if found.groupdict().get(each))
    is_up = found["up"] or found["higher"] or found["top"] or found["ranked"]
    is_down = found["down"] or kind in ("comparative", "superlative")
    nth = found["nth"] or found["position"]
    marker.take(
        kind, *found.span(), direction=1 if is_up else -bool(is_down), count=_number(nth) if nth else 1
    )


def _number(word: str) -> int:
    word = word.lower()
    is_spelled = word in patterns.ORDINALS
    return patterns.ORDINALS.index(word) + 1 if is_spelled else count_of(re.sub(r"(?<=\d)\D+", "", word))
