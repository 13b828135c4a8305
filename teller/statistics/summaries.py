"""What was understood of a table, in a sentence."""

from collections.abc import Iterable, Sequence

from teller.statistics.series import Series

_SHOWN = 3


def summary_of(table: Sequence[Series]) -> str:
    """Such as "2 series. Measure: Life expectancy. Places: Chad, Peru. Periods: 1950 to 2023, by year…"."""
    periods = {period for each in table for period in each.periods}
    ends = min(periods), max(periods, key=lambda each: (each.end, each.start))
    frequencies = sorted({each.frequency for each in periods})
    parts = [
        f"{len(table):,} series",
        _listed("Measure", (each.name for each in table)),
        _listed("Place", (each.place for each in table)),
        f"Periods: {' to '.join(dict.fromkeys(each.label for each in ends))}, by {' and '.join(frequencies)}",
        _listed("Unit", (each.unit for each in table)),
    ]
    return ". ".join(parts) + "."


def _listed(noun: str, names: Iterable[str | None]) -> str:
    distinct = [each for each in dict.fromkeys(names) if each]
    more = f" and {len(distinct) - _SHOWN:,} more" * (len(distinct) > _SHOWN)
    return f"{noun}{'s' * (len(distinct) > 1)}: {'; '.join(distinct[:_SHOWN]) or 'not stated'}{more}"
