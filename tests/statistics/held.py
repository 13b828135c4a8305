from datetime import UTC, datetime

from teller.evidence.sources import Changes, table_of
from teller.statistics.catalogue import Catalogue, Indicator
from teller.statistics.checking import Occasion, check
from teller.statistics.figures import History
from teller.statistics.series import Series
from teller.statistics.vintages import Observation
from teller.text.intervals import year
from teller.warehouse.connection import transaction
from teller.warehouse.evidence import Origin, record_origin, store_changes
from tests.conftest import NOW


def yearly(title, first, values, place="United Kingdom", unit="%", **rest):
    return Series(title, [year(first + n) for n in range(len(values))], values, place, unit, **rest)


def hold(workspace, *series, key="table", published_at=None, source="ONS"):
    origin = Origin(source, "files", {"path": "/figures"})
    with transaction(workspace) as db:
        record_origin(db, origin)
        store_changes(db, origin, Changes(documents=[table_of(key, series, published_at)]))


def monthly(title, first, values, place="United Kingdom", unit="%", step=1, **rest):
    """`first` is the first period, and each of the others is `step` months later."""
    return Series(title, [first.moved(n * step) for n in range(len(values))], values, place, unit, **rest)


class Library:
    """The series that a desk holds, without a warehouse. test_verdicts.py has the real one."""

    def __init__(self, *series, recorded_at=datetime(2025, 7, 14, tzinfo=UTC), source="Agency"):
        named, self.histories = {}, {}
        for each in series:
            measure = each.measure_id(source)
            named.setdefault(measure, (each, {}))[1][each.place] = None
            history = self.histories.setdefault(
                (measure, each.place), History(each.series_id(source), None, [])
            )
            for n, (period, value) in enumerate(zip(each.periods, each.values, strict=True)):
                flag, released = (listed[n] if listed else None for listed in (each.flags, each.released))
                history.observations.append(Observation(period, value, flag, released, recorded_at))
            history.observations.sort(key=lambda seen: (seen.period, seen.known_at))
        self.catalogue = Catalogue(
            Indicator(measure, source, each.title, each.labels, each.headings, each.unit, tuple(places))
            for measure, (each, places) in named.items()
        )

    def check(self, claim, said_at=NOW, **occasion):
        def load(indicator, places):
            return {place: self.histories[indicator.measure_id, place] for place in places}

        return check(claim, Occasion(NOW, said_at, **occasion), self.catalogue, load)

    def outcome(self, claim, said_at=NOW, **occasion):
        calculation = self.check(claim, said_at, **occasion).calculation
        return calculation and calculation.outcome
