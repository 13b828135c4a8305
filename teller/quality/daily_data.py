"""The checks on a day's articles and scores, which catch what breaks without failing."""

from datetime import datetime, timedelta

from teller.quality.expectations import Suite, expectations
from teller.warehouse.connection import Reader
from teller.warehouse.operations import answers_since, articles_since

# Shares and variety say nothing about fewer than these.
_ENOUGH_ROWS, _ENOUGH_VERDICTS = 30, 5

Rows = list[dict[str, object]]


def read_day(db: Reader, now: datetime) -> tuple[Rows, Rows]:
    """The last day's articles, and its answers with the risks that they led to."""
    since = now - timedelta(days=1)
    return articles_since(db, since), answers_since(db, since)


def ingestion_suite(articles: Rows) -> Suite:
    expect, mostly = expectations(), 0.8 if len(articles) >= _ENOUGH_ROWS else 0.0
    checks = {
        "many articles have no headline": expect.ExpectColumnValuesToNotBeNull(column="title", mostly=mostly),
        "many articles have no address": expect.ExpectColumnValuesToNotBeNull(column="url", mostly=mostly),
        "most articles have no date": expect.ExpectColumnValuesToBeInSet(
            column="is_dated", value_set=[True], mostly=mostly / 2
        ),
        "many articles have garbled characters": expect.ExpectColumnValuesToBeInSet(
            column="is_garbled", value_set=[False], mostly=mostly
        ),
    }
    return Suite("ingestion", ["title", "url", "is_dated", "is_garbled"], articles, checks)


def scoring_suite(atoms: Rows) -> Suite:
    expect = expectations()
    checks = {
        "atoms lie outside [-1, 1]": expect.ExpectColumnValuesToBeBetween(
            column="value", min_value=-1, max_value=1
        ),
        "risks lie outside [0, 1]": expect.ExpectColumnValuesToBeBetween(
            column="risk", min_value=0, max_value=1
        ),
    }
    if len({atom["verdict_id"] for atom in atoms}) >= _ENOUGH_VERDICTS:
        checks["many questions got no answer"] = expect.ExpectColumnValuesToNotBeNull(
            column="value", mostly=0.9
        )
        checks["the models give every claim the same answers"] = (
            expect.ExpectColumnUniqueValueCountToBeBetween(column="risk", min_value=2)
        )
    return Suite("scoring", ["value", "risk"], atoms, checks)
