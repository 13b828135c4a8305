"""The parts of a written explanation: its lead-ins, verdicts, quotations, links and names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from teller.text.sentences import sentence_spans, words
from teller.text.vocabulary import FUNCTION_WORDS, stem

QUOTATION = re.compile(
    r"""
    "([^"]*)" | “([^”]*)” | «([^»]*)» | (?<!\w)['‘](\w.*?\S)['’](?!\w)""",
    re.VERBOSE,
)
LINK = re.compile(
    r"""(?:\w+://|www\.)[^\s"”)]+
      | [\w.+-]+@[\w.-]+
      | \b[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\b(?:/[^\s"”)]*)?""",
    re.VERBOSE,
)
_SOURCE = r"(?:the\ |this\ )?(?:evidence|sources?|passages?|text)(?:\ provided|\ given|\ above)?"
_LEAD_IN = re.compile(
    rf"""^(?:(?:however|in\ fact|instead|also|therefore|thus|so|specifically|additionally),\ )?
        (?: (?:according\ to|based\ on)\ {_SOURCE},?\s
          | {_SOURCE}\ (?:\w+ly\ )?(?:shows?|says?|states?|indicates?)(?:\ that)?,?\s)?""",
    re.VERBOSE | re.IGNORECASE,
)
_FALSE = r"false|untrue|wrong|incorrect|inaccurate|fake|misleading|refut\w+|contradict\w+|disprove\w+|hoax"
_TRUE = r"true|correct|accurate|right|real|valid|support(?:s|ed)|confirm\w+|verified|proven|proves"
_SUBJECT = r"(?:(?:the|this)\ (?:claim|statement|report|story|news)|this|it)"
_ADVERBS = r"(?:(?:not|never|\w+ly|also|indeed|in\ fact)\ )*"
# "The claim is false" and "The evidence does not support the claim" give a verdict, and no fact.
_VERDICT = re.compile(
    rf"""\b{_SUBJECT}(?:\ that\ .{{1,300}}?)?\ (?:is|was|seems|appears\ to\ be)(?:n['’]t)?
            \ {_ADVERBS}(?P<said>{_FALSE}|{_TRUE})\b(?:\ by\ {_SOURCE})?
      | \b(?:{_SOURCE}|this|which)\ (?:does(?:n['’]t)?\ )?
            {_ADVERBS}(?P<done>{_FALSE}|{_TRUE}|support)\ (?:the|this)\ (?:claim|statement)
      | \bverdict:?\ (?P<named>{_FALSE}|{_TRUE})\b""",
    re.VERBOSE | re.IGNORECASE,
)
_BEARS = r"(?:\w+ly\ )?(?:supports|confirms|contradicts|refutes)"
_SAYS = rf"""(?:(?:it|the\ data|{_SOURCE})\ )? (?:\w+ly\ )?
    (?:states?|stating|says?|shows?|showing|indicat\w+|reports) (?:\ that)?"""
# "The evidence contradicts the claim that fares rose, as it says that they fell", and its reverse.
_ARGUMENT = re.compile(
    rf"""^(?: {_SOURCE}\ {_BEARS}\ (?:the|this)\ claim(?:\ that\ (?P<claim>.+?))?
            | the\ claim(?:\ that\ (?P<subject>.+?))?
              \ (?:contradicts|is\ (?:supported|contradicted)\ by)\ {_SOURCE}
         )
         (?: ["”]?,["”]?\ (?:as\ evidenced\ by(?:\ the\ fact\ that)?|as|because|since|which|given\ that|by
                |(?=stating|showing))\s*
           | \ (?:because|by(?=\ stating|\ showing)|as(?=\ {_SAYS}))\s | :\s )
         (?:{_SAYS}\ )?(?P<reason>.+)$""",
    re.VERBOSE | re.IGNORECASE,
)
_THE_EVIDENCE = re.compile(r"(?:^|(?<=to |by )|(?<=contradicts ))the evidence(?: provided)?\b", re.IGNORECASE)
# A small model often ends a sound sentence with a flourish of its own.
_FLOURISH = re.compile(
    r",(?: thus| thereby)? (?:suggesting|indicating|implying|highlighting|making|contradicting|supporting"
    r"|which (?:is|suggests|indicates|implies|means|contradicts|supports))\b.*$"
)
# A closing clause that adds to the sentence, and does not limit it as "excluding" or "as of" would.
_AFTERTHOUGHT = re.compile(
    r", (?:not|nor|and|as (?:it|they)|(?!accord|exclud|dur|assum|pend|provid|barr|depend)[a-z-]+ing) .*$"
)
_NO_ANSWER = re.compile(
    rf"""\b{_SOURCE}\ (?:does|do|did)(?:\ not|n['’]t)\ (?:\w+ly\ )?(?:say|state|give|provide|specify|mention)
       | \bnot\ (?:\w+ly\ )?(?:stated|given|provided|specified|mentioned)\ in\ {_SOURCE}""",
    re.VERBOSE | re.IGNORECASE,
)
_DENIAL = re.compile(r"(?:\bnot|\bnever|n['’]t)(?: \w+ly)? $", re.IGNORECASE)
_LOOSE_JOINS = re.compile(r"^\W*(?:because|as|since)\b|(?:,|\b(?:so|and|therefore))[ ,]*(?=\.?$)")
# A lone "one" is more often a way of speaking than a figure. "One in four" and "one million" are figures.
_IDLE_ONE = re.compile(
    r"(?<![\w-])one\b(?! (?:in|out|of \d|hundred|thousand|[a-z]{1,2}illion|per ?cent))", re.IGNORECASE
)
_OPENERS = words(
    """according based however although though instead also therefore thus because such even only neither none
    nobody every each both given despite specifically additionally in common people"""
)


@dataclass(frozen=True)
class StatedVerdict:
    wording: str
    is_true: bool
    """Whether its word is one such as "true" or "supported", before any "not"."""
    is_denied: bool


def verdicts_in(text: str) -> Iterator[StatedVerdict]:
    for verdict in _VERDICT.finditer(text):
        group = verdict.lastgroup or "said"
        is_true = bool(re.fullmatch(f"{_TRUE}|support", verdict[group], re.IGNORECASE))
        is_denied = bool(_DENIAL.search(text[verdict.start() : verdict.start(group)]))
        yield StatedVerdict(verdict[0], is_true, is_denied)


def is_no_answer(reply: str) -> bool:
    """As in "The evidence does not say when"."""
    return bool(_NO_ANSWER.search(reply))


def restated_claim(sentence: str) -> str | None:
    """The claim as an argument for or against it words it."""
    found = _ARGUMENT.match(sentence)
    return found and (found["claim"] or found["subject"])


def bare_argument(sentence: str) -> str:
    """An argument for or against the claim, less its own wording of the claim and any closing inference."""
    if not (found := _ARGUMENT.match(sentence)):
        return sentence
    group = "claim" if found["claim"] else "subject"
    opening = sentence[: found.start("reason")]
    if found[group]:
        rest = opening[found.end(group) :]
        opening = opening[: found.start(group)].removesuffix(" that ") + re.sub(
            r'^["”]?(,?)["”]?', r"\1", rest
        )
    return opening + _FLOURISH.sub(".", found["reason"])


def without_afterthought(sentence: str) -> str:
    """An argument for or against the claim, with the first clause of its reason alone."""
    found = _ARGUMENT.match(sentence)
    return sentence[: found.start("reason")] + _AFTERTHOUGHT.sub(".", found["reason"]) if found else sentence


def with_claim(text: str, quoted: str) -> str:
    """With the claim's own words after the first "the claim", unless the text words it already."""
    return (
        text
        if restated_claim(text)
        else re.sub(r"\b[Tt]he claim\b", lambda at: f"{at[0]} {quoted}", text, count=1)
    )


def with_source(text: str, name: str) -> str:
    """With the source's name in place of the first "the evidence", or else before the text."""
    found = _THE_EVIDENCE.search(text)
    return text[: found.start()] + name + text[found.end() :] if found else f"{name}: {text}"


def assertion_of(sentence: str) -> str:
    """The sentence less its lead-in and any verdict. Of an argument for or against the claim, its reason."""
    if argument := _ARGUMENT.match(sentence):
        sentence = argument["reason"]
    sentence = _LOOSE_JOINS.sub("", _VERDICT.sub("", _LEAD_IN.sub("", sentence)))
    return _LEAD_IN.sub("", sentence.lstrip(" ,:;").removeprefix("that ")).strip()


def without_idle_ones(text: str) -> str:
    return _IDLE_ONE.sub("", text)


def names_in(text: str) -> Iterator[str]:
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
