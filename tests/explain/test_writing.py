from dataclasses import replace
from itertools import count

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from teller.cognition.protocols import Answer, Draft
from teller.explain import advisor, refinement
from teller.explain.leanings import by_opinion
from teller.explain.rationales import choose, rationales
from teller.explain.records import Attempt, Quote
from teller.explain.refinement import Conversation
from teller.explain.writing import Explainer
from tests.explain.conftest import CASE, GOOD

sides = st.sampled_from(["true", "false", "undecided"])

PORT = replace(
    CASE.quotes[0],
    text=f"{CASE.quotes[0].text} Storms kept it in harbour for six weeks.",
    name="Port (3 May 2025)",
)
NAMED = replace(CASE, quotes=(PORT,), built=f"Contradicted: Port (3 May 2025) says “{CASE.quotes[0].text}”")
ARGUED = (
    "The evidence contradicts the claim that the Skerry ferry carried 512,000 passengers, "
    "as it states that storms kept the ferry in harbour."
)
RECORD = Quote("The Skerry ferry's busiest year was 2019.", "neutral", name="Museum (undated)")


class Scripted:
    """Writes `questions` when it is the questioner, and `replies` otherwise. Any passage answers, or none."""

    fingerprint = "scripted"

    def __init__(self, questions=(), replies=(), rating=0.0, is_answered=True):
        self._questions, self._replies = iter(questions), iter(replies)
        self._rating, self._is_answered = rating, is_answered

    def generate(self, prompts, max_tokens):
        return [
            Draft(next(self._questions if "A reader finds" in each else self._replies)) for each in prompts
        ]

    def answer(self, prompts):
        return [Answer(self._value(each)) for each in prompts]

    def _value(self, prompt):
        if "give the answer" in prompt.question:
            return 0.9 if self._is_answered else -0.9
        return -0.9 if "plausible" in prompt.question and "N/A" not in prompt.context else self._rating


class Lenient:
    def faults(self, drafts):
        return [None] * len(drafts)


def refined(model, guard, look_up=lambda *_: [RECORD]):
    conversation = Conversation(NAMED, [Attempt("evidence", "false", ARGUED)], look_up=look_up)
    while not conversation.is_over:
        refinement.next_round(Explainer(model, model, guard), [conversation])
    return conversation


def novel(template):
    return (template.format(n) for n in count(1))


@pytest.mark.parametrize(
    ("questions", "rating", "rounds"),
    [
        (novel("What of {}?"), 0.9, 3),
        (novel("What of {}?"), 0.0, 5),
        (["What of it?"] * 9, 0.0, 2),
        (["Hmm"] * 9, 0.0, 1),
    ],
)
def test_refinement_ends_when_the_judge_is_satisfied_or_a_round_adds_nothing(questions, rating, rounds):
    passages, model = novel("Passage {}."), Scripted(questions, novel("Berth {0}1 took boat {0}2."), rating)
    assert len(refined(model, Lenient(), lambda *_: [Quote(next(passages), "neutral")]).rounds) == rounds


def test_what_a_round_looks_up_is_added_with_its_source(guard):
    talk = refined(Scripted(["When was it busiest?", "Who owns it?"], ["The busiest year was 2019."]), guard)
    assert [each.fault for each in talk.rounds] == [None, "No further passage answers that."]
    choice = choose(NAMED, talk.attempts)
    assert choice.explanation == (
        f"{ARGUED.replace('The evidence', 'Port (3 May 2025)')} [1] "
        "The busiest year was 2019, according to Museum (undated)."
    )
    assert choice.looked_up == (RECORD,)


@pytest.mark.parametrize(
    ("is_answered", "text", "fault"),
    [(True, f"Museum (undated) says “{RECORD.text}”", None), (False, None, "The sources do not say.")],
)
def test_an_editor_gets_the_passages_own_words_for_an_invented_answer_or_is_told_of_none(
    guard, is_answered, text, fault
):
    model = Scripted(replies=["Captain Ahab says it was 1851."], is_answered=is_answered)
    talk = Conversation(NAMED, look_up=lambda *_: [RECORD])
    refinement.ask(Explainer(model, model, guard), talk, "When was it busiest?", "The editor")
    assert [(each.text, each.fault) for each in talk.rounds] == [(text, fault)]


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        (ARGUED, None),
        (GOOD, "It is mostly the quote again."),
        ("The evidence contradicts the claim, as the ferry really carried 212,000.", "It adds nothing"),
        (ARGUED.replace("kept the ferry in harbour", "never stopped the ferry"), "The evidence does not"),
    ],
)
def test_a_draft_is_published_only_if_it_adds_something_true(guard, reply, fault):
    model = Scripted(replies=[reply, reply])
    ((draft,),) = rationales(Explainer(model, model, guard), [NAMED], ["evidence"])
    assert (draft.fault or "").startswith(fault) if fault else draft.fault is None
    assert (choose(NAMED, [draft]).explanation is None) == bool(fault)


def test_the_guard_refuses_an_argument_that_misstates_the_claim(guard):
    (fault,) = guard.faults([(NAMED, ARGUED.replace("carried 512,000 passengers", "never sails"))])
    assert fault.startswith("The claim does not say")


def test_an_unfounded_afterthought_is_cut_and_the_rest_published(guard):
    model = Scripted(replies=[ARGUED.replace("harbour.", "harbour, costing the port 9 million.")])
    ((draft,),) = rationales(Explainer(model, model, guard), [NAMED], ["evidence"])
    assert (draft.text[-33:], draft.fault) == ("storms kept the ferry in harbour.", None)


def test_a_second_try_is_published_with_the_claims_own_words_for_the_models(guard):
    model = Scripted(replies=[GOOD, ARGUED.replace("carried 512,000 passengers", "never sails")])
    (drafts,) = rationales(Explainer(model, model, guard), [NAMED], ["evidence"])
    assert choose(NAMED, drafts).explanation == (
        "Port (3 May 2025) contradicts the claim “The Skerry ferry carried 512,000 passengers last year”, as "
        "it states that storms kept the ferry in harbour. [1] No other source was found to take that side."
    )


def test_a_judge_that_says_no_to_everything_leans_neither_way():
    assert by_opinion(Scripted(rating=-0.9), "style", ["The ferry sank."]) == [0]


def test_an_unusable_reply_costs_the_text_and_not_the_label(guard):
    model = Scripted(replies=["and so on and", None, "It quotes Professor Plum."])
    (written,) = rationales(Explainer(model, model, guard), [CASE])
    assert [(each.kind, each.label, bool(each.fault)) for each in written] == [
        ("evidence", "false", True),
        ("commonsense", "false", True),
        ("style", "undecided", True),
    ]


@given(
    st.tuples(sides, sides, sides),
    sides | st.none(),
    st.sampled_from(["supported", "contradicted", "unverified"]),
)
def test_the_chooser_never_disagrees_with_the_verdict_and_opinion_is_never_the_explanation(
    labels, advice, status
):
    case = replace(CASE, status=status)
    kinds = ("evidence", "commonsense", "style")
    choice = choose(
        case, [Attempt(k, label, f"{k}-{label}.") for k, label in zip(kinds, labels, strict=True)], advice
    )
    assert choice.explanation in (None, f"evidence-{case.label}.")
    assert choice.opinion in (None, f"commonsense-{case.label}.", f"style-{case.label}.")
    assert not (status == "unverified" and choice.opinion)
    if advice is None:
        assert bool(choice.explanation) == (labels[0] == case.label)


def test_the_advisor_learns_from_rationales_what_the_claim_does_not_say():
    false = np.arange(100) % 2
    vectors = torch.randn(100, 4, 5, 16, generator=torch.Generator().manual_seed(0))
    vectors[:, 1, :, :8] += torch.tensor(2.0 * false - 1)[:, None, None]
    padding, votes = torch.zeros(100, 4, 5, dtype=torch.bool), torch.zeros(100, 3)
    whole, alone = (
        advisor.out_of_fold((vectors[:, :n], padding[:, :n], votes), false, range(100), 0) for n in (4, 1)
    )
    assert ((whole > 0) == false).mean() > 0.9 > 0.7 > ((alone > 0) == false).mean()


def test_the_advisor_keeps_to_a_good_label_when_the_texts_are_noise():
    false, votes = np.arange(100) % 2, torch.zeros(100, 3)
    votes[:, 0] = torch.tensor(2.0 * false - 1)
    vectors = torch.randn(100, 4, 5, 16, generator=torch.Generator().manual_seed(0))
    encoded = vectors, torch.zeros(100, 4, 5, dtype=torch.bool), votes
    assert ((advisor.out_of_fold(encoded, false, range(100), 0) > 0) == false).all()
