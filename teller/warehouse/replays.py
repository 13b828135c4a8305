"""Taking a copy of the warehouse back to an earlier time."""

from datetime import UTC, datetime, timedelta

from teller.warehouse.connection import Reader, Writer
from teller.warehouse.settling import settle

# These are named by their content or describe the file itself, and say nothing of what the desk knew.
_TIMELESS = {"documents", "passages", "series", "table_series", "mart_builds"}
# What a desk is given, as against what it finds.
_SET_UP = {"feed_versions", "origin_versions", "holdings", "observations", "source_refreshes"}
_SET_UP |= {"rule_sets", "rule_conditions", "promotions"}


def last_checked(db: Reader, *, news_only: bool) -> datetime | None:
    """When a claim was last checked. News checked by a clock far ahead of the real one is ignored."""
    query = """
        select max(recorded_at) from raw.checks
        where not ? or (recorded_at <= ? and claim_id in (select claim_id from live.claims where outlets > 0))
    """
    last: datetime | None = db.value(query, [news_only, datetime.now(UTC) + timedelta(days=30)])
    return last


def evidence_changed_since(db: Reader, time: datetime) -> datetime | None:
    """When the trusted documents last changed, if the desk had some at `time` and that is later."""
    last: datetime | None = db.value("select max(recorded_at) from raw.holdings")
    return last if _was_set_up(db, time) and last and last > time else None


def last_recorded(db: Reader) -> datetime | None:
    last: datetime | None = db.value(f"select arg_max(recorded_at, seq) from ({_every_row(db)})")
    return last


def rewind(db: Writer) -> bool:
    """Deletes all that was stored after `db.now`, so it is only for a copy. False if the desk began later.

    A desk that began later keeps its sources and rules. A desk of old captures may get its sources by the
    real clock and be run by an earlier one, so its rows are cut by their order and not by their times.
    """
    cut = db.value(f"select max(seq) from ({_every_row(db)}) where recorded_at <= ?", [db.now])
    later, limit = ("recorded_at", db.now) if _was_set_up(db, db.now) else ("seq", cut or 0)
    for table in _tables(db) - _TIMELESS - (_SET_UP if cut is None else set()):
        db.connection.execute(f"delete from raw.{table} where {later} > ?", [limit])
    # dbt's incremental tables are filled again by the next report.
    for table in db.column("select table_name from duckdb_tables() where schema_name = 'staging'"):
        db.connection.execute(f"delete from staging.{table}")
    db.connection.execute("delete from settled.claims; delete from settled.mark")
    settle(db.connection)
    return cut is not None


def _was_set_up(db: Reader, time: datetime) -> bool:
    return bool(db.value("select arg_min(recorded_at, seq) <= ? from raw.holdings", [time]))


def _tables(db: Reader) -> set[str]:
    query = (
        "select table_name from duckdb_columns() where schema_name = 'raw' and column_name = 'recorded_at'"
    )
    return set(db.column(query))


def _every_row(db: Reader) -> str:
    return " union all ".join(f"select seq, recorded_at from raw.{each}" for each in _tables(db) - _TIMELESS)
