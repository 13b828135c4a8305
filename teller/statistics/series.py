"""A series as a source gives it: one measure of one place, over time."""

import hashlib
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from teller.hashing import content_hash
from teller.text.intervals import Interval

Flag = Literal["provisional", "revised", "estimated", "unreliable", "break", "forecast"]


@dataclass(frozen=True)
class Series:
    title: str
    """What is measured, in the source's words, without the place, the period or a table's number."""
    periods: Sequence[Interval]
    """In any order, and of any mixture of frequencies. A period comes again only for another release."""
    values: Sequence[float]
    """One for each period, as published, in `unit`. A missing value is left out, with its period."""
    place: str | None = None
    unit: str | None = None
    """In words, with its scale: "%", "£ million", "thousands", "per 100,000 people", "Index, 2015=100"."""
    labels: tuple[str, ...] = ()
    """What sets it apart from the others under its title, from its row and its column: ("Women", "Rural")."""
    headings: tuple[str, ...] = ()
    """Other words that describe it, which a claim may use and need not, such as the names of its labels."""
    url: str | None = None
    released: Sequence[datetime | None] = ()
    """When each value was published, if that is not the `published_at` of its document."""
    flags: Sequence[Flag | None] = ()
    """Empty, or one for each value."""

    def __post_init__(self) -> None:
        sizes = {len(each) for each in (self.periods, self.released, self.flags) if len(each)}
        if not self.title.strip() or sizes != {len(self.values)}:
            raise ValueError("a series needs a title, and a period for each of its values")

    @property
    def name(self) -> str:
        return series_name(self.title, self.labels)

    def measure_id(self, source: str) -> str:
        """The same for every place."""
        return content_hash("measure-of-series/1", source, self.title, self.labels, self.unit)

    def series_id(self, source: str) -> str:
        """Not tied to a file, so that a new release under another file name revises the old one."""
        return content_hash("series/1", source, self.title, self.labels, self.unit, self.place)


def series_name(title: str, labels: Sequence[str]) -> str:
    return f"{title}: {', '.join(labels)}" if labels else title


def digest_of(table: Sequence[Series]) -> str:
    """Changes when any name, period or value does."""
    digest = hashlib.sha256()
    for each in table:
        days = [number for period in each.periods for number in (period.start, period.end)]
        digest.update(
            repr((each.title, each.labels, each.unit, each.place, each.headings, each.url)).encode()
        )
        digest.update(array("i", [number.toordinal() for number in days]))
        digest.update(array("d", each.values))
        digest.update(array("d", [time.timestamp() if time else 0 for time in each.released]))
        digest.update("|".join(flag or "" for flag in each.flags).encode())
    return digest.hexdigest()[:20]
