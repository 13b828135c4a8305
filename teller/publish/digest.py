"""The daily report, a beat's part of it, or one finding, as a message for an inbox or a channel."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from textwrap import shorten
from typing import Any

from teller.config import Config
from teller.delivery.channels import Message
from teller.hashing import content_hash
from teller.publish.claims import Row
from teller.publish.daily import Daily
from teller.publish.formats import plain
from teller.publish.lead import Lead
from teller.publish.page import counted, render
from teller.publish.paragraphs import Paragraph, page_of, paragraphs_of

_OF_A_CLAIM = (
    *("claim_id", "claim", "status", "risk", "ruling", "ruled_by", "ruling_reason"),
    *("conflict", "conflict_in_words", "priority", "headline", "speaker", "status_is_about"),
    "calculation",
)
_OF_A_FINDING = (
    *("finding_id", "kind", "claim_id", "story_id", "found_at", "summary"),
    *("priority", "proof", "notice", "ruled", "beats"),
)
_OF_A_CHANGE = ("claim_id", "claim", "was", "became", "cause", "detail", "changed_at")
_LONGEST_SUBJECT = 140


def digest(daily: Daily, config: Config) -> Message:
    lead, base = daily.lead, _base(config)
    # However many findings there are, the first of the ruled claims are sent too.
    claims = {each["claim_id"]: each for each in (*daily.featured, *lead.ruled[: Lead.shown])}
    data = {
        "day": daily.day.isoformat(),
        "counts": daily.counts,
        "claims": [_picked("claim", each, _OF_A_CLAIM, base) for each in claims.values()],
        "findings": daily.findings,
        "has_gaps": not daily.is_whole,
        "stories": [
            _picked("story", each.findings[0], ["story_id"], base)
            | {"headline": each.name}
            | {"findings": [_picked("finding", one, _OF_A_FINDING, base) for one in each.findings]}
            for each in lead.stories[: Lead.shown]
        ],
        "changes": [_picked("claim", each, _OF_A_CHANGE, base) for each in lead.told_changes],
        "widespread": [
            _picked("claim", each, ("claim_id", "claim", "speaker", "story_id"), base)
            | {"outlets": [outlet["publisher"] for outlet in each["claim_outlets"]]}
            for each in lead.widespread
        ],
    }
    return replace(_morning(daily, config, None, _found(daily), daily.outcome), data=data)


def beat_digest(daily: Daily, beat: str, config: Config) -> Message:
    lead = daily.beats[beat]
    found = lead.kinds or ("no findings" if daily.is_whole else "nothing found")
    doubt = "" if lead.count or daily.is_whole else ", but the gaps may hide findings"
    ruled = f" Still carried: {lead.rulings}." if lead.ruled else ""
    return _morning(daily, config, beat, found, f"On this beat: {found}{doubt}.{ruled}")


def urgent_message(finding: Row, config: Config) -> Message:
    """For a row of `findings` with its proof. Its key is the finding's, so each recipient gets it once."""
    desk, base, lead = config.desk, _base(config), Lead([finding | {"found": 1}])
    link = page_of("finding", finding, base) or ""
    title = (
        f"{finding['kind'].capitalize()}: {shorten(finding['summary'], _LONGEST_SUBJECT, placeholder='…')}"
    )
    shown: dict[str, Any] = {"title": "A new finding", "daily": None, "lead": lead, "address": link}
    return Message(
        key=f"finding-{finding['finding_id']}-{content_hash('desk/1', desk.name)[:8]}",
        subject=f"{desk.name}. {title}",
        link=link,
        html=render("email.html", desk, base=base, **shown),
        data={"finding": _picked("finding", finding, _OF_A_FINDING, base)},
        **_body(list(paragraphs_of(lead, desk.timezone, base))),
    )


def _found(daily: Daily) -> str:
    """The findings, for a subject."""
    checked, kinds = counted(sum(daily.counts.values()), "claim"), [e["kind"] for e in daily.lead.findings]
    if not kinds:
        if not daily.counts:
            return "no claim was checked"
        return f"{'no findings' if daily.is_whole else 'nothing found'} in {checked}"
    if not {"contradicted"} <= set(kinds) <= {"contradicted", "disputed"}:
        return daily.lead.kinds
    disputed = f", {kinds.count('disputed')} disputed" if "disputed" in kinds else ""
    return f"{kinds.count('contradicted')} of {checked} contradicted{disputed}"


def _morning(daily: Daily, config: Config, beat: str | None, found: str, outcome: str) -> Message:
    desk, base = config.desk, _base(config)
    link, lead = f"{base}/reports/{daily.day}" if base else "", daily.beats[beat] if beat else daily.lead
    day, name = f"{daily.day.day} {daily.day:%B}", f"{desk.name}, {beat}" if beat else desk.name
    shown: dict[str, Any] = {
        "title": f"{beat or 'Claims to check'}, {daily.day:%A} {day}",
        "outcome": outcome,
        "address": link,
    }
    sender = content_hash("beat/1", desk.name, beat) if beat else content_hash("desk/1", desk.name)
    health = "\n".join([f"{daily.heading} {daily.health}", *daily.first_faults])
    ruled = f"; {lead.rulings}" if lead.ruled else ""
    report = render("daily.html", desk, desk_url=base or None, daily=daily, is_attached=True)
    return Message(
        key=f"report-{daily.day}-{sender[:8]}",
        subject=f"{name}, {day}: {found}{ruled}{'' if daily.is_whole else ' (with gaps)'}",
        link=link,
        html=render("email.html", desk, daily=daily, lead=lead, base=base, **shown),
        attachments={f"teller-{daily.day}.html": report},
        **_body([Paragraph(health), Paragraph(outcome), *paragraphs_of(lead, desk.timezone, base)]),
    )


def _base(config: Config) -> str:
    return config.delivery.desk_url.rstrip("/")


def _body(paragraphs: Sequence[Paragraph]) -> dict[str, Any]:
    return {
        "paragraphs": [each.text for each in paragraphs],
        "links": {at: each.links for at, each in enumerate(paragraphs)},
    }


def _picked(kind: str, row: Row, names: Iterable[str], base: str) -> Row:
    return {name: plain(row[name]) for name in names} | {"link": page_of(kind, row, base)}
