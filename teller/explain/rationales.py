"""Three rationales for a claim, each with its own label, and the chooser that picks among them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from teller.claims.facts import covered, facts_of
from teller.cognition.protocols import Prompt
from teller.explain.records import RATIONALES, Attempt, Case, Kind, Side
from teller.explain.writing import Explainer
from teller.prompts import judgements, prompt
from teller.sentences import sentence_spans

# "Is it true?" and "is it false?" must differ by this much, or the rationale is undecided.
_LEAST_LEAN = 0.1
_TOKENS = 64


@dataclass(frozen=True)
class Choice:
    explanation: str | None
    """None leaves the one built from the rule and the quotes."""
    opinion: str | None


def rationales(explainer: Explainer, cases: Sequence[Case]) -> list[list[Attempt]]:
    """The label comes from yes/no probabilities, so it is there even when the reply cannot be used."""
    wanted = [(case, kind) for case in cases for kind in RATIONALES if case.quotes or kind != "evidence"]
    answers = explainer.judge.answer(
        [
            Prompt(_context(case, kind), judgements()["labels"][kind][side])
            for case, kind in wanted
            for side in ("true", "false")
        ]
    )
    asked = []
    for (case, kind), true, false in zip(wanted, answers[::2], answers[1::2], strict=True):
        lean = 0.0 if true.value is None or false.value is None else true.value - false.value
        label: Side = "undecided" if abs(lean) < _LEAST_LEAN else "true" if lean > 0 else "false"
        asked.append(
            (case, Attempt(kind, label, None), prompt(f"rationale_{kind}", case=sided(case), label=label))
        )
    written = iter(explainer.write(asked, _TOKENS))
    return [[next(written) for kind in RATIONALES if case.quotes or kind != "evidence"] for case in cases]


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
    """Each sentence cites the passage that shares most of its words, whatever the model cited."""
    quotes, text, sentences = sided(case).quotes, re.sub(r" ?\[\d+\]", "", text), []
    for start, end in sentence_spans(text):
        shares = [covered(facts_of(text[start:end]), facts_of(quote.text)) for quote in quotes]
        number = case.quotes.index(quotes[shares.index(max(shares))]) + 1
        sentences.append(f"{text[start:end]} [{number}]" if max(shares) else text[start:end])
    return " ".join(sentences)


def sided(case: Case) -> Case:
    """With only the passages that take a side, if any does. They are listed first, so keep their numbers."""
    return replace(
        case, quotes=tuple(each for each in case.quotes if each.stance != "neutral") or case.quotes
    )


def _context(case: Case, kind: Kind) -> str:
    passages = [quote.text for quote in sided(case).quotes] if kind == "evidence" else []
    return "\n".join([*passages, f"Claim: {case.claim}"])
