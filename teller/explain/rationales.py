"""Three rationales for a claim, each with its own label, and the chooser that picks among them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from teller.cognition.protocols import Prompt
from teller.explain.records import RATIONALES, Attempt, Case, Kind, Side
from teller.explain.writing import Explainer
from teller.prompts import judgements, prompt
from teller.text.facts import covered, facts_of
from teller.text.sentences import sentence_spans

# On a scale from −1 (false) to 1 (true), a rationale nearer to 0 than this is undecided.
_LEAST_LEAN = 0.2
_TOKENS = 64


@dataclass(frozen=True)
class Choice:
    explanation: str | None
    """None leaves the one built from the rule and the quotes."""
    opinion: str | None


def rationales(
    explainer: Explainer, cases: Sequence[Case], kinds: Sequence[Kind] = RATIONALES
) -> list[list[Attempt]]:
    """A label comes from probabilities, so it is there even when the model's reply cannot be used."""
    found: list[list[Attempt]] = [[] for _ in cases]
    for kind in kinds:
        able = {n: case for n, case in enumerate(cases) if case.quotes or kind != "evidence"}
        asked = [
            (case, Attempt(kind, label, None), prompt(f"rationale_{kind}", case=sided(case), label=label))
            for case, label in zip(able.values(), _labels(explainer, kind, list(able.values())), strict=True)
        ]
        for n, attempt in zip(able, explainer.write(asked, _TOKENS), strict=True):
            found[n].append(attempt)
    return found


def choose(case: Case, attempts: Sequence[Attempt], advice: Side | None = None) -> Choice:
    """Algorithm 3 of the evidence paper, less its last line, which could publish a contrary explanation.

    With no advisor the verdict advises. Common sense and style never stand in for evidence.
    """
    advised = case.label if advice is None or case.label == "undecided" else advice
    good = [each for each in attempts if each.text and not each.fault and each.label == case.label]
    # Rounds argue for the verdict itself, so no advice bears on them.
    reasoned = [
        each for each in good if each.kind == "round" or (each.kind == "evidence" and each.label == advised)
    ]
    opinions = [
        each.text for each in good if each.kind in RATIONALES[1:] and each.label == advised != "undecided"
    ]
    last = max(reversed(reasoned), key=lambda each: each.round, default=None)
    return Choice(cited(case, last.text or "") if last else None, next(iter(opinions), None))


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


def _labels(explainer: Explainer, kind: Kind, cases: Sequence[Case]) -> list[Side]:
    """The evidence's label is that of the passages read together, which no single atom has asked."""
    if kind == "evidence":
        read = [("\n".join(quote.text for quote in sided(case).quotes), case.claim) for case in cases]
        prompts = [Prompt(*each, label) for each in read for label in ("entailment", "contradiction")]
        values = [each.value or 0.0 for each in explainer.guard.entailment.answer(prompts)]
        leans = [(true - false) / 2 for true, false in zip(values[::2], values[1::2], strict=True)]
    else:
        prompts = [Prompt(f"Claim: {case.claim}", judgements()["labels"][kind]) for case in cases]
        leans = [each.value or 0.0 for each in explainer.judge.answer(prompts)]
    return ["undecided" if abs(lean) < _LEAST_LEAN else "true" if lean > 0 else "false" for lean in leans]
