"""The guard that every generated text must pass. It is strict, since a dropped draft costs nothing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from teller.cognition.protocols import Answerer, Prompt
from teller.explain.records import Case, Quote, Side
from teller.text.explanations import (
    LINK,
    QUOTATION,
    assertion_of,
    names_in,
    restated_claim,
    verdicts_in,
    without_idle_ones,
)
from teller.text.facts import facts_of
from teller.text.sentences import sentence_spans

_LEAST_ENTAILMENT = 0.8
_CITATION = re.compile(r" ?\[(\d+)\]")


@dataclass(frozen=True)
class Guard:
    entailment: Answerer

    def faults(self, drafts: Sequence[tuple[Case, str]]) -> list[str | None]:
        """Why each explanation cannot be published, or None when it can."""
        faults = [next(inventions(case, text, case.label), None) for case, text in drafts]
        for number, (case, text) in enumerate(drafts):
            faults[number] = faults[number] or self._unsupported(case, text)
        return faults

    def opinion_fault(self, case: Case, text: str, label: Side) -> str | None:
        """It need not follow from the evidence, but may invent nothing, nor argue against its label."""
        if fault := next(inventions(replace(case, quotes=()), text, label), None):
            return fault
        if label == case.label != "undecided":
            (answer,) = self.entailment.answer(
                [Prompt(text, case.claim, "entailment" if label == "false" else "contradiction")]
            )
            if answer.value is None or answer.value > 0:
                return "It argues against its own label."
        return None

    def entailed(self, case: Case, sentences: Sequence[str]) -> list[bool]:
        """Passages that take a side are the premise, or all of them when none does."""
        quotes = [each for each in case.quotes if each.stance != "neutral"] or case.quotes
        premise = "\n".join(quote.text for quote in quotes)
        answers = self.entailment.answer([Prompt(premise, sentence, "entailment") for sentence in sentences])
        return [each.is_yes(_LEAST_ENTAILMENT) for each in answers]

    def _unsupported(self, case: Case, text: str) -> str | None:
        if not (stated := statements(text)):
            return "It gives no fact from the evidence."
        for claim in filter(None, (restated_claim(text[start:end]) for start, end in sentence_spans(text))):
            if not self.entailed(replace(case, quotes=(Quote(case.claim, "supports"),)), [claim])[0]:
                return f"The claim does not say “{claim}”."
        for sentence in stated:
            if not self.entailed(case, [sentence])[0]:
                return f"The evidence does not entail “{sentence}”"
        return None


def statements(text: str) -> list[str]:
    """What the text asserts about the world, less its citations, lead-ins and verdicts."""
    text, found = _CITATION.sub("", text), []
    for start, end in sentence_spans(text):
        sentence = assertion_of(text[start:end])
        if re.search(r"\w", sentence):
            found.append(sentence[0].upper() + sentence[1:])
    return found


def inventions(case: Case, text: str, label: Side) -> Iterator[str]:
    """Whatever can be found wrong with no model: quotes, links, figures, names, and the verdict stated."""
    known = " ".join([case.claim, *(f"{quote.text} {quote.source} {quote.name}" for quote in case.quotes)])
    for number in _CITATION.findall(text):
        if not 0 < int(number[:6]) <= len(case.quotes):
            yield f"It cites [{number}], and there is no such passage."
    text = _CITATION.sub("", text)
    quotable = [_plain(each) for each in (case.claim, *(quote.text for quote in case.quotes))]
    for quoted in ("".join(groups) for groups in QUOTATION.findall(text)):
        if not any(_plain(quoted).rstrip(".,") in each for each in quotable):
            yield f"The quote “{quoted}” is in no passage."
    if re.search('["“”«»]', QUOTATION.sub("", text)):
        yield "It leaves a quotation open."
    # A link inside a passage is that passage's say-so. Only the passages' own addresses are known good.
    for link in LINK.findall(text):
        if link.rstrip(".,;") not in {quote.url for quote in case.quotes}:
            yield f"The link {link} is not one of the evidence's."
    text = LINK.sub("", text)
    given, said = facts_of(known), facts_of(without_idle_ones(text))
    for figure in sorted(said.numbers - given.numbers):
        yield f"The figure {figure} is in neither the claim nor the evidence."
    spelt = set(re.findall(r"[^\W\d_]+", known.casefold()))
    for name in names_in(text):
        if name.casefold() not in spelt and not given.stems.issuperset(facts_of(name).stems):
            yield f"The name {name} is in neither the claim nor the evidence."
    for verdict in verdicts_in(text):
        is_true, denied = verdict.is_true, verdict.is_denied
        # "Not supported" fits any verdict but a favourable one.
        fits = label != "true" if is_true and denied else label == ("true" if is_true != denied else "false")
        if not fits:
            yield f"It says “{verdict.wording}”, which is not the verdict."


def _plain(text: str) -> str:
    return " ".join(re.sub('["“”‘’]', "'", text).casefold().split())
