"""Seeded fuzzing of the parsers written here. Each may refuse its input, but only with an `InputError`."""

import json
from contextlib import suppress

import tomlkit
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from teller.cognition.questions import load_questions
from teller.config import DEFAULT_MODELS
from teller.decision.editing import edited_rules, rule_file
from teller.decision.panel import Panel
from teller.decision.rules import starter_rules
from teller.documents.tables.reader import read_table
from teller.errors import InputError
from teller.evidence.reviews import reviews_in, reviews_on_page
from teller.ingest.formats import read_feed_file
from teller.text.dates import parse_date
from teller.text.figures import compare
from tests.conftest import NOW

PANEL = Panel(load_questions(), DEFAULT_MODELS)
PIECES = (
    "2025 -07- 15 T 25:61 Z +99:00 0001 9999 May mai CEST / . , "
    "² ٣ ſix İ in 0 half % $ http://[ <b> &#0; \ud800"
)
often = settings(max_examples=300, suppress_health_check=list(HealthCheck))
texts = st.lists(st.sampled_from([*PIECES.split(), " ", "\n", "\0"]), max_size=8).map("".join) | st.text(
    max_size=9
)


def documents(keys):
    return st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | texts,
        lambda inner: (
            st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(keys.split()), inner, max_size=5)
        ),
        max_leaves=12,
    )


@often
@given(texts, texts)
def test_dates_and_figures(one, other):
    date = parse_date(one, NOW)
    assert date is None or date.tzinfo
    claim, passage = f"It cost £17 million; {one}", f"It cost £17m; {other}"
    first, *rest = compare(claim, passage)
    assert (first.claimed, first.stated, first.agrees) == ("£17 million", "£17m", True)
    assert all(each.claimed in one and each.stated in passage for each in rest)


@often
@given(documents("id url title content_html content_text date_published tags authors summary external_url"))
def test_json_feeds(item):
    feed = {
        "version": "https://jsonfeed.org/version/1.1",
        "title": item,
        "items": [item, {"id": "1", "title": "T"}],
    }
    with suppress(InputError):
        assert read_feed_file(json.dumps(feed).encode(), None, NOW).entries


@often
@given(
    documents(
        "claimReviewed reviewRating alternateName author name url datePublished @graph claimReview text"
    ),
    texts,
)
def test_claim_reviews(data, claim):
    data = data | {"claimReviewed": claim} if isinstance(data, dict) else data
    html = f'<html><script type="application/ld+json">{json.dumps(data)}</script></html>'
    for found in (*reviews_in(data, NOW), *reviews_on_page(html.encode(), None, NOW)):
        assert found.review.claim in found.text
        assert f"{found.key}{found.text}{found.title}".encode()


@often
@given(
    st.sampled_from(["evidence", "triage", "thresholds", "format"]),
    documents("label weight conditions supports one_sided"),
)
def test_rule_files(key, value):
    written = tomlkit.parse(rule_file(starter_rules())).unwrap()
    for changed in (value, [written["triage"][0] | value] if isinstance(value, dict) else []):
        with suppress(InputError):
            assert edited_rules(
                written | {key: changed}, starter_rules(), PANEL, [], 0.5, "A test."
            ).rule_set_id


@often
@given(
    st.lists(
        st.sampled_from(
            [
                b"claim",
                b"label",
                b"when",
                b",",
                b";",
                b"\t",
                b'"',
                b"\r",
                b"\n",
                b"[{",
                b"}]",
                b":",
                b"\xff\xfe",
                b"1/2/3",
            ]
        )
        | st.binary(max_size=4)
    )
)
def test_tables(tmp_path, parts):
    (tmp_path / "table.csv").write_bytes(b"".join(parts))
    with suppress(InputError):
        assert all(
            row.text("claim")
            for row in read_table(tmp_path / "table.csv", required=["claim"], dates=["when"])
        )
