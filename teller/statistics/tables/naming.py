"""What a run of figures is called: its title, labels, place and unit, from all the words around it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from teller.documents.decoding import visible
from teller.statistics.tables.columns import Column, is_period
from teller.statistics.tables.gathering import DESCRIBING, Run
from teller.statistics.tables.options import Setting, UnclearError
from teller.text import table_headers as headers
from teller.text.areas import area_key, area_named
from teller.text.cells import is_total
from teller.text.column_names import name_words
from teller.text.figure_cells import Mark, without_flag
from teller.text.note_marks import without_note_marks
from teller.text.period_cells import is_part_of_a_year
from teller.text.table_places import are_places, is_no_place, place_coded
from teller.text.table_titles import Title, read_title
from teller.text.table_units import is_relative, joined, spelt_out, without_scale, without_unit

_LONGEST_LABEL = 300


@dataclass
class Name:
    title: str = ""
    labels: list[str] = field(default_factory=list)
    place: str | None = None
    unit: str | None = None
    headings: list[str] = field(default_factory=list)
    spare: list[str] = field(default_factory=list)
    """Codes, sections and wider places, which become labels if two series are alike without them."""
    periods: list[str] = field(default_factory=list)
    """Those that its row's labels and sections name."""
    url: str | None = None
    flag: Mark | None = None
    is_uncertainty: bool = False

    @property
    def identity(self) -> tuple[object, ...]:
        return self.title, tuple(self.labels), self.place, self.unit


def _clean(text: str) -> str:
    text = " ".join(visible(text).split())[:_LONGEST_LABEL]
    return (text if text.isascii() and "[" not in text else without_note_marks(text)).strip(" *:")


class Namer:
    """Whether a label is a place is decided with the others of its column, or of its header row."""

    def __init__(
        self,
        columns: Sequence[Column],
        runs: Sequence[Run],
        title: Title,
        setting: Setting,
        *,
        is_plain: bool,
    ) -> None:
        self._columns = [each for each in columns if each.role in DESCRIBING]
        self._title, self._setting, self._is_plain = title, setting, is_plain
        self._texts = [
            {_clean(text) for text in {run.cells[at] for run in runs}} - {""}
            for at in range(len(self._columns))
        ]
        self._is_sdmx = any(name_words(each.heading).startswith(("obs_value", "freq")) for each in columns)
        self._has_titles = any(each.role == "title" for each in self._columns)
        self._are_places = [
            self._are_of_places(texts, each.heading, each.role == "place") and each.role in ("place", "label")
            for each, texts in zip(self._columns, self._texts, strict=True)
        ]
        self._is_only_column = len({run.headers for run in runs}) == 1
        levels = defaultdict(set)
        for each in {run.headers for run in runs}:
            for level, text in enumerate(each):
                levels[level].add(without_unit(_clean(text))[0])
        self._headers_are_places = {
            level: self._are_of_places(texts - {""}, "", False) for level, texts in levels.items()
        }

    def _are_of_places(self, texts: set[str], heading: str, is_named: bool) -> bool:
        """In a table of Canada's exports, "Japan" is a label and Canada is the place."""
        if self._is_plain:
            return is_named
        if (not is_named and headers.names_a_partner(heading)) or not (is_named or are_places(texts)):
            return False
        stated = self._setting.options.place or self._title.place
        countries = [area for text in texts if (area := area_named(text)) and area.is_country]
        if 2 * len(countries) < len(texts) or not headers.names_a_partner(self._title.measure):
            return True
        is_one_country = stated and (area := area_named(stated)) and area.is_country
        if is_one_country and stated:
            return area_key(stated) in {each.key for each in countries}
        return not any(text.casefold().startswith("other") for text in texts)

    def own_words(self, runs: Sequence[Run]) -> list[Name]:
        """What the table's rows and columns say of each run."""
        return [self._own_words(run) for run in runs]

    def complete(self, runs: Sequence[Run], names: Sequence[Name]) -> None:
        """Adds what the options, the title and the file's name say."""
        units, titles = {each.unit for each in names}, {each.title for each in names}
        for run, name in zip(runs, names, strict=True):
            self._give_title(name, is_alone=len(titles) == 1)
            self._give_unit(name, run, is_alone=len(units) == 1)
            name.labels = list(dict.fromkeys(name.labels))

    def _own_words(self, run: Run) -> Name:
        name = Name()
        for level, text in enumerate(run.headers):
            text = _clean(text)
            text = text.replace("_", " ") if not headers.is_code(text) and not place_coded(text) else text
            if (
                self._is_only_column
                and not headers.says_something(without_unit(text)[0])
                and not self._headers_are_places[level]
            ):
                name.unit = without_unit(text)[1]
            elif level + 1 < len(run.headers) and headers.is_dimension(text):
                name.headings.append(text)
            else:
                is_under_places = level > 0 and headers.role_named(run.headers[level - 1]) == "place"
                self._add(name, text, is_place=self._headers_are_places[level] or is_under_places)
        of_column, name.labels = name.labels, []
        scale, section = "", ""
        for at, (column, cell) in enumerate(zip(self._columns, run.cells, strict=True)):
            text = cell.strip() if column.role == "url" else _clean(cell)
            if column.role == "scale" or (self._is_sdmx and column.role not in ("url", "place")):
                text = headers.in_words(
                    text,
                    column.role if column.role != "label" else name_words(column.heading.partition(":")[0]),
                )
            if not text:
                continue
            if column.role == "scale":
                scale = (
                    f"x 10^{text}"
                    if text.isdigit()
                    else ""
                    if text.casefold() == "units"
                    else spelt_out(text)
                )
            elif column.role == "unit":
                name.unit = text if self._is_plain and text == spelt_out(text) else spelt_out(text)
            elif column.role == "url":
                name.url = text if re.match("https?://", text, re.IGNORECASE) else None
            elif column.role == "code":
                name.spare.append(text)
            elif column.role == "title" and not name.title:
                name.title = text
            elif column.is_section and self._only_describes(text):
                name.headings.append(text)
                name.spare.append(text)
                section = text
            elif not (
                self._is_sdmx
                and self._setting.options.title
                and len(self._texts[at]) == 1
                and headers.is_code(text)
                and column.role == "label"
            ):
                is_listed = headers.role_named(section) == "place" if section else False
                self._add(name, text, is_place=self._are_places[at] or is_listed, heading=column.heading)
        if scale:
            name.unit = f"{name.unit}, {scale}" if name.unit and name.unit.casefold() != "number" else scale
        if (
            of_column
            and not (name.title or self._title.measure)
            and all(map(headers.says_something, of_column[:1]))
            and not is_total(of_column[0])
        ):
            name.title = of_column.pop(0)
        name.labels += of_column
        return name

    def _only_describes(self, section: str) -> bool:
        """Such as "Age group", or a total above its parts."""
        listed = {each.casefold() for each in self._title.headings}
        return headers.is_dimension(section) or is_total(section) or section.casefold() in listed

    def _add(self, name: Name, text: str, *, is_place: bool, heading: str = "") -> None:
        if (
            (is_period(text) or is_part_of_a_year(text))
            and not is_place
            and not headers.dates_an_event(heading)
        ):
            name.periods.append(text)
            return
        text, flag = without_flag(text) if text.endswith((")", "]")) else (text, None)
        words, unit = without_unit(text) if not (is_place and self._is_plain) else (text, None)
        name.unit = name.unit if name.unit == "%" and unit != "%" and not heading else joined(unit, name.unit)
        name.flag = name.flag or flag or ("forecast" if headers.is_forecast(words) else None)
        name.is_uncertainty |= headers.is_uncertainty(words)
        if words and is_place and (self._is_plain or not is_no_place(words)):
            name.spare += filter(None, [name.place])
            name.headings += filter(None, [name.place])
            name.place = self._place(words)
        elif words:
            name.labels.append(words)
            name.headings += [heading.replace("_", " ")] if heading and not headers.is_code(heading) else []

    def _place(self, text: str) -> str:
        text = headers.in_words(text, "place") if self._is_sdmx and ":" in text else text
        # Two letters may be a state's, as "CA" and "IN" are, so most of the column must be countries' codes.
        is_sure = len(text) != 2 or all(
            5 * sum(bool(place_coded(each)) for each in texts) >= 4 * len(texts)
            for texts in self._texts
            if text in texts
        )
        return (place_coded(text) if is_sure else None) or text

    def _give_title(self, name: Name, *, is_alone: bool) -> None:
        options, stated = self._setting.options, self._title
        own = read_title(name.title, is_free=False) if name.title else Title()
        if self._is_plain:
            own = (
                Title(*without_unit(name.title)[:1], unit=without_unit(name.title)[1])
                if not name.unit
                else Title(name.title)
            )
        elif name.place and own.place:
            own = replace(own, measure=without_unit(name.title)[0], place=None)
        name.unit = joined(name.unit, own.unit)
        name.headings += own.headings
        outer = [
            each for each in (read_title(text, is_free=False) for text in self._setting.names) if each.measure
        ]
        telling = [each for each in outer if headers.says_something(each.measure)]
        wider = options.title or stated.measure
        is_told = bool(own.measure) and (self._is_plain or headers.says_something(own.measure))
        if is_told and not options.title and (self._has_titles or not wider):
            name.title = own.measure
            name.headings += (
                [stated.measure]
                if stated.measure
                else [each.measure for each in telling[:1] if not self._is_plain]
            )
        else:
            name.labels[:0] = [own.measure] if own.measure and not is_alone else []
            name.headings += [own.measure] if is_told and is_alone else []
            if wider or telling:
                name.title = wider or telling[0].measure
            elif (name.labels and headers.says_something(name.labels[0])) or (name.labels and self._is_plain):
                name.title = name.labels.pop(0)
            else:
                raise UnclearError('nothing says what its figures measure: give --option title="…"')
            if not wider and telling:
                name.unit = joined(name.unit, telling[0].unit)
                name.headings += telling[0].headings
        places = [options.place, own.place, stated.place, *(each.place for each in outer)]
        where = next(filter(None, places), None)
        name.headings += [
            *stated.headings,
            *([where] if where and name.place and where != name.place and where == stated.place else []),
        ]
        name.place = name.place or where
        name.flag = name.flag or (
            "forecast" if headers.is_forecast(f"{name.title} {stated.measure}") else None
        )

    def _give_unit(self, name: Name, run: Run, *, is_alone: bool) -> None:
        given = self._setting.options.unit
        wider = spelt_out(given) if given else self._title.unit
        if given and is_alone:
            name.unit = None
        elif (
            wider
            and not given
            and not name.unit
            and any(map(is_relative, name.labels))
            and not is_relative(name.title)
            and wider != "%"
        ):
            wider = None
        unit = joined(run.unit, joined(name.unit, wider))
        name.unit = (without_scale(unit) if unit and run.is_scaled else unit) or None
