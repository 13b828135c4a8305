"""The guard that every generated text must pass. It is strict, since a dropped draft costs nothing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from teller.cognition.protocols import Answerer, Prompt
from teller.explain.records import Case, Side
from teller.text.facts import FUNCTION_WORDS, facts_of, stem
from teller.text.sentences import sentence_spans, words

_LEAST_ENTAILMENT = 0.8
_CITATION = re.compile(r" ?\[(\d+)\]")
_QUOTED = re.compile(r'"([^"]*)"|“([^”]*)”|«([^»]*)»|(?<!\w)[\'‘](\w.*?\S)[\'’](?!\w)')
_LINK = re.compile(
    r"(?:\w+://|www\.)[^\s\"”)]+|[\w.+-]+@[\w.-]+|\b[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\b(?:/[^\s\"”)]*)?"
)
_SOURCE = r"(?:the |this )?(?:evidence|sources?|passages?|text)(?: provided| given| above)?"
_LEAD_IN = re.compile(
    rf"^(?:(?:however|in fact|instead|also|therefore|thus|so|specifically|additionally), )?"
    rf"(?:(?:according to|based on) {_SOURCE},? |{_SOURCE} (?:\w+ly )?(?:shows?|says?|states?|"
    r"indicates?)(?: that)?,? )?",
    re.IGNORECASE,
)
_SIDES: dict[Side, str] = {
    "false": (
        "false|untrue|wrong|incorrect|inaccurate|fake|misleading|refut\\w+|contradict\\w+|disprove\\w+|hoax"
    ),
    "true": "true|correct|accurate|right|real|valid|support(?:s|ed)|confirm\\w+|verified|proven|proves",
}
_ANY_SIDE = "|".join(_SIDES.values())
_SUBJECT = r"(?:(?:the|this) (?:claim|statement|report|story|news)|this|it)"
_HEDGE = r"(?:(?:not|never|\w+ly|also|indeed|in fact) )*"
# "The claim is false", "The evidence does not support the claim": a verdict, and no fact.
_VERDICT = re.compile(
    rf"\b{_SUBJECT}(?: that .{{1,300}}?)? (?:is|was|seems|appears to be)(?:n['’]t)? "
    rf"{_HEDGE}(?P<said>{_ANY_SIDE})\b"
    rf"(?: by {_SOURCE})?|\b(?:{_SOURCE}|this|which) (?:does(?:n['’]t)? "
    rf")?{_HEDGE}(?P<done>{_ANY_SIDE}|support)"
    rf" (?:the|this) (?:claim|statement)|\bverdict:? (?P<named>{_ANY_SIDE})\b",
    re.IGNORECASE,
)
_DENIAL = re.compile(r"(?:\bnot|\bnever|n['’]t)(?: \w+ly)? $", re.IGNORECASE)
_OPENERS = words(
    "according based however although though instead also therefore thus because such even only neither none "
    "nobody every each both given despite specifically additionally in common people"
)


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
        return [each.value is not None and (each.value + 1) / 2 >= _LEAST_ENTAILMENT for each in answers]

    def _unsupported(self, case: Case, text: str) -> str | None:
        if not (stated := statements(text)):
            return "It gives no fact from the evidence."
        for sentence in stated:
            if not self.entailed(case, [sentence])[0]:
                return f"The evidence does not entail “{sentence}”"
        return None


def statements(text: str) -> list[str]:
    """What the text asserts about the world, less its citations, lead-ins and verdicts."""
    text, found = _CITATION.sub("", text), []
    for start, end in sentence_spans(text):
        sentence = _VERDICT.sub("", _LEAD_IN.sub("", text[start:end]))
        sentence = re.sub(
            r"^\W*(?:because|as|since)\b|(?:,|\b(?:so|and|therefore))[ ,]*(?=\.?$)", "", sentence
        )
        sentence = _LEAD_IN.sub("", sentence.lstrip(" ,:;")).strip()
        if re.search(r"\w", sentence):
            found.append(sentence[0].upper() + sentence[1:])
    return found


def inventions(case: Case, text: str, label: Side) -> Iterator[str]:
    """Whatever can be found wrong with no model: quotes, links, figures, names, and the verdict stated."""
    known = " ".join([case.claim, *(f"{quote.text} {quote.source}" for quote in case.quotes)])
    for number in _CITATION.findall(text):
        if not 0 < int(number[:6]) <= len(case.quotes):
            yield f"It cites [{number}], and there is no such passage."
    text = _CITATION.sub("", text)
    quotable = [_plain(each) for each in (case.claim, *(quote.text for quote in case.quotes))]
    for quoted in ("".join(groups) for groups in _QUOTED.findall(text)):
        if not any(_plain(quoted).rstrip(".,") in each for each in quotable):
            yield f"The quote “{quoted}” is in no passage."
    if re.search('["“”«»]', _QUOTED.sub("", text)):
        yield "It leaves a quotation open."
    # A link inside a passage is that passage's say-so. Only the passages' own addresses are known good.
    for link in _LINK.findall(text):
        if link.rstrip(".,;") not in {quote.url for quote in case.quotes}:
            yield f"The link {link} is not one of the evidence's."
    text = _LINK.sub("", text)
    given, said = facts_of(known), facts_of(re.sub(r"(?i)\bone\b(?! (?:in|out|of \d))", "", text))
    for figure in sorted(said.numbers - given.numbers):
        yield f"The figure {figure} is in neither the claim nor the evidence."
    spelt = set(re.findall(r"[^\W\d_]+", known.casefold()))
    for name in _names(text):
        if name.casefold() not in spelt and not given.stems.issuperset(facts_of(name).stems):
            yield f"The name {name} is in neither the claim nor the evidence."
    for verdict in _VERDICT.finditer(text):
        group = verdict.lastgroup or "said"
        is_true = bool(re.fullmatch(f"{_SIDES['true']}|support", verdict[group], re.IGNORECASE))
        denied = bool(_DENIAL.search(text[verdict.start() : verdict.start(group)]))
        # "Not supported" fits any verdict but a favourable one.
        fits = label != "true" if is_true and denied else label == ("true" if is_true != denied else "false")
        if not fits:
            yield f"It says “{verdict[0]}”, which is not the verdict."


def _names(text: str) -> Iterator[str]:
    """Capitalised words. One that opens a sentence counts only when the next word has a capital too."""
    for start, end in sentence_spans(text):
        found = re.findall(r"[^\W\d_]+", text[start:end])
        for place, word in enumerate(found):
            named = place or (len(found) > 1 and found[1][0].isupper())
            if (
                named
                and word[0].isupper()
                and not {word.lower(), stem(word.lower())} & (FUNCTION_WORDS | _OPENERS)
            ):
                yield word


def _plain(text: str) -> str:
    return " ".join(text.replace("’", "'").casefold().split())
