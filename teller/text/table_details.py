"""The lines of a name and a value above a table: "Series title: …", "Area: …", "Base Period: …"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from teller.text.table_headers import CHANGE
from teller.text.table_units import joined, unit_named, without_unit

_NAMES = {
    "title": r"(?:series\ |table\ )?title | (?:series|indicator)\ name | indicator | dataset | measure",
    "place": r"geography | (?:geographic(?:al)?\ )?(?:area|coverage) | country | region | state | location",
    "unit": r"type\ of\ data | data\ type",
    "base": r"base\ (?:period|year) | index\ base",
    "frequency": r"(?:time\ )?frequency",
    "label": r"item | product | industry | sex | gender",
    "heading": r"age | labou?r\ force\ status | (?:super\ )?sector | survey(?:\ name)? | group",
    "idle": r"series\ id | years | (?:naics|product)\ code | table(?=\ ?:\ \d+-\d)",
}
_DETAIL = re.compile(
    rf"(?:{'|'.join(f'(?P<{kind}>{names})' for kind, names in _NAMES.items())}) \ ?:\ (?P<value>.+)",
    re.IGNORECASE | re.VERBOSE,
)
# The lines that stand alone: Statistics Canada's "Monthly", and the BLS's name for figures as they are.
_FREQUENCY = re.compile(r"annual|quarterly|monthly", re.IGNORECASE)
_IDLE = re.compile(r"original data values?", re.IGNORECASE)
_LEVEL = re.compile(
    r"""(?:[\w-]+\ ){0,3} (?: (?-i:territory|area|region|part|division|subdivision|centre) s? | provinces? )
        (?:\ of\ \w+)?""",
    re.IGNORECASE | re.VERBOSE,
)
_WHOLE_COUNTRY = re.compile(r"U\.?S\.? (?:city average|total)", re.IGNORECASE)
_ADJUSTMENT = re.compile(r"^\((?:seas|unadj)\) ", re.IGNORECASE)
_PERIOD_KINDS: dict[str, Literal["month", "quarter"]] = {"monthly": "month", "quarterly": "quarter"}


@dataclass
class Details:
    title: str = ""
    place: str | None = None
    unit: str | None = None
    frequency: str = ""
    labels: list[str] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    """The lines that are none of these."""

    @property
    def period_kind(self) -> Literal["month", "quarter"] | None:
        """An annual table's years may be fiscal, so it has none."""
        return _PERIOD_KINDS.get(self.frequency.casefold())


def is_detail(line: str) -> bool:
    return bool(_DETAIL.fullmatch(line))


def read_details(lines: Sequence[str]) -> Details:
    details, stated = Details(), {}
    for line in lines:
        if found := _DETAIL.fullmatch(line):
            kind = next(each for each in _NAMES if found[each])
            stated[kind] = found["value"]
            details.labels += [found["value"]] * (kind == "label")
            details.headings += [found["value"]] * (kind == "heading")
        elif _FREQUENCY.fullmatch(line):
            stated["frequency"] = line
        elif not _IDLE.fullmatch(line):
            details.others.append(line)
    details.frequency = stated.get("frequency", "")
    details.place = _place(stated.get("place", ""))
    details.title = _ADJUSTMENT.sub("", stated.get("title", ""))
    details.unit = _unit(stated.get("unit", ""), stated.get("base", ""))
    if stated.keys() & {"title", "base", "unit"}:
        _take_change(details)
    if details.others and any(details.title.startswith(f"{each} in ") for each in details.labels):
        # "Bread in U.S. city average" leaves it to the survey's name to say that these are prices.
        details.headings.append(details.title)
        details.title = ""
    details.labels = [each for each in details.labels if each.casefold() not in details.title.casefold()]
    return details


def _place(value: str) -> str | None:
    """Statistics Canada goes on to list the kinds of place in the table: "Canada, Province or territory"."""
    if _WHOLE_COUNTRY.fullmatch(value):
        return "United States"
    first, *others = value.split(", ")
    is_a_kind = first.casefold().startswith(("province or", "census ")) or first == "Economic region"
    return None if is_a_kind else ", ".join([first, *(e for e in others if not _LEVEL.fullmatch(e))]) or None


def _unit(kind: str, base: str) -> str | None:
    """From "Percent or rate", "Number in thousands" or "1982-84=100"."""
    if "=" in base:
        return joined("Index", base)
    return unit_named(kind.partition(" or ")[0]) or without_unit(kind.capitalize())[1]


def _take_change(details: Details) -> None:
    """Under "12-Month Percent Change", the figures are not the series that the other lines describe."""
    for line in details.others:
        if re.match(r"\d+-month ", line, re.IGNORECASE) and CHANGE.search(line):
            details.others.remove(line)
            details.labels.append(line)
            details.unit = "%" if "percent" in line.casefold() else details.unit
            return
