"""Checking claims against the series that were given with a draft, without the warehouse."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial

from teller.drafts.records import Reference
from teller.statistics.catalogue import Catalogue, Indicator
from teller.statistics.checking import Checked, Occasion, check
from teller.statistics.figures import History
from teller.statistics.series import Series
from teller.statistics.vintages import Observation
from teller.text.intervals import Interval

_Given = list[tuple[Series, datetime | None]]
"""Each appearance of one series, with the date of its file."""


class GivenSeries:
    """Answers as the warehouse would, had each file just been added as a source of that name."""

    def __init__(self, references: Sequence[Reference]) -> None:
        self._given: dict[str, dict[str | None, _Given]] = defaultdict(lambda: defaultdict(list))
        named: dict[str, tuple[str, Series]] = {}
        for reference in references:
            for each in reference.series:
                measure_id = each.measure_id(reference.name)
                named.setdefault(measure_id, (reference.name, each))
                self._given[measure_id][each.place].append((each, reference.published_at))
        indicators = [
            Indicator(
                measure_id,
                source,
                each.title,
                each.labels,
                each.headings,
                each.unit,
                self._places(measure_id),
            )
            for measure_id, (source, each) in named.items()
        ]
        indicators.sort(key=lambda each: (each.source, each.title, each.labels, each.unit is None, each.unit))
        self._catalogue = Catalogue(indicators) if indicators else None

    def check(self, claim: str, occasion: Occasion) -> Checked:
        if self._catalogue is None:
            return Checked()
        return check(claim, occasion, self._catalogue, partial(self._histories, occasion.now))

    def _places(self, measure_id: str) -> tuple[str | None, ...]:
        return tuple(sorted(self._given[measure_id], key=lambda place: (place is None, place)))

    def _histories(
        self, now: datetime, indicator: Indicator, places: frozenset[str | None]
    ) -> dict[str | None, History]:
        histories = {}
        for place in places:
            given = self._given[indicator.measure_id][place]
            last = given[-1][0]
            histories[place] = History(
                last.series_id(indicator.source), last.url, list(_vintages(given, now))
            )
        return histories


def _vintages(given: _Given, now: datetime) -> Iterator[Observation]:
    """A figure replaces one with the same period and date. A release that changes nothing is passed over."""
    latest: dict[tuple[Interval, datetime | None], Observation] = {}
    for series, dated in given:
        for at, (period, value) in enumerate(zip(series.periods, series.values, strict=True)):
            released = (series.released[at] if series.released else None) or dated
            flag = series.flags[at] if series.flags else None
            latest[period, released] = Observation(period, float(value), flag, released, now)
    standing: dict[Interval, tuple[float | None, str | None]] = {}
    for each in sorted(latest.values(), key=lambda each: (each.period.start, each.known_at)):
        if standing.get(each.period) != (each.value, each.flag):
            standing[each.period] = each.value, each.flag
            yield each
