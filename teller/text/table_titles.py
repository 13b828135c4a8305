"""A table's title, taken apart: what is measured, where, when, by what, and in which unit."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from teller.text.cells import is_note, without_table_number
from teller.text.figure_cells import ends_with_a_plan, without_flag
from teller.text.measure_names import is_qualifier, names_a_publisher, says_something
from teller.text.period_cells import period_readings, period_within
from teller.text.table_details import read_details
from teller.text.table_footnotes import unmarked_titles
from teller.text.table_headers import names_a_dimension
from teller.text.table_places import place_of_part
from teller.text.table_units import joined, unit_in_note, without_unit

_LONGEST = 400
_LONGEST_DIMENSION = 5
_PARTS = re.compile(r"((?:[,:;]| [-–—]) (?![^()]*\))(?!(?<=[a-z] \d, )\d{4}|(?<=[a-z] \d\d, )\d{4}))")
_FREQUENCY = re.compile(r" [-–] (?:annual|quarterly|monthly|daily) data$", re.IGNORECASE)
_LIST = re.compile(r",? (?:and|vs\.?|versus|compared (?:with|to)) ")
_BY = re.compile(r"(?:^|(?<!ed)(?<!en) )by (?!\d)")
_ABOUT_THE_PAGE = re.compile(
    r"""(?: table\ summary | this\ (?:work)?(?:sheet|table) | (?:back|return)\ to | contact
          | some\ (?:cells|shorthand) | freeze\ panes | next\ (?:release|update) | data\ source
          | (?:table|figure)\ [\w.]+$ )""",
    re.IGNORECASE | re.VERBOSE,
)
_RELEASE = re.compile(
    r"""(?: release\ date | released | date\ (?:of\ )?(?:publication|published|release) | publication\ date
          | published (?:\ at)? | last\ updated? (?:\ date)? | updated )
        (?:\ on)? \ ?:?\ + (?P<date>.{6,40}?)\.?""",
    re.IGNORECASE | re.VERBOSE,
)
_STATED = re.compile(r"(?:period|date|year) ?: (?P<value>.+)", re.IGNORECASE)
_LATEST = re.compile(r", last \d+ (?:months|quarters|years)$")


@dataclass(frozen=True)
class Title:
    measure: str = ""
    place: str | None = None
    unit: str | None = None
    periods: tuple[str, ...] = ()
    headings: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()


@lru_cache(maxsize=65_536)
def read_title(text: str, *, is_free: bool = True) -> Title:
    """A title that is not `is_free` is a name among others, so an unknown word in it is never a place."""
    text, unit = without_unit(without_table_number(" ".join(text.split()))[:_LONGEST].rstrip(".:"))
    pieces = _PARTS.split(_FREQUENCY.sub("", text))
    parts, marks = pieces[::2], ["", *pieces[1::2]]
    places: list[str] = []
    periods: list[str] = []
    headings: list[str] = []
    for at in reversed(range(len(parts))):
        if not places or not periods:
            found, parts[at] = _periods_of(parts[at], is_first=not periods)
            periods[:0] = found
        is_last = not any(parts[at + 1 :])
        may_be_unknown = is_free and at > 0 and is_last and not places
        where = place_of_part(parts[at], may_be_unknown=may_be_unknown)
        if where and not (places and (where[1] or not is_last)):
            places.insert(0, where[0])
            parts[at] = where[1]
            headings += filter(None, where[2:])
    _take_dimensions(parts, headings)
    measure = "".join(mark + part for mark, part in zip(marks, parts, strict=True) if part)
    return Title(measure.lstrip(",:;-–— "), ", ".join(places) or None, unit, (*periods,), (*headings,))


def _periods_of(part: str, *, is_first: bool) -> tuple[list[str], str]:
    """From "2004 vs. 2015" or "Exports in 2016"."""
    first, *others = (without_flag(each)[0] for each in _LIST.split(part))
    if others and all(map(period_readings, others)):
        found = period_within(first)
        return ([found[0], *others], found[1]) if found else ([], part)
    found = period_within(part if ends_with_a_plan(part) else without_flag(part)[0])
    return ([found[0]], found[1]) if found and (is_first or not found[1]) else ([], part)


def _take_dimensions(parts: list[str], headings: list[str]) -> None:
    """Moves "by sex, age and region" to the headings. The list goes on while its parts name dimensions."""
    for at, part in enumerate(parts):
        found = _BY.search(part)
        if not found or not (at or found.start()):
            continue
        listed = [part[found.end() :]]
        for following in parts[at + 1 :]:
            is_closed = " and " in f" {listed[-1]}" and not following.startswith("and ")
            if is_closed or not _is_listed(following):
                break
            listed.append(following)
        if (not found.start() and not re.search(r"\d|\([a-z]", listed[0])) or _is_listed(listed[0]):
            headings += filter(None, re.split(r",? and |, ", ", ".join(listed)))
            parts[at : at + len(listed)] = [part[: found.start()], *[""] * (len(listed) - 1)]
            return


def _is_listed(part: str) -> bool:
    items = part.removeprefix("and ").split(" and ")
    return all(len(each.split()) <= _LONGEST_DIMENSION for each in items) and any(
        map(names_a_dimension, items)
    )


def read_titles(lines: list[str], notes: list[str]) -> Title:
    """The lines above a table. The one numbered or called the title, or else the last, names the measure."""
    details = read_details(unmarked_titles(lines, notes))
    whole, is_settled = Title(), False
    for line in filter(None, [*details.others, details.title]):
        stated = _STATED.fullmatch(line)
        is_numbered = line == details.title or line != without_table_number(line)
        is_remark = whole.measure and line.endswith(".") and not is_numbered
        if (
            is_note(line)
            or is_remark
            or _ABOUT_THE_PAGE.match(line)
            or release_in(line)
            or unit_in_note(line)
        ):
            continue
        own = read_title(stated["value"] if stated else _without_frequency(line, details.frequency))
        if is_qualifier(own.measure):
            own = replace(own, measure="", labels=(own.measure,))
        elif (
            not says_something(own.measure)
            or (is_settled and not is_numbered)
            or _is_a_publisher(own.measure)
        ):
            own = replace(own, measure="", headings=(*own.headings, own.measure))
        is_settled = is_settled or (is_numbered and bool(own.measure))
        whole = Title(
            own.measure or whole.measure,
            own.place or whole.place,
            joined(own.unit, whole.unit),
            own.periods or whole.periods,
            (*whole.headings, *own.headings, *[whole.measure] * bool(own.measure)),
            (*whole.labels, *own.labels),
        )
    noted = (unit for line in (*lines, *notes) if (unit := unit_in_note(line)))
    return replace(
        whole,
        place=details.place or whole.place,
        unit=details.unit or joined(next(noted, None), whole.unit),
        labels=(*whole.labels, *details.labels),
        headings=(*whole.headings, *details.headings, *filter(None, [details.frequency])),
    )


def _without_frequency(line: str, frequency: str) -> str:
    """ "Population estimates, quarterly", where another line shows that this is only how often."""
    if not frequency:
        return line
    return re.sub(rf", {re.escape(frequency)}(?=,|$)", "", _LATEST.sub("", line), flags=re.IGNORECASE)


def _is_a_publisher(line: str) -> bool:
    return names_a_publisher(line) and all(word[0].isupper() or len(word) < 4 for word in line.split())


def release_in(line: str) -> str | None:
    """The date in a line such as "Release date: 14 October 2025"."""
    found = _RELEASE.fullmatch(line)
    return found["date"] if found and re.search(r"\d{4}", found["date"]) else None
