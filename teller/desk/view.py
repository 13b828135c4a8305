"""What the pages show: the snapshot, with the requests that it does not yet hold laid over it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import pyarrow as pa

from teller.desk.overwriting import finding_mark, ruling_mark
from teller.publish.claims import Row, add_details, read_dossier
from teller.publish.daily import RANKING, period_of
from teller.publish.lead import Lead, lead_with, open_period
from teller.publish.mart_times import as_in_marts
from teller.publish.proof import BY_PRIORITY, OF_A_VERDICT, with_proof
from teller.text.search_words import word_patterns
from teller.warehouse.connection import Reader, snapshot
from teller.warehouse.requests import DeskRequest, not_done, submitted
from teller.workspace import Workspace

PAGE = 20
_FINDINGS_LISTED = 200

_PENDING = pa.schema(dict.fromkeys(["claim_id", "new_ruling", "editor", "reason"], pa.string()))
_OVERLAID = """
select verdicts.* replace (
    if(pending.claim_id is null, ruling, new_ruling) as ruling,
    if(pending.claim_id is null, ruled_by, editor) as ruled_by,
    if(pending.claim_id is null, ruling_reason, reason) as ruling_reason
)
from verdicts left join pending on verdicts.claim_id = pending.claim_id
"""
_TAKINGS = """
from desk_requests where kind in ('take', 'hand_back') and subject in (select unnest(?::varchar[]))
order by request_id
"""
_MOST_WORDS = 30
_QUEUE = f"""
select *, count(*) over () as found from overlaid
where last_seen_at >= $since and $status in ('', status) and (claim_id = $words or {{words}})
    and case $show
        when 'open' then ruling is null and outlets > 0
        when 'ruled' then ruling is not null
        when 'spot' then ruling is null and claim_id in (select claim_id from spot_checks)
        else true
    end
order by {RANKING} limit {PAGE} offset $skip
"""


@dataclass(frozen=True)
class View:
    db: Reader
    workspace: Workspace
    pending: list[DeskRequest]
    failed: Sequence[tuple[DeskRequest, str]] = ()
    """Requests that were set aside, each with its cause. They are tried again later."""

    def overlaid_verdicts(self) -> str:
        """A query for the `verdicts` mart, with the rulings that are waiting."""
        latest = {
            each.subject: dict(
                zip(_PENDING.names, (each.subject, each.ruling, each.made_by, each.text), strict=True)
            )
            for each in self.pending
            if each.kind == "ruling"
        }
        self.db.connection.register("pending", pa.Table.from_pylist(list(latest.values()), _PENDING))
        return _OVERLAID

    def queue(self, words: str, status: str, show: str, days: int, page: int) -> list[Row]:
        test, patterns = has_words(words, "claim, publisher, speaker")
        query = f"with overlaid as ({self.overlaid_verdicts()}) {_QUEUE.format(words=test)}"
        since = (self.workspace.now() - timedelta(days=days)).replace(tzinfo=None)
        wanted = {
            "words": words.strip(),
            "status": status,
            "show": show,
            "since": since,
            "skip": (page - 1) * PAGE,
        }
        return add_details(self.db, self.db.rows(query, wanted | patterns))

    def claim(self, claim_id: str) -> Row | None:
        if (claim := read_dossier(self.db, claim_id)) is None:
            return None
        for each in self.waiting("ruling", claim_id):
            made_at = as_in_marts(each.made_at)
            ruling = {"ruling": each.ruling, "editor": each.made_by, "reason": each.text, "ruled_at": made_at}
            claim["rulings"].insert(0, ruling)
        return self.with_rulings([claim])[0] | {"mark": ruling_mark(claim)}

    def lead(self, days: int) -> Lead:
        """As the report opens, but with every finding of those days that no editor has dealt with."""
        open_period(self.db, period := period_of(self.workspace))
        since, decided = period["end"] - timedelta(days=days), [e.subject for e in self.waiting("dismissal")]
        findings = self.findings(
            "(state = 'open' and (found_at >= ? or claim_id in (select claim_id from in_period))) "
            "or finding_id in (select unnest(?::varchar[]))",
            [since, decided],
        )
        still = [each for each in findings if each["state"] == "open" and not _is_ruled_on(each)]
        count = findings[0]["found"] - len(findings) + len(still) if findings else 0
        return lead_with(self.db, [each | {"found": count} for each in still], period)

    def dismissed(self, days: int) -> list[Row]:
        since = (self.workspace.now() - timedelta(days=days)).replace(tzinfo=None)
        found = self.findings(
            "dismissed_at >= ? or finding_id in (select unnest(?::varchar[]))",
            [since, [each.subject for each in self.waiting("dismissal")]],
        )
        put_away = [each for each in found if each["dismissed_at"]]
        return sorted(put_away, key=lambda each: each["dismissed_at"], reverse=True)[:PAGE]

    def findings(self, wanted: str, parameters: Sequence[object]) -> list[Row]:
        """By priority, each with its proof."""
        query = f"select *, count(*) over () as found from findings where {wanted} order by {BY_PRIORITY}"
        found = self.db.rows(f"{query} limit {_FINDINGS_LISTED}", parameters)
        self._with_takers(self.with_decisions(with_proof(self.db, found)))
        return [each | {"mark": finding_mark(each)} for each in found]

    def _with_takers(self, found: list[Row]) -> None:
        waiting = [
            vars(each) | {"made_at": as_in_marts(each.made_at)}
            for each in self.pending
            if each.kind in ("take", "hand_back")
        ]
        stored = self.db.rows(_TAKINGS, [[each["finding_id"] for each in found]])
        latest = {each["subject"]: each if each["kind"] == "take" else {} for each in (*stored, *waiting)}
        for finding in found:
            taking = latest.get(finding["finding_id"], {})
            finding |= {"taken_by": taking.get("made_by"), "taken_at": taking.get("made_at")}

    def with_decisions(self, found: list[Row]) -> list[Row]:
        """Lays the waiting dismissals and rulings over findings, each of which has its `verdict`."""
        for finding in found:
            for each in self.waiting("dismissal", finding["finding_id"]):
                made_at = as_in_marts(each.made_at) if each.ruling else None
                finding |= {"state": each.ruling or "open", "dismissed_by": each.made_by}
                finding |= {"dismissal_reason": each.text, "dismissed_at": made_at}
            for verdict in self.with_rulings([finding["verdict"]] if finding["verdict"] else []):
                is_cleared = verdict["ruling"] in ("true", "dismissed")
                if is_cleared and finding["state"] == "open" and finding["kind"] in ("repeat", *OF_A_VERDICT):
                    finding["state"] = "ruled"
        return found

    def with_rulings(self, claims: list[Row]) -> list[Row]:
        for claim in claims:
            for each in self.waiting("ruling", claim["claim_id"]):
                claim |= {"ruling": each.ruling, "ruled_by": each.made_by, "ruling_reason": each.text}
        return claims

    def has_claim(self, claim_id: str) -> bool:
        return bool(self.db.value("select count(*) from verdicts where claim_id = ?", [claim_id]))

    def waiting(self, kind: str, subject: str | None = None) -> list[DeskRequest]:
        return [each for each in self.pending if each.kind == kind and subject in (None, each.subject)]

    def done(self, kind: str, subject: str | None = None) -> list[dict[str, Any]]:
        query = """
            from desk_requests where kind = ? and subject = coalesce(?, subject)
            order by request_id desc limit 10
        """
        failed = [
            vars(each) | {"error": cause, "made_at": as_in_marts(each.made_at)}
            for each, cause in self.failed
            if each.kind == kind and subject in (None, each.subject)
        ]
        return [*failed, *self.db.rows(query, [kind, subject])]


def has_words(words: str, columns: str) -> tuple[str, dict[str, str]]:
    """SQL that is true where the columns hold every word between them, and its parameters."""
    patterns = {f"word{at}": each for at, each in enumerate(word_patterns(words)[:_MOST_WORDS])}
    text = f"strip_accents(lower(concat_ws(' ', {columns})))"
    tests = [f"regexp_matches({text}, strip_accents(${name}))" for name in patterns]
    return f"({' and '.join(tests) or 'true'})", patterns


def _is_ruled_on(finding: Row) -> bool:
    """Whether an editor has since ruled on the claim that it doubts, and so dealt with it."""
    is_ruled = finding["kind"] in ("repeat", *OF_A_VERDICT) and (finding["verdict"] or {}).get("ruling")
    is_another = (finding["ruled"] or {}).get("claim_id") != finding["claim_id"]
    return bool(is_ruled and (is_another or finding["is_ruled_on"]))


@contextmanager
def open_view(workspace: Workspace) -> Iterator[View]:
    # The inbox first: a request leaves it only once the snapshot holds it, so none can fall between.
    requests = submitted(workspace)
    with snapshot(workspace) as db:
        causes = {row["item_id"]: row["cause"] for row in db.rows("from failures where kind = 'request'")}
        undone = not_done(db, requests)
        failed = [(each, causes[each.request_id]) for each in undone if each.request_id in causes]
        yield View(db, workspace, [each for each in undone if each.request_id not in causes], failed)
