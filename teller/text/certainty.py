"""The words that keep a statement short of certain: "may", "alleged", "is linked to", "plans to"."""

import re
from dataclasses import dataclass
from typing import Literal

Sort = Literal["possible", "alleged", "linked", "planned"]

_ADVERB = r"(?:(?:also|still|well|now|yet|even|\w+ly)\ )?"
_MARKS: dict[Sort, str] = {
    "possible": rf"""
        (?-i:may|might|could)(?!\ (?:not|never|hear|see|only|barely|hardly)\b|n['’]t)\ {_ADVERB}(?:have\ )?
      | (?<!as\ )(?<!more\ )(?<!less\ )(?<!it\ )(?:possibl[ey]|probabl[ey]|potential(?:ly)?|perhaps|apparent(?:ly)?
            |seemingly|presumed|presumably|(?:most\ )?likely(?:\ to)?)\ (?!(?:for|of|to)\b)
      | (?:appear(?:s|ed)?|seem(?:s|ed)?|believed|thought|understood|feared)\ (?:to\ (?:have\ )?|(?=dead\b))
      | suggest(?:s|ing)\ (?:that\ )?""",
    "alleged": r"""
        (?:alleged(?:ly)?|reportedly|supposedly|purported(?:ly)?|suspected(?:\ of)?|unconfirmed|rumou?red)\ (?:to\ |that\ )?
      | (?:accused\ of|on\ suspicion\ of|(?:is|are|was|were)\ (?:said|reported)\ to|alleg(?:es?|ing))\ (?:that\ )?""",
    "linked": r"""
        (?:linked|tied|connected|related)\ (?:to|with)\  | (?:associated|correlated?s?)\ with\ 
      | (?:link|association|correlation)\ between\ """,
    "planned": r"""
        (?:expected|predicted|projected|forecast|tipped)\ to\  | (?:hop(?:es?|ing)|threaten(?:s|ed|ing))\ to\ 
      | (?:is|are|was|were)\ (?:considering|weighing)\ """,
}  # fmt: skip
_MARK = re.compile(
    r"\b(?:{})".format("|".join(f"(?P<{sort}>{pattern})" for sort, pattern in _MARKS.items())),
    re.VERBOSE | re.IGNORECASE,
)
# Far more words can keep a hedge than are sure to make one.
_KEEPS = re.compile(
    r"""\b(?: (?-i:may) | might | could | can | would | should | possib\w+ | probab\w+ | potential\w* | perhaps
      | maybe | apparent\w* | seem\w* | presum\w+ | (?:un)?likel\w+ | appear\w* | believ\w+ | thought | think\w*
      | understood | fear\w* | suggest\w* | indicat\w+ | hint\w* | points?\ to | alleg\w+ | reported\w*
      | supposed\w* | purport\w+ | suspect\w* | suspicio\w+ | unconfirmed | rumou?r\w* | accus\w+ | charge[sd]
      | claim\w* | said\ to | expect\w* | predict\w* | project(?:s|ed|ions?) | forecast\w* | tipped | hop(?:e|ing)\w*
      | threat\w* | consider\w* | weigh\w+ | plan\w* | propos\w+ | aim\w* | seek\w* | want\w* | intend\w* | estimat\w+
      | (?:set|due|poised|on\ course|on\ track|looks?|looking)\ to | risks? | chances? | whether | if | warn\w*
      | anticipat\w+ | speculat\w+ | prospect | signs? )\b | \?""",
    re.VERBOSE | re.IGNORECASE,
)
_CAUSE = re.compile(
    r"""\b(?: caus(?:e[sd]?|ing) | (?:leads?|led|leading)\ to | result(?:s|ed|ing)\ (?:in|from) | trigger(?:s|ed)?
      | responsible\ for | to\ blame | because\ of | (?<!\bis\ )due\ to | prov(?:es?|ed|en) | prevents? | cures?
      | (?:raises?|increases?|cuts?|reduces?|lowers?|doubles?)(?=\ (?:\w+\ ){0,2}(?:risk|chance|odds)) )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_CREDIT = re.compile(r"\b(?:sa(?:ys?|id)|told|according to|reports?|wrote|argue[sd]?)\b", re.IGNORECASE)
_CEILING = re.compile(r"(?:up to|as (?:many|much|high) as|nearly|almost)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Caution:
    """A hedge. Its span takes in the space after it, so the sentence still reads when it is cut out."""

    sort: Sort
    start: int
    end: int


def cautions_in(sentence: str) -> list[Caution]:
    return [
        Caution(sort, *found.span()) for found in _MARK.finditer(sentence) for sort in _MARKS if found[sort]
    ]


def softeners_in(sentence: str) -> list[tuple[int, int]]:
    """Where it has any word that could stand for a hedge."""
    return [found.span() for found in _KEEPS.finditer(sentence)]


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
    certain = {"linked": "a cause of ", "planned": "certain to "}.get(caution.sort, "")
    if re.match(r"may|might|could", sentence[caution.start : caution.end]):
        certain = "has " if "have" in sentence[caution.start : caution.end] else "will "
    return sentence[: caution.start] + certain + sentence[caution.end :]
