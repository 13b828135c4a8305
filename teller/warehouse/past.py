"""The marts as they stood. Rows are only ever added, so that is the same views over the earlier rows."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

import duckdb

from teller.errors import TellerError
from teller.warehouse.connection import Reader, snapshot
from teller.workspace import Workspace

# These are named by their content, and say nothing until a dated row cites them.
_TIMELESS = {"documents", "passages", "series", "table_series", "migrations"}


@contextmanager
def as_it_stood(workspace: Workspace, time: datetime) -> Iterator[Reader]:
    day = time.astimezone(workspace.config.desk.timezone).date()
    # dbt's incremental tables have a row for each day. With no mark, every claim is worked out anew.
    earlier = {
        "raw": f"recorded_at <= '{time.isoformat()}'",
        "staging": f"day <= '{day}'",
        "settled": "false",
    }
    with snapshot(workspace) as db:
        tables = db.rows("select schema_name, table_name from duckdb_tables() where database_name = 'teller'")
        views = db.column(
            "select sql from duckdb_views() where database_name = 'teller' and not internal order by view_oid"
        )
        db.connection.execute(
            "use memory;" + "".join(f"create schema {each};" for each in (*earlier, "live"))
        )
        for table in tables:
            name = "{schema_name}.{table_name}".format(**table)
            kept = "true" if table["table_name"] in _TIMELESS else earlier[table["schema_name"]]
            if name != "settled.claims":
                db.connection.execute(f"create view {name} as select * from teller.{name} where {kept}")
        views.append("create view settled.claims as from live.unsettled_claims")
        while views:
            waiting = [view for view in views if not _create(db, view)]
            if waiting == views:
                raise TellerError("The marts cannot be read as they stood: `teller report` makes them again.")
            views = waiting
        yield db


def _create(db: Reader, view: str) -> bool:
    """False while a view that it reads is still to be made."""
    with suppress(duckdb.CatalogException):
        db.connection.execute(view)
        return True
    return False
