"""The ONS's CSV: a column for each series, with its title, unit and release date above its figures."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from teller.statistics.series import Series
from teller.statistics.tables.assembly import assemble
from teller.statistics.tables.columns import Column, is_period
from teller.statistics.tables.gathering import Gathered, Row
from teller.statistics.tables.options import Reading, Setting, UnclearError
from teller.statistics.tables.releases import release_date
from teller.text.agency_titles import is_three_month_average, ons_title
from teller.text.cells import is_prose
from teller.text.intervals import Interval
from teller.text.table_titles import Title, read_title
from teller.text.table_units import spelt_out

_LONGEST_HEADER = 12
_SOURCES_CODE = re.compile(r" [A-Z]{4}[A-Z\d]{2,}$")
_COLUMNS = (Column((), "period"), Column((), "value"))


def read_ons_table(body: Sequence[Sequence[str]], setting: Setting) -> Reading | None:
    """Others lay a series out in the same way. Only one with a CDID is taken to be the United Kingdom's."""
    head = [row for row in body[:_LONGEST_HEADER] if not is_period(row[0].strip())]
    rows = list(enumerate(body[len(head) :], start=len(head) + 1))
    try:
        readings = list(_columns(head, rows, setting))
    except UnclearError as error:
        error.is_only_figures = True
        raise
    if not readings:
        return None
    remarks = dict.fromkeys(remark for each in readings for remark in each.remarks)
    dates = [each.published_at for each in readings if each.published_at]
    series, notes = (
        [one for each in readings for one in each.series],
        [one for each in readings for one in each.notes],
    )
    return Reading(series, max(dates, default=None), [*remarks], notes)


def _columns(head: Sequence[Sequence[str]], rows: Sequence[Row], setting: Setting) -> Iterator[Reading]:
    for at in range(1, len(head[0])):
        details = {row[0].strip(" :").casefold(): " ".join("".join(row[at : at + 1]).split()) for row in head}
        written, unit, own = details["title"], details.get("unit", ""), setting
        if not written:
            continue
        if is_ons := "cdid" in details:
            named = ons_title(
                written if written.isupper() else _SOURCES_CODE.sub("", written),
                unit,
                details.get("preunit", ""),
            )
            title = Title(named.title, named.place, named.unit)
            own = replace(
                setting, separator=setting.separator.strip(","), options=replace(setting.options, dates="dmy")
            )
        else:
            title = replace(read_title(written), unit=spelt_out(unit) or read_title(written).unit)
        published_at, remarks = release_date([f"{name}: {value}" for name, value in details.items()], own)
        figures = ((number, [row[0], *row[at : at + 1]]) for number, row in rows)
        if reading := assemble(_COLUMNS, Gathered(_COLUMNS, figures), title, own, published_at):
            is_rolling = is_ons and is_three_month_average(written)
            yield replace(
                reading,
                series=[_rolling(each) if is_rolling else each for each in reading.series],
                remarks=[*reading.remarks, *remarks],
                notes=[
                    f"{written}, {name}: {text}"
                    for name, text in details.items()
                    if "notes" in name and is_prose(text)
                ],
            )


def _rolling(series: Series) -> Series:
    """The ONS files an average of three months under the middle one."""
    periods = [
        Interval(each.moved(-1).start, each.moved(1).end, "span") if each.frequency == "month" else each
        for each in series.periods
    ]
    return replace(series, periods=periods)
