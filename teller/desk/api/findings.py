"""The findings of one of the desk's days, as the queue has them."""

from datetime import date, datetime, timedelta
from typing import Any, cast

from teller.desk.api.answers import Finding, PageOfFindings
from teller.desk.view import View
from teller.json_values import plain
from teller.publish.mart_times import start_of
from teller.publish.proof import BY_PRIORITY, rows_by
from teller.publish.results import read_results

_OF_THE_DAY = f"""
select findings.*, verdicts.ruling
from findings left join (select claim_id, ruling from verdicts) as verdicts using (claim_id)
where found_at >= $start and found_at < $end and ($beat is null or list_contains(beats, $beat))
order by {BY_PRIORITY}
"""


def findings_of(
    view: View, day: date, *, only_open: bool, beat: str | None, limit: int, offset: int
) -> PageOfFindings:
    zone = view.workspace.config.desk.timezone
    start, end = (start_of(each, zone) for each in (day, day + timedelta(days=1)))
    rows = view.db.rows(_OF_THE_DAY, {"start": start, "end": end, "beat": beat})
    for row in rows:
        row["verdict"] = row["claim_id"] and {"claim_id": row["claim_id"], "ruling": row["ruling"]}
    found = [each for each in view.with_decisions(rows) if each["state"] == "open" or not only_open]
    page = found[offset : offset + limit]
    claim_ids = [each["claim_id"] for each in page if each["claim_id"]]
    verdicts = read_results(view.db, claim_ids) if claim_ids else {}
    stories = rows_by(view.db, "stories", "story_id", (each["story_id"] for each in page))
    for each in page:
        verdict = verdicts.get(each["claim_id"])
        each["verdict"] = verdict and verdict | {"ruling": each["verdict"]["ruling"]}
        each["headline"] = stories.get(each["story_id"], {}).get("headline")
    return PageOfFindings(
        day=day.isoformat(),
        total=len(found),
        findings=[cast(Finding, {key: _written(e[key]) for key in Finding.__annotations__}) for e in page],
        next_offset=offset + limit if offset + limit < len(found) else None,
    )


def _written(value: Any) -> Any:
    """The marts' times have no zone, and a program might take them for its own."""
    if isinstance(value, dict):
        return {key: _written(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_written(each) for each in value]
    return f"{value.isoformat(timespec='seconds')}Z" if isinstance(value, datetime) else plain(value)
