"""Refinement by rounds: a questioner asks about an explanation's weakest aspect, and it is looked up."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from teller.cognition.protocols import Prompt
from teller.explain.answers import DO_NOT_SAY, answered, answering
from teller.explain.novelty import adds_to
from teller.explain.rationales import choose, sided
from teller.explain.records import Attempt, Case, Quote
from teller.explain.writing import Explainer
from teller.prompts import judgements, prompt
from teller.text.facts import facts_of, overlap
from teller.text.sentences import sentence_spans

FEWEST_ROUNDS, ENOUGH_ROUNDS, MOST_ROUNDS = 3, 5, 15
_SAME_QUESTION = 0.8
_QUESTION_TOKENS, _SUMMARY_TOKENS = 30, 80


def _nothing(question: str, is_editors: bool) -> list[Quote]:
    return []


@dataclass
class Conversation:
    case: Case
    attempts: list[Attempt] = field(default_factory=list)
    is_over: bool = False
    look_up: Callable[[str, bool], Sequence[Quote]] = _nothing
    """The passages that may answer a question, best first. It is told whether an editor asks."""

    @property
    def rounds(self) -> list[Attempt]:
        return [each for each in self.attempts if each.kind == "round"]

    @property
    def versions(self) -> list[str]:
        """The explanation as it stood after each attempt that changed it, or else the rule's."""
        texts = (choose(self.case, self.attempts[: n + 1]).explanation for n in range(len(self.attempts)))
        first = self.case.built or " ".join(quote.text for quote in sided(self.case).quotes[:1])
        return [re.sub(r" \[\d+\]", "", each) for each in dict.fromkeys(texts) if each] or [first]


def is_finished(rounds: Sequence[Attempt], ratings: dict[str, float]) -> bool:
    """As soon as one of the model's rounds adds nothing. Else by the paper: from round 3 when satisfied."""
    own = [each for each in rounds if not each.asked_by]
    scores = [round(each) for each in ratings.values()]
    is_satisfied = len(rounds) >= FEWEST_ROUNDS and bool(scores) and min(scores) >= 4 and max(scores) == 5
    return (
        is_satisfied or bool(own and own[-1].fault) or len(own) >= ENOUGH_ROUNDS or len(rounds) >= MOST_ROUNDS
    )


def next_round(explainer: Explainer, conversations: Sequence[Conversation]) -> None:
    """Takes every conversation one round on, together, or else ends it."""
    going = []
    for each in [each for each in conversations if not each.is_over]:
        ratings = {} if is_finished(each.rounds, {}) else _rate(explainer, each.case, each.versions[-1])
        each.is_over = is_finished(each.rounds, ratings)
        if not each.is_over:
            tried = {r.weakest for r in each.rounds}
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
    _look_up(explainer, asked)
    for each, _ in asked:
        each.is_over = is_finished(each.rounds, {})


def ask(explainer: Explainer, conversation: Conversation, question: str, editor: str) -> None:
    """A round in which an editor is the questioner."""
    attempt = Attempt("round", conversation.case.label, None, question=question, asked_by=editor)
    _look_up(explainer, [(conversation, attempt)])


def summarise(explainer: Explainer, conversations: Sequence[Conversation]) -> None:
    wanted = [
        (
            each.case,
            Attempt("summary", each.case.label, None),
            prompt("summarise", versions=dict.fromkeys(each.versions)),
        )
        for each in conversations
    ]
    for each, attempt in zip(conversations, explainer.write(wanted, _SUMMARY_TOKENS), strict=True):
        each.attempts.append(attempt)


def _look_up(explainer: Explainer, asked: Sequence[tuple[Conversation, Attempt]]) -> None:
    rounds = [(talk, _searched(explainer, talk, replace(a, round=len(talk.rounds) + 1))) for talk, a in asked]
    written = iter(answered(explainer, [(talk.case, each) for talk, each in rounds if not each.fault]))
    for talk, attempt in rounds:
        if not attempt.fault:
            attempt = next(written)
            known = " ".join([talk.case.claim, *talk.versions])
            if not (attempt.asked_by or attempt.fault or adds_to(attempt.text or "", known)):
                attempt = replace(attempt, fault="The answer adds nothing to the explanation.")
        talk.attempts.append(attempt)


def _searched(explainer: Explainer, talk: Conversation, attempt: Attempt) -> Attempt:
    """With the passage that answers its question, or else with why there is none."""
    if not (question := attempt.question):
        return replace(attempt, fault="The questioner's reply holds no question.")
    earlier = [each for each in talk.rounds if each.question and _is_same(question, each.question)]
    repeated = replace(attempt, is_repeat=True, fault="That question has been asked before.")
    if earlier and not attempt.asked_by:
        return repeated
    found = list(talk.look_up(question, bool(attempt.asked_by)))
    if not attempt.asked_by:
        used = {quote.text for each in talk.rounds for quote in each.looked_up}
        used |= {quote.text for quote in sided(talk.case).quotes}
        found = [each for each in found if each.text not in used]
    passages = answering(explainer.judge, question, found)
    # An editor may ask again, since the sources may have changed.
    if earlier and earlier[-1].looked_up == passages and earlier[-1].asked_by:
        return replace(repeated, looked_up=passages)
    unanswered = DO_NOT_SAY if attempt.asked_by else "No further passage answers that."
    return replace(attempt, looked_up=passages, fault=None if passages else unanswered)


def _rate(explainer: Explainer, case: Case, explanation: str) -> dict[str, float]:
    """From 1 to 5, as 1 + 4·P(yes). An aspect that gets no answer is a 3."""
    aspects, context = judgements()["aspects"], f"Claim: {case.claim}\nExplanation: {explanation}"
    answers = explainer.judge.answer([Prompt(context, each["question"]) for each in aspects.values()])
    return {
        name: round(3 + 2 * (answer.value or 0.0), 2) for name, answer in zip(aspects, answers, strict=True)
    }


def _question(reply: str | None) -> str | None:
    """The reply's first, less any label or quotation marks around it."""
    text = reply or ""
    sentences = (text[start:end] for start, end in sentence_spans(text))
    found = (re.search(r"[A-Z][^?:\n]{5,300}\?", each) for each in sentences)
    return next((each[0] for each in found if each), None)


def _is_same(one: str, other: str) -> bool:
    return one == other or overlap(facts_of(one), facts_of(other)) >= _SAME_QUESTION
