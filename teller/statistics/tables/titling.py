"""What the options, a table's title and its file's name add to the names in its rows and columns."""

from collections.abc import Sequence
from dataclasses import replace

from teller.statistics.tables.gathering import Run
from teller.statistics.tables.naming import Name
from teller.statistics.tables.options import Setting, UnclearError
from teller.text.areas import area_coded, area_key
from teller.text.dimensions import split_indicator
from teller.text.measure_names import says_something, without_file_words
from teller.text.table_headers import is_forecast
from teller.text.table_titles import Title, read_title
from teller.text.table_units import joined, shares_unit, spelt_out, without_scale, without_unit


class Titler:
    def __init__(self, stated: Title, setting: Setting, *, is_plain: bool) -> None:
        self._stated, self._options, self._is_plain = stated, setting.options, is_plain
        outer = [read_title(without_file_words(each), is_free=False) for each in setting.names]
        places = (stated.place, *(each.place for each in outer))
        self._place = self._options.place or next(filter(None, places), None)
        self._outer = [self._without_code(each) for each in outer if says_something(each.measure)]

    def _without_code(self, title: Title) -> Title:
        """As in ie_inflation.csv, once Ireland is known to be its place."""
        code, _, rest = title.measure.partition(" ")
        area = area_coded(code.upper())
        return (
            replace(title, measure=rest)
            if area and rest and area.key == area_key(self._place or "")
            else title
        )

    def complete(self, runs: Sequence[Run], names: Sequence[Name]) -> None:
        has_one_title = len({each.title for each in names}) == 1
        units = set()
        for name in names:
            self._give_title(name, is_alone=has_one_title)
            units.add(name.unit)
        for run, name in zip(runs, names, strict=True):
            self._give_unit(name, run, is_alone=len(units) == 1)

    def _own_title(self, name: Name) -> Title:
        """From its row or its column. One in the plain form is the desk's own wording, and is kept."""
        if self._is_plain and (name.place or self._place):
            measure, unit = without_unit(name.title)
            return Title(name.title) if name.unit or not measure else Title(measure, unit=unit)
        text, _, method = split_indicator(name.title)
        own = read_title(name.title.replace(f" ({method[0]})", "") if method else name.title, is_free=False)
        if (name.place and own.place) or own.periods:
            own = Title(without_unit(name.title)[0] or text, unit=own.unit)
        return replace(own, headings=(*own.headings, *method))

    def _give_title(self, name: Name, *, is_alone: bool) -> None:
        own, stated = self._own_title(name), self._stated
        is_told = bool(own.measure) and (self._is_plain or says_something(own.measure))
        wider = self._options.title or stated.measure
        name.unit = joined(name.unit, own.unit)
        name.labels += stated.labels
        name.headings += [*own.headings, *stated.headings, *filter(None, [stated.measure])]
        if not (wider or self._is_plain):
            name.headings += (each.measure for each in self._outer)
        if is_told and not self._options.title:
            name.title = own.measure
        else:
            (name.headings if is_alone else name.labels)[:0] = [own.measure] * (
                is_told or (not is_alone and bool(own.measure))
            )
            name.title = wider or self._last_resort(name)
        where = self._options.place or own.place or self._place
        name.headings += [stated.place] if stated.place and name.place not in (None, stated.place) else []
        name.place = name.place or where
        name.labels = list(dict.fromkeys(name.labels))
        if is_forecast(f"{name.title} {stated.measure}"):
            name.flag = "forecast"

    def _last_resort(self, name: Name) -> str:
        if self._is_plain:
            raise UnclearError("`series` is empty in some rows: fill it in, or delete them")
        if self._outer:
            name.unit = joined(name.unit, self._outer[0].unit)
            name.headings += self._outer[0].headings
            return self._outer[0].measure
        if name.labels and says_something(name.labels[0]):
            return name.labels.pop(0)
        raise UnclearError('nothing says what its figures measure: give --option title="…"')

    def _give_unit(self, name: Name, run: Run, *, is_alone: bool) -> None:
        """The option takes the place of a table's one unit. Among several, it fills the gaps."""
        given = self._options.unit
        wider = spelt_out(given) if given else self._stated.unit
        if given and is_alone:
            name.unit = None
        elif wider and not name.unit and not shares_unit(" ".join(name.labels), name.title, wider):
            wider = None
        unit = joined(run.unit, joined(name.unit, wider))
        name.unit = (without_scale(unit) if unit and run.is_scaled else unit) or None
