"""Which release of each figure a claim is judged by."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from teller.text.intervals import Interval

# As shares of a figure: how far it may have been revised between the claim and the first release held.
_SOON_AFTER, _LONG_AFTER = 0.02, 0.05
_UNFINISHED = 10.0
_SOON = timedelta(days=365)
_BETWEEN_RELEASES = defaultdict(
    lambda: timedelta(days=27), quarter=timedelta(days=80), year=timedelta(days=330)
)


@dataclass(frozen=True, slots=True)
class Observation:
    period: Interval
    value: float | None
    """None when the source dropped the figure."""
    flag: str | None
    published_at: datetime | None
    recorded_at: datetime

    @property
    def known_at(self) -> datetime:
        return self.published_at or self.recorded_at


@dataclass(frozen=True)
class Vintage:
    """The releases that are read."""

    until: datetime
    with_undated: bool = False
    """Later revisions count too if the source did not date them, since they may have been out already."""


@dataclass(frozen=True, slots=True)
class Known:
    observation: Observation
    value: float
    doubt: float
    """0 for the release that stood when the claim was made."""
    others: tuple[Observation, ...]
    """Its releases with another value."""
    is_superseded: bool = False


def known_in(history: Sequence[Observation], vintage: Vintage, least_doubt: float = 0.0) -> Iterable[Known]:
    """`history` is in the order of release. Forecasts are left out."""
    releases = defaultdict(list)
    for each in history:
        releases[each.period].append(each)
    dates = [
        each.published_at for each in history if each.published_at and each.published_at <= vintage.until
    ]
    since_release = vintage.until - max(dates) if dates else timedelta.max
    for period, listed in releases.items():
        measured = [
            each for each in listed if each.flag != "forecast" and period.start <= each.known_at.date()
        ]
        then = [
            each
            for each in measured
            if each.known_at <= vintage.until or (vintage.with_undated and not each.published_at)
        ]
        # If the release before the claim is held and lacks it, a figure that is dated later was not out yet.
        was_next = since_release <= _BETWEEN_RELEASES[period.frequency]
        if not measured or (not then and was_next and measured[0].published_at):
            continue
        chosen = then[-1] if then else measured[0]
        if chosen.value is not None:
            gap = measured[0].known_at - vintage.until
            doubt = 0.0 if gap <= timedelta() else _SOON_AFTER if gap < _SOON else _LONG_AFTER
            # A figure from before its period ended may be for its first day, or for only part of it.
            doubt = max(doubt, least_doubt) if period.end <= chosen.known_at.date() else _UNFINISHED
            others = tuple(each for each in measured if each.value not in (None, chosen.value))
            yield Known(chosen, chosen.value, doubt, others, measured[-1].value not in (None, chosen.value))
