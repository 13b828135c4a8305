"""What a desk has taken back stops counting."""

import json
import shutil

import pytest

from benchmarks.fortnight import scripted_desk
from benchmarks.scripted_model import ScriptedModel
from teller.cognition.model_settings import ModelSettings
from teller.decision.fitting import Fitter
from teller.decision.rules import starter_rules
from teller.errors import InputError
from teller.pipeline.cycle import check_news
from teller.pipeline.evidence.sources import add_evidence, remove_source
from teller.pipeline.learning.labels import label_fact_checks
from teller.pipeline.learning.retraining import train_rules
from teller.pipeline.scoring.checking import check_claims
from teller.pipeline.scoring.committing import score_claims
from teller.pipeline.scoring.rules import (
    live_rules,
    open_panel,
    promote_rules,
    record_live_rules,
    roll_back,
)
from teller.warehouse.connection import transaction
from teller.warehouse.rule_sets import store_rule_set
from tests.conftest import claim_id, column, configured, later, rows
from tests.sources.conftest import claim_review


def test_a_removed_source_loses_its_verdicts_though_the_evidence_is_as_it_once_was(desk, tmp_path):
    with ScriptedModel() as model:
        scripted = scripted_desk(desk.home.parent, model)
        scripted.publish_news(day=0)
        workspace, statuses = scripted.workspace, "select distinct status from verdicts order by 1"
        remove_source(workspace, "accounts")
        check_news(workspace)
        for days in (0, 30):  # the second time, its claims are past `scoring.recheck_days`
            add_evidence(workspace, tmp_path / "accounts.jsonl")
            check_news(workspace)
            assert column(workspace, statuses) == ["contradicted", "supported", "unverified"]
            remove_source(workspace := later(workspace, days=days), "accounts")
            check_news(workspace)
            assert column(workspace, statuses) == ["unverified"]


def test_a_claim_checked_by_hand_loses_a_status_whose_source_is_removed(informed):
    check_claims(informed, ["The island ferry carried 212,000 passengers last year."])
    remove_source(informed, "council")
    assert [score_claims(informed) for _ in range(2)] == [1, 0]
    assert rows(informed, "select cause, was, became from verdict_changes") == [
        {"cause": "evidence", "was": "supported", "became": "unverified"}
    ]


def test_a_label_follows_its_fact_check(workspace, tmp_path):
    def labels_after(rating):
        row = {"claim": "Pigs fly in Lisbon.", "rating": rating, "checker": "Checks", "date": "2025-07-14"}
        (tmp_path / "checks.jsonl").write_text(json.dumps(row))
        add_evidence(workspace, tmp_path / "checks.jsonl")
        label_fact_checks(workspace)
        return column(workspace, "select label from live.labels")

    ratings = ("False", "True", "Half true", "False")
    assert [labels_after(each) for each in ratings] == [["false"], ["true"], [], ["false"]]
    remove_source(workspace, "checks")
    assert column(workspace, "from live.labels") == []


def with_thresholds(**limits):
    shipped = starter_rules()
    changed = {"thresholds": shipped.thresholds.model_copy(update=limits), "provenance": "Edited."}
    return type(shipped).model_validate(
        {name: getattr(shipped, name) for name in type(shipped).model_fields} | changed
    )


def test_each_rollback_goes_further_back_and_passes_over_a_stand_in(workspace):
    other = configured(workspace, models={"stance": ModelSettings(kind="classifier", name="some/other")})
    shipped = record_live_rules(workspace, open_panel(workspace)).rule_set_id
    record_live_rules(other, open_panel(other), to_run=False)
    assert column(workspace, "select rule_set_id from raw.rule_sets") == [shipped]
    assert record_live_rules(other, open_panel(other)).rule_set_id != shipped
    first, second = (with_thresholds(contradicted_from=each) for each in (0.97, 0.98))
    for rule_set in (first, second):
        with transaction(workspace) as db:
            store_rule_set(db, rule_set)
        promote_rules(workspace, rule_set.rule_set_id, "Tried.")
    assert [roll_back(workspace, "A slip.") for _ in range(2)] == [first.rule_set_id, shipped]
    with pytest.raises(InputError, match="nothing to roll back to"):
        roll_back(workspace, "A slip.")


def test_a_pin_that_cannot_be_met_promotes_nothing(workspace, monkeypatch):
    # Training cannot use a predicate that has no answers, and so gives rules without it.
    monkeypatch.setattr(Fitter, "rule_set", lambda *_: with_thresholds(contradicted_from=0.97))
    done = train_rules(pinned := configured(workspace, training={"pin": ["advisor_doubts"]}))
    assert (done.outcome, "could not meet" in done.detail) == ("recorded", True)
    assert live_rules(pinned, open_panel(pinned)) == starter_rules()


def test_rules_that_meet_a_control_by_giving_no_status_wait_for_approval(workspace, monkeypatch):
    silent = with_thresholds(supported_up_to=-0.001, contradicted_from=1.001)
    monkeypatch.setattr(Fitter, "rule_set", lambda *_: silent)
    monkeypatch.setattr(
        "teller.pipeline.learning.retraining.breaches", lambda rules, *_: [] if rules is silent else ["A pin"]
    )
    done = train_rules(workspace)
    assert (done.outcome, "rightly calls 0 claims" in done.detail) == ("waiting", True)


def test_tellers_own_verdicts_and_reports_never_become_evidence(teller, town):
    (folder := town.home / "trusted").mkdir()
    (folder / "note.txt").write_text("The harbour wall was mended in May.")
    for name in ("verdicts.csv", "verdicts.json"):
        teller("export", "verdicts", "-o", folder / name)
    teller("export", "dossier", claim_id(town, "tap water"), "-o", folder / "dossier.html")
    shutil.rmtree(town.home / "sample")
    add_evidence(town, town.home, "everything")
    query = "select text from live.passages where source = 'everything'"
    assert column(town, query) == ["The harbour wall was mended in May."]


def test_a_saved_data_commons_feed_is_trusted_only_by_host(workspace, tmp_path):
    reviews = [
        claim_review(f"Pigs fly in {town}.", "False", url=f"https://{host}/1")
        for town, host in (("Lisbon", "fullfact.org"), ("Porto", "blog.example"))
    ]
    (tmp_path / "data.json").write_text(json.dumps({"dataFeedElement": [{"item": reviews}]}))
    add_evidence(workspace, tmp_path / "data.json")
    assert column(workspace, "select review.checker from live.passages") == ["Example Checks at fullfact.org"]
