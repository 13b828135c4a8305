"""The words that keep a statement short of certain: "may", "alleged", "is linked to", "is expected to"."""

import re
from dataclasses import dataclass
from typing import Literal

from teller.text.sentences import spans_between

Sort = Literal["possible", "alleged", "linked", "foreseen"]

_MARKS: dict[Sort, str] = {
    "possible": r"""
        (?-i:may|might|could)(?!\s(?:not|never|hear|see|only|barely|hardly)\b)(?:\shave)?
      | (?<!as\s)(?<!more\s)(?<!less\s)(?<!it\s)
        (?:possibl[ey]|probabl[ey]|potential(?:ly)?|(?:most\s|un)?likely(?:\sto)?)(?!\s(?:for|of|to)\b)
      | perhaps | apparent(?:ly)? | seemingly | presumed | presumably
      | possibility\s(?:of|that) | if\spossible
      | (?:appear(?:s|ed)?|seem(?:s|ed)?|believed|thought|understood|feared|assumed)\sto(?:\shave)?
      | it\s(?:is|was)\s(?:believed|thought|understood|feared|assumed)(?:\sthat)? | hint(?:s|ed)\sat
      | (?:believed|feared|thought)(?=\s(?:dead|killed|drowned|trapped)\b)
      | suggest(?:s|ed|ing)(?:\sthat)?""",
    "alleged": r"""
        (?:alleged(?:ly)?|reportedly|supposedly|purport(?:ed(?:ly)?|s|ing)|suspected(?:\sof)?|unconfirmed|rumou?red)
        (?:\s(?:to|that))?
      | accused\sof | on\ssuspicion\sof | (?:said|reported)\sto(?=\s(?:be|have)\b)
      | alleg(?:es?|ing)(?:\sthat)?""",
    "linked": r"""
        (?:linked|tied|connected|related)\s(?:to|with) | (?:associated|correlate[ds]?)\swith
      | (?:link|association|correlation)\sbetween""",
    "foreseen": r"""
        (?:expected|predicted|projected|forecast|tipped|hop(?:es?|ing)|threaten(?:s|ed|ing))\sto
      | (?:is|are|was|were)\s(?:considering|weighing)""",
}
_MARK = re.compile(
    r"\b(?:{}),?\s".format("|".join(f"(?P<{sort}>{pattern})" for sort, pattern in _MARKS.items())),
    re.VERBOSE | re.IGNORECASE,
)
# Far more words can keep a hedge than are sure to make one.
_KEEPS = re.compile(
    r"""\b(?: (?-i:may) | might | could | can | would | should | possib\w+ | probab\w+ | potential\w*
      | perhaps | maybe | apparent\w* | seem\w* | presum\w+ | (?:un)?likel\w+ | appear\w* | believ\w+
      | thought | think\w* | understood | fear\w* | suggest\w* | indicat\w+ | hint\w* | points?\sto
      | alleg\w+ | reportedly | supposed\w* | purport\w+ | suspect(?:ed|s\sthat) | suspicio\w+ | unconfirmed
      | rumou?r\w* | accus\w+ | charge[sd] | claim\w* | (?:said|reported)\sto | expect\w* | predict\w*
      | project(?:ed|ions?) | forecast\w* | tipped | hop(?:e|ing)\w* | threat\w* | consider\w* | weigh\w+
      | plan(?:s|ned|ning)?\sto | propos\w+ | aim\w* | seek\w* | want\w* | intend\w* | estimat\w+
      | (?:set|due|poised|on\scourse|on\strack|looks?|looking)\sto | whether | if | warn\w*
      | assum\w+ | anticipat\w+ | speculat\w+ | prospect | signs? | risks?\s(?:of|that|being) )\b | \?""",
    re.VERBOSE | re.IGNORECASE,
)
_CAUSE = re.compile(
    r"""\b(?: caus(?:e[sd]?|ing) | (?:leads?|led|leading)\sto | result(?:s|ed|ing)\s(?:in|from)
      | trigger(?:s|ed)? | responsible\sfor | to\sblame | because\sof | (?<!\bis\s)due\sto
      | prov(?:es?|ed|en) | prevents? | cures?
      | (?:raises?|increases?|cuts?|reduces?|lowers?|doubles?)(?=\s(?:\w+\s){0,2}(?:risk|chance|odds)) )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_CREDIT = re.compile(r"\b(?:sa(?:ys?|id)|told|according to|reports?|wrote|argue[sd]?)\b", re.IGNORECASE)
_CEILING = re.compile(r"(?:up to|as (?:many|much|high) as)\b", re.IGNORECASE)
_TENSED = re.compile(r"\b(?:will|is|are|was|were|has)\b")
_PARTICIPLE = re.compile(r",\s(?=[a-z]+ing\s)")
_CONDITION = re.compile(r"""\b(?:if|unless|scenario)\b | ["“] | (?<!\w)['‘]\w""", re.VERBOSE | re.IGNORECASE)
_CLAUSE_END = re.compile(
    r"""[;:]\s | ,\s(?:and|but|while|although|though|after|because)\s | ,\s(?=(?:\w+\sof\s)?which\s)
      | \s(?:and\sthat|but|while|although)\s""",
    re.VERBOSE,
)
_MODAL = re.compile(r"(?:may|might|could)(?P<past> have)?")


@dataclass(frozen=True)
class Caution:
    """A hedge. Its span takes in the space after it."""

    sort: Sort
    start: int
    end: int


def cautions_in(sentence: str) -> list[Caution]:
    return [
        Caution(sort, *found.span()) for found in _MARK.finditer(sentence) for sort in _MARKS if found[sort]
    ]


def softeners_in(sentence: str) -> list[re.Match[str]]:
    """Each word that could stand for a hedge."""
    return list(_KEEPS.finditer(sentence))


def flat_clauses_in(sentence: str) -> list[tuple[int, int]]:
    """The clauses that nothing softens. An earlier hedge reaches any clause that has no tense of its own."""
    return [
        (start, end)
        for start, end in spans_between(_CLAUSE_END, sentence)
        if not (_KEEPS.search(sentence, start, end) or _CONDITION.search(sentence))
        if _TENSED.search(sentence, start, end) or not _KEEPS.search(sentence, 0, start)
    ]


def governs_a_clause(sentence: str, caution: Caution) -> bool:
    """False of an adjective, as in "a likely winner", which softens only its noun."""
    words = sentence[caution.start : caution.end].lower().rstrip(", ")
    is_adverb = words.endswith("ly") and words != "likely"
    return caution.sort != "linked" and (
        is_adverb
        or " " in words
        or words in ("alleges", "allege", "suggests")
        or bool(_MODAL.fullmatch(words))
    )


def hedged_span(sentence: str, caution: Caution) -> tuple[int, int]:
    """The clause that a hedge is in."""
    ends = [*_CLAUSE_END.finditer(sentence), *_PARTICIPLE.finditer(sentence)]
    return (
        max([0, *(each.end() for each in ends if each.end() <= caution.start)]),
        min([len(sentence), *(each.start() for each in ends if each.start() > caution.end)]),
    )


def cause_in(sentence: str) -> tuple[int, int] | None:
    found = _CAUSE.search(sentence)
    return found.span() if found else None


def credits_in(sentence: str) -> int:
    """How often it says who said so."""
    return len(_CREDIT.findall(sentence))


def is_ceiling(wording: str) -> bool:
    """Whether a figure is the most that the amount can be, so that the bare figure overstates it."""
    return bool(_CEILING.match(wording))


def without_caution(sentence: str, caution: Caution) -> str:
    """Roughly as it would read if it were certain. It is for a model, which can do without the grammar."""
    certain = {"linked": "a cause of ", "foreseen": "certain to "}.get(caution.sort, "")
    if sentence.startswith("unlikely to", caution.start):
        certain = "not going to "
    if modal := _MODAL.match(sentence, caution.start):
        certain = "has " if modal["past"] else "will "
    return sentence[: caution.start] + certain + sentence[caution.end :]
