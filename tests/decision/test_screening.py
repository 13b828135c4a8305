"""Asking less: the screen, and claims whose risk is not wanted."""

from collections import Counter
from dataclasses import replace

from hypothesis import given

from teller.cognition.backends import answerer
from teller.cognition.model_settings import DEFAULT_STANCE, NO_INT8, SCREEN, ModelSettings
from teller.cognition.protocols import Answer
from teller.cognition.scorers import is_screened
from teller.config import Config
from teller.decision.panel import Asker
from teller.decision.rules import starter_rules
from teller.decision.verdicts import allows_screen, judge, judge_screened
from teller.items import Bearing, Conflict, Correction
from teller.pipeline.models import screens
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


def judged(large, small, known=None, rule_set=RULE_SETS[0]):
    item = items()[2]
    asker = Asker(PANEL.questions, {"stance": large, "reader": Stances("reader")}, known, {"stance": small})
    return judge_screened(rule_set, [item], [PANEL.unasked(item)], asker)[0]


def test_the_large_model_reads_only_what_the_screen_leans_on_and_has_the_last_word():
    first, second, _ = (each.text for each in PASSAGES)
    large = Stances("large", (first, "entailment"))
    verdict, atoms = judged(large, Stances("small", (first, "entailment"), (second, "contradiction")))
    assert (verdict.status, set(large.read)) == ("supported", {first, second})
    scorers = [each.scorer for each in atoms if each.question == "passage_supports"]
    assert scorers == ["large", "large", "large screened by small"]


def test_an_accusation_never_rests_on_the_screen():
    first, second, _ = (each.text for each in PASSAGES)
    against = first, "contradiction"
    assert judged(Stances("large", against), Stances("small", against))[0].status == "contradicted"
    verdict, atoms = judged(Stances("large", against, (second, "entailment")), Stances("small", against))
    assert verdict.status == "disputed"
    assert not any(is_screened(each.scorer or "") for each in atoms)


def test_a_screens_stored_answer_is_reused_but_never_serves_for_the_large_models():
    _, atoms = judged(Stances("large"), Stances("small"))
    known = {(each.scorer, each.prompt_hash): each.value for each in atoms if each.scorer}
    large, small = Stances("large"), Stances("small")
    judged(large, small, known)
    assert large.read == small.read == []
    Asker(PANEL.questions, {"stance": large}, known, {"stance": small}).ask(
        [(items()[0], ["passage_supports"])]
    )
    assert (large.read, small.read) == ([PASSAGES[0].text], [])


def test_rules_that_tell_neutral_answers_apart_are_not_screened():
    def with_cuts(change):
        evidence = starter_rules().evidence
        rules = tuple(each.model_copy(update={"cuts": change(each.cuts)}) for each in evidence.rules)
        return starter_rules().model_copy(update={"evidence": evidence.model_copy(update={"rules": rules})})

    assert allows_screen(starter_rules())
    for change in (lambda cuts: None, lambda cuts: cuts | {"passage_contradicts": -0.98}):
        small = Stances("small")
        judged(Stances("large"), small, rule_set=with_cuts(change))
        assert small.read == []


def both_ways(rule_set, seed):
    models = dict.fromkeys(PANEL.models, Whimsical(seed))
    return [
        judge(
            rule_set, items(), [PANEL.unasked(e) for e in items()], Asker(PANEL.questions, models).ask, some
        )
        for some in ((), range(len(items())))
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
    assert screens(usual, open_panel(usual)) == {"stance": answerer(SCREEN, "auto")}
    assert screens(desk, open_panel(desk)) == {}
    assert screens(configured(usual, scoring={"screen": False}), open_panel(usual)) == {}
    monkeypatch.setattr(
        "teller.pipeline.models.SCREEN", SCREEN.model_copy(update={"name": "no-such/model/at-all"})
    )
    assert screens(usual, open_panel(usual)) == {}
    assert "slower without its screen" in caplog.text


def test_the_default_stance_model_is_never_run_in_int8(caplog):
    asked, usual = (
        answerer(ModelSettings(kind="classifier", name=DEFAULT_STANCE, precision=each), "cpu").fingerprint
        for each in ("int8", "auto")
    )
    assert (asked, NO_INT8 in caplog.text) == (usual, True)
