import random
from dataclasses import replace

import numpy as np
import pytest

from teller.claims.grouping import copies_of
from teller.cognition.questions import load_questions
from teller.config import DEFAULT_MODELS
from teller.decision.contest import broken_promises, contest, split
from teller.decision.controls import breaches
from teller.decision.examples import Example
from teller.decision.fitting import Fitter
from teller.decision.panel import Panel
from teller.decision.pruning import prune
from teller.decision.rules import Calibration, starter_rules
from teller.decision.settings import TrainingSettings
from teller.decision.training import Guidance, Sample, train
from teller.decision.verdicts import replay
from teller.items import Atom
from teller.quality.expectations import failures_of
from teller.quality.training_data import training_suites
from tests.conftest import column

PANEL = Panel(load_questions(), DEFAULT_MODELS)


def planted(count):
    """False exactly when a passage contradicts it and it omits something. Every other atom is noise."""
    chance, examples = random.Random(0), []
    for number in range(count):
        sign = 1 if number % 2 else -1
        values = {name: chance.uniform(-1, 1) for name in PANEL.questions}
        values |= dict.fromkeys(["passage_contradicts", "omits_to_distort"], sign * chance.uniform(0.2, 1))
        atoms = tuple(
            Atom(
                name,
                0,
                "answered",
                value,
                passage_id="p" if PANEL.questions[name].stance else None,
                scorer="m",
            )
            for name, value in values.items()
        )
        examples.append(Example(str(number), "false" if sign > 0 else "true", {"p": "d"}, atoms))
    return examples


def test_training_finds_a_planted_rule_prunes_the_noise_and_wins_its_contest():
    learning, held_out = split(planted(240))
    rule_set = Fitter(PANEL, TrainingSettings()).rule_set(learning, "A test.")
    # A rule for true must have a passage that supports, even where that is noise.
    assert {name for rule in rule_set.evidence.rules for name in rule.conditions} == {
        "passage_contradicts",
        "passage_supports",
        "rated_true",
        "rated_false",
        "series_agrees",
        "series_differs",
    }
    assert all(
        rule.label == "true" for rule in rule_set.evidence.rules if "passage_supports" in rule.conditions
    )
    assert set(rule_set.triage.predicates) == {"omits_to_distort"}
    risks = np.array([replay(rule_set, each.item, each.atoms).risk for each in held_out])
    assert list(risks > 0.5) == [each.label == "false" for each in held_out]
    assert contest(rule_set, starter_rules(), held_out, TrainingSettings()).won
    assert not contest(starter_rules(), rule_set, held_out, TrainingSettings()).won
    assert not contest(rule_set, rule_set, held_out, TrainingSettings()).won


def test_rules_that_give_no_status_do_not_win_however_good_their_risk():
    live = starter_rules()
    steps = [
        step.model_copy(update={"calibration": Calibration(slope=20, intercept=0)})
        for step in live.evidence.steps
    ]
    sharper = live.model_copy(update={"evidence": live.evidence.model_copy(update={"steps": tuple(steps)})})
    never = live.thresholds.model_copy(update={"supported_up_to": -0.001, "contradicted_from": 1.001})
    clear = [
        Example(
            str(n),
            "false" if sign > 0 else "true",
            {"p": "d"},
            tuple(
                Atom(name, 0, "answered", 0.99 * sign * side, passage_id="p")
                for name, side in (("passage_contradicts", 1), ("passage_supports", -1), ("message_true", -1))
            ),
        )
        for n, sign in enumerate([1, -1] * 10)
    ]
    assert contest(sharper, live, clear, TrainingSettings()).won
    assert not contest(sharper.model_copy(update={"thresholds": never}), live, clear, TrainingSettings()).won


def test_pins_vetoes_and_signs_hold_whatever_the_labels_say():
    controls = TrainingSettings(
        pin=["one_sided"], forbid=["improper_intent"], signs={"passage_contradicts": "true"}
    )
    assert len(breaches(starter_rules(), PANEL, controls.model_copy(update={"pin": ["badly_edited"]}))) == 3
    rule_set = Fitter(PANEL, controls).rule_set(split(planted(80))[0], "A test.")
    assert breaches(rule_set, PANEL, controls) == []
    for dnf in (rule_set.evidence, rule_set.triage):
        assert len(dnf.rules) <= 8
        assert max(len(rule.conditions) for rule in dnf.rules) <= 4


def test_six_labels_are_learned_and_the_same_seed_gives_the_same_rules():
    labels = np.arange(300) % 6
    atoms = np.where(np.arange(6) == labels[:, None], 0.9, -0.9) * np.where(np.arange(6) < 3, -1, 1)
    sample = Sample.of_atoms(atoms, labels)
    guidance = Guidance(np.ones(6), np.zeros(6, bool))
    whole = train(sample, sample, guidance, labels=6)
    one, other = (prune(whole, sample, 0.01, guidance) for _ in range(2))
    assert (one.answers(sample) == labels).mean() > 0.95
    assert np.array_equal(one.conditions, other.conditions)


def test_the_split_is_by_time_and_keeps_copies_together():
    texts = [
        "Taxes rose by 5% in the northern town of Lark.",
        "A goat won.",
        "Taxes rose 5% in the northern town of Lark",
    ]
    assert copies_of(texts) == [0, 1, 0]
    examples = planted(20)
    learning, held_out = split([*examples, replace(examples[0], example_id="late copy", copy_of="0")])
    assert [each.example_id for each in held_out] == ["15", "16", "17", "18", "19"]
    assert (learning[-1].example_id, learning[-1].validation) == ("late copy", learning[0].validation)


def test_rules_that_accuse_on_silent_evidence_break_a_promise():
    atoms = tuple(
        Atom(name, 0, "answered", value, passage_id="p")
        for name, value in (
            ("passage_contradicts", 0.999),
            ("passage_supports", -0.999),
            ("message_true", -0.9),
        )
    )
    assert len(broken_promises(starter_rules(), [Example("x", "true", {"p": "d"}, atoms, silent=True)])) == 2


def test_great_expectations_names_what_is_wrong_with_the_labels(tmp_path):
    assert failures_of(training_suites(*split(planted(30)), ["gives_context"], 20)) == []
    broken = Example(
        "same", "true", {}, (Atom("gives_context", 0, "answered", 1.5), Atom("context_sound", 0, "missing"))
    )
    suites = training_suites([broken] * 30, [replace(broken, label="false")], ["gives_context"], 40)
    assert set(failures_of(suites, tmp_path / "docs")) == {
        "there are fewer than 40 scored labels",
        "a claim is labelled twice",
        "one label's share is under 5%",
        "a claim is both learned from and held out",
        "copies of one claim often have opposite labels",
        "gives_context has atoms outside [-1, 1]",
        "gives_context never varies",
        "context_sound is unanswered too often",
    }
    assert "atoms of gives_context" in (tmp_path / "docs" / "index.html").read_text()


def test_too_few_labels_is_a_skip_and_failed_checks_keep_the_live_rules(teller, desk, tmp_path):
    assert teller("retrain").out.startswith("Skipped")
    (tmp_path / "labels.csv").write_text("claim,label\n" + "".join(f"Fact {n}.,TRUE\n" for n in range(50)))
    assert teller("labels", "import", tmp_path / "labels.csv").out == "Labels: 50 read, 50 new.\n"
    assert teller("labels", "import", tmp_path / "labels.csv").out == "Labels: 50 read, 0 new.\n"
    failed = teller("retrain")
    assert (failed.status, "the live rules stay" in failed.err) == (1, True)
    assert column(desk, "select chosen from raw.promotions") == [False]


@pytest.mark.parametrize(
    ("rows", "cause"), [("A fact,1", "row 2"), ("A fact,true\nA  fact,fake", "rows 2 and 3")]
)
def test_a_bad_label_names_its_row_and_stores_nothing(teller, desk, tmp_path, rows, cause):
    (tmp_path / "labels.csv").write_text(f"claim,label\n{rows}\n")
    assert cause in teller("labels", "import", tmp_path / "labels.csv").err
    assert column(desk, "from raw.claims") == []
