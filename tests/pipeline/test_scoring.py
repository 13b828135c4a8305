import shutil
from dataclasses import replace

import pytest

from teller.cognition.questions import SHIPPED_QUESTIONS
from teller.evidence.retrieval import Query
from teller.pipeline.evidence.indexes import open_retriever
from teller.pipeline.evidence.sources import add_evidence, remove_source
from teller.pipeline.news.claims import register_claims
from teller.pipeline.reporting.reports import explain_report, featured_request
from teller.pipeline.scoring.batches import inbox
from teller.pipeline.scoring.checking import check_claims
from teller.pipeline.scoring.committing import commit_parts, plan_batches, score_claims
from teller.pipeline.scoring.planning import Request
from teller.pipeline.scoring.worker import score_batch
from teller.warehouse.connection import transaction
from tests.conftest import column, configured, rows

CLAIMS = ["The island ferry carried 212,000 passengers last year.", "The striker signed a new contract."]


@pytest.fixture
def request_(informed):
    return Request(register_claims(informed, CLAIMS))


def asked(workspace):
    return column(workspace, "select coalesce(sum(prompts_asked), 0)::int from raw.parts")[0]


def sight(workspace, claim_id, outlets):
    with transaction(workspace) as db:
        for outlet in range(outlets):
            key = {"article_id": f"{claim_id}/{outlet}"}
            article = {"version_id": "v", "feed_id": "f", "publisher": str(outlet), "title": "", "text": ""}
            sighting = {
                "claim_id": claim_id,
                "statement": "",
                "wording": "",
                "part": "text",
                "seen_at": db.now,
            }
            db.append("article_versions", [key | article])
            db.append("extractions", [key | {"reading": 1, "version_id": "v"}])
            db.append("sightings", [key | {"reading": 1} | sighting])


def test_a_second_run_and_a_wire_copy_cost_nothing(informed, request_):
    sight(informed, request_.claim_ids[0], 1)
    assert score_claims(informed, request_) == 2
    cost = asked(informed)
    assert score_claims(informed, request_) == 0
    sight(informed, request_.claim_ids[0], 3)
    score_claims(informed)
    assert (asked(informed), len(rows(informed, "from raw.verdicts"))) == (cost, 2)


def test_unneeded_atoms_are_recorded_as_not_asked_and_filled_in_without_a_new_verdict(informed, request_):
    score_claims(informed, request_)
    assert set(column(informed, "select state from atoms")) == {"answered", "not_asked"}
    score_claims(informed, Request(request_.claim_ids, every_atom=True))
    assert set(column(informed, "select state from atoms")) == {"answered"}
    assert column(informed, "select version from verdict_history") == [1, 1]


def test_the_audit_sample_gets_every_atom(informed, request_):
    score_claims(configured(informed, scoring={"audit_share": 1}), request_)
    assert column(
        informed, "select distinct (state, is_audit)::varchar from atoms join verdicts using (claim_id)"
    ) == ["(answered, true)"]


def test_editing_one_question_asks_that_question_alone(informed, request_):
    everything = Request(request_.claim_ids, every_atom=True)
    score_claims(informed, everything)
    cost = asked(informed)
    edited = SHIPPED_QUESTIONS.read_text().replace("enough background to", "enough detail to")
    (informed.home / "questions.toml").write_text(edited)
    score_claims(informed, everything)
    assert asked(informed) == cost + len(CLAIMS)


def test_a_verdict_follows_its_evidence_and_keeps_its_history(informed, request_):
    score_claims(informed, request_)
    remove_source(informed, "council")
    score_claims(informed, request_)
    query = "select [cause, setting] from verdict_history where claim_id = ? order by version"
    assert column(informed, query, request_.claim_ids[0]) == [["first", "evidence"], ["evidence", "triage"]]


def test_the_budget_goes_to_the_most_widespread_claims_and_the_rest_wait(desk):
    claim_ids = register_claims(desk, [f"Fact {number}." for number in range(130)])
    with transaction(desk) as db:
        article = {
            "article_id": "a",
            "version_id": "v",
            "feed_id": "f",
            "publisher": "p",
            "title": "",
            "text": "",
        }
        sighting = {
            "article_id": "a",
            "reading": 1,
            "statement": "",
            "wording": "",
            "part": "text",
            "seen_at": db.now,
        }
        db.append("article_versions", [article])
        db.append("extractions", [{"article_id": "a", "reading": 1, "version_id": "v"}])
        db.append("sightings", [sighting | {"claim_id": each} for each in claim_ids])
    sight(desk, max(claim_ids), 3)
    hurried = configured(desk, scoring={"budget_minutes": 1e-9})
    assert score_claims(hurried) == 128
    waiting = column(desk, "select claim_id from backlog")
    assert len(waiting) == 2
    assert max(claim_ids) not in waiting
    assert score_claims(hurried) == 2
    assert not rows(desk, "from backlog")


def test_a_part_that_a_killed_run_left_is_committed_exactly_once(informed, request_, tmp_path):
    (batch_id,) = plan_batches(informed, request_)
    assert [score_batch(informed, batch_id) for _ in range(2)] == [2, 0]
    shutil.copytree(inbox(informed), tmp_path / "copy")
    assert plan_batches(informed, request_) == []
    shutil.copytree(tmp_path / "copy", inbox(informed), dirs_exist_ok=True)
    assert commit_parts(informed) == 0
    assert len(rows(informed, "from raw.checks")) == 2


def test_the_claims_of_a_damaged_part_are_scored_again(informed, request_):
    (batch_id,) = plan_batches(informed, request_)
    score_batch(informed, batch_id)
    (part,) = inbox(informed).iterdir()
    part.write_bytes(part.read_bytes()[:-50])
    assert score_claims(informed, request_) == 2


def test_a_claim_that_a_model_cannot_read_does_not_fail_its_batch(informed):
    claim_ids = register_claims(informed, [CLAIMS[0], f"{CLAIMS[0]} " * 80])
    assert score_claims(informed, Request(claim_ids)) == 2
    query = "select distinct reason from atoms where claim_id = ? and state = 'missing'"
    assert column(informed, query, claim_ids[0]) == []
    assert "leaves no room" in column(informed, query, claim_ids[1])[0]


def test_new_evidence_rechecks_only_the_claims_that_it_bears_on(informed, request_, tmp_path):
    for claim_id in request_.claim_ids:
        sight(informed, claim_id, 1)
    score_claims(informed)
    (tmp_path / "club.txt").write_text("The striker has signed a new contract with the club.")
    add_evidence(informed, tmp_path / "club.txt")
    assert [score_claims(informed), score_claims(informed)] == [1, 0]
    assert column(informed, "select [claim, cause, detail] from verdict_changes") == [
        [CLAIMS[1], "evidence", "New from club."]
    ]


def test_a_status_that_changes_with_the_claims_date_is_put_down_to_the_date(desk, tmp_path):
    claim = "Police arrested five people after raiding bookshops in Tolby."
    (tmp_path / "wire.csv").write_text(f"text,published_at\n{claim},2025-06-01T09:00:00Z\n")
    add_evidence(desk, tmp_path / "wire.csv")
    (undated,) = check_claims(desk, [claim])
    sight(desk, undated["claim_id"], 1)
    score_claims(desk)
    assert rows(desk, "select was, became, cause from verdict_changes") == [
        {"was": "supported", "became": "unverified", "cause": "date"}
    ]


def test_featured_claims_are_asked_the_other_evidence_questions_with_no_second_search(
    informed, request_, monkeypatch
):
    score_claims(informed, request_)
    monkeypatch.setattr("teller.pipeline.scoring.searching.open_retriever", None)
    featured = Request(request_.claim_ids, fills_in=True)
    assert [score_claims(informed, featured) for _ in range(2)] == [1, 0]
    query = "select distinct state from atoms where claim_id = ? and question = ?"
    states = [column(informed, query, request_.claim_ids[0], each) for each in ("message_false", "one_sided")]
    assert states == [["answered"], ["not_asked"]]
    assert column(informed, "select max(version) from verdict_history") == [1]


@pytest.mark.parametrize("risk_questions", [False, True])
def test_news_with_no_evidence_is_asked_nothing_unless_the_desk_wants_it(informed, request_, risk_questions):
    sight(informed, request_.claim_ids[1], 1)
    score_claims(configured(informed, scoring={"risk_questions": risk_questions}))
    (verdict,) = rows(informed, "select status, risk from verdicts")
    assert verdict["status"] == "unverified"
    assert (asked(informed) > 0, verdict["risk"] != pytest.approx(0.02)) == (risk_questions, risk_questions)


def test_claims_that_are_reranked_together_get_what_each_would_alone(informed):
    retriever, calls = open_retriever(informed), []
    queries = [Query(each) for each in (*CLAIMS, "Lead was found in the town's tap water.")]

    class Counting:
        def answer(self, prompts):
            calls.append(len(prompts))
            return retriever.reranker.answer(prompts)

    def seen(hits):
        return [(hit.passage, pytest.approx(hit.reranked, abs=0.01)) for hit in hits]

    together = replace(retriever, reranker=Counting()).evidence(queries)
    assert ([len(hits) for hits in together], len(calls)) == ([1, 0, 1], 1)
    for query, hits in zip(queries, together, strict=True):
        assert [(hit.passage, hit.reranked) for hit in retriever.evidence([query])[0]] == seen(hits)


def test_only_doubted_claims_are_filled_in_and_a_report_with_no_new_explanation_is_left(informed):
    claims = register_claims(informed, [*CLAIMS, "The island ferry carried 500,000 passengers last year."])
    for claim_id in claims:
        sight(informed, claim_id, 1)
    score_claims(informed, Request(claims))
    assert featured_request(informed).claim_ids == [claims[2]]

    explain_report(informed)
    (page,) = informed.reports.glob("*/index.html")
    page.unlink()
    explain_report(informed)
    assert not page.exists()


def test_an_accusation_quotes_an_unusual_figure_as_it_was_written(desk, tmp_path):
    stated = "The Ivybank mill employed two hundred and fifty workers in 2024."
    (tmp_path / "mill.txt").write_text(stated)
    add_evidence(desk, tmp_path / "mill.txt")
    (result,) = check_claims(desk, ["The Ivybank mill employed 400 workers in 2024."])
    assert result["conflict"] == {"kind": "figure", "claimed": "400", "stated": "two hundred and fifty"}
    assert f"“{stated}”" in result["explanation"]
