"""Refinement by rounds: a questioner finds an explanation's weakest aspect, and the explainer revises it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from teller.cognition.protocols import Prompt
from teller.explain.rationales import sided
from teller.explain.records import Attempt, Case
from teller.explain.writing import Explainer
from teller.prompts import judgements, prompt
from teller.text.facts import facts_of, overlap

FEWEST_ROUNDS, ENOUGH_ROUNDS, MOST_ROUNDS = 3, 5, 15
_SAME_QUESTION = 0.8
_QUESTION_TOKENS, _REVISION_TOKENS = 30, 80


@dataclass
class Conversation:
    case: Case
    attempts: list[Attempt] = field(default_factory=list)
    is_over: bool = False

    @property
    def rounds(self) -> list[Attempt]:
        return [each for each in self.attempts if each.kind == "round"]

    @property
    def versions(self) -> list[str]:
        """The explanations that passed the guard, oldest first. Until one has, a quote stands in."""
        good = (each for each in self.attempts if each.kind in ("evidence", "round") and not each.fault)
        texts = [each.text for each in good if each.text and each.label == self.case.label]
        return texts or [f"According to the evidence, “{sided(self.case).quotes[0].text}”"]


def is_finished(rounds: Sequence[Attempt], ratings: dict[str, float]) -> bool:
    """The paper's rule: from round 3 when satisfied, from round 5 at the questioner's choice, and by 15.

    Its choice here is to go on only while the last round brought a new question and a usable revision.
    """
    scores = [round(each) for each in ratings.values()]
    if len(rounds) >= FEWEST_ROUNDS and scores and min(scores) >= 4 and max(scores) == 5:
        return True
    stalled = len(rounds) >= ENOUGH_ROUNDS and (
        rounds[-1].is_repeat or rounds[-1].fault or rounds[-1].text in (each.text for each in rounds[:-1])
    )
    return bool(stalled) or len(rounds) >= MOST_ROUNDS


def next_round(explainer: Explainer, conversations: Sequence[Conversation]) -> None:
    """Takes every conversation one round on, together, or else ends it."""
    going = []
    for each in [each for each in conversations if not each.is_over]:
        earlier = next((r.ratings for r in each.rounds[-1:] if r.is_repeat or r.fault), None)
        ratings = earlier or _rate(explainer, each.case, each.versions[-1])
        each.is_over = is_finished(each.rounds, ratings)
        if not each.is_over:
            # The same aspect of the same text would bring the same question.
            tried = {r.weakest for r in each.rounds if r.ratings == ratings}
            going.append((each, ratings, min(ratings, key=lambda name: (name in tried, ratings[name]))))
    prompts = [
        prompt(
            "question_weakest",
            case=each.case,
            explanation=each.versions[-1],
            fault=judgements()["aspects"][weakest]["fault"],
        )
        for each, _, weakest in going
    ]
    replies = explainer.writer.generate(prompts, _QUESTION_TOKENS) if prompts else []
    asked = [
        (
            each,
            Attempt(
                "round",
                each.case.label,
                None,
                question=_question(reply.text),
                ratings=ratings,
                weakest=weakest,
            ),
        )
        for (each, ratings, weakest), reply in zip(going, replies, strict=True)
    ]
    _revise(explainer, asked)


def ask(explainer: Explainer, conversation: Conversation, question: str, editor: str) -> None:
    """A round in which an editor is the questioner."""
    attempt = Attempt("round", conversation.case.label, None, question=question, asked_by=editor)
    _revise(explainer, [(conversation, attempt)])


def summarise(explainer: Explainer, conversations: Sequence[Conversation]) -> None:
    wanted = [
        (
            each.case,
            Attempt("summary", each.case.label, None),
            prompt("summarise", versions=dict.fromkeys(each.versions)),
        )
        for each in conversations
    ]
    for each, attempt in zip(conversations, explainer.write(wanted, _REVISION_TOKENS), strict=True):
        each.attempts.append(attempt)


def _revise(explainer: Explainer, asked: Sequence[tuple[Conversation, Attempt]]) -> None:
    writing = []
    for each, attempt in asked:
        attempt = replace(attempt, round=len(each.rounds) + 1)
        if not attempt.question:
            each.attempts.append(replace(attempt, fault="The questioner's reply holds no question."))
        elif any(_is_same(attempt.question, r.question) for r in each.rounds if r.question):
            each.attempts.append(
                replace(attempt, is_repeat=True, fault="That question has been asked before.")
            )
        else:
            text = prompt(
                "revise", case=sided(each.case), explanation=each.versions[-1], question=attempt.question
            )
            writing.append((each, (each.case, attempt, text)))
    revised = explainer.write([wanted for _, wanted in writing], _REVISION_TOKENS)
    for (each, _), attempt in zip(writing, revised, strict=True):
        each.attempts.append(attempt)


def _rate(explainer: Explainer, case: Case, explanation: str) -> dict[str, float]:
    """From 1 to 5, as 1 + 4·P(yes). An aspect that gets no answer is a 3."""
    aspects, context = judgements()["aspects"], f"Claim: {case.claim}\nExplanation: {explanation}"
    answers = explainer.judge.answer([Prompt(context, each["question"]) for each in aspects.values()])
    return {
        name: round(3 + 2 * (answer.value or 0.0), 2) for name, answer in zip(aspects, answers, strict=True)
    }


def _question(reply: str | None) -> str | None:
    found = re.search(r"[^\W\d_][^.?!:\n\"“]{5,300}\?", reply or "")
    return found[0] if found else None


def _is_same(one: str, other: str) -> bool:
    return one == other or overlap(facts_of(one), facts_of(other)) >= _SAME_QUESTION
