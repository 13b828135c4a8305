"""Every indicator that the desk holds, found by the words of its name."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from teller.statistics.series import series_name
from teller.text.areas import area_key
from teller.text.statistical.titles import Description, described, keys_of, named_numbers
from teller.text.statistical.words import PEOPLE, is_weak, stems_giving, stems_in

_CANDIDATES = 200
_MANY_COUNTRIES = 50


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

    @cached_property
    def is_compiled(self) -> bool:
        """It covers so many countries that it is somebody's estimate of each."""
        return sum(key.isupper() for key in self.places) >= _MANY_COUNTRIES

    @property
    def is_plain_total(self) -> bool:
        about = self.description
        return not (about.labels or about.rate or about.rest or about.is_growth)

    @cached_property
    def places(self) -> Mapping[str, str | None]:
        """The source's own name for each place, by key. A series with no place has the key ""."""
        return {area_key(name) if name else "": name for name in self.place_names}


class Catalogue:
    """Reading a name in full takes too long for all of them, so they are shortlisted by their bare words."""

    def __init__(self, indicators: Iterable[Indicator]) -> None:
        self.indicators = list(indicators)
        names = {name for each in self.indicators for name in each.place_names}
        self.places = {area_key(name) for name in names if name}
        self.home = _home(self.indicators)
        """The one country that the desk's own statistics are for, if there is one."""
        self.sources = frozenset(each.source for each in self.indicators)
        self._sizes: dict[Indicator, int] = {}
        self._by_stem: dict[str, list[Indicator]] = defaultdict(list)
        self._labels: dict[tuple[str, str], set[str]] = defaultdict(set)
        for each in self.indicators:
            stems = stems_in(each.title).union(*map(stems_in, each.labels))
            self._sizes[each] = len(stems)
            self._labels[each.source, each.title].update(each.labels)
            for stem in stems:
                self._by_stem[stem].append(each)

    def has_number(self, number: str, beside: str) -> bool:
        """Whether it is part of some name, next to that word, as in "Region 3"."""
        having = self._by_stem.get(number, ()) if number[0].isdigit() else ()
        texts = (text for each in having[:_CANDIDATES] for text in (each.title, *each.labels))
        return any((number, beside) in named_numbers(text) for text in texts)

    def candidates(self, keys: frozenset[str]) -> list[Indicator]:
        """Those with the most of these keys, and the fewest other words."""
        shared: Counter[Indicator] = Counter()
        for key in sorted(each for each in keys if each == PEOPLE or not is_weak(each)):
            having = (self._by_stem.get(stem, ()) for stem in stems_giving(key))
            shared.update(dict.fromkeys(chain.from_iterable(having)).keys())
        return heapq.nlargest(_CANDIDATES, shared, key=lambda each: 100 * shared[each] - self._sizes[each])

    def headed(self, head: frozenset[str]) -> list[Indicator]:
        return [each for each in self.candidates(head) if each.description.head == head]

    def totals_over(self, indicator: Indicator) -> list[Indicator]:
        """The cells of its table that have "Total" in place of one of its labels."""
        about, found = indicator.description, []
        for at in range(len(about.labels)):
            others = about.labels[:at] + about.labels[at + 1 :]
            found += [
                each
                for each in self.candidates(about.head.union(*others))
                if (each.source, each.description.scale) == (indicator.source, about.scale)
                and (each.description.head, each.description.labels) == (about.head, others)
            ]
        return found

    def picks_another_cell(self, keys: Iterable[str], indicator: Indicator) -> bool:
        """Whether any of these is in a label elsewhere in its table."""
        labels = self._labels[indicator.source, indicator.title]
        return any(key in keys_of(label) for key in keys for label in labels)


def _home(indicators: Iterable[Indicator]) -> str | None:
    """Each source is for the country that most of its series are for, apart from those that cover many."""
    counts: dict[str, Counter[str | None]] = defaultdict(Counter)
    for each in indicators:
        if len(each.place_names) < _MANY_COUNTRIES:
            counts[each.source].update(each.place_names)
    countries = ([area_key(name) for name, _ in each.most_common() if name] for each in counts.values())
    homes = {next((key for key in keys if key.isupper()), None) for keys in countries} - {None}
    return homes.pop() if len(homes) == 1 else None
