"""Changes whose two ends are both given, with what is said of their size and direction."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from teller.text.hedges import hedge_before
from teller.text.movements import CHANGES
from teller.text.sums.outline import BREAK, END, LEVEL, REMARK, WORD, Amount, Outline, gap, pattern
from teller.text.units import Unit

_SENSES = (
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
_COMPARATIVE = "(?:higher|more|greater|above|lower|less|fewer|below|up|down)"
_VERB = "(?:{})".format(
    "|".join(w for w in _SENSES if w in ("up", "down") or not re.fullmatch(_COMPARATIVE, w))
)
_NOUN = """(?:rise|increase|jump|surge|gain|hike|growth|leap|uplift|fall|drop|decline|decrease|cut|reduction
    |slump|dip|plunge|discount|saving)"""
_MULTIPLE = r"(?:(?:doubl|tripl|trebl|quadrupl|quintupl)(?:e[sd]?|ing)|halv(?:e[sd]?|ing)|twice)\b"
_SIZE = "[ⓃⓂⓅⓆⓊⒹⓍ]"
_JUST = r"(?:(?:just|only|the|an?|its|their|a\ (?:record|mere|revised|total\ of))\ )?"
_OLD, _NEW = f"{_JUST}(?P<old>{LEVEL})", f"{_JUST}(?P<new>{LEVEL})"
_EARLIER = r"""(?:(?:last|previous|prior|preceding)\ (?:year|month|week|quarter|season|time)
    |(?:year|month|week|decade|Ⓓ)\ (?:ago|earlier|before)|previously)"""
_COMPARED = r"(?:compare[sd]\ (?:with|to)|(?:as\ )?against|versus|vs\.?)"

# The two ends, with nothing of the size between them.
_FROM_TO = pattern(rf"\bfrom\ {_OLD}{gap(7)},?\ (?:(?:up|down)\ )?to\ {_NEW}")
_TO_FROM = pattern(rf"\bto\ {_NEW}{gap(7)},?\ from\ {_OLD}")
_UP_FROM = pattern(
    rf"""(?P<new>{LEVEL}){gap(10)}(?:{REMARK}|\ )(?:an?\ )?(?:\w+ly\ )?(?P<way>up|down|{_NOUN})
        (?:\ \w+ly)?\ (?:from|on){gap(3)}\ {_OLD}""",
)
_AGAINST = pattern(
    rf"(?P<new>{LEVEL}){gap(9)}(?:{BREAK}|\ |\.\n(?:That|This)\ ){_COMPARED}{gap(2)}\ {_OLD}(?P<then>{gap(6)}\ {_EARLIER})?"
)
_THEN_AND_NOW = pattern(
    rf"""(?:\blast\ (?P<period>year|month|week),?{gap(6)}\ (?P<old>{LEVEL}){gap(5)}
            (?:\.\n|[;,]\ (?:and\ |but\ )?)this\ (?P=period),?{gap(5)}\ (?P<new>{LEVEL}))""",
)
_NOW_AND_THEN = pattern(
    rf"""(?P<new>{LEVEL}){gap(7)}\.\n(?:(?:an?\ |the\ )?{_EARLIER},?\ )
        (?:it|they|there|the\ (?:figure|number|total))\ (?:was|were|stood\ at)\ {_OLD}""",
)
# The size: "up 5%", "a 5% rise", "a rise of 5%", "5% higher", "doubled".
_SIZED = rf"""(?: (?P<verb>{_VERB})(?:\ \w+ly)?(?:{gap(5)}\ by|\ of)?\ {_JUST}(?P<by>{_SIZE})
    | (?P<size>{_SIZE})(?:\ (?:price|pay|tax|year-on-year|\w+s)|)\ (?P<noun>{_NOUN}|{_COMPARATIVE})\b
    | (?:(?:more\ than|less\ than|nearly|almost|roughly|about|at\ least|over)\ )?(?P<multiple>{_MULTIPLE})
    | (?P<times>Ⓧ)(?:\ as\ (?:many|much|high|large|big))? )"""
_SIZE_BEFORE = pattern(rf"(?<![\w-]){_SIZED}(?P<between>{gap(7)})(?:{BREAK}|\ )(?:(?:up|down|{_VERB})\ )?\Z")
_SIZE_AFTER = pattern(
    rf"(?P<between>{gap(7)})\)?{REMARK}(?:an?\ (?:\w+\ )??)?{_SIZED}(?P<tail>{gap(6)}){END}"
)
_SIZE_BETWEEN = (
    pattern(
        rf"""(?P<new>{LEVEL}){gap(10)}(?:{REMARK}|\ (?:is|was|are|were)\ )(?:an?\ (?:\w+\ )??)?{_SIZED}
            (?P<tail>{gap(3)})(?:,?\ (?:from|on|than|over|as|{_COMPARED})|(?<=above)|(?<=below)|(?(multiple)|(?(times)|(?!))))
            (?P<lead>{gap(5)})\ {_OLD}"""
    ),
    pattern(rf"\bfrom\ {_OLD}{gap(4)},?\ (?:(?:it|they)\ )?{_SIZED}\ to\ {_NEW}"),
)
_WAY_BEFORE = pattern(
    rf"""(?<![\w-])(?P<way>{_VERB})(?:(?:\ by|\ of)?\ {_SIZE})?
        (?:\ (?!for\b|among\b|on\b|at\b|ag|rang|vari|any){WORD}){{0,5}}?,?\ \Z"""
)
_TO_A_LEVEL = pattern(rf"\bto\ {_JUST}\Z|\bat\ \Z")
# A change that is reckoned on another basis than the figures given.
_OTHER_BASIS = pattern(
    r"""real[\ -]terms|inflation[\ -]adjusted|(?:after|for|above)\ inflation|adjust|like-for-like|constant
      | underlying|organic|compound|annuali[sz]ed|respectively|per\ (?:capita|head)|comparable|currency"""
)
_OTHER_PERIOD = pattern(
    r"\b(?:on|since|over(?!\ (?:the\ period|Ⓓ))|average|annual\w*|each|every|year-on-year|of)\b"
)
# Where a smaller number is higher, or a figure has an unwritten sign.
_UPSIDE_DOWN = pattern(
    r"""\b(?:rank\w*|chart|charts|seed\w*|places?|position|league|table|list|loss|losses|deficit|negative|minus
        |odds|contraction|handicap)\b"""
)
_IS_A_CHANGE = pattern(rf"\b(?:{_VERB}(?:\ by|\ of)?|by)\ {_JUST}\Z")
_NAMES_A_CHANGE = pattern(rf"\ (?:{_NOUN}|{_COMPARATIVE}(?!\ (?:from|on|to|[Ⓐ-Ⓩ])))\b")
_RUNS_ON = pattern(r"\ ?(?:[-–/]|to|or|and)\ ?[ⓃⓂⓅⓆⓊⒹ]")
_IN_A_RUN = pattern(r"[Ⓐ-Ⓧ]\ ?(?:[-–/]|or|and)\ ?\Z|\b(?:rang|var[yi])\w+\ (?:\w+\ ){0,3}(?:from\ )?\Z")
_TIMES = Unit("times", "times")


@dataclass(frozen=True)
class Change:
    old: Amount
    new: Amount
    way: Amount | None = None
    """The word for its direction, of value 1 or -1."""
    size: Amount | None = None
    """A percentage, an amount or a multiple."""
    is_ordered: bool = True
    """False for "50, compared with 40", where either may be the earlier."""
    is_joined: bool = False
    """True where "from" and "to" leave no doubt of which figures are the ends."""


def changes_in(outline: Outline) -> Iterator[Change]:
    for form in (_FROM_TO, _TO_FROM, _UP_FROM, _AGAINST, _THEN_AND_NOW, _NOW_AND_THEN):
        for found in outline.find(form):
            if change := _ends(outline, found):
                yield from _described(outline, found, change)
    for form in _SIZE_BETWEEN:
        for found in outline.find(form):
            if (change := _ends(outline, found)) and not _is_a_change(outline, found, "new"):
                yield from _sized(outline, found, change)


def _ends(outline: Outline, found: re.Match[str]) -> Change | None:
    old, new = outline.at(found, "old"), outline.at(found, "new")
    is_unsure = (
        not old.is_like(new)
        or (
            old.noun != new.noun
            and old.noun.endswith("s")
            and new.noun.endswith("s")
            and found.re is not _FROM_TO
        )
        or min(old.value, new.value) <= 0
        or _RUNS_ON.match(outline.text, found.end())
        or _IN_A_RUN.search(outline.before(found.start())[-40:])
    )
    return None if is_unsure else Change(old, new, is_joined=found.re in (_FROM_TO, _TO_FROM))


def _is_a_change(outline: Outline, found: re.Match[str], end: str) -> bool:
    """Whether that end is itself a rise or a fall, as in "fell 5%, down from 3%"."""
    return bool(
        _IS_A_CHANGE.search(outline.before(found.start(end))[-30:])
        or _NAMES_A_CHANGE.match(outline.text, found.end(end))
    )


def _described(outline: Outline, found: re.Match[str], change: Change) -> Iterator[Change]:
    if _is_a_change(outline, found, "new") or _is_a_change(outline, found, "old"):
        return
    opens = found.start()
    floor = opens - min(120, len(outline.before(opens)))
    if found.re not in (_FROM_TO, _TO_FROM):
        to = _TO_A_LEVEL.search(outline.text, floor, opens)
        opens = to.start() if to else floor
    if found.re is _AGAINST:
        change = replace(change, is_ordered=bool(found["then"]))
    way = found if found.re is _UP_FROM else None
    if found.re in (_FROM_TO, _TO_FROM):
        way = _WAY_BEFORE.search(outline.text, floor, opens)
    if way and not _UPSIDE_DOWN.search(outline.around(found)):
        yield replace(change, way=_way(outline, way, "way"))
    after = _SIZE_AFTER.match(outline.text, found.end())
    if after and not _OTHER_PERIOD.search(after["tail"]):
        yield from _sized(outline, after, change)
    before = _SIZE_BEFORE.search(outline.text, floor, opens)
    if before and not _RUNS_ON.match(outline.text, before.start("between"), opens):
        yield from _sized(outline, before, change)


def _way(outline: Outline, found: re.Match[str], group: str) -> Amount | None:
    sense = _SENSES.get(found[group].lower())
    return outline.words(*found.span(group), sense) if sense else None


def _sized(outline: Outline, found: re.Match[str], change: Change) -> Iterator[Change]:
    context, way = outline.around(found), None
    if _OTHER_BASIS.search(context):
        return
    if found["multiple"]:
        size = outline.words(*found.span("multiple"), _MULTIPLES.get(found["multiple"][:5].lower(), 0))
        sentence = outline.sentences[size.sentence]
        hedge, start = hedge_before(sentence, size.start, 0) or (None, size.start)
        size = replace(size, start=start, wording=sentence[start : size.end], hedge=hedge, unit=_TIMES)
    elif found["times"]:
        size = outline.at(found, "times")
    else:
        size = outline.at(found, "by" if found["by"] else "size")
        way = _way(outline, found, "verb" if found["by"] else "noun")
    is_comparable = size.kind in ("%", "times") or size.is_like(change.old)
    if size.kind == "points" and change.old.kind == "%":
        is_comparable = True
    if is_comparable and size.value > 0 and size.per in ("", change.old.per, change.new.per):
        yield replace(
            change, way=way, size=size, is_ordered=change.is_ordered and not _UPSIDE_DOWN.search(context)
        )
