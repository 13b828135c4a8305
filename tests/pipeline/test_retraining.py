import random

import numpy as np
import pytest

from teller.cognition.questions import load_questions
from teller.config import DEFAULT_MODELS
from teller.decision.contest import contest, split
from teller.decision.examples import Example
from teller.decision.fitting import Fitter
from teller.decision.panel import Panel
from teller.decision.rules import starter_rules
from teller.decision.settings import TrainingSettings
from teller.decision.verdicts import replay
from teller.items import Atom
from teller.quality.training_data import failed_checks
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
    rule_set = Fitter(PANEL.questions, PANEL.versions, TrainingSettings()).rule_set(learning, "A test.")
    assert {name for rule in rule_set.evidence.rules for name in rule.conditions} == {"passage_contradicts"}
    assert set(rule_set.triage.predicates) == {"omits_to_distort"}
    risks = np.array([replay(rule_set, each.item, each.atoms).risk for each in held_out])
    assert list(risks > 0.5) == [each.label == "false" for each in held_out]
    assert contest(rule_set, starter_rules(), held_out, 0).won
    assert not contest(starter_rules(), rule_set, held_out, 0).won
    assert not contest(rule_set, rule_set, held_out, 0).won


def test_great_expectations_names_what_is_wrong_with_the_labels():
    assert failed_checks(planted(30), ["gives_context"], 20) == []
    broken = (Atom("gives_context", 0, "answered", 1.5), Atom("context_sound", 0, "missing"))
    assert set(failed_checks([Example("same", "true", {}, broken)] * 3, ["gives_context"], 20)) == {
        "there are fewer than 20 scored labels",
        "a claim is labelled twice",
        "one label's share is under 10%",
        "gives_context has atoms outside [-1, 1]",
        "gives_context never varies",
        "context_sound is unanswered too often",
    }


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
