"""Up to three rationales for a claim, each with its own label, and the chooser that picks among them."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from teller.explain import leanings
from teller.explain.accounts import who_else
from teller.explain.excerpts import excerpt
from teller.explain.novelty import adds_to
from teller.explain.records import RATIONALES, Attempt, Case, Kind, Quote, Side
from teller.explain.writing import Explainer
from teller.prompts import prompt
from teller.text.explanations import with_claim, with_source
from teller.text.facts import covered, facts_of
from teller.text.sentences import sentence_spans

# On a scale from −1 (false) to 1 (true), a rationale nearer to 0 than this is undecided.
_LEAST_LEAN = 0.2
_TOKENS = 96
_MOST_ANSWERS = 2
_UNWRITTEN = "Only its label was asked for."


@dataclass(frozen=True)
class Choice:
    explanation: str | None
    """None leaves the one built from the rule and the quotes."""
    opinion: str | None
    looked_up: tuple[Quote, ...] = ()
    """The passages that the explanation cites beyond the verdict's own."""


def rationales(
    explainer: Explainer,
    cases: Sequence[Case],
    kinds: Sequence[Kind] = RATIONALES,
    unwritten: Collection[Kind] = (),
) -> list[list[Attempt]]:
    """A label comes from probabilities, so it is there even when the model's reply cannot be used.

    The kinds in `unwritten` get their label alone, which is all that an advisor needs of them.
    """
    found: list[list[Attempt]] = [[] for _ in cases]
    for kind in kinds:
        able = {n: case for n, case in enumerate(cases) if case.quotes or kind != "evidence"}
        attempts = _labelled(explainer, kind, list(able.values()))
        if kind in unwritten:
            attempts = [replace(each, fault=_UNWRITTEN) for each in attempts]
        else:
            asked = [
                (case, each, prompt(f"rationale_{kind}", case=sided(case), label=each.label))
                for case, each in zip(able.values(), attempts, strict=True)
            ]
            attempts = _with_second_tries(explainer, list(able.values()), explainer.write(asked, _TOKENS))
        for n, attempt in zip(able, attempts, strict=True):
            found[n].append(attempt)
    return found


def choose(case: Case, attempts: Sequence[Attempt], advice: Side | None = None) -> Choice:
    """Algorithm 3 of the evidence paper, less its last line, which could publish a contrary explanation.

    With no advisor the verdict advises. Common sense and style never stand in for evidence. What rounds have
    looked up follows the explanation.
    """
    advised = case.label if advice is None or case.label == "undecided" else advice
    good = [each for each in attempts if each.text and not each.fault and each.label == case.label]
    # Rounds argue for the verdict itself, so no advice bears on them.
    reasoned = [
        each
        for each in good
        if (each.kind == "round" and not each.looked_up)
        or (each.kind == "evidence" and each.label == advised)
    ]
    opinions = [
        each.text for each in good if each.kind in RATIONALES[1:] and each.label == advised != "undecided"
    ]
    last = max(reversed(reasoned), key=lambda each: each.round, default=None)
    opening, opinion = _attributed(case, last.text or "") if last else None, next(iter(opinions), None)
    if answers := _additions(case, opening, good):
        text = " ".join(filter(None, [opening or _bare(case), *map(_after_its_question, answers)]))
        return Choice(text, opinion, tuple(dict.fromkeys(each.looked_up[0] for each in answers)))
    names = list(dict.fromkeys(each.name for each in case.quotes if each.stance != "neutral" and each.name))
    is_one_sided = bool(opening and names and case.label != "undecided")
    unclear = sorted({each.name for each in case.quotes if each.name} - {*names})
    return Choice(f"{opening} {who_else(names[1:], unclear)}." if is_one_sided else opening, opinion)


def _after_its_question(attempt: Attempt) -> str:
    """An editor may ask anything, so the answer must not read as the reason for the verdict."""
    asked = f"{attempt.asked_by} asked “{attempt.question}” " if attempt.asked_by else ""
    return asked + answer_in_words(attempt)


def answer_in_words(attempt: Attempt) -> str:
    """A round's answer with its source, or why there is none."""
    if attempt.fault or not attempt.text:
        return attempt.fault or ""
    name = next((each.name for each in attempt.looked_up if each.name not in attempt.text), None)
    return f"{attempt.text.rstrip('.')}, according to {name}." if name else attempt.text


def _with_second_tries(
    explainer: Explainer, cases: Sequence[Case], drafts: Sequence[Attempt]
) -> list[Attempt]:
    """A dropped explanation is asked for once more, in other words. If both fall, the first stays."""
    again = {
        n: (case, replace(draft, fault=None), prompt("rationale_again", case=sided(case), label=draft.label))
        for n, (case, draft) in enumerate(zip(cases, drafts, strict=True))
        if draft.kind == "evidence"
        and draft.fault
        and case.built
        and draft.label == case.label != "undecided"
    }
    second = dict(zip(again, explainer.write(list(again.values()), _TOKENS), strict=True))
    return [second[n] if n in second and not second[n].fault else draft for n, draft in enumerate(drafts)]


def _additions(case: Case, opening: str | None, good: Sequence[Attempt]) -> list[Attempt]:
    """The latest answers that say something new."""
    said = f"{case.claim} {opening or case.built}"
    kept: list[Attempt] = []
    for each in good:
        if each.looked_up and adds_to(each.text or "", said):
            said, kept = f"{said} {each.text}", [*kept, each]
    return kept[-_MOST_ANSWERS:]


def _bare(case: Case) -> str | None:
    """An opening for answers, where the model's own was dropped."""
    verb = {"true": "supports", "false": "contradicts"}.get(case.label)
    name = case.quotes[0].name if verb else None
    return f"{name} {verb} the claim {_quoted(case)}. [1]" if name else None


def _quoted(case: Case) -> str:
    return excerpt(re.sub(r'["“]([^"“”]*)["”]', r"‘\1’", case.claim))


def _attributed(case: Case, text: str) -> str:
    """With the claim in its own words, and the source of the first passage that it cites."""
    text, quotes = cited(case, text), sided(case).quotes
    number = re.search(r"\[(\d+)\]", text)
    name = quotes[int(number[1]) - 1 if number else 0].name
    text = with_claim(text, _quoted(case))
    return with_source(text, name) if name else text


def cited(case: Case, text: str) -> str:
    """Each run of sentences cites the passage that shares most of its words, whatever the model cited."""
    quotes, text = sided(case).quotes, re.sub(r" ?\[\d+\]", "", text)

    def mark(sentence: str) -> str:
        shares = [covered(facts_of(sentence), facts_of(quote.text)) for quote in quotes]
        return f" [{shares.index(max(shares)) + 1}]" if max(shares) else ""

    sentences = (text[start:end] for start, end in sentence_spans(text))
    return " ".join(" ".join(run) + number for number, run in groupby(sentences, mark))


def sided(case: Case) -> Case:
    """With only the passages that take a side, if any does. They are listed first, so keep their numbers."""
    return replace(
        case, quotes=tuple(each for each in case.quotes if each.stance != "neutral") or case.quotes
    )


def _labelled(explainer: Explainer, kind: Kind, cases: Sequence[Case]) -> list[Attempt]:
    if kind == "commonsense" or kind == "style":
        leans = leanings.by_opinion(explainer.judge, kind, [case.claim for case in cases])
    else:
        leans = leanings.by_evidence(explainer.guard.entailment, [sided(case) for case in cases])
    return [Attempt(kind, _side(lean), None, lean=round(lean, 4)) for lean in leans]


def _side(lean: float) -> Side:
    return "undecided" if abs(lean) < _LEAST_LEAN else "true" if lean > 0 else "false"
