"""The daily report as a message: short enough for an inbox or a channel, with the whole report attached."""

from typing import Any

from teller.config import Config
from teller.delivery.channels import Message
from teller.hashing import content_hash
from teller.publish.daily import Daily
from teller.publish.page import counted, render


def digest(daily: Daily, config: Config) -> Message:
    desk, base = config.desk, config.delivery.desk_url.rstrip("/")
    contradicted = daily.counts.get("contradicted", 0)
    found = f"{contradicted} of {counted(sum(daily.counts.values()), 'claim')} contradicted"
    link = f"{base}/reports/{daily.day}" if base else ""
    return Message(
        key=f"report-{daily.day}-{content_hash('desk/1', desk.name)[:8]}",
        subject=(
            f"{desk.name}, {daily.day.day} {daily.day:%B}: {found}{'' if daily.is_whole else ' (with gaps)'}"
        ),
        paragraphs=[f"{daily.heading} {daily.health}", *map(_in_words, daily.featured)],
        link=link,
        html=render("email.html", desk, daily=daily, link_to_report=link),
        attachments={f"teller-{daily.day}.html": render("daily.html", desk, daily=daily)},
        data={
            "day": daily.day.isoformat(),
            "counts": daily.counts,
            "claims": [
                {name: claim[name] for name in ("claim_id", "claim", "status", "risk", "ruling")}
                for claim in daily.featured
            ],
        },
    )


def _in_words(claim: dict[str, Any]) -> str:
    ruled = (
        f"Ruled {claim['ruling']} by {claim['ruled_by']}" if claim["ruling"] else claim["status"].capitalize()
    )
    sided = [
        each for each in claim["citations"] if each["stance"] != "neutral" and claim["status"] != "unverified"
    ]
    quotes = [
        f"{each['checker'] or each['source']} ({each['stance']}): “{' '.join(each['quote'].split())}”"
        for each in sided[:2]
    ]
    return "\n".join([f"{ruled}: {claim['claim']}", *quotes])
