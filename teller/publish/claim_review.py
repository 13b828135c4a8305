"""Editors' rulings as schema.org ClaimReview. The machine's statuses are never published as fact-checks."""

from typing import Any

from teller.config import Config
from teller.publish.page import is_web_link
from teller.warehouse.connection import Reader

_RATINGS = {"false": 1, "misleading": 2, "true": 3}
_RULED = """
select claim_id, claim, rulings.ruling, reason, ruled_at, first_seen_at, outlets, verdicts.speaker,
    (select list(struct_pack(url, speaker) order by seen_at) from sightings
        where claim_id = rulings.claim_id) as seen
from rulings inner join verdicts using (claim_id, claim)
where is_current and rulings.ruling in ('true', 'false', 'misleading') order by ruled_at, claim_id
"""


def claim_reviews(db: Reader, config: Config) -> list[dict[str, Any]]:
    return [_review(row, config) for row in db.rows(_RULED)]


def _review(row: dict[str, Any], config: Config) -> dict[str, Any]:
    seen, base = row["seen"] or [], config.delivery.desk_url.rstrip("/")
    speaker = next((each["speaker"] for each in seen if each["speaker"]), row["speaker"])
    claim = {
        "@type": "Claim",
        "author": speaker and {"name": speaker},
        "datePublished": row["outlets"] and row["first_seen_at"].date().isoformat(),
        "appearance": [
            {"@type": "CreativeWork", "url": each["url"]} for each in seen if is_web_link(each["url"])
        ],
    }
    review = {
        "@context": "https://schema.org",
        "@type": "ClaimReview",
        "identifier": row["claim_id"],
        "url": base and f"{base}/claims/{row['claim_id']}",
        "datePublished": row["ruled_at"].date().isoformat(),
        "author": {"@type": "Organization", "name": config.desk.name},
        "claimReviewed": row["claim"],
        "itemReviewed": {key: value for key, value in claim.items() if value},
        "reviewRating": {
            "@type": "Rating",
            "alternateName": row["ruling"].capitalize(),
            "ratingExplanation": row["reason"],
            "ratingValue": _RATINGS[row["ruling"]],
            "worstRating": min(_RATINGS.values()),
            "bestRating": max(_RATINGS.values()),
        },
    }
    return {key: value for key, value in review.items() if value}
