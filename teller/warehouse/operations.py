"""The record of Teller's own running: builds of the marts, checks of the data, and deliveries."""

from datetime import datetime
from typing import Any

from teller.warehouse.connection import Reader

Rows = list[dict[str, Any]]

# A cycle that finds nothing new still adds to these.
_IDLE_ROWS = ("data_checks", "fetch_attempts", "source_refreshes", "sweeps")


def built_project(db: Reader) -> str | None:
    """The hash of the dbt project that the marts were last built from."""
    return db.value("select arg_max(project_hash, seq) from raw.mart_builds")


def was_checked(db: Reader, suite: str, start: datetime, end: datetime) -> bool:
    query = "select count(*) from raw.data_checks where suite = ? and recorded_at between ? and ?"
    return bool(db.value(query, [suite, start, end]))


def delivery_state(db: Reader, message_key: str, channel: str, recipient: str | None = None) -> str | None:
    """A row that names no recipient stands for all of them."""
    query = """
        select arg_max(state, seq) from raw.deliveries
        where message_key = ? and channel = ? and coalesce(recipient = ?, true)
    """
    return db.value(query, [message_key, channel, recipient])


def was_tried(db: Reader, message_key: str) -> bool:
    return bool(db.value("select count(*) from raw.deliveries where message_key = ?", [message_key]))


def open_deliveries(db: Reader, since: datetime) -> Rows:
    """Those whose last row is `sending`, without that state."""
    query = """
        select message_key, channel, recipient, subject, attempt_id, message_id from raw.deliveries
        where recorded_at >= ?
        qualify state = 'sending' and seq = max(seq) over (partition by message_key, channel, recipient)
    """
    return db.rows(query, [since])


def articles_since(db: Reader, since: datetime) -> Rows:
    """What the daily checks look at in each version of an article."""
    query = """
        select
            nullif(title, '') as title, url, published_at is not null as is_dated,
            contains(title || text, chr(65533)) as is_garbled
        from raw.article_versions
        where recorded_at >= ?
    """
    return db.rows(query, [since])


def answers_since(db: Reader, since: datetime) -> Rows:
    """Each atom that was asked for, with the risk of its verdict."""
    query = """
        select verdict_id, value, risk
        from raw.atoms as atoms inner join raw.verdicts using (verdict_id)
        where atoms.recorded_at >= ? and state != 'not_asked'
    """
    return db.rows(query, [since])


def untested_since(db: Reader) -> datetime | None:
    """When the oldest verdict or article that the marts' tests have not passed was stored.

    None if all rows need testing: the tests have never passed on these models, or last failed.
    """
    if (last := _last_pass(db)) is None:
        return None
    query = "select min(recorded_at) from raw.{} where seq > ?"
    times = [db.value(query.format(each), [last["seq"]]) for each in ("verdicts", "article_versions")]
    oldest: datetime = min(filter(None, [*times, last["recorded_at"]]))
    return oldest


def _last_pass(db: Reader) -> dict[str, Any] | None:
    """The latest run of the marts' tests, if it passed and the marts have not been built since."""
    query = """
        select seq, recorded_at from (from raw.data_checks where suite = 'marts' order by seq desc limit 1)
        where len(failures) = 0 and seq > (select coalesce(max(seq), 0) from raw.mart_builds)
    """
    return next(iter(db.rows(query)), None)


def has_untested_rows(db: Reader, day_began: datetime) -> bool:
    """Whether the marts' tests could now give another result than when they last passed, today."""
    last = _last_pass(db)
    return last is None or last["recorded_at"] < day_began or newest_row(db) > last["seq"]


def newest_row(db: Reader) -> int:
    """The number of the last row stored, but for those that even an idle cycle stores."""
    tables = db.column(
        "select table_name from duckdb_columns() "
        "where database_name = current_database() and schema_name = 'raw' and column_name = 'seq'"
    )
    each_table = [
        f"select coalesce(max(seq), 0) from raw.{each}" for each in tables if each not in _IDLE_ROWS
    ]
    return int(max(db.column(" union all ".join(each_table))))
