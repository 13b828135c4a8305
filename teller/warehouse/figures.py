"""Reading series back, for checking claims against them."""

from collections.abc import Collection
from datetime import UTC, datetime
from functools import lru_cache

from teller.statistics.catalogue import Indicator
from teller.statistics.figures import History
from teller.statistics.vintages import Observation
from teller.text.intervals import Interval
from teller.warehouse.connection import Reader

# A ranking reads the same periods for each of 200 places.
_interval = lru_cache(maxsize=4096)(Interval)


def figures_version(db: Reader, as_of: datetime | None = None) -> str | None:
    """Changes when any series or figure does. None when no series is held."""
    query = """
        select md5(string_agg(distinct document_id order by document_id))
        from live.holdings semi join raw.table_series using (document_id)
    """
    if not (tables := db.value(query)):
        return None
    query = "select max(seq), max(epoch(published_at)) filter (published_at <= ?) from raw.observations"
    return f"{tables} {db.connection.execute(query, [as_of]).fetchone()}"


def indicators(db: Reader) -> list[Indicator]:
    query = """
        select measure_id, source, title, labels, any_value(headings), unit, list(place order by place)
        from live.series group by all order by source, title, labels, unit
    """
    return [
        Indicator(measure_id, source, title, tuple(labels), tuple(headings), unit, tuple(places))
        for measure_id, source, title, labels, headings, unit, places in db.connection.execute(
            query
        ).fetchall()
    ]


def histories(
    db: Reader, as_of: datetime | None, indicator: Indicator, places: Collection[str | None]
) -> dict[str | None, History]:
    """Less any release that is dated after `as_of`."""
    query = "select series_id, place, arg_max(url, seq) from raw.series where measure_id = ? group by all"
    named = [
        each for each in db.connection.execute(query, [indicator.measure_id]).fetchall() if each[1] in places
    ]
    if not named:
        return {}
    query = f"""
        select
            series_id, period_start, period_end, frequency, value, flag,
            epoch(published_at), epoch(recorded_at)
        from raw.observations
        where series_id in ({", ".join("?" * len(named))}) and coalesce(published_at <= ?::timestamptz, true)
        order by period_start, coalesce(published_at, recorded_at), seq
    """
    found: dict[str, list[Observation]] = {series_id: [] for series_id, _, _ in named}
    for series_id, start, end, frequency, value, flag, published, recorded in db.connection.execute(
        query, [*found, as_of]
    ).fetchall():
        published_at = None if published is None else _time(published)
        found[series_id].append(
            Observation(_interval(start, end, frequency), value, flag, published_at, _time(recorded))
        )
    return {place: History(series_id, url, found[series_id]) for series_id, place, url in named}


def resting_on_changed_figures(db: Reader) -> list[str]:
    """Claims with a status from a series that has been withdrawn or revised since they were checked."""
    query = """
        with resting as (
            select claim_id, check_seq, unnest(series_ids) as series_id
            from raw.verdicts as verdicts inner join live.claims using (claim_id)
            where verdicts.seq = verdict_seq and series_ids is not null and status != 'unverified'
        ),
        revised as (
            select series_id, max(seq) as seq
            from (from raw.observations semi join resting using (series_id))
            group by series_id, frequency, period_start, period_end
            having count(*) > 1
        )
        select claim_id from resting anti join live.series using (series_id)
        union
        select claim_id from resting inner join revised using (series_id) where revised.seq > check_seq
    """
    return db.column(query)


def first_held(db: Reader) -> int | None:
    """The number of the row with which the desk came to hold statistics."""
    first: int | None = db.value("select min(seq) from raw.table_series")
    return first


@lru_cache(maxsize=4096)
def _time(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
