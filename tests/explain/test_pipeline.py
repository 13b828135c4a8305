import json

from teller.explain.looking_up import LookUp
from teller.pipeline.evidence.sources import add_evidence
from teller.pipeline.learning.advising import train_advisor
from teller.pipeline.learning.labels import import_labels
from teller.pipeline.learning.retraining import labelled_request
from teller.pipeline.reporting.explaining import explain_claims
from teller.pipeline.scoring.checking import check_claims
from teller.pipeline.scoring.committing import score_claims
from teller.pipeline.scoring.planning import search_for
from tests.conftest import column, configured

CLAIM = "The island ferry carried 212,000 passengers last year."


def test_explanations_keep_to_their_budget_resume_and_are_not_written_twice(informed):
    claim_ids = [each["claim_id"] for each in check_claims(informed, [CLAIM, "The goat won."])]
    refining = configured(informed, explain={"refine": ["supported"], "summary": True})
    explain_claims(configured(refining, explain={"budget_minutes": 1e-9}), claim_ids)
    query = "select kind from explanation_drafts order by draft"
    assert column(informed, query) == ["evidence"]
    explain_claims(refining, claim_ids)
    written = column(informed, query)
    assert (written[1], written[-1]) == ("round", "summary")
    explain_claims(refining, claim_ids)
    assert column(informed, query) == written
    explain_claims(configured(refining, explain={"opinions": ["style"]}), claim_ids)
    assert column(informed, query) == [*written, "style"]


def test_a_desk_that_has_none_written_for_its_report_can_still_ask_for_one(informed):
    claim_ids = [each["claim_id"] for each in check_claims(informed, [CLAIM])]
    quiet, query = configured(informed, explain={"claims": 0}), "select kind from explanation_drafts"
    explain_claims(quiet, claim_ids)
    assert column(informed, query) == []
    explain_claims(quiet, claim_ids, is_asked=True)
    assert column(informed, query) == ["evidence"]


def test_an_editor_can_be_the_questioner(teller, informed):
    found, bare = check_claims(informed, [CLAIM, "The goat won."])
    for _ in range(2):
        asked = teller(
            "explain", found["claim_id"], "--ask", "How many sailed?", "--by", "The editor", "--json"
        )
    assert (json.loads(asked.out)["status"], "asked before" in asked.err) == ("supported", True)
    assert column(
        informed, "select (round, asked_by, is_repeat)::varchar from explanation_drafts order by draft"
    ) == [
        "(1, The editor, false)",
        "(2, The editor, true)",
    ]
    assert "no evidence" in teller("explain", bare["claim_id"], "--ask", "Why?").err


def test_the_advisors_out_of_fold_advice_becomes_an_atom(desk, tmp_path):
    rows = "".join(f"Road {n} is open.,true\nAliens ate goat {n}!,false\n" for n in range(10))
    (tmp_path / "labels.csv").write_text(f"claim,label\n{rows}")
    small = {"advisor_encoder": "sentence-transformers/all-MiniLM-L6-v2"}
    desk = configured(desk, training={"min_labels": 20}, explain=small)
    import_labels(desk, tmp_path / "labels.csv")
    assert train_advisor(desk).auc > 0.9
    score_claims(desk, labelled_request(desk))
    assert column(desk, "select count(value) from atoms where question = 'advisor_doubts'") == [20]
    assert column(desk, "select max(version) from verdict_history") == [1]
    explain_claims(desk, [check_claims(desk, ["Aliens ate the moon!"])[0]["claim_id"]])
    assert column(desk, "select advice > 0 from raw.advice order by seq desc limit 1") == [True]


def test_a_question_finds_a_passage_that_the_verdict_did_not(informed, tmp_path):
    fare = "A return ticket for the island ferry costs 14 euros."
    (claim,) = check_claims(informed, [CLAIM])
    (tmp_path / "fares.txt").write_text(fare)
    add_evidence(informed, tmp_path / "fares.txt")
    found = LookUp(*search_for(informed, claim["claim_id"]))("How much does a ticket cost?", True)
    assert (found[0].text, found[0].name.startswith("fares")) == (fare, True)
