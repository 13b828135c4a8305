"""Asking less: the screen, and claims whose risk is not wanted."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given

from teller.cognition.backends import answerer
from teller.cognition.model_settings import DEFAULT_STANCE, NO_INT8, SCREEN, ModelSettings
from teller.cognition.protocols import Answer
from teller.config import Config
from teller.decision.panel import Asker
from teller.decision.rules import starter_rules
from teller.decision.screening import judge_for_status, was_screened_out
from teller.decision.verdicts import judge
from teller.items import Bearing, Conflict, Correction
from teller.pipeline.models import screen
from teller.pipeline.scoring.rules import open_panel
from tests.conftest import configured
from tests.decision.test_verdicts import PANEL, PASSAGES, RULE_SETS, Whimsical, rule_sets, seeds
from tests.decision.test_verdicts import items as plain_items

NEUTRAL, SURE = -0.999, 0.999


class Stances:
    """Neutral, but for the passages and labels that it is given."""

    def __init__(self, fingerprint, *leanings):
        self.fingerprint, self._leanings, self.read = fingerprint, leanings, []

    def answer(self, prompts):
        self.read += [each.context for each in prompts]
        return [Answer(SURE if (each.context, each.label) in self._leanings else NEUTRAL) for each in prompts]


def items():
    """Each passage has a conflict that can be named, so that any status can be reached."""
    plain = Correction(Conflict("figure", "1", "2"), "Claim corrected", is_plain=True)
    bearings = {each.passage_id: Bearing(corrections=(plain,)) for each in PASSAGES}
    return [replace(each, bearings=bearings) for each in plain_items() if each.passages]


FIRST, SECOND, _ = (each.text for each in PASSAGES)


def judged(large, small, item=None, rule_set=RULE_SETS[0]):
    ask = Asker(PANEL.questions, {"stance": large, "reader": Stances("reader")}).ask
    return judge_for_status(rule_set, PANEL, [item or items()[2]], ask, small)[0]


def test_a_claim_that_the_screen_finds_nothing_in_is_not_put_to_the_stance_model():
    large = Stances("large", (FIRST, "entailment"))
    verdict, atoms = judged(large, Stances("small"))
    assert (verdict.status, large.read, was_screened_out(atoms)) == ("unverified", [], True)
    assert {each.state for each in atoms if each.question in PANEL.questions} == {"not_asked"}


@pytest.mark.parametrize(
    ("leanings", "status"),
    [
        ([], "unverified"),
        ([(SECOND, "entailment")], "supported"),
        ([(FIRST, "contradiction")], "contradicted"),
        ([(FIRST, "contradiction"), (SECOND, "entailment")], "disputed"),
    ],
)
def test_any_lean_sends_every_passage_on_and_the_stance_model_decides(leanings, status):
    verdict, atoms = judged(Stances("large", *leanings), Stances("small", (FIRST, "contradiction")))
    assert verdict.status == status
    assert {each.scorer for each in atoms if each.question == "passage_supports"} == {"large"}


def test_a_contradiction_with_no_conflict_to_name_is_no_reason_to_ask():
    item = replace(items()[2], bearings={each.passage_id: Bearing() for each in PASSAGES})
    outcomes = [
        was_screened_out(judged(Stances("large"), Stances("small", (FIRST, label)), item)[1])
        for label in ("contradiction", "entailment")
    ]
    assert outcomes == [True, False]


def test_thresholds_that_take_a_faint_lean_for_a_side_turn_the_screen_off():
    low = starter_rules().thresholds.model_copy(update={"supports": -0.5})
    small = Stances("small")
    judged(Stances("large"), small, rule_set=starter_rules().model_copy(update={"thresholds": low}))
    assert small.read == []


@given(rule_sets, seeds)
def test_whatever_the_screen_says_it_can_only_withhold_a_status(rule_set, seed):
    ask = Asker(PANEL.questions, dict.fromkeys(PANEL.models, Whimsical(seed))).ask
    screened = judge_for_status(rule_set, PANEL, items(), ask, Whimsical(seed + 1))
    for (verdict, atoms), (whole, _) in zip(screened, both_ways(rule_set, seed)[0], strict=True):
        assert verdict.status == ("unverified" if was_screened_out(atoms) else whole.status)


def both_ways(rule_set, seed):
    models = dict.fromkeys(PANEL.models, Whimsical(seed))
    return [
        judge(
            rule_set, items(), [PANEL.unasked(e) for e in items()], Asker(PANEL.questions, models).ask, each
        )
        for each in (False, True)
    ]


@given(rule_sets, seeds)
def test_a_claim_asked_only_for_its_status_gets_the_same_status_and_conflict(rule_set, seed):
    whole, brief = ([(v.status, v.conflict) for v, _ in each] for each in both_ways(rule_set, seed))
    assert brief == whole


def test_the_reader_is_asked_for_every_accusation_and_for_few_other_claims():
    read = Counter(
        (verdict.status, atom.state)
        for seed in range(40)
        for verdict, atoms in both_ways(starter_rules(), seed)[1]
        for atom in atoms
        if atom.question == "message_true"
    )
    assert read["contradicted", "answered"] > read["contradicted", "not_asked"] == 0
    assert read["supported", "not_asked"] > read["supported", "answered"]
    assert read["unverified", "not_asked"] > read["unverified", "answered"]


def test_only_the_default_stance_model_is_screened_and_a_lacking_screen_costs_only_time(
    desk, monkeypatch, caplog
):
    usual = replace(desk, config=Config())
    assert screen(usual, open_panel(usual)) == answerer(SCREEN, "auto")
    assert screen(desk, open_panel(desk)) is None
    assert screen(configured(usual, scoring={"screen": False}), open_panel(usual)) is None
    monkeypatch.setattr(
        "teller.pipeline.models.SCREEN", SCREEN.model_copy(update={"name": "no-such/model/at-all"})
    )
    assert screen(usual, open_panel(usual)) is None
    assert "slower without its screen" in caplog.text


def test_the_default_stance_model_is_never_run_in_int8(caplog):
    asked, usual = (
        answerer(ModelSettings(kind="classifier", name=DEFAULT_STANCE, precision=each), "cpu").fingerprint
        for each in ("int8", "auto")
    )
    assert (asked, NO_INT8 in caplog.text) == (usual, True)
