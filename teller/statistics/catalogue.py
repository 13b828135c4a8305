"""Every indicator that the desk holds, found by the words of its name."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from teller.statistics.series import series_name
from teller.text.areas import area_key
from teller.text.statistical.titles import Description, described, keys_of, named_numbers

_CANDIDATES = 300


@dataclass(frozen=True, eq=False)
class Indicator:
    """What several series measure, each for its own place."""

    measure_id: str
    source: str
    title: str
    labels: tuple[str, ...]
    headings: tuple[str, ...]
    unit: str | None
    place_names: tuple[str | None, ...]

    @property
    def name(self) -> str:
        return series_name(self.title, self.labels)

    @cached_property
    def description(self) -> Description:
        return described(self.title, self.labels, self.headings, self.unit)

    @cached_property
    def source_keys(self) -> frozenset[str]:
        return keys_of(self.source)

    @property
    def is_plain_total(self) -> bool:
        about = self.description
        return not (about.labels or about.rate or about.rest or about.is_growth)

    @cached_property
    def places(self) -> Mapping[str, str | None]:
        """The source's own name for each place, by key. A series with no place has the key ""."""
        return {area_key(name) if name else "": name for name in self.place_names}


class Catalogue:
    def __init__(self, indicators: Iterable[Indicator]) -> None:
        self.indicators = list(indicators)
        self.places = {
            area_key(name) for name in {n for each in self.indicators for n in each.place_names} if name
        }
        self.named_numbers: set[tuple[str, str]] = set()
        self._by_key: dict[str, list[Indicator]] = defaultdict(list)
        self._by_head: dict[frozenset[str], list[Indicator]] = defaultdict(list)
        self._labels: dict[frozenset[str], frozenset[str]] = {}
        for each in self.indicators:
            for key in each.description.needed:
                self._by_key[key].append(each)
            self._by_head[each.description.head].append(each)
            self.named_numbers.update(*map(named_numbers, (each.title, *each.labels)))

    def candidates(self, keys: frozenset[str]) -> list[Indicator]:
        """Those with the most of these keys, and the fewest others."""
        shared = Counter(each for key in sorted(keys) for each in self._by_key.get(key, ()))
        return heapq.nlargest(
            _CANDIDATES, shared, key=lambda each: 3 * shared[each] - len(each.description.needed)
        )

    def headed(self, head: frozenset[str]) -> list[Indicator]:
        return self._by_head.get(head, [])

    def totals_over(self, indicator: Indicator) -> list[Indicator]:
        """The cells of its table that have "Total" in place of one of its labels."""
        about = indicator.description
        return [
            each
            for each in self.headed(about.head)
            if len(each.description.labels) == len(about.labels) - 1
            and set(each.description.labels) < set(about.labels)
            and (each.source, each.description.scale) == (indicator.source, about.scale)
        ]

    def neighbours_keys(self, indicator: Indicator) -> frozenset[str]:
        """The words that pick out other cells of its table."""
        head = indicator.description.head
        if head not in self._labels:
            labels = (label for each in self.headed(head) for label in each.description.labels)
            self._labels[head] = frozenset().union(*labels)
        return self._labels[head]
