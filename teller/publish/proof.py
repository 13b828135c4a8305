"""Findings with their proof, under the stories that they belong to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from teller.publish.claims import Row, add_details, mark_dated
from teller.warehouse.connection import Reader

BY_PRIORITY = "priority desc, found_at desc, finding_id"
OF_A_VERDICT = ("contradicted", "disputed")
FALSEHOODS = ("false", "misleading")
# An editor's ruling takes the place of what was found before it, though the finding stays on the record.
AWAITS_AN_EDITOR = "state = 'open' and not is_ruled_on"
_LABELS = {"before": "Before: ", "after": "After: ", "still": "Still: "}


@dataclass(frozen=True)
class StoryFindings:
    story: Row | None
    """A row of `stories`. None for a verdict on an article that is in no story."""
    findings: list[Row]

    @property
    def name(self) -> str | None:
        return self.story["headline"] if self.story else None


def with_proof(db: Reader, findings: list[Row]) -> list[Row]:
    """Gives each row of `findings` its `story`, and its claim's `verdict` with that claim's details."""
    stories = rows_by(db, "stories", "story_id", (each["story_id"] for each in findings))
    verdicts = rows_by(db, "verdicts", "claim_id", (each["claim_id"] for each in findings))
    add_details(db, list(verdicts.values()))
    mark_dated(db, [excerpt for each in findings for excerpt in each["proof"]])
    for each in findings:
        each |= {"story": stories.get(each["story_id"]), "verdict": verdicts.get(each["claim_id"])}
    return findings


def urgent_findings(db: Reader, start: datetime, end: datetime, priority: float, most: int) -> list[Row]:
    """Those found in the period that have not been sent, and then those that did not reach everyone."""
    query = f"""
        with sent as (
            select split_part(message_key, '-', 2) as finding_id, bool_or(state = 'failed') as is_owed
            from delivery_recipients where starts_with(message_key, 'finding-') group by 1
        )
        select findings.* from findings left join sent using (finding_id)
        where {AWAITS_AN_EDITOR} and found_at between ? and ? and (kind = 'repeat' or priority >= ?)
            and coalesce(is_owed, true)
        order by is_owed is not null, {BY_PRIORITY} limit ?
    """
    return db.rows(query, [start, end, priority, most])


def by_story(findings: Sequence[Row]) -> list[StoryFindings]:
    """A story takes the place of its first finding."""
    groups: dict[str, StoryFindings] = {}
    for each in findings:
        key = each["story_id"] or each["finding_id"]
        groups.setdefault(key, StoryFindings(each["story"], [])).findings.append(each)
    return list(groups.values())


def main_proof(finding: Row) -> list[tuple[str, Row]]:
    """The first excerpt of each side, with the words that introduce it in a message."""
    firsts = {each["side"]: each for each in reversed(finding["proof"])}
    return [
        (_LABELS.get(side, ""), firsts[side]) for side in dict.fromkeys(e["side"] for e in finding["proof"])
    ]


def rows_by(db: Reader, mart: str, column: str, ids: Iterable[str | None]) -> dict[str, Row]:
    if not (wanted := list({each for each in ids if each})):
        return {}
    found = db.rows(f"from {mart} where {column} in ?", [wanted])
    return {row[column]: row for row in found}
