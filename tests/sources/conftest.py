from datetime import datetime

import pytest

from teller.pipeline.evidence import sources as evidence
from tests.conftest import configured, rows


@pytest.fixture
def quick(workspace, monkeypatch):
    """A workspace that reads sources and builds no index, which has tests of its own."""
    monkeypatch.setattr(evidence, "update_indexes", lambda _: [])
    return configured(workspace, web={"page_delay_seconds": 0, "contact": "desk@example.org"})


def held(workspace):
    query = (
        "select key, documents.* from live.holdings inner join raw.documents as documents using (document_id)"
    )
    return {row["key"]: row for row in rows(workspace, query)}


def last_error(workspace):
    return rows(workspace, "select error from raw.source_refreshes order by seq desc")[0]["error"]


def claim_review(claim, rating, url="https://checker.example/1", date: datetime | str = "2025-07-01", **more):
    return {
        "@context": "http://schema.org",
        "@type": "ClaimReview",
        "url": url,
        "datePublished": str(date),
        "author": {"@type": "Organization", "name": "Example Checks"},
        "claimReviewed": claim,
        "reviewRating": {"@type": "Rating", "ratingValue": "1", "alternateName": rating},
    } | more
