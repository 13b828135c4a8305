"""All the figures that the desk holds, as they stood in one vintage."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from teller.statistics.catalogue import Catalogue, Indicator
from teller.statistics.lines import Line, Source, points_of
from teller.statistics.vintages import Observation, Vintage, known_in

_MOST_WHOLES = 3
# As a share: how far an international compilation may be from a country's own figure.
_FROM_A_COUNTRYS_OWN = 0.02


@dataclass(frozen=True)
class History:
    series_id: str
    url: str | None
    observations: Sequence[Observation]
    """By period, and then in the order of their release."""


Load = Callable[[Indicator, frozenset[str | None]], Mapping[str | None, History]]
"""The histories of an indicator's series for those places, by the source's names for them."""


@dataclass
class Figures:
    catalogue: Catalogue
    load: Load
    vintage: Vintage
    has_releases: bool = False
    """Something that was read has come in several releases, so another vintage might differ."""
    _lines: dict[tuple[Indicator, str], Line | None] = field(default_factory=dict)

    def lines(self, indicator: Indicator, places: Collection[str]) -> dict[str, Line]:
        """By the key of each of those places that has any figure."""
        held = [key for key in places if key in indicator.places]
        if new := {key: indicator.places[key] for key in held if (indicator, key) not in self._lines}:
            histories = self.load(indicator, frozenset(new.values()))
            for key, name in new.items():
                self._lines[indicator, key] = self._line(indicator, name, histories[name])
        return {key: line for key in held if (line := self._lines[indicator, key])}

    def totals(
        self, head: str, suits: Callable[[Indicator], bool], source: str, places: Collection[str]
    ) -> Iterator[dict[str, Line]]:
        """Of each total that goes by that one word, such as the population. That source's come first."""
        found = [
            each for each in self.catalogue.headed(frozenset([head])) if each.is_plain_total and suits(each)
        ]
        ordered = sorted(found, key=lambda each: each.source != source)[:_MOST_WHOLES]
        return filter(None, (self.lines(each, places) for each in ordered))

    def _line(self, indicator: Indicator, place: str | None, history: History) -> Line | None:
        self.has_releases |= len({each.known_at for each in history.observations}) > 1
        about, name, unit = indicator.description, indicator.name, indicator.unit
        source = Source(history.series_id, name, place, unit, indicator.source, history.url)
        least_doubt = _FROM_A_COUNTRYS_OWN if indicator.is_compiled else 0.0
        points = points_of(source, known_in(history.observations, self.vintage, least_doubt))
        is_rate = about.rate is not None or about.is_average
        line = Line(name, place, unit, about.scale, points, about.is_growth, about.pace, is_rate)
        line = replace(line, adds_up=about.adds_up, usual_pace=about.usual_pace)
        return line if points else None
