import json

import pytest

from teller.cognition.protocols import Draft
from teller.cognition.suggestions import suggest
from teller.decision.rules import Rule, RuleSet, Step
from teller.pipeline.models import embedder
from teller.pipeline.scoring.checking import check_claims
from teller.pipeline.scoring.rules import named_or_live
from teller.publish.dbt import run_dbt
from teller.warehouse.connection import transaction
from teller.warehouse.rule_sets import make_live
from tests.conftest import column

CLAIM = "The island ferry carried 212,000 passengers last year."


def status(teller):
    return json.loads(teller("check", CLAIM, "--json").out)["status"]


def test_rules_are_exported_edited_previewed_promoted_and_rolled_back(teller, informed, tmp_path):
    assert status(teller) == "supported"
    (file := tmp_path / "rules.toml").write_text(exported := teller("rules", "export").out)
    (live,) = column(informed, "select rule_set_id from rule_sets where state = 'live'")
    assert teller("rules", "import", file).out.strip() == live

    edited = exported.replace("passage_supports = 1.5, message_true = 1.5", "statement_true = -3")
    file.write_text(edited, encoding="utf-16", newline="\r\n")
    candidate = teller("rules", "import", file).out.strip()
    previewed = teller("rules", "preview", candidate).out
    assert ("it would change 1." in previewed, "Rule added: statement_true ≤ 0" in previewed) == (True, True)
    assert status(teller) == "supported"
    teller("rules", "promote", candidate, "--by", "Ann", "--reason", "A trial.")
    assert status(teller) == "unverified"
    assert sorted(
        column(informed, "select change from rule_drift where change != 'unchanged' and rule_id is not null")
    ) == [
        "added",
        "removed",
    ]
    assert teller("rules", "rollback").out.strip() == live
    assert status(teller) == "supported"
    assert column(informed, "select cause from verdict_changes") == ["rules", "rules"]
    promoted, rolled_back = teller("rules", "history").out.splitlines()[-2:]
    assert "Promoted from the command line by Ann. A trial." in promoted
    assert "Rolled back from the command line" in rolled_back


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("passage_supports = 1.5", "one_sided = 1", "evidence rules cannot use one_sided"),
        ("passage_supports = 1.5", "passage_supports = 0", "weight of 0"),
        ("weight = 1.5", "weight = nan", "evidence rule 1, weight"),
        ("supported_up_to = 0.2", "supported_up_to = 0.9", "must be below"),
        ("[thresholds]", "[thresholds", "not valid TOML"),
    ],
)
def test_a_mistake_in_a_rule_file_is_named(teller, tmp_path, old, new, cause):
    (tmp_path / "rules.toml").write_text(teller("rules", "export").out.replace(old, new, 1))
    refused = teller("rules", "import", tmp_path / "rules.toml")
    assert (refused.status, cause in refused.err) == (2, True), refused.err


def test_a_veto_needs_no_labels_and_can_wait_for_approval(teller, desk):
    # The default models, which the shipped atoms are from. Nothing is scored, so none is loaded.
    (desk.home / "teller.toml").write_text("# Ours.\n[training]\napproval = true\n")
    assert "no predicate nonsense" in teller("rules", "forbid", "nonsense").err
    teller("rules", "forbid", "gives_context")
    assert (desk.home / "teller.toml").read_text().startswith("# Ours.")
    assert teller("retrain").out.startswith("Waiting for approval")
    (waiting,) = column(desk, "select rule_set_id from rule_sets where state = 'waiting'")
    assert "gives_context" in teller("rules", "show").out
    teller("rules", "promote", waiting)
    assert "gives_context" not in teller("rules", "show").out
    assert teller("retrain").out.startswith("Skipped")


def test_suggestions_keep_the_least_similar_yes_or_no_question_of_each_round(workspace):
    class Writer:
        def generate(self, prompts, max_tokens):
            reply = (
                "1. Does the report sound one-sided?\n2. Why is it so?\n3. "
                "Does the report give a phone number?"
            )
            return [Draft(None, "silent"), Draft("No idea."), Draft(reply), Draft(reply), Draft(reply)]

    assert suggest(["Is this report slanted towards one side?"], 5, Writer(), embedder(workspace)) == [
        "Does the report give a phone number?",
        "Does the report sound one-sided?",
    ]


def test_an_accepted_question_is_back_filled_and_its_worth_reported(teller, desk, tmp_path):
    rows = "".join(f"Road {n} is open.,true\nAliens ate goat {n}!,false\n" for n in range(5))
    (tmp_path / "labels.csv").write_text(f"claim,label\n{rows}")
    teller("labels", "import", tmp_path / "labels.csv")
    accepted = teller(
        "questions", "accept", "aliens", "Is this report about {aliens}?", "--speaks-for", "false"
    )
    assert "On 10 labels a yes marks false claims with AUC 1.00" in accepted.out
    assert column(desk, "select count(value) from atoms where question = 'aliens'") == [10]
    assert "already" in teller("questions", "accept", "aliens", "Again?").err


def test_evaluate_gives_intervals_and_keeps_no_labels(teller, informed, tmp_path):
    (tmp_path / "labels.csv").write_text(f'claim,label\n"{CLAIM}",true\nThe striker retired.,false\n')
    scores = json.loads(teller("evaluate", tmp_path / "labels.csv", "--json").out)
    assert scores["supported: precision"] == "1.000 (0.207 to 1.000), 1 of 1"
    assert (scores["contradicted: recall"].endswith("0 of 1"), column(informed, "from live.labels")) == (
        True,
        [],
    )
    assert "--data names" in teller("evaluate", "--dataset", "liar", "--data", tmp_path).err


def test_dbt_accepts_an_accusation_that_was_settled_before_its_correction_was_asked(informed):
    live = named_or_live(informed, None)
    *first, last = [
        *sorted(live.evidence.predicates.keys() - {"correction_supported"}),
        "correction_supported",
    ]
    calibration = live.evidence.steps[0].calibration
    steps = tuple(Step(questions=each, calibration=calibration) for each in (first, [last]))
    plain = Rule(
        label="false", weight=1, conditions={"passage_contradicts": 1}, cuts={"passage_contradicts": 0.5}
    )
    corrected = Rule(label="false", weight=1, conditions={last: 1}, cuts={last: 0.5})
    evidence = live.evidence.model_copy(update={"steps": steps, "rules": (plain, corrected)})
    in_two_steps = RuleSet.model_validate(live.model_dump() | {"evidence": evidence.model_dump()})
    with transaction(informed) as db:
        make_live(db, in_two_steps, "As retraining may plan it.", chosen=True)
    (checked,) = check_claims(informed, [CLAIM.replace("212", "900")])
    assert (checked["status"], checked["rule_set_id"]) == ("contradicted", in_two_steps.rule_set_id)
    assert run_dbt(informed, "build") == []
