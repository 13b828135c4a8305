"""Tables that give different figures under one name, such as a sheet for men and a sheet for women."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from teller.statistics.series import Series
from teller.text.intervals import Interval

Dated = tuple[Sequence[Series], datetime | None]


def clashing(tables: Sequence[Dated]) -> list[set[int]]:
    """The places of each set of tables that disagree on a figure, with no date to say which is later."""
    givers: dict[object, list[tuple[int, Series]]] = defaultdict(list)
    for at, (table, _) in enumerate(tables if len(tables) > 1 else ()):
        for each in table:
            givers[each.title, each.labels, each.place, each.unit].append((at, each))
    found: list[set[int]] = []
    for given in givers.values():
        places = {at for at, _ in given}
        if len(places) > 1 and not any(places <= each for each in found) and _disagree(given, tables):
            found = [each for each in found if not each & places] + [
                places.union(*(each for each in found if each & places))
            ]
    return found


def _disagree(given: Sequence[tuple[int, Series]], tables: Sequence[Dated]) -> bool:
    first: dict[tuple[Interval, datetime | None], float] = {}
    for at, each in given:
        times = each.released or [None] * len(each.values)
        for period, value, time in zip(each.periods, each.values, times, strict=True):
            if first.setdefault((period, time or tables[at][1]), value) != value:
                return True
    return False
