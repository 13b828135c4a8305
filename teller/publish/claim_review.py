"""Editors' rulings as schema.org ClaimReview. The machine's statuses are never published as fact-checks."""

from collections import defaultdict
from typing import Any
from zoneinfo import ZoneInfo

from teller.config import Config
from teller.publish.claims import Row
from teller.publish.page import day_of, is_web_link
from teller.stories.speakers import is_a_person
from teller.warehouse.connection import Reader

_RATINGS = {"false": 1, "misleading": 2, "true": 3}
_RULED = """
select claim_id, claim, rulings.ruling, reason, ruled_at, said_at, speaker
from rulings inner join verdicts using (claim_id, claim)
where is_current and rulings.ruling in ('true', 'false', 'misleading') order by ruled_at, claim_id
"""
_SEEN = "from sighting_history where claim_id in ? order by seen_at, publisher, article_id"
_NAMES = "select distinct speaker_id, speaker from speakers where speaker_id in ?"


def claim_reviews(db: Reader, config: Config) -> list[dict[str, Any]]:
    """They have a `url` only when `desk.fact_check_url` is set."""
    if not (ruled := db.rows(_RULED)):
        return []
    seen = defaultdict(list)
    for each in db.rows(_SEEN, [[row["claim_id"] for row in ruled]]):
        seen[each["claim_id"]].append(each)
    ids = list({its[0]["speaker_id"] for its in seen.values()} - {None})
    names = {each["speaker_id"]: each["speaker"] for each in db.rows(_NAMES, [ids])} if ids else {}
    zone = config.desk.timezone
    return [_review(row, _claim(row, seen[row["claim_id"]], names, zone), config) for row in ruled]


def _claim(row: Row, seen: list[Row], names: dict[str, str], zone: ZoneInfo) -> dict[str, Any]:
    """Its author is whom the first sighting quotes, and then it appears only where they are quoted."""
    speaker, speaker_id, said_at = row["speaker"], None, row["said_at"]
    if seen:
        first = seen[0]
        said_at = first["seen_at"] if first["is_dated"] else None
        if speaker:
            seen = [each for each in seen if _quotes_the_same(each, first)]
            speaker_id = first["speaker_id"]
            speaker = names.get(speaker_id, speaker)
    latest = {each["url"]: each for each in seen if is_web_link(each["url"])}
    return _filled(
        {
            "@type": "Claim",
            "author": speaker
            and {"@type": "Person" if is_a_person(speaker, speaker_id) else "Organization", "name": speaker},
            "datePublished": said_at and day_of(said_at, zone).isoformat(),
            "appearance": [_appearance(each, zone) for each in latest.values()],
        }
    )


def _quotes_the_same(one: Row, other: Row) -> bool:
    key = "speaker_id" if one["speaker_id"] and other["speaker_id"] else "speaker"
    return bool(one[key] == other[key])


def _appearance(sighting: Row, zone: ZoneInfo) -> dict[str, Any]:
    is_edited = sighting["state"] in ("corrected", "replaced", "dropped")
    became = f" to: {sighting['new_wording']}" if sighting["new_wording"] else "."
    return _filled(
        {
            "@type": "CreativeWork",
            "url": sighting["url"],
            "headline": sighting["title"],
            "publisher": {"@type": "Organization", "name": sighting["publisher"]},
            "datePublished": sighting["is_dated"] and day_of(sighting["seen_at"], zone).isoformat(),
            "dateModified": is_edited and day_of(sighting["ended_at"], zone).isoformat(),
            "correction": sighting["state"] == "corrected" and f"Corrected{became}",
        }
    )


def _review(row: Row, claim: dict[str, Any], config: Config) -> dict[str, Any]:
    return _filled(
        {
            "@context": "https://schema.org",
            "@type": "ClaimReview",
            "identifier": row["claim_id"],
            "url": config.desk.fact_check_url.replace("{claim_id}", row["claim_id"]),
            "datePublished": day_of(row["ruled_at"], config.desk.timezone).isoformat(),
            "author": {"@type": "Organization", "name": config.desk.name},
            "claimReviewed": row["claim"],
            "itemReviewed": claim,
            "reviewRating": {
                "@type": "Rating",
                "alternateName": row["ruling"].capitalize(),
                "ratingExplanation": row["reason"],
                "ratingValue": _RATINGS[row["ruling"]],
                "worstRating": min(_RATINGS.values()),
                "bestRating": max(_RATINGS.values()),
            },
        }
    )


def _filled(properties: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in properties.items() if value}
