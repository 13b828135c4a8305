"""A question about a claim, answered from a passage that was looked up."""

from collections.abc import Sequence
from dataclasses import replace

from teller.cognition.protocols import Answerer, Prompt
from teller.explain.excerpts import excerpt, nearest_sentence
from teller.explain.records import Attempt, Case, Quote
from teller.explain.writing import Explainer
from teller.prompts import judgements, prompt
from teller.text.explanations import is_no_answer
from teller.text.questions import may_answer

DO_NOT_SAY = "The sources do not say."

_ANSWERS_IT = 0.0
_TOKENS = 56


def answering(judge: Answerer, question: str, found: Sequence[Quote]) -> tuple[Quote, ...]:
    """The first passage that the judge finds the answer in, if any. A search always finds something."""
    found = [each for each in found if may_answer(question, each.text)]
    asking = judgements()["answers"].format(question=question)
    answers = judge.answer([Prompt(each.text, asking) for each in found]) if found else []
    return tuple(each for each, said in zip(found, answers, strict=True) if (said.value or -1) > _ANSWERS_IT)[
        :1
    ]


def answered(explainer: Explainer, rounds: Sequence[tuple[Case, Attempt]]) -> list[Attempt]:
    """Each round with the model's answer. If the guard drops it, an editor gets the passage's own words."""
    cases = [replace(case, quotes=attempt.looked_up) for case, attempt in rounds]
    wanted = [
        (case, attempt, prompt("answer", case=case, question=attempt.question))
        for case, (_, attempt) in zip(cases, rounds, strict=True)
    ]
    return [_checked(each) for each in explainer.write(wanted, _TOKENS)]


def _checked(attempt: Attempt) -> Attempt:
    if is_no_answer(attempt.text or ""):
        return replace(attempt, text=None, fault=DO_NOT_SAY, looked_up=())
    return _quoted(attempt) if attempt.fault and attempt.asked_by else attempt


def _quoted(attempt: Attempt) -> Attempt:
    (passage,) = attempt.looked_up
    sentence = excerpt(nearest_sentence(passage.text, attempt.question or ""), is_last=True)
    return replace(attempt, text=f"{passage.name or 'A source'} says {sentence}", fault=None)
