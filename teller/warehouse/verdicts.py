"""Claims' latest verdicts."""

from collections.abc import Sequence
from datetime import datetime

from teller.warehouse.connection import Reader


def with_a_status(db: Reader, claim_ids: Sequence[str]) -> set[str]:
    """Those of the claims that are anything but unverified, less those whose sum is its own explanation."""
    query = """
        select claim_id from live.verdicts
        where claim_id in (select unnest(?::varchar[])) and status != 'unverified'
            and coalesce(calculation ->> 'outcome', 'undecided') = 'undecided'
    """
    return set(db.column(query, [list(claim_ids)]))


def recent_with_evidence(db: Reader, since: datetime, limit: int) -> list[dict[str, str]]:
    """Each one's claim_id, claim and status, the most recently seen first."""
    query = """
        select claim_id, claim, status from live.claims inner join live.verdicts using (claim_id)
        where setting = 'evidence' and last_seen_at >= ?
        order by last_seen_at desc, claim_id limit ?
    """
    return db.rows(query, [since, limit])
