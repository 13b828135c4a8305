"""What a table's rows and columns call a run of figures: its labels, its place and its unit."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from teller.documents.decoding import visible
from teller.statistics.tables.axes import Axis, lists_places
from teller.statistics.tables.columns import Column, is_period, is_plain_form
from teller.statistics.tables.gathering import DESCRIBING, Run
from teller.statistics.tables.options import TableOptions
from teller.text import table_headers as headers
from teller.text.cells import is_total
from teller.text.column_names import name_words
from teller.text.figure_cells import Mark, ends_with_a_plan, heads_a_plan, without_flag
from teller.text.measure_names import names_a_measure, says_something
from teller.text.note_marks import without_note_marks
from teller.text.period_cells import is_part_of_a_year
from teller.text.table_places import is_the_whole, place_coded
from teller.text.table_titles import Title
from teller.text.table_units import joined, spelt_out, without_unit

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


@lru_cache(maxsize=65_536)
def _clean(text: str) -> str:
    text = " ".join(visible(text).replace("_x000D_", "").split())[:_LONGEST_LABEL]
    return (text if text.isascii() and "[" not in text else without_note_marks(text)).strip(" *:")


class Namer:
    def __init__(
        self, columns: Sequence[Column], runs: Sequence[Run], title: Title, options: TableOptions
    ) -> None:
        self._columns = [each for each in columns if each.role in DESCRIBING]
        self._title, self._options, self._is_plain = title, options, is_plain_form(columns)
        self._is_coded = any(
            headers.is_of_sdmx(each.heading) or each.heading in ("freq", "geo") for each in columns
        )
        self._axes = [
            self._axis({run.cells[at] for run in runs}, each) for at, each in enumerate(self._columns)
        ]
        stacks = {run.headers for run in runs}
        levels = defaultdict(set)
        for stack in stacks:
            for level, text in enumerate(stack):
                levels[level].add(without_unit(_clean(text))[0])
        self._levels = {level: self._axis(texts, Column((), "label")) for level, texts in levels.items()}
        self._rank_places()
        self._has_one_column = len(stacks) == 1

    def _axis(self, texts: set[str], column: Column) -> Axis:
        labels = sorted(set(map(_clean, texts)) - {""})
        has_places = column.role == "place"
        if not self._is_plain and column.role in ("place", "label"):
            measure, stated = (
                self._options.title or self._title.measure,
                self._options.place or self._title.place,
            )
            has_places = lists_places(labels, column.heading, measure, stated, is_named=has_places)
        return Axis(labels, has_places=has_places)

    def _rank_places(self) -> None:
        """Of Ward and Region, the one with more places is read last. A second list of countries is labels."""
        listing = [
            at for at, each in enumerate(self._axes) if each.has_places and not self._columns[at].is_section
        ]
        self._order = list(range(len(self._columns)))
        if len(listing) > 1:
            own = max(
                listing, key=lambda at: (self._columns[at].role == "place", len(self._axes[at].labels), at)
            )
            self._order.append(self._order.pop(own))
            for at in listing:
                if at != own and self._axes[at].has_countries and self._axes[own].has_countries:
                    self._axes[at].has_places = False

    def name(self, run: Run) -> Name:
        name = Name()
        self._add_headers(name, run.headers)
        of_column, name.labels = name.labels, []
        self._add_row(name, run.cells)
        is_titled = name.title or (self._title.measure and not (self._options.title and self._has_one_column))
        if of_column and not is_titled and names_a_measure(of_column[0]):
            name.title = of_column.pop(0)
        name.labels += of_column
        return name

    def _add_headers(self, name: Name, stack: Sequence[str]) -> None:
        for level, written in enumerate(stack):
            text, axis = _clean(written), self._levels[level]
            text = text if headers.is_code(text) or place_coded(text) else text.replace("_", " ")
            words, unit = without_unit(text)
            name.flag = "forecast" if heads_a_plan(words) else name.flag
            is_idle = self._has_one_column and not axis.has_places and not says_something(words)
            if is_idle or headers.is_the_figure(words):
                name.unit = joined(unit, name.unit)
            elif (level + 1 < len(stack) and headers.is_dimension(text)) or (
                len(axis.labels) == 1 and self._repeats_the_title(words)
            ):
                name.unit = joined(unit, name.unit)
                name.headings.append(words)
            else:
                is_listed = level > 0 and headers.role_named(stack[level - 1]) == "place"
                self._add(name, text, axis if axis.has_places or is_listed else None)

    def _repeats_the_title(self, header: str) -> bool:
        own, title = (set(re.findall(r"\w+", each.casefold())) for each in (header, self._title.measure))
        return bool(own) and own <= title

    def _add_row(self, name: Name, cells: Sequence[str]) -> None:
        scale = section = ""
        for column, axis, cell in ((self._columns[at], self._axes[at], cells[at]) for at in self._order):
            if not (text := self._in_words(cell, column, axis)):
                continue
            if column.role == "scale":
                scale = spelt_out(text)
            elif column.role == "unit":
                name.unit = spelt_out(text)
            elif column.role == "url":
                name.url = text if re.match("https?://", text, re.IGNORECASE) else None
            elif column.role == "code":
                name.spare.append(text)
            elif column.role == "title" and not name.title:
                name.title = text
            elif column.is_section and self._only_describes(text):
                name.headings.append(section := text)
                name.spare.append(text)
            else:
                is_listed = bool(section) and headers.role_named(section) == "place"
                self._add(name, text, axis if axis.has_places or is_listed else None, column.heading)
        if scale:
            name.unit = f"{name.unit}, {scale}" if name.unit and name.unit.casefold() != "number" else scale

    def _in_words(self, cell: str, column: Column, axis: Axis) -> str:
        """Empty for a code that every row shares, once the desk has said what the table measures."""
        if column.role == "url":
            return cell.strip()
        text = _clean(cell)
        kind = name_words(column.heading.partition(":")[0]) if column.role == "label" else column.role
        if kind in ("scale", "sex") or (self._is_coded and not axis.has_places):
            text = headers.in_words(text, kind)
            if (
                self._options.title
                and column.role == "label"
                and len(axis.labels) == 1
                and headers.is_code(text)
            ):
                return ""
        return text

    def _only_describes(self, section: str) -> bool:
        """Such as "Age group", or a total above its parts."""
        listed = {each.casefold() for each in self._title.headings}
        return headers.is_dimension(section) or is_total(section) or section.casefold() in listed

    def _add(self, name: Name, text: str, places: Axis | None, heading: str = "") -> None:
        if places and self._is_plain:
            name.place = places.place(text) if len(text) != 2 or text in ("UK", "US", "GB") else text
            return
        if (
            not places
            and (is_period(text) or is_part_of_a_year(text))
            and not headers.dates_an_event(heading)
        ):
            name.periods.append(text)
            return
        bare, flag = without_flag(text) if text.endswith((")", "]")) else (text, None)
        # "Spending (budget)" may stand beside "Spending", so it keeps the word.
        text = text if ends_with_a_plan(text) and not places else bare
        words, unit = without_unit(text)
        # A column of percentages is one whatever its rows are counted in: "Wheat (tonnes)" under "% change".
        name.unit = name.unit if name.unit == "%" and "%" not in (unit or "") else joined(unit, name.unit)
        name.flag = name.flag or flag or ("forecast" if headers.is_forecast(words) else None)
        if words and places and not is_the_whole(words):
            name.spare += filter(None, [name.place])
            name.headings += filter(None, [name.place])
            name.place = places.place(words)
        elif words:
            name.is_uncertainty |= headers.is_uncertainty(words)
            is_bare = headers.needs_its_heading(words) and (words.isdigit() or not name.labels)
            name.labels.append(f"{heading} {words}".strip() if is_bare else words)
            if heading and not headers.is_code(heading):
                name.headings.append(heading.replace("_", " "))
