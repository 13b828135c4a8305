from dataclasses import replace
from itertools import count

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from teller.cognition.protocols import Answer, Draft
from teller.explain import advisor, refinement
from teller.explain.rationales import choose, rationales
from teller.explain.records import Attempt
from teller.explain.refinement import Conversation
from teller.explain.writing import Explainer
from tests.explain.conftest import CASE, GOOD

sides = st.sampled_from(["true", "false", "undecided"])


class Scripted:
    """Writes `questions` when it is the questioner, and `revisions` otherwise. It rates all alike."""

    fingerprint = "scripted"

    def __init__(self, questions=(), revisions=(), rating=0.0):
        self._questions, self._revisions, self._rating = iter(questions), iter(revisions), rating

    def generate(self, prompts, max_tokens):
        return [
            Draft(next(self._questions if "reader's question" in each else self._revisions))
            for each in prompts
        ]

    def answer(self, prompts):
        return [Answer(-0.9 if "common sense" in each.question else self._rating) for each in prompts]


class Lenient:
    def faults(self, drafts):
        return [None] * len(drafts)


def refined(model, guard):
    conversation = Conversation(CASE, [Attempt("evidence", "false", GOOD)])
    while not conversation.is_over:
        refinement.next_round(Explainer(model, model, guard), [conversation])
    return conversation


def novel(template):
    return (template.format(n) for n in count())


@pytest.mark.parametrize(
    ("questions", "rating", "rounds"),
    [
        (novel("What of {}?"), 0.9, 3),
        (["What of it?"] * 9, 0.0, 5),
        (["Hmm"] * 9, 0.0, 5),
        (novel("What of {}?"), 0.0, 15),
    ],
)
def test_refinement_ends_by_the_papers_rule(questions, rating, rounds):
    assert len(refined(Scripted(questions, novel("Version {}."), rating), Lenient()).rounds) == rounds


def test_the_last_good_round_is_published_and_every_round_is_kept(guard):
    better = "The ferry carried 212,000 passengers."
    model = Scripted(["How many?", "Says who?", "Says who?"], [better, "Captain Ahab said so."], rating=0.9)
    conversation = refined(model, guard)
    assert [(each.is_repeat, bool(each.fault)) for each in conversation.rounds] == [
        (False, False),
        (False, True),
        (True, True),
    ]
    assert choose(CASE, conversation.attempts).explanation == f"{better} [1]"


def test_an_unusable_reply_costs_the_text_and_not_the_label(guard):
    model = Scripted(revisions=["and so on and", None, "It quotes Professor Plum."])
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
