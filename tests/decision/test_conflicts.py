"""The conditions that hold for every rule set: the same thing, a named conflict, and both of two facts."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from teller.cognition.protocols import Answer
from teller.decision.examples import Example, dump_examples, load_examples
from teller.decision.panel import Asker
from teller.decision.verdicts import judge, replay
from teller.evidence.retrieval import Hit, item_of
from teller.explain.from_rule import explain, rule_in_words
from teller.items import ClaimContext, Conflict, Passage
from tests.decision.test_verdicts import PANEL, RULE_SETS

NOON = datetime(2025, 7, 15, 12, tzinfo=UTC)
TWO_FACTS = "The Tolby council built 40 homes and closed the Mill Lane library."
HOMES, LIBRARY = "The Tolby council built 40 homes.", "The Tolby council closed the Mill Lane library."

pytestmark = pytest.mark.parametrize("rule_set", RULE_SETS, ids=["shipped", "written"])


class Literal:
    """A passage entails only its own sentences. It contradicts anything else, or nothing."""

    fingerprint = "literal"

    def __init__(self, contrary):
        self.contrary, self.prompts = contrary, []

    def answer(self, prompts):
        self.prompts += prompts
        return [Answer(0.9999 if self._agrees(each) else -0.9999) for each in prompts]

    def _agrees(self, prompt):
        if prompt.label is None:
            return not self.contrary
        is_stated = prompt.question in prompt.context
        return is_stated if prompt.label == "entailment" else self.contrary and not is_stated


def checked(rule_set, claim, *texts, contrary=False, **context):
    passages = [Passage(f"p{n}", f"d{n}", "wire", text, published_at=NOON) for n, text in enumerate(texts)]
    item = item_of(claim, [Hit(each, 0.9, 1.0) for each in passages], ClaimContext(date=NOON, **context))
    model = Literal(contrary)
    asker = Asker(PANEL.questions, dict.fromkeys(("stance", "reader", "triage"), model))
    ((verdict, atoms),) = judge(rule_set, [item], [PANEL.unasked(item)], asker.ask)
    return verdict, explain(rule_set.evidence, item, verdict), (item, atoms, model)


def test_an_accusation_leads_with_its_conflict(rule_set):
    verdict, words, _ = checked(rule_set, HOMES, "The Tolby council built 14 homes.", contrary=True)
    assert (verdict.status, verdict.conflict) == ("contradicted", Conflict("figure", "40", "14"))
    assert words == (
        "Contradicted: the claim says “The Tolby council built 40 homes”, but wire (15 July 2025) says "
        "“The Tolby council built 14 homes.” No other source was found to take that side."
    )


def test_a_rule_gives_its_four_guards_in_one_phrase(rule_set):
    words = rule_in_words(rule_set.evidence, checked(rule_set, HOMES, HOMES)[0])
    assert "the place is the same" not in words
    is_guarded = "same_place" in rule_set.evidence.predicates
    assert words.endswith("of the same subject, place and time counts.") == is_guarded


def test_however_sure_the_model_is_there_is_no_accusation_without_a_conflict(rule_set):
    verdict, _, _ = checked(rule_set, HOMES, "The Tolby council met to discuss homes.", contrary=True)
    assert (verdict.status, verdict.conflict, verdict.stances) == ("unverified", None, {"p0": "neutral"})


def test_a_passage_on_another_place_is_not_read_and_the_explanation_says_why(rule_set):
    claim = "Police arrested two people."
    assert (
        checked(rule_set, claim, f"{claim} It happened in Lisbon.", place="Lisbon")[0].status == "supported"
    )
    verdict, words, (_, atoms, model) = checked(
        rule_set, claim, f"{claim} It happened in Lisbon.", place="Oslo"
    )
    assert (verdict.status, model.prompts) == ("unverified", [])
    assert words == "Unverified: the nearest trusted passage is about another place."
    assert {atom.question: atom.value for atom in atoms}["same_place"] == -1


def test_two_facts_need_support_for_both_and_each_is_quoted(rule_set):
    assert checked(rule_set, TWO_FACTS, HOMES)[0].status == "unverified"
    verdict, words, _ = checked(rule_set, TWO_FACTS, HOMES, LIBRARY)
    assert verdict.status == "supported"
    assert HOMES in words
    assert LIBRARY in words


SALE = "A Norvik fossil was sold for £40,000 in Tolby."
PRICE, SALEROOM = "A Norvik fossil was sold for £40,000.", "The Norvik fossil was sold at auction in Tolby."


def test_two_passages_may_support_a_claim_between_them(rule_set, monkeypatch):
    def reads_both(self, prompt):
        return prompt.label != "contradiction" and PRICE in prompt.context and SALEROOM in prompt.context

    monkeypatch.setattr(Literal, "_agrees", reads_both)
    verdict, words, (item, atoms, _) = checked(rule_set, SALE, PRICE, "Tolby has a Norvik museum.", SALEROOM)
    assert verdict.status == "supported"
    assert verdict.stances == {"p0": "supports", "p1": "neutral", "p2": "supports"}
    assert PRICE in words
    assert SALEROOM in words
    assert "although" not in words
    assert replay(rule_set, item, atoms).status == "supported"
    rival = "A Norvik fossil was sold for £14,000 in Tolby."
    assert checked(rule_set, SALE, PRICE, rival, SALEROOM)[0].status != "supported"


def test_one_wrong_fact_of_two_is_named(rule_set):
    verdict, _, _ = checked(rule_set, TWO_FACTS, "The Tolby council built 14 homes.", contrary=True)
    assert (verdict.status, verdict.conflict) == ("contradicted", Conflict("figure", "40", "14"))


def test_stored_atoms_give_the_same_verdict_without_the_text(rule_set, tmp_path):
    for texts, contrary in (([HOMES], False), ([HOMES, LIBRARY], False), ([HOMES.replace("40", "14")], True)):
        verdict, _, (item, atoms, _) = checked(rule_set, TWO_FACTS, *texts, contrary=contrary)
        example = Example("one", "true", {each.passage_id: each.document_id for each in item.passages}, atoms)
        (tmp_path / "atoms.jsonl").write_text(dump_examples([replace(example, atoms=tuple(atoms))], {}))
        ((stored,), _) = load_examples(tmp_path / "atoms.jsonl")
        assert replay(rule_set, stored.item, stored.atoms).status == verdict.status


def test_an_unverified_claim_is_shown_no_rule_whose_stance_no_passage_takes(rule_set, monkeypatch):
    monkeypatch.setattr(
        Literal,
        "answer",
        lambda _, prompts: [Answer(-0.1 if each.label == "contradiction" else -0.9999) for each in prompts],
    )
    verdict, words, _ = checked(rule_set, HOMES, "The Tolby council met to discuss homes.")
    assert (verdict.status, verdict.rule) == ("unverified", None)
    assert "Likely false" not in words
