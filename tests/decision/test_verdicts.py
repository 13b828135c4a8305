"""The promises, for the shipped rules and for the written ones, whatever the models answer."""

import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.cognition.protocols import Answer
from teller.cognition.questions import load_questions
from teller.config import DEFAULT_MODELS
from teller.decision.contest import broken_promises
from teller.decision.examples import load_examples
from teller.decision.flips import smallest_flip, with_changes
from teller.decision.panel import Asker, Panel
from teller.decision.plain import usable
from teller.decision.rules import starter_rules
from teller.decision.verdicts import decide, judge, replay
from teller.explain.from_rule import explain
from teller.items import Item, Passage

PANEL = Panel(load_questions(), DEFAULT_MODELS)
OTHER_MODELS = {
    name: each.model_copy(update={"name": "another/model"}) for name, each in DEFAULT_MODELS.items()
}
RULE_SETS = [starter_rules(), usable(starter_rules(), replace(PANEL, models=OTHER_MODELS))]
PASSAGES = tuple(Passage(f"p{n}", f"d{n}", "The council", f"Passage number {n}.") for n in range(3))

rule_sets = st.sampled_from(RULE_SETS)
seeds = st.integers(0, 10**6)


class Whimsical:
    """Gives each prompt its own fixed answer, most often a sure one. Any changed word changes it."""

    def __init__(self, seed, silence=0.0):
        self.fingerprint, self._silence = str(seed), silence

    def answer(self, prompts):
        draws = [random.Random(f"{self.fingerprint}{prompt}") for prompt in prompts]
        return [
            Answer(None, "silent")
            if each.random() < self._silence
            else Answer(2 * each.betavariate(0.2, 0.4) - 1)
            for each in draws
        ]


def items(**fields):
    return [Item(f"Claim {n}", (f"Claim {n}",), PASSAGES[: n % 4], **fields) for n in range(8)]


def asker(seed, triage=0, silence=0.0):
    model = Whimsical(seed, silence)
    return Asker(PANEL.questions, {"stance": model, "reader": model, "triage": Whimsical(triage)})


def judged(rule_set, asker, items):
    return judge(rule_set, items, [PANEL.unasked(item) for item in items], asker.ask)


@given(rule_sets, seeds)
def test_tone_and_publisher_move_the_ranking_and_never_a_status(rule_set, seed):
    trusted = judged(rule_set, asker(seed), items(publisher="Gazette", history="No faults."))
    suspect = judged(rule_set, asker(seed, triage=1), items(publisher="Whisper", history="Many faults."))
    assert [verdict.status for verdict, _ in trusted] == [verdict.status for verdict, _ in suspect]
    assert trusted[0][0].risk != suspect[0][0].risk


@given(rule_sets, seeds)
def test_asking_lazily_gives_the_status_that_every_atom_would(rule_set, seed):
    everything = asker(seed).ask([(item, PANEL.questions) for item in items()])
    for item, atoms, (verdict, _) in zip(
        items(), everything, judged(rule_set, asker(seed), items()), strict=True
    ):
        whole = decide(rule_set, item, atoms)
        assert verdict.status == whole.status
        assert verdict.reading.lowest - 1e-9 <= whole.reading.margin <= verdict.reading.highest + 1e-9
        assert replay(rule_set, item, atoms) == verdict


@given(rule_sets, seeds, st.sampled_from([0, 0.3]))
def test_no_status_without_a_quote(rule_set, seed, silence):
    needs = {
        "supported": {"supports"},
        "contradicted": {"contradicts"},
        "disputed": {"supports", "contradicts"},
    }
    for item, (verdict, _) in zip(
        items(), judged(rule_set, asker(seed, silence=silence), items()), strict=True
    ):
        explanation = explain(rule_set.dnf(item.setting), item, verdict)
        quoted = [
            verdict.stances[each.passage_id] for each in item.passages if f"“{each.text}”" in explanation
        ]
        if verdict.status == "unverified":
            assert (explanation.startswith("Unverified:"), len(quoted)) == (True, min(1, len(item.heard)))
        else:
            assert set(quoted) == needs[verdict.status]


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_no_answer_is_missing_and_no_question_is_not_asked(rule_set):
    item = items()[3]
    ((verdict, atoms),) = judged(rule_set, asker(0, silence=1), [item])
    assert (verdict.status, verdict.unanswered) == ("unverified", True)
    assert {(atom.state, atom.value, atom.reason) for atom in atoms if atom.question in PANEL.questions} == {
        ("missing", None, "silent"),
        ("not_asked", None, None),
    }


def test_the_shipped_rules_fit_the_default_models_and_keep_their_precision_on_their_own_atoms():
    rule_set, (examples, versions) = starter_rules(), load_examples()
    assert versions == PANEL.versions
    assert usable(rule_set, PANEL) is rule_set
    assert broken_promises(rule_set, [each for each in examples if each.documents]) == []
    statuses = [(replay(rule_set, each.item, each.atoms).status, each.label) for each in examples]
    for status, right in (("supported", "true"), ("contradicted", "false")):
        labels = [label for given, label in statuses if given == status]
        assert labels.count(right) >= 0.9 * len(labels) > 20


def test_rules_fitted_to_another_model_give_way_to_written_ones():
    other = DEFAULT_MODELS["stance"].model_copy(update={"name": "another/model"})
    panel = replace(PANEL, models=DEFAULT_MODELS | {"stance": other})
    rule_set = usable(starter_rules(), panel)
    assert (rule_set.evidence.calibrated, rule_set.triage.calibrated) == (False, True)


@given(rule_sets, seeds)
def test_the_smallest_flip_changes_the_status_and_no_part_of_it_does(rule_set, seed):
    item = items()[3]
    ((verdict, atoms),) = judged(rule_set, asker(seed), [item])
    flip = smallest_flip(rule_set, item, atoms, verdict)
    assert (
        decide(rule_set, item, list(with_changes(atoms, flip.answers))).status
        == flip.status
        != verdict.status
    )
    for name in flip.answers:
        fewer = {other: yes for other, yes in flip.answers.items() if other != name}
        partly = decide(rule_set, item, list(with_changes(atoms, fewer)))
        assert partly.status == verdict.status or not partly.final


@given(rule_sets, seeds)
def test_a_passage_with_another_figure_never_supports(rule_set, seed):
    claim = "The ferry carried 500 passengers."
    item = Item(claim, (claim,), (Passage("p", "d", "The port", "The ferry carried 212 passengers."),))
    assert judged(rule_set, asker(seed), [item])[0][0].stances["p"] != "supports"


@given(rule_sets, seeds)
def test_a_passage_that_barely_passed_the_gate_never_accuses(rule_set, seed):
    item = replace(items()[1], relevance={"p0": 0.6})
    assert judged(rule_set, asker(seed), [item])[0][0].status in ("supported", "unverified")
