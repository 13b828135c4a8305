"""The daily report as a message: short enough for an inbox or a channel, with the whole report attached."""

from typing import Any
from zoneinfo import ZoneInfo

from teller.config import Config
from teller.delivery.channels import Message
from teller.hashing import content_hash
from teller.publish.daily import Daily
from teller.publish.page import counted, dated, is_web_link, render
from teller.publish.quotes import quoted
from teller.publish.speakers import whose_claim

_OF_A_CLAIM = (
    *("claim_id", "claim", "status", "risk", "ruling"),
    *("conflict", "conflict_in_words", "priority", "headline", "speaker", "status_is_about"),
    "calculation",
)


def digest(daily: Daily, config: Config) -> Message:
    desk, base = config.desk, config.delivery.desk_url.rstrip("/")
    checked = counted(sum(daily.counts.values()), "claim")
    found = f"{daily.counts.get('contradicted', 0)} of {checked} contradicted"
    if daily.counts and daily.is_whole and not daily.findings:
        found = f"no findings in {checked}"
    elif disputed := daily.counts.get("disputed"):
        found += f", {disputed} disputed"
    link = f"{base}/reports/{daily.day}" if base else ""
    return Message(
        key=f"report-{daily.day}-{content_hash('desk/1', desk.name)[:8]}",
        subject=(
            f"{desk.name}, {daily.day.day} {daily.day:%B}: {found}{'' if daily.is_whole else ' (with gaps)'}"
        ),
        paragraphs=[
            f"{daily.heading} {daily.health}",
            daily.outcome,
            *(_in_words(claim, desk.timezone) for claim in daily.featured),
        ],
        link=link,
        html=render("email.html", desk, daily=daily, link_to_report=link),
        attachments={f"teller-{daily.day}.html": render("daily.html", desk, daily=daily)},
        data={
            "day": daily.day.isoformat(),
            "counts": daily.counts,
            "claims": [{name: claim[name] for name in _OF_A_CLAIM} for claim in daily.featured],
            "findings": daily.findings,
            "has_gaps": not daily.is_whole,
        },
    )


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
