"""What the report, its messages and the queue open with: findings, rulings, changes and widespread claims."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import ClassVar

from teller.publish.claims import Row, add_details
from teller.publish.page import counted
from teller.publish.proof import (
    AWAITS_AN_EDITOR,
    BY_PRIORITY,
    FALSEHOODS,
    OF_A_VERDICT,
    StoryFindings,
    by_story,
    rows_by,
    with_proof,
)
from teller.warehouse.connection import Reader

_FINDINGS_LISTED = 1000
_RULINGS_TOLD = 100
_WIDESPREAD, _ON_A_BEAT = 5, 12

# News that was seen, or whose status or ruling changed, in the period.
IN_PERIOD = """
from verdicts
where outlets > 0 and first_seen_at <= $end and (
    last_seen_at >= $start
    or first_decided_at between $start and $end
    or claim_id in (select claim_id from verdict_changes where changed_at between $start and $end)
)
"""
_ON_THE_BEAT = "($beat is null or claim_id in (select claim_id from claim_beats where beat = $beat))"
_FINDINGS = f"""
select *, count(*) over () as found from findings
where {AWAITS_AN_EDITOR} and ($beat is null or list_contains(beats, $beat)) and (
    found_at between $start and $end
    or (kind in {OF_A_VERDICT} and claim_id in (select claim_id from in_period))
    or (kind = 'repeat' and list_max([each.written_at for each in proof]) between $start and $end)
)
order by {BY_PRIORITY} limit {_FINDINGS_LISTED}
"""
_RULED = f"""
from in_period
where ruling in {FALSEHOODS} and {_ON_THE_BEAT}
order by priority desc, last_seen_at desc, claim_id limit {_FINDINGS_LISTED}
"""
_CHANGES = f"""
from verdict_changes
where changed_at between $start and $end and {_ON_THE_BEAT}
    and (cause = 'editor' or claim_id in (select claim_id from sighting_history))
order by changed_at desc, change_number desc
"""
# One claim stands for each story. The last day's come first, since yesterday's report may have had the rest.
# An outlet counts double where the claim rests on a single voice or speaker.
_REPORTED = f"""
with reach as (
    select
        claim_id, count(*) as carriers, count(distinct voice) as voices,
        coalesce(arg_min(story_id, (in_other_words, published_at)), claim_id) as story_id
    from claim_outlets where claim_id in $claims group by claim_id
),
ranked as (
    select in_period.*, story_id, carriers,
        row_number() over (
            order by
                carriers > 1 desc, first_seen_at > $end - interval 1 day desc,
                carriers * if(voices = 1 or speaker is not null, 2, 1) desc, priority desc, claim_id
        ) as place
    from in_period inner join reach using (claim_id)
    where ruling is null and {_ON_THE_BEAT}
        and (status = 'unverified' or (status = 'supported' and $beat is not null))
        and story_id not in (select unnest($told::varchar[]))
        and claim_id not in (select claim_id from findings where state = 'open' and claim_id is not null)
)
select *, count(*) over () as found from (from ranked qualify place = min(place) over (partition by story_id))
where carriers > 1 or $beat is not null
order by place limit {_WIDESPREAD + _ON_A_BEAT}
"""


@dataclass(frozen=True)
class Lead:
    findings: list[Row] = field(default_factory=list)
    """The open ones, by priority, each with its proof."""
    changes: list[Row] = field(default_factory=list)
    widespread: list[Row] = field(default_factory=list)
    """Unverified claims that several outlets report, one for each story."""
    rest: list[Row] = field(default_factory=list)
    """For a beat, a claim from each of its other stories."""
    ruled: list[Row] = field(default_factory=list)
    """The claims that an editor has ruled false or misleading, and that an outlet still carries."""
    shown: ClassVar[int] = 15
    """How many stories are shown at once."""

    @property
    def count(self) -> int:
        return self.findings[0]["found"] if self.findings else 0

    @property
    def stories(self) -> list[StoryFindings]:
        return by_story(self.findings)

    @property
    def first_findings(self) -> list[Row]:
        """Those of the stories that are shown at once, in the order in which they are shown."""
        return [each for story in self.stories[: self.shown] for each in story.findings]

    @property
    def kinds(self) -> str:
        """As in "1 repeat, 2 discrepancies"."""
        names = [each["kind"] for each in self.findings]
        return ", ".join(
            f"{names.count(kind)} {kind}" if kind in OF_A_VERDICT else counted(names.count(kind), kind)
            for kind in ("repeat", *OF_A_VERDICT, "discrepancy", "correction")
            if kind in names
        )

    @property
    def rulings(self) -> str:
        """As in "2 ruled false, 1 ruled misleading"."""
        names = [each["ruling"] for each in self.ruled]
        return ", ".join(f"{names.count(each)} ruled {each}" for each in FALSEHOODS if each in names)

    @property
    def told_changes(self) -> list[Row]:
        """Those that a message gives: the first few, and the rulings after them."""
        first, rest = self.notable_changes[: self.shown], self.notable_changes[self.shown :]
        return [*first, *(each for each in rest if each["cause"] == "editor")][:_RULINGS_TOLD]

    @property
    def notable_changes(self) -> list[Row]:
        """Rulings, and accusations that were made or withdrawn. An edit that changed a fact is a finding.

        So that the last word on a claim is true, its later changes of status are given too.
        """
        followed: set[str] = set()
        notable = []
        for each in reversed(self.changes):
            if each["was"] in OF_A_VERDICT or each["became"] in OF_A_VERDICT:
                followed.add(each["claim_id"])
            if each["cause"] == "editor" or each["claim_id"] in followed:
                notable.append(each)
        return notable[::-1]

    @property
    def unlisted(self) -> int:
        """How many of a beat's stories are not listed."""
        listed = [*self.widespread, *self.rest]
        return listed[0]["found"] - len(listed) if self.rest else 0


def open_period(db: Reader, period: Mapping[str, datetime]) -> None:
    """Makes the temporary table `in_period`, which `read_lead` reads."""
    db.connection.execute(f"create or replace temp table in_period as select * {IN_PERIOD}", period)


def read_lead(db: Reader, period: Mapping[str, datetime], beat: str | None = None) -> Lead:
    lead = lead_with(db, with_proof(db, db.rows(_FINDINGS, {**period, "beat": beat})), period, beat)
    return replace(lead, ruled=add_details(db, db.rows(_RULED, {"beat": beat})))


def lead_with(
    db: Reader, findings: list[Row], period: Mapping[str, datetime], beat: str | None = None
) -> Lead:
    told = [each["story_id"] for each in findings if each["story_id"]]
    claims = db.column("select claim_id from in_period")
    reported = db.rows(_REPORTED, {"beat": beat, "told": told, "end": period["end"], "claims": claims})
    widespread = [each for each in reported if each["carriers"] > 1 and each["status"] == "unverified"]
    widespread = widespread[:_WIDESPREAD]
    rest = [each for each in reported if each not in widespread][:_ON_A_BEAT] if beat else []
    stories = rows_by(db, "stories", "story_id", (each["story_id"] for each in (*widespread, *rest)))
    for each in add_details(db, [*widespread, *rest]):
        each["story"] = stories.get(each["story_id"])
    return Lead(findings, db.rows(_CHANGES, {**period, "beat": beat}), widespread, rest)
