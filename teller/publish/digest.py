"""The daily report, a beat's part of it, or one finding, as a message for an inbox or a channel."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from textwrap import shorten
from typing import Any
from zoneinfo import ZoneInfo

from teller.config import Config
from teller.delivery.channels import Message
from teller.hashing import content_hash
from teller.publish.changes import what_changed, why_changed
from teller.publish.claims import Row
from teller.publish.daily import Daily
from teller.publish.formats import plain
from teller.publish.lead import Lead
from teller.publish.page import counted, dated, is_web_link, local, render
from teller.publish.proof import main_proof
from teller.publish.quotes import quoted
from teller.publish.reach import who_reports
from teller.publish.speakers import whose_claim

_OF_A_CLAIM = (
    *("claim_id", "claim", "status", "risk", "ruling"),
    *("conflict", "conflict_in_words", "priority", "headline", "speaker", "status_is_about"),
    "calculation",
)
_OF_A_FINDING = (
    *("finding_id", "kind", "claim_id", "story_id", "found_at", "summary"),
    *("priority", "proof", "notice", "ruled", "beats"),
)
_OF_A_CHANGE = ("claim_id", "claim", "was", "became", "cause", "detail", "changed_at")
_MOST_TOLD, _LONGEST_SUBJECT = 30, 140


def digest(daily: Daily, config: Config) -> Message:
    checked = counted(sum(daily.counts.values()), "claim")
    found = f"{daily.counts.get('contradicted', 0)} of {checked} contradicted"
    if any(each["proof"] for each in daily.lead.findings):
        found = daily.lead.kinds
    elif daily.counts and daily.is_whole and not daily.findings:
        found = f"no findings in {checked}"
    elif disputed := daily.counts.get("disputed"):
        found += f", {disputed} disputed"
    data = {
        "day": daily.day.isoformat(),
        "counts": daily.counts,
        "claims": [_picked(claim, _OF_A_CLAIM) for claim in daily.featured],
        "findings": daily.findings,
        "has_gaps": not daily.is_whole,
        "stories": [
            {"story_id": each.findings[0]["story_id"], "headline": each.story and each.story["headline"]}
            | {"findings": [_picked(finding, _OF_A_FINDING) for finding in each.findings]}
            for each in daily.lead.stories[: Lead.shown]
        ],
        "changes": [_picked(each, _OF_A_CHANGE) for each in daily.lead.notable_changes[: Lead.shown]],
        "widespread": [
            _picked(each, ("claim_id", "claim", "speaker", "story_id"))
            | {"outlets": [outlet["publisher"] for outlet in each["claim_outlets"]]}
            for each in daily.lead.widespread
        ],
    }
    return replace(_morning(daily, config, None, found, daily.outcome), data=data)


def beat_digest(daily: Daily, beat: str, config: Config) -> Message:
    lead = daily.beats[beat]
    found = lead.kinds or ("no findings" if daily.is_whole else "nothing found")
    outcome = (
        f"On this beat: {found}{'' if lead.count or daily.is_whole else ', but the gaps may hide findings'}."
    )
    return _morning(daily, config, beat, found, outcome)


def urgent_message(finding: Row, config: Config) -> Message:
    """For a row of `findings` with its proof. Its key is the finding's, so each recipient gets it once."""
    desk, base, lead = config.desk, config.delivery.desk_url.rstrip("/"), Lead([finding | {"found": 1}])
    link = f"{base}/stories/{finding['story_id']}" if base and finding["story_id"] else base
    title = (
        f"{finding['kind'].capitalize()}: {shorten(finding['summary'], _LONGEST_SUBJECT, placeholder='…')}"
    )
    return Message(
        key=f"finding-{finding['finding_id']}-{content_hash('desk/1', desk.name)[:8]}",
        subject=f"{desk.name}. {title}",
        paragraphs=list(_paragraphs(lead, desk.timezone)),
        link=link,
        html=render("email.html", desk, title="A new finding", daily=None, lead=lead, address=link),
        data={"finding": _picked(finding, _OF_A_FINDING)},
    )


def _morning(daily: Daily, config: Config, beat: str | None, found: str, outcome: str) -> Message:
    desk, base = config.desk, config.delivery.desk_url.rstrip("/")
    link, lead = f"{base}/reports/{daily.day}" if base else "", daily.beats[beat] if beat else daily.lead
    day, name = f"{daily.day.day} {daily.day:%B}", f"{desk.name}, {beat}" if beat else desk.name
    shown = {
        "title": f"{beat or 'Claims to check'}, {daily.day:%A} {day}",
        "outcome": outcome,
        "address": link,
    }
    sender = content_hash("beat/1", desk.name, beat) if beat else content_hash("desk/1", desk.name)
    return Message(
        key=f"report-{daily.day}-{sender[:8]}",
        subject=f"{name}, {day}: {found}{'' if daily.is_whole else ' (with gaps)'}",
        paragraphs=[f"{daily.heading} {daily.health}", outcome, *_paragraphs(lead, desk.timezone)],
        link=link,
        html=render("email.html", desk, daily=daily, lead=lead, **shown),
        attachments={f"teller-{daily.day}.html": render("daily.html", desk, daily=daily)},
    )


def _picked(row: Row, names: Iterable[str]) -> Row:
    return {name: plain(row[name]) for name in names}


def _paragraphs(lead: Lead, zone: ZoneInfo) -> Iterator[str]:
    told = [
        (f"Story: {story.name}\n" if story.name and not at else "")
        + (_compared(each, zone) if each["proof"] else _in_words(each["verdict"], zone))
        for story in lead.stories[: lead.shown]
        for at, each in enumerate(story.findings)
    ][:_MOST_TOLD]
    yield from told
    if lead.count > len(told):
        yield f"The report has {counted(lead.count - len(told), 'more finding')}."
    if changes := lead.notable_changes[: lead.shown]:
        yield "\n".join(
            ["Changed since yesterday:", *(f"{what_changed(e)} {why_changed(e)}" for e in changes)]
        )
    for heading, claims in (
        ("Widely reported, and not confirmed:", lead.widespread),
        ("Also on this beat:", lead.rest),
    ):
        if claims:
            yield "\n".join([heading, *map(_reported, claims)])


def _reported(claim: Row) -> str:
    said = f"Attributed to {claim['speaker']}. " if claim["speaker"] else ""
    return f"“{claim['claim']}” {said}{who_reports(claim) or claim['publisher']}"


def _compared(finding: Row, zone: ZoneInfo) -> str:
    lines = [f"{finding['kind'].capitalize()}: {finding['summary']}"]
    lines += [
        f"{label}“{each['sentence']}” ({each['outlet']}, {local(each['written_at'], zone)})"
        for label, each in main_proof(finding)
    ]
    if finding["notice"]:
        lines.append(f"Its note: “{finding['notice']}”")
    if (ruled := finding["ruled"]) and ruled["claim_id"]:
        lines.append(f"Ruled {ruled['rating']} by {ruled['ruled_by']}: {ruled['reason']}")
    elif ruled and is_web_link(ruled["url"]):
        lines.append(ruled["url"])
    return "\n".join(lines)


def _in_words(claim: dict[str, Any], zone: ZoneInfo) -> str:
    ruled = (
        f"Ruled {claim['ruling']} by {claim['ruled_by']}" if claim["ruling"] else claim["status"].capitalize()
    )
    sided = [
        each for each in claim["citations"] if each["stance"] != "neutral" and claim["status"] != "unverified"
    ]
    quotes = [_cited(each, claim["claim"]) for each in sided[:2]]
    seen = [
        f"{each['publisher']}, {dated(each['seen_at'], zone)}"
        + (f": “{each['title']}”" if each["title"] not in (None, "", claim["claim"]) else "")
        for each in claim["sightings"][:1]
    ]
    lines = [claim["conflict_in_words"], f"{ruled}: {claim['claim']}", whose_claim(claim), *seen, *quotes]
    return "\n".join(filter(None, lines))


def _cited(citation: dict[str, Any], claim: str) -> str:
    words = f"{citation['checker'] or citation['source']} ({citation['stance']}): {quoted(citation, claim)}"
    if not citation["is_worked_out"]:
        return words
    return f"Worked out from {words}" + (f"\n{citation['url']}" if is_web_link(citation["url"]) else "")
