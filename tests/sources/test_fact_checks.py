import gzip
import json

import pytest

from teller.errors import InputError
from teller.evidence.reviews import fact_check, reviews_on_page
from teller.evidence.sources import Changes
from teller.pipeline.evidence.sources import add_evidence, open_origin, read_sources
from teller.pipeline.learning.retraining import labelled_request
from teller.pipeline.scoring.checking import check_claims
from teller.pipeline.scoring.committing import score_claims
from teller.warehouse.connection import transaction
from teller.warehouse.evidence import Origin, record_origin, store_changes
from tests.conftest import NOW, column, configured, later
from tests.loopback import Reply
from tests.sources.conftest import claim_review, held, last_error

CLAIM = "Police in Lisbon arrested 300 tourists in 2024."


def test_a_politifact_page_with_no_markup_is_read_from_its_meter():
    html = b"""<html><body><div class="m-statement__quote">Pigs fly.</div>
    <div class="m-statement__meter"><img alt=""><img alt="barely-true"></div></body></html>"""
    (found,) = reviews_on_page(html, "https://checker.example/factchecks/2024/may/02/posts/pigs/", NOW)
    assert (found.review.claim, found.review.wording, found.published_at.month) == (
        "Pigs fly.",
        "Mostly False",
        5,
    )
    assert reviews_on_page(html, "https://checker.example/factchecks/list/", NOW) == []


@pytest.mark.parametrize(
    ("alt", "wording"), [("Half-True", "Half True"), ("Pants on Fire!", "Pants on Fire")]
)
def test_politifacts_own_statement_is_told_from_the_cards_of_others(alt, wording):
    card = """<div><a class="pf-statement-quote pf-statement-quote-true" href="/x">Cows moo.</a>
    <div class="pf-statement-meter"><img alt="True"></div></div>"""
    own = f"""<div><div><div class="pf-statement-quote mb-4"> <p>Pigs <em>fly</em>.</p></div></div>
    <div class="pf-statement-meter d-flex"><img src="m.jpg" alt="{alt}"></div></div>"""
    url = "https://www.politifact.com/factchecks/2025/may/02/posts/pigs/"
    (found,) = reviews_on_page(f"<html><body>{card}{own}{card}</body></html>".encode(), url, NOW)
    assert (found.review.claim, found.review.wording) == ("Pigs fly.", wording)
    assert found.review.checker == "PolitiFact at politifact.com"
    assert reviews_on_page(f"<html><body>{card}</body></html>".encode(), url, NOW) == []


def by_reuters(url, page=None):
    return {"url": page or url, "item": [claim_review(CLAIM, "False", url, author={"name": "Reuters"})]}


def test_data_commons_gives_only_what_is_on_a_listed_host(quick, site):
    real, blog = "https://www.reuters.com/fact-check/1", "https://blog.example/1"
    elements = [
        by_reuters(real),
        by_reuters(blog),
        by_reuters("https://reuters.com.blog.example/2"),
        by_reuters("https://reuters.com@blog.example/3"),
        by_reuters("https://www.reuters.com/fact-check/4", page="https://other.example/4"),
    ]
    add_evidence(quick, site.serve("/d", json.dumps({"dataFeedElement": elements})), kind="data-commons")
    assert {each["url"]: each["title"] for each in held(quick).values()} == {
        real: "Fact-check by Reuters at reuters.com"
    }
    read_sources(configured(quick, evidence={"fact_checkers": ["blog.example/1"]}))
    assert [each["title"] for each in held(quick).values()] == ["Fact-check by Reuters at blog.example"]
    assert [read_sources(configured(quick, evidence={"fact_checkers": []})).failed for _ in range(2)] == [
        1,
        1,
    ]


@pytest.mark.parametrize("kind", ["data-commons", "google-fact-checks"])
def test_what_was_stored_from_other_hosts_is_withdrawn_even_while_the_service_is_down(quick, site, kind):
    urls = ["https://www.reuters.com/1", None, *(f"https://blog.example/{n}" for n in range(5))]
    with transaction(quick) as db:
        record_origin(db, origin := Origin("Checks", kind, {"url": f"{site.url}/down"}))
        stored = [fact_check(CLAIM, "False", "Reuters", url, NOW) for url in urls]
        store_changes(db, origin, Changes(documents=stored))
    assert [read_sources(quick).withdrawn for _ in range(2)] == [6, 0]
    assert [each["review"]["checker"] for each in held(quick).values()] == ["Reuters at reuters.com"]


def test_a_search_of_google_gives_only_what_is_on_a_listed_host(quick, site, monkeypatch):
    reviews = [
        {"publisher": {"name": "Snopes"}, "url": f"https://{host}/1", "textualRating": "False"}
        for host in ("blog.example", "www.snopes.com")
    ]
    site.services["/search"] = lambda _: json.dumps({"claims": [{"text": CLAIM, "claimReview": reviews}]})
    monkeypatch.setenv("GOOGLE_FACT_CHECK_API_KEY", "secret-key")
    google, _ = open_origin(quick, Origin("Google", "google-fact-checks", {"url": f"{site.url}/search"}))
    assert [each.review.checker for each in google.look_up(CLAIM)] == ["Snopes at snopes.com"]


def test_the_data_commons_feed_is_streamed_past_the_size_limit_and_a_cut_one_withdraws_nothing(quick, site):
    def feed(*reviews):
        return json.dumps(
            {"dataFeedElement": [{"item": None, "pad": "x" * 5000}, *({"item": [each]} for each in reviews)]}
        )

    kept, gone = claim_review(CLAIM, "False"), claim_review("The moon &amp; stars are cheese.", "False")
    old = claim_review("An old one.", "False", date="2015-01-01")
    german = claim_review(
        "Die Polizei hat gestern in der ganzen Stadt dreihundert Touristen festgenommen.", "Falsch"
    )
    small = configured(quick, web={"max_megabytes": 0.001}, evidence={"fact_checkers": ["checker.example"]})
    add_evidence(
        small, site.serve("/d", gzip.compress(feed(kept, gone, old, german).encode())), kind="data-commons"
    )
    assert {each["review"]["claim"] for each in held(quick).values()} == {
        CLAIM,
        "The moon & stars are cheese.",
    }
    site.serve("/d", feed(kept)[:-5])
    assert (read_sources(later(small, days=1)).failed, len(held(quick))) == (1, 2)
    site.serve("/d", feed(kept))
    assert read_sources(later(small, days=1)).withdrawn == 1


def test_google_needs_a_key_and_is_paged(quick, site, monkeypatch):
    def answer(query):
        review = {
            "publisher": {"site": "checker.example"},
            "url": "https://checker.example/1",
            "textualRating": "False",
        }
        number = int(query.get("pageToken", 0))
        listed = {
            "claims": [{"text": f"Claim {number}", "claimReview": [review]}],
            "nextPageToken": str(number + 1),
        }
        return json.dumps(listed if number < 2 else {})

    site.services["/search"], options = answer, {"url": f"{site.url}/search"}
    monkeypatch.delenv("GOOGLE_FACT_CHECK_API_KEY", raising=False)
    with pytest.raises(InputError, match="need a key"):
        add_evidence(quick, "checker.example", kind="google-fact-checks", options=options)
    monkeypatch.setenv("GOOGLE_FACT_CHECK_API_KEY", "secret-key")
    assert add_evidence(quick, "checker.example", kind="google-fact-checks", options=options).added == 2
    site.services["/search"] = lambda _: Reply(status=403)
    read_sources(quick)
    assert last_error(quick) == "127.0.0.1 answered HTTP 403 Forbidden."


@pytest.fixture
def checked(desk, tmp_path):
    reviews = [claim_review(CLAIM, "Fake"), claim_review("Taxes doubled in Porto.", "Half True")]
    (tmp_path / "checks.json").write_text(json.dumps(reviews))
    add_evidence(desk, tmp_path / "checks.json")
    return desk


def test_only_the_same_claim_inherits_a_rating(checked):
    others = [
        CLAIM.replace(*swap)
        for swap in (("arrested", "never arrested"), ("300", "30"), ("Lisbon", "Porto"), ("2024", "2019"))
    ]
    same, mixed, *rest = check_claims(checked, [CLAIM.lower(), "Taxes doubled in Porto.", *others])
    assert (same["status"], same["evidence"][0]["rating_wording"]) == ("contradicted", "Fake")
    assert "Example Checks (1 July 2025)" in same["explanation"]
    assert (mixed["status"], mixed["evidence"][0]["rating_wording"]) == ("unverified", "Half True")
    assert [(each["status"], each["evidence"]) for each in rest] == [("unverified", [])] * 4


def test_a_fact_check_becomes_a_label_scored_without_itself_or_later_evidence(checked, tmp_path):
    (tmp_path / "police.csv").write_text(
        "text,published_at\nPolice in Lisbon arrested 12 tourists in 2024.,2025-01-01\n"
        "Lisbon police deny that they arrested 300 tourists in 2024.,2025-07-02\n"
    )
    add_evidence(checked, tmp_path / "police.csv")
    labelled_request(checked)
    assert column(checked, "select label from live.labels") == ["false"]
    request = labelled_request(checked)
    score_claims(checked, type(request)(column(checked, "select claim_id from live.labels")))
    assert column(checked, "select quote from citations") == [
        "Police in Lisbon arrested 12 tourists in 2024."
    ]
    assert check_claims(checked, [CLAIM])[0]["evidence"][0]["checker"] == "Example Checks"
