"""Each stage is made to raise for one item. The item is recorded with its cause, and the rest go on."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.desk.view import open_view
from teller.errors import ModelError
from teller.failures import Attempts, Subject
from teller.pipeline.evidence.sources import add_evidence, read_sources
from teller.pipeline.news.claims import extract_claims, register_claims
from teller.pipeline.news.feeds import add_feeds
from teller.pipeline.news.ingest import ingest_feeds
from teller.pipeline.operations.alerts import current_alerts
from teller.pipeline.operations.requests import carry_out_requests
from teller.pipeline.reporting.explaining import explain_claims, worth_trying
from teller.pipeline.reporting.marts import publish_snapshot
from teller.pipeline.scoring.committing import score_claims
from teller.pipeline.scoring.planning import Request
from teller.warehouse.requests import submit
from tests.conftest import FACTS, column, configured, later, rows
from tests.faults import raising
from tests.loopback import Reply, item, rss

TOWNS = ["Ashby", "Brill", "Corby", "Derwent", "Epping", "Frome", "Goole", "Hythe", "Ilkley"]
HEADLINES = {town: f"{town} council spent £{n + 3} million on roads in 2024" for n, town in enumerate(TOWNS)}
STAGES = {
    "Ilkley": ("poll", "teller.ingest.entries:plain_line"),
    "Ashby": ("poll", "teller.pipeline.news.harvest:listing_of"),
    "Brill": ("poll", "teller.pipeline.news.harvest:next_version"),
    "Corby": ("extract", "teller.claims.extraction:statements_in"),
    "Derwent": ("score", "teller.evidence.retrieval:searchable_claim"),
    "Epping": ("score", "teller.pipeline.scoring.worker:smallest_flip"),
    "Frome": ("score", "teller.pipeline.scoring.worker:explain"),
}


@pytest.fixture
def upgrade(monkeypatch):
    return lambda: monkeypatch.setattr("teller.warehouse.failures.code_version", lambda: "mended")


def failed(workspace):
    return {row["item"]: row for row in rows(workspace, "from live.failures")}


def scored(workspace):
    return set(column(workspace, "select claim from live.claims inner join live.verdicts using (claim_id)"))


def feed(*headlines):
    return rss(*(item(each, f"https://a.example/{n}") for n, each in enumerate(headlines)))


@given(st.lists(st.booleans(), max_size=40))
def test_every_item_of_a_batch_is_either_done_once_or_blamed(is_bad):
    attempts = Attempts(lambda number: Subject("claim", str(number), ""))
    done = attempts.together(range(len(is_bad)), lambda some: [n // (not is_bad[n]) for n in some])
    assert [n for part in done for n in part] == [n for n, bad in enumerate(is_bad) if not bad]
    assert [int(each.item_id) for each in attempts.failed] == [n for n, bad in enumerate(is_bad) if bad]


def test_the_run_goes_on_the_report_says_so_and_new_code_tries_again(
    teller, informed, site, upgrade, no_dbt_tests
):
    add_feeds(informed, site.serve("/feed", Reply(feed(*HEADLINES.values()), headers={"ETag": '"1"'})))
    with raising(*((path, town) for town, (_, path) in STAGES.items())):
        ran = teller("run")
    assert ran.status == 0, ran.err
    assert scored(informed) == {HEADLINES["Goole"], HEADLINES["Hythe"]}
    assert {name: row["step"] for name, row in failed(informed).items()} == {
        HEADLINES[town]: step for town, (step, _) in STAGES.items()
    }
    report = (informed.reports / "2025-07-15" / "index.html").read_text()
    assert all(words in report for words in ("This report has gaps", "0 claims waiting", "7 items set aside"))
    assert all(f"IndexError: no room for {town}" in report for town in STAGES)
    assert "items were set aside" in [alert.name for alert in current_alerts(informed)]
    assert column(informed, "select etag from live.feed_states") == [None]

    assert (extract_claims(informed).articles, score_claims(informed)) == (0, 0)
    upgrade()
    for step in (ingest_feeds, extract_claims, score_claims):
        step(informed)
    assert (scored(informed), failed(informed)) == (set(HEADLINES.values()), {})


def test_the_same_attempt_is_made_three_times_and_an_edit_earns_another(desk, tmp_path):
    (path := tmp_path / "feed.xml").write_text(feed(HEADLINES["Corby"]))
    add_feeds(desk, str(path))
    ingest_feeds(desk)
    with raising((STAGES["Corby"][1], "£5 million")):
        for hours in (0, 0.5, 1, 2, 3, 30):
            extract_claims(later(desk, hours=hours))
        assert column(desk, "select tries from raw.failures order by seq") == [1, 2, 3]
        path.write_text(feed(HEADLINES["Corby"].replace("£5", "£6")))
        ingest_feeds(desk)
        assert (extract_claims(desk).new_claims, failed(desk)) == (1, {})


def test_an_entry_stays_failed_while_another_with_its_link_is_stored(desk, tmp_path):
    entries = (item(HEADLINES[town], "https://a.example/live") for town in ("Ashby", "Goole"))
    (tmp_path / "feed.xml").write_text(rss(*entries))
    add_feeds(desk, str(tmp_path / "feed.xml"))
    with raising((STAGES["Ashby"][1], "Ashby")):
        for _ in range(2):
            ingest_feeds(desk)
    assert list(failed(desk)) == [HEADLINES["Ashby"]]
    assert column(desk, "select title from raw.article_versions") == [HEADLINES["Goole"]]


def test_an_outage_fails_the_step_and_blames_no_item(informed):
    request = Request(register_claims(informed, list(HEADLINES.values())))
    with raising((STAGES["Epping"][1], "Epping"), error=ModelError), pytest.raises(ModelError):
        score_claims(informed, request)
    assert failed(informed) == {}


def test_a_file_of_claims_gets_a_line_for_each_even_when_one_fails(teller, informed, tmp_path):
    (tmp_path / "claims.txt").write_text("\n".join(HEADLINES[town] for town in ("Epping", "Goole")))
    with raising((STAGES["Epping"][1], "Epping")):
        ran = teller("check", "--file", tmp_path / "claims.txt", "--json")
        assert "not checked" in teller("check", HEADLINES["Epping"]).out
    bad, good = map(json.loads, ran.out.splitlines())
    assert (ran.status, bad["status"], good["status"], good["failure"]) == (1, None, "unverified", None)
    assert (bad.keys(), "no room for Epping" in bad["failure"]) == (good.keys(), True)
    assert json.loads(teller("check", "--json", HEADLINES["Epping"]).out)["failure"] is None


def test_a_claim_that_cannot_be_stored_does_not_lose_its_batch(informed):
    claim_ids = register_claims(informed, list(HEADLINES.values()))
    with raising(("teller.warehouse.parts:content_hash", claim_ids[3])):
        score_claims(informed, Request(claim_ids))
    assert scored(informed) == set(HEADLINES.values()) - {HEADLINES["Derwent"]}
    assert list(failed(informed)) == [HEADLINES["Derwent"]]
    assert column(informed, "select sum(claims)::int from raw.parts") == [len(HEADLINES) - 1]


@pytest.mark.parametrize(
    "path", ["teller.warehouse.evidence:passage_spans", "teller.embedding:Embedder.embed"]
)
def test_a_document_that_cannot_be_cut_or_indexed_does_not_block_its_source(desk, tmp_path, upgrade, path):
    (folder := tmp_path / "minutes").mkdir()
    for name, fact in zip(("ferry", "water"), FACTS, strict=True):
        (folder / f"{name}.txt").write_text(fact)
    with raising((path, "tap water")):
        add_evidence(desk, folder)
        read_sources(desk)
    assert column(desk, "select text from live.passages") == FACTS[:1]
    assert list(failed(desk)) == [str(folder / "water.txt")]
    upgrade()
    read_sources(desk)
    assert (sorted(column(desk, "select text from live.passages")), failed(desk)) == (sorted(FACTS), {})


@pytest.mark.parametrize(
    ("kind", "path"),
    [
        ("feed", "teller.pipeline.operations.feed_changes:add_feeds"),
        ("ruling", "teller.warehouse.rulings:record_request"),
    ],
)
def test_a_request_that_raises_waits_for_new_code_and_its_author_is_told(desk, site, upgrade, kind, path):
    desk = configured(desk, web={"allow_private_links": True})
    subjects = [site.serve(f"/{name}", feed("News")) for name in ("bad", "good")]
    for subject in subjects:
        submit(desk, kind, "The editor", subject, "Checked.", "true")
    with raising((path, "/bad")):
        carry_out_requests(desk)
        publish_snapshot(desk)
    assert carry_out_requests(desk) == 0
    with open_view(desk) as view:
        assert [each["subject"] for each in view.done(kind)] == subjects
        assert ("no room for /bad" in view.done(kind)[0]["error"], view.pending) == (True, [])
    upgrade()
    carry_out_requests(desk)
    assert (column(desk, "select subject from raw.requests order by 1"), failed(desk)) == (subjects, {})


def test_one_explanation_that_raises_leaves_the_others_written(town, upgrade):
    town = configured(town, explain={"claims": 2})
    query = """
        select claim_id, claim from verdicts
        where status != 'unverified' and calculation is null
            and claim_id not in (select claim_id from explanation_drafts)
    """
    bad, good, *_ = rows(town, query)
    with raising(("teller.pipeline.reporting.explaining:store_explained", bad["claim_id"])):
        explain_claims(town, [bad["claim_id"], good["claim_id"]])
    explained = column(town, "select claim_id from explanation_drafts")
    assert (bad["claim_id"] in explained, good["claim_id"] in explained) == (False, True)
    assert (list(failed(town)), worth_trying(town, [bad["claim_id"]])) == ([bad["claim"]], [])
    upgrade()
    assert worth_trying(town, []) == [bad["claim_id"]]


def test_an_error_with_no_message_still_counts_as_a_failure():
    def time_out(_):
        raise TimeoutError

    attempts = Attempts(lambda name: Subject("article", name, name))
    assert attempts.singly(["slow"], time_out) == []
    (cause,) = attempts.failed.values()
    assert cause.endswith("(TimeoutError).")
