import dataclasses
from datetime import timedelta

import pytest

from teller.claims.settings import ClaimSettings
from teller.claims.worthiness import Worth
from teller.hashing import content_hash
from teller.pipeline.news.claims import extract_claims
from teller.warehouse.connection import transaction


class FigureScorer:
    """Takes a sentence for a claim if it holds a digit, and the more digits the better."""

    def score(self, sentences):
        digits = [sum(map(str.isdigit, sentence)) for sentence in sentences]
        return [Worth(min(1, 0.5 + count / 10) if count else 0.1, 0) for count in digits]


class Newsroom:
    def __init__(self, workspace, **settings):
        claims = ClaimSettings(**{"paraphrase_model": ""} | settings)
        self.workspace = dataclasses.replace(
            workspace, config=workspace.config.model_copy(update={"claims": claims})
        )

    def publish(self, article_id, text, title="News in brief", publisher="Gazette", hours_ago=1, **columns):
        row = {
            "article_id": article_id,
            "version_id": content_hash("test", title, text),
            "feed_id": publisher,
            "publisher": publisher,
            "title": title,
            "text": text,
            "text_source": "page",
            "published_at": self.workspace.now() - timedelta(hours=hours_ago),
        }
        with transaction(self.workspace) as db:
            db.append("article_versions", [row | columns])

    def extract(self):
        return extract_claims(self.workspace, FigureScorer())

    def rows(self, query):
        with transaction(self.workspace) as db:
            return db.rows(query)

    def claims(self):
        return {row["claim"]: row for row in self.rows("from live.claims")}


@pytest.fixture
def scorer():
    return FigureScorer()


@pytest.fixture
def open_newsroom():
    return Newsroom


@pytest.fixture
def newsroom(workspace):
    return Newsroom(workspace)
