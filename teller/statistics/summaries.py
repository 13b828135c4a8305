"""What was understood of a table, in a sentence."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import get_args

from teller.statistics.series import Series
from teller.text.intervals import Frequency

_SHOWN = 3


@dataclass(frozen=True)
class Understood:
    """What to tell the desk about a table that it has just added."""

    key: str
    summary: str
    series: int
    lacks: tuple[str, ...]
    """ "place" or "unit", if none of its series has one."""


def understood(key: str, summary: str, table: Sequence[Series]) -> Understood:
    lacks = (name for name in ("place", "unit") if not any(getattr(each, name) for each in table))
    return Understood(key, summary, len(table), tuple(lacks))


def summary_of(table: Sequence[Series]) -> str:
    """Such as "2 series. Measure: Life expectancy. Places: Chad, Peru. Periods: 1950 to 2023, by year…"."""
    distinct = {id(period): period for each in table for period in each.periods}.values()
    first, last = min(distinct), max(distinct, key=lambda each: (each.end, each.start))
    ends = dict.fromkeys([first.label.partition(" to ")[0], last.label.rpartition(" to ")[2]])
    frequencies = [
        each for each in get_args(Frequency) if any(period.frequency == each for period in distinct)
    ]
    parts = [
        f"{len(table):,} series",
        _listed("Measure", (each.name for each in table)),
        _listed("Place", (each.place for each in table)),
        f"Periods: {' to '.join(ends)}, by {' and '.join(frequencies)}",
        _listed("Unit", (each.unit for each in table)),
    ]
    if 0 < (bare := sum(not each.unit for each in table)) < len(table):
        parts[-1] += f"; not stated for {bare:,} of the series"
    return ". ".join(parts) + "."


def _listed(noun: str, names: Iterable[str | None]) -> str:
    distinct = [each for each in dict.fromkeys(names) if each]
    more = f" and {len(distinct) - _SHOWN:,} more" * (len(distinct) > _SHOWN)
    return f"{noun}{'s' * (len(distinct) > 1)}: {'; '.join(distinct[:_SHOWN]) or 'not stated'}{more}"
