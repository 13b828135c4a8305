"""Storing series, and every vintage of their figures."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import chain

import numpy as np
import pyarrow as pa

from teller.evidence.sources import Document
from teller.statistics.series import Series
from teller.text.intervals import Interval
from teller.warehouse.connection import Reader, Writer

_VALUES_AT_ONCE = 500_000
_TIME = pa.timestamp("us", "UTC")

_Given = list[tuple[Series, datetime | None]]
"""Each appearance of one series, with the date of its table."""

# A figure is new unless it equals the one that stood when it was published.
_NEW_VINTAGES = """
insert into raw.observations by name
with given as (
    select * exclude (position) from incoming
    qualify position = max(position) over (
        partition by series_id, frequency, period_start, period_end, published_at
    )
),
stored as (
    select * from raw.observations semi join given using (series_id)
),
compared as (
    select
        *,
        lag((value, flag)) over (
            partition by series_id, frequency, period_start, period_end
            order by coalesce(published_at, recorded_at), seq nulls last
        ) as before
    from (from stored union all by name select *, $now as recorded_at from given)
)
select * exclude (seq, before) from compared
where seq is null and before is distinct from (value, flag)
order by series_id, period_start, published_at
"""
_DROPPED = """
insert into raw.observations by name
select series_id, period, frequency, period_start, period_end, $now as recorded_at
from raw.observations
semi join (select unnest($whole::varchar[]) as series_id) using (series_id)
anti join incoming using (series_id, frequency, period_start, period_end)
group by all
having arg_max_null(value, (coalesce(published_at, recorded_at), seq)) is not null
"""
# A figure that was dropped and has come back under its old date is new from now.
_RESTORED = """
insert into raw.observations by name
with dropped as (
    select series_id, frequency, period_start, period_end
    from raw.observations semi join incoming using (series_id)
    group by all
    having arg_max_null(value, (coalesce(published_at, recorded_at), seq)) is null
)
select * exclude (position, published_at), $now as recorded_at
from incoming semi join dropped using (series_id, frequency, period_start, period_end)
qualify row_number() over (
    partition by series_id, frequency, period_start, period_end order by published_at desc, position desc
) = 1
"""


def store_tables(db: Writer, source: str, tables: Mapping[str, Document]) -> None:
    """The series of documents, by id, that a source has just come to hold."""
    if not tables:
        return
    given: dict[str, _Given] = {}
    listed = {}
    for document_id, table in tables.items():
        listed[document_id] = [each.series_id(source) for each in table.series]
        for series_id, each in zip(listed[document_id], table.series, strict=True):
            given.setdefault(series_id, []).append((each, table.published_at))
    linked = set(db.column("select document_id from raw.table_series"))
    db.append(
        "table_series",
        [{"document_id": id_, "series_ids": ids} for id_, ids in listed.items() if id_ not in linked],
    )
    _store_names(db, source, {series_id: each[-1][0] for series_id, each in given.items()})
    elsewhere = _held_by_others(db, list(tables))
    for chunk in _chunks(given):
        db.connection.register("incoming", _figures(chunk))
        db.connection.execute(_NEW_VINTAGES, {"now": db.now})
        db.connection.execute(_DROPPED, {"now": db.now, "whole": list(chunk.keys() - elsewhere)})
        db.connection.execute(_RESTORED, {"now": db.now})
        db.connection.unregister("incoming")


def _store_names(db: Writer, source: str, named: Mapping[str, Series]) -> None:
    query = "select series_id, arg_max((url, headings), seq) from raw.series where source = ? group by all"
    stored = dict(db.connection.execute(query, [source]).fetchall())
    db.append(
        "series",
        [
            {"series_id": series_id, "measure_id": each.measure_id(source), "source": source}
            | {name: getattr(each, name) for name in ("title", "labels", "headings", "place", "unit", "url")}
            for series_id, each in named.items()
            if stored.get(series_id) != (each.url, list(each.headings))
        ],
    )


def _held_by_others(db: Reader, document_ids: Sequence[str]) -> set[str]:
    """The series that some other table gives too, and so may have figures that these tables lack."""
    query = """
        select unnest(series_ids) from raw.table_series semi join live.holdings using (document_id)
        where document_id not in (select unnest(?::varchar[]))
    """
    return set(db.column(query, [document_ids]))


def _chunks(given: Mapping[str, _Given]) -> Iterator[dict[str, _Given]]:
    chunk: dict[str, _Given] = {}
    size = 0
    for series_id, appearances in given.items():
        chunk[series_id] = appearances
        size += sum(len(each.values) for each, _ in appearances)
        if size >= _VALUES_AT_ONCE:
            yield chunk
            chunk, size = {}, 0
    if chunk:
        yield chunk


def _figures(given: Mapping[str, _Given]) -> pa.Table:
    ids, series, dates = zip(*((id_, *each) for id_, listed in given.items() for each in listed), strict=True)
    sizes = [len(each.values) for each in series]
    numbers: dict[Interval, int] = {}
    at = pa.array([numbers.setdefault(period, len(numbers)) for each in series for period in each.periods])
    released = [
        time or dated
        for each, dated in zip(series, dates, strict=True)
        for time in each.released or [None] * len(each.values)
    ]
    flags = chain.from_iterable(each.flags or [None] * len(each.values) for each in series)
    return pa.table(
        {
            "series_id": pa.array(ids).take(np.repeat(np.arange(len(ids)), sizes)),
            "period": pa.array([each.label for each in numbers]).take(at),
            "frequency": pa.array([each.frequency for each in numbers]).take(at),
            "period_start": pa.array([each.start for each in numbers]).take(at),
            "period_end": pa.array([each.end for each in numbers]).take(at),
            "value": np.concatenate([np.asarray(each.values, dtype=np.float64) for each in series]),
            "flag": pa.array(list(flags), pa.string()),
            "published_at": pa.array(released, _TIME),
            "position": np.arange(sum(sizes)),
        }
    )
