"""Keeping each claim's current state in a table, since working out a year of claims takes seconds."""

import duckdb

UNSETTLING = frozenset({"claims", "sightings", "extractions", "verdicts", "checks"})
"""The tables whose new rows are settled as they are committed. An edited article waits to be read again."""

_SETTLE = """
create temp table changed as from live.unsettled_claims order by added_at;
delete from settled.claims where claim_id in (select claim_id from changed);
insert into settled.claims from changed;
delete from settled.mark;
insert into settled.mark values (nextval('raw.seq'));
drop table changed;
"""


def settle(connection: duckdb.DuckDBPyConnection) -> None:
    """Writes nothing when no claim has changed."""
    # The planner cannot know how few rows are new, and would hash the whole history in their place.
    connection.execute("set disabled_optimizers = 'join_order,build_side_probe_side'")
    if connection.execute("from live.unsettled_ids limit 1").fetchall():
        connection.execute(_SETTLE)
    connection.execute("reset disabled_optimizers")
