"""Which figures of a sentence a stated result may have been worked out from."""

import re
from dataclasses import replace

from teller.text.hedges import hedge_before
from teller.text.movements import CHANGES
from teller.text.sentences import words
from teller.text.sums.outline import Amount, Outline, pattern
from teller.text.units import Unit

SENSES = (
    CHANGES
    | dict.fromkeys(
        """up higher more greater above raise raises raised raising lifted boosted hike hiked hikes gain gains
        gained growth uplift leap rocketed skyrocketed ballooned""".split(),  # noqa: SIM905
        1,
    )
    | dict.fromkeys(
        """down lower less fewer below cut cuts cutting reduce reduces reduced reducing reduction lowered
        lowering slashed slashes dwindled sunk discount saving""".split(),  # noqa: SIM905
        -1,
    )
)
COMPARATIVE = "(?:higher|more|greater|above|lower|less|fewer|below|up|down)"
VERB = "(?:{})".format("|".join(w for w in SENSES if w in ("up", "down") or not re.fullmatch(COMPARATIVE, w)))
NOUN = """(?:rise|increase|jump|surge|gain|hike|growth|leap|uplift|fall|drop|decline|decrease|cut|reduction
    |slump|dip|plunge|discount|saving)"""
# A change that is reckoned on another basis than the figures given.
OTHER_BASIS = pattern(
    r"""real[\ -]terms|inflation[\ -]adjusted|(?:after|for|above)\ inflation|adjust|like-for-like|constant
      | underlying|organic|compound|annuali[sz]ed|respectively|per\ (?:capita|head)|comparable|currency"""
)
ANOTHER_CLAUSE = pattern(
    r";|\b(?:and|but|while|whereas|although|though|however|yet|including|despite|if|because)\b"
)

_MULTIPLES = {
    "doubl": 2,
    "twice": 2,
    "tripl": 3,
    "trebl": 3,
    "quadr": 4,
    "quint": 5,
    "halve": 0.5,
    "halvi": 0.5,
}
_IS_A_CHANGE = pattern(rf"\b(?:(?!rais\w+\ (?!by)){VERB}(?:\ by|\ of)?|by)\ (?:(?:just|only|an?)\ )?\Z")
_NAMES_A_CHANGE = pattern(rf"\ (?:{NOUN}|{COMPARATIVE}(?!\ (?:from|on|to|[Ⓐ-Ⓩ])))\b")
_REFERS_BACK = pattern(
    r"""(?:That|This|It|Together|Of\ (?:those|these|them)|In\ all|The\ (?:figure|total|number|gap
        |difference|margin))\b"""
)
_COUNTS_THE_ITEMS = pattern(r"(?:\b(?:the|these|those|its|their)\ |\A)\Z")
# Kinds that a sentence mixes in one sum: "71 points, four clear of Burnley on 67".
_KINDRED = ({"count", "points"}, {"%", "points"}, {"count", "age"})
# Names for one body of people or things.
_ALIKE = (
    words("case patient infection infected people"),
    words("staff workforce job employee worker post people"),
    words("vote ballot voter"),
    words("death dead died victim people"),
)
_TIMES = Unit("times", "times")


def operands_before(outline: Outline, result: Amount, like: Amount | None, needed: int) -> list[Amount]:
    """The figures of one kind before a result, or with no `like` the counts, money and measures.

    The sentence before is read too, if this one has too few and opens with a word such as "That".
    """

    def is_operand(each: Amount) -> bool:
        if not like:
            return outline.text[outline.place(each)] in "ⓃⓂⓊ"
        return each.is_like(like) or {each.kind, like.kind} in _KINDRED

    at = result.sentence
    found = [each for each in outline.amounts[at] if each.end <= result.start and is_operand(each)]
    if len(found) < needed and at and _REFERS_BACK.match(outline.sentences[at]):
        found = [*filter(is_operand, outline.amounts[at - 1]), *found]
    if len(found) > needed and _counts_the_rest(outline, found):
        found = found[1:]
    return [] if any(outline.text[outline.place(each)] == "Ⓡ" for each in found) else found


def _counts_the_rest(outline: Outline, figures: list[Amount]) -> bool:
    """True of the first figure in "the two sites have 40 and 50 beds"."""
    first = figures[0]
    is_definite = _COUNTS_THE_ITEMS.search(outline.before(outline.place(first))[-8:])
    return bool(is_definite and first.wording.isalpha() and first.value == len(figures) - 1)


def name_one_thing(one: str, other: str) -> bool:
    """Whether two nouns may be of the same things. One that is missing may be of anything."""
    names = {each.lower().removesuffix("s") for each in (one, other)}
    return "" in names or len(names) == 1 or any(names <= each for each in _ALIKE)


def is_a_change(outline: Outline, figure: Amount) -> bool:
    """Whether a figure is itself a rise or a fall, as in "fell 5%, down from 3%"."""
    place = outline.place(figure)
    return bool(
        _IS_A_CHANGE.search(outline.before(place)[-30:]) or _NAMES_A_CHANGE.match(outline.text, place + 1)
    )


def multiple_at(outline: Outline, start: int, end: int) -> Amount:
    """A word such as "doubled" as a figure, with its hedge."""
    size = outline.words(start, end, _MULTIPLES.get(outline.text[start : start + 5].lower(), 0))
    sentence = outline.sentences[size.sentence]
    hedge, opens = hedge_before(sentence, size.start, 0) or (None, size.start)
    return replace(size, start=opens, wording=sentence[opens : size.end], hedge=hedge, unit=_TIMES)
