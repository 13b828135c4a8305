"""Changes whose two ends are both given, with what is said of their size and direction."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from teller.text.sums.operands import (
    COMPARATIVE,
    NOUN,
    OTHER_BASIS,
    SENSES,
    VERB,
    is_a_change,
    multiple_at,
    name_one_thing,
    operands_before,
)
from teller.text.sums.outline import BREAK, END, LEVEL, PLAIN, REMARK, WORD, Amount, Outline, gap, pattern
from teller.text.vocabulary import is_plural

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
    rf"""(?P<new>{LEVEL}){gap(10)}(?:{REMARK}|\ )(?:an?\ )?(?:\w+ly\ )?(?P<way>up|down|{NOUN})
        (?:\ \w+ly)?\ (?:from|on){gap(3)}\ {_OLD}""",
)
_AGAINST = pattern(
    rf"""(?P<new>{LEVEL}){gap(9)}(?:{BREAK}|\ |\.\n(?:That|This)\ ){_COMPARED}{gap(2)}\ {_OLD}
        (?P<then>{gap(6)}\ {_EARLIER})?"""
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
_SIZED = rf"""(?: (?P<verb>{VERB})(?:\ \w+ly)?(?:{gap(5)}\ by|\ of)?\ {_JUST}(?P<by>{_SIZE})
    | (?P<size>{_SIZE})(?:\ (?:price|pay|tax|year-on-year|\w+s)|)\ (?P<noun>{NOUN}|{COMPARATIVE})\b
    | (?:(?:more\ than|less\ than|nearly|almost|roughly|about|at\ least|over)\ )?(?P<multiple>{_MULTIPLE})
    | (?P<times>Ⓧ)(?:\ as\ (?:many|much|high|large|big))? )"""
_SIZE_BEFORE = pattern(rf"(?<![\w-]){_SIZED}(?P<between>{gap(7)})(?:{BREAK}|\ )(?:(?:up|down|{VERB})\ )?\Z")
_SIZE_AFTER = pattern(
    rf"(?P<between>{gap(7)})\)?{REMARK}(?:an?\ (?:\w+\ )??)?{_SIZED}(?P<tail>{gap(6)}){END}"
)
_SIZE_BETWEEN = (
    pattern(
        rf"""(?P<new>{LEVEL}){gap(10)}(?:{REMARK}|\ (?:is|was|are|were)\ )(?:an?\ (?:\w+\ )??)?{_SIZED}
            (?P<tail>{gap(3)})(?:,?\ (?:from|on|than|over|as|{_COMPARED})|(?<=above)|(?<=below)|
            (?(multiple)|(?(times)|(?!))))
            (?P<lead>{gap(5)})\ {_OLD}"""
    ),
    pattern(rf"\bfrom\ {_OLD}{gap(4)},?\ (?:(?:it|they)\ )?{_SIZED}\ to\ {_NEW}"),
)
# "Going from 10 to 15 would double it": the change is the subject of its sentence.
_IS_THE_SUBJECT = pattern(
    rf"""\A(?:(?:the|an?|that|this|\w+['’]s)\ (?:\w+\ )?(?:{NOUN}|move|change|shift|climb|slide|swing)
            |\w+ing)\b
        (?P<object>[^,;Ⓐ-Ⓧ]{{0,60}})\Z"""
)
_PREDICATE = pattern(
    rf"""{gap(5)}\ (?:(?:would|will)\ )?
        (?: (?:is|was|be|means?|meant|marks?|represents?|amounts?\ to|works?\ out\ at)\ (?:an?\ (?:\w+\ )??)?
          | (?:(?<=would\ )|(?<=will\ ))
            (?=(?:more\ than\ |nearly\ |almost\ )?{_MULTIPLE}|saves?\ |adds?\ ) | means{gap(3)}\ (?=lost) )
        (?:{_SIZED}|(?:(?:saves?|adds?|lost)\ )?(?P<bare>[ⓃⓂⓅⓆⓊ]))
        (?:(?P<closed>(?:\ it|\ them|\ of\ (?:its|their)\ \w+|\ an?\ \w+)?{END})|
        (?=\ (?:the|its|their|\w+['’]s)\ ))"""
)
_OR_BY = pattern(rf"{gap(3)},\ or\ by\ (?P<bare>[ⓃⓂⓅⓆⓊ]){END}")
# "The toll, up from 120 to 180, has risen by half".
_AN_ASIDE = pattern(r"\A[^,;Ⓐ-Ⓧ]{1,50},\ (?:up\ |down\ |which\ \w+\ )\Z")
_AFTER_AN_ASIDE = pattern(rf"{gap(3)},\ (?:has|have|is|are)\ {_SIZED}{END}")
_LOST_AND_FALLING = pattern(
    r"\blost\ (?P<bare>Ⓟ)\ of\ (?:its|their)\ \w+,\ (?:falling|dropping|sliding|going)\ \Z"
)
_SIZE_ALONE = pattern(
    rf"""(?:{REMARK}|,\ (?:making|for)\ )(?:an?\ (?:\w+\ )??)?{_SIZED}(?:\ in\ (?:an?\ \w+|Ⓓ)|
        \ (?:the|that)\ (?:number|figure|total))?{END}"""
)
_BY_AND_TO = pattern(rf"(?<![\w-]){_SIZED},?\ to\ {_NEW}")
_STARTING_POINT = pattern(
    r"\b(?:(?:stood|peaked|started|began|opened)\ at|from\ a\ \w+\ of|bought\ for|once|originally)\ \Z"
)
_THAT_FIGURE = pattern(r"(?:That|This)(?:\ (?:figure|number|total))?(?:\ (?:has|had|then|since|now)){0,2}\ ")
_SOLD = pattern(rf"\b(?:bought|paid|purchased)\b{PLAIN}{{0,40}}Ⓜ{PLAIN}{{0,60}}\b(?:sold|worth|fetched)\b")
_WHEN = pattern(
    rf"""(?P<year>Ⓨ)|\b(?:(?P<then>{_EARLIER})|(?P<now>this\ (?:year|month|week|quarter|season|time)|now
        |today)
        |(?-i:(?P<named>(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|January|February|March|April|May|June
        |July|August
            |(?:Septem|Octo|Novem|Decem)ber)))\b"""
)
_TAKES_THE_TOTAL = pattern(
    rf"""(?P<size>[ⓃⓂ]){gap(6)},?\ (?:tak(?:es?|ing)|took|br(?:ings?|inging|ought)|lift(?:s|ed|ing)?)
        {gap(4)}\ \Z"""
)
_WAY_BEFORE = pattern(
    rf"""(?<![\w-])(?P<way>{VERB})(?:(?:\ by|\ of)?\ {_SIZE})?
        (?:\ (?!for\b|among\b|on\b|at\b|ag|rang|vari|any){WORD}){{0,5}}?,?\ \Z"""
)
_TO_A_LEVEL = pattern(rf"\bto\ {_JUST}\Z|\bat\ \Z")
_OTHER_PERIOD = pattern(
    r"\b(?:on|since|over(?!\ (?:the\ period|Ⓓ))|average|annual\w*|each|every|year-on-year|of)\b"
)
# Where a smaller number is higher, or a figure has an unwritten sign.
_UPSIDE_DOWN = pattern(
    r"""\b(?:rank\w*|chart|charts|seed\w*|places?|position|league|table|list|loss|losses|deficit|negative
        |minus
        |odds|contraction|handicap)\b"""
)
_RUNS_ON = pattern(r"\ ?(?:[-–/]|to|or|and)\ ?[ⓃⓂⓅⓆⓊⒹ]")
_IN_A_RUN = pattern(r"[Ⓐ-Ⓧ]\ ?(?:[-–/]|or|and)\ ?\Z|\b(?:rang|var[yi])\w+\ (?:\w+\ ){0,3}(?:from\ )?\Z")
_A_PEAK = pattern(r"\b(?:record|peak|high|low)\b")
# In "revenue was $80m in 2024 and profit $20m in 2025" the second figure has a subject of its own.
_A_NEW_SUBJECT = pattern(
    r"\b(?:and|but|while)\ (?:the\ )?(?!just|only|then|now)\w+\ (?:(?:of|was|were)\ )?\Z"
)
_A_PERIOD = pattern(r"\b(?:last|past|previous|prior|first|next)\ \Z")
_A_FORECAST = pattern(r"\b(?:expect|forecast|predict|project|estimat|looking\ for|consensus)")
_A_RANGE_MAY_FOLLOW = pattern(r"(?:,|[—–])\ ?(?:up|down)\ \Z")
# A smaller number with no noun may be a label, as in "quarter 4".
_HIGHEST_LABEL = 12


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
    is_loose: bool = False
    """True where the size may relate the two figures in some other way."""


def changes_in(outline: Outline) -> Iterator[Change]:
    for form in (_FROM_TO, _TO_FROM, _UP_FROM, _AGAINST, _THEN_AND_NOW, _NOW_AND_THEN):
        for found in outline.find(form):
            if change := _ends(outline, found):
                yield from _described(outline, found, change)
    for form in _SIZE_BETWEEN:
        for found in outline.find(form):
            change, counted = _ends(outline, found), (found.groupdict().get("tail") or "").split()
            if not change or is_a_change(outline, change.new):
                continue
            if all(name_one_thing(change.new.noun, word) for word in counted if is_plural(word)):
                yield from _sized(outline, found, change)
    yield from _between_two_times(outline)
    yield from _from_a_starting_point(outline)


def _between_two_times(outline: Outline) -> Iterator[Change]:
    """As in "it had 80 in 2011 and 100 in 2021, a rise of 25%"."""
    for found in outline.find(_SIZE_ALONE):
        opens = found.start() - len(outline.before(found.start()))
        if opens and len(_levels(outline, opens, found.start())) < 2:
            opens -= len(outline.before(opens - 1)) + 1
        figures = _levels(outline, opens, found.start())
        if len(figures) != 2 or (found["noun"] or "").lower() in ("more", "less", "above", "below"):
            continue
        old, new = figures
        is_a_label = old.kind == "count" and not old.noun and max(old.value, new.value) <= _HIGHEST_LABEL
        if not old.is_like(new) or min(old.value, new.value) <= 0 or is_a_label:
            continue
        if _SOLD.search(outline.text, opens, found.start()):
            yield from _sized(outline, found, Change(old, new))
        elif _are_of_two_times(outline, old, new, list(_WHEN.finditer(outline.text, opens, found.start()))):
            yield from _sized(outline, found, Change(old, new, is_ordered=False))


def _levels(outline: Outline, start: int, end: int) -> list[Amount]:
    return [each for each in outline.within(start, end) if outline.text[outline.place(each)] in "ⓃⓂⓊ"]


def _are_of_two_times(outline: Outline, old: Amount, new: Amount, times: list[re.Match[str]]) -> bool:
    if (
        len(times) != 2
        or new.noun not in ("", old.noun)
        or is_a_change(outline, old)
        or is_a_change(outline, new)
    ):
        return False
    if _A_NEW_SUBJECT.search(outline.between(old, new)):
        return False
    first, second = (outline.at(each, "year").value if each["year"] else each[0].lower() for each in times)
    return first != second and outline.place(old) < times[1].start() and times[0].start() < outline.place(new)


def _from_a_starting_point(outline: Outline) -> Iterator[Change]:
    """As in "it stood at 200 in 2019 and has since fallen 25% to 150"."""
    for found in outline.find(_BY_AND_TO):
        new = outline.at(found, "new")
        figures = [
            each for each in operands_before(outline, new, new, 1) if outline.place(each) < found.start()
        ]
        if len(figures) != 1 or min(new.value, figures[0].value) <= 0 or "from" in outline.after(found.end()):
            continue
        old, place = figures[0], outline.place(figures[0])
        is_since = "since" in outline.text[place : found.start()] and _STARTING_POINT.search(
            outline.before(place)[-30:]
        )
        is_resumed = old.sentence < new.sentence and _THAT_FIGURE.fullmatch(outline.before(found.start()))
        if is_since or is_resumed:
            yield from _sized(outline, found, Change(old, new))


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
        or any(each.kind == "time" and _is_a_period(outline, each) for each in (old, new))
        or (new.sentence != old.sentence and _A_FORECAST.search(outline.sentences[new.sentence]))
        or _IN_A_RUN.search(outline.before(found.start())[-40:])
    )
    return None if is_unsure else Change(old, new, is_joined=found.re in (_FROM_TO, _TO_FROM))


def _is_a_period(outline: Outline, length: Amount) -> bool:
    return bool(_A_PERIOD.search(outline.before(outline.place(length))[-10:]))


def _described(outline: Outline, found: re.Match[str], change: Change) -> Iterator[Change]:
    if is_a_change(outline, change.new) or is_a_change(outline, change.old):
        return
    opens = found.start()
    floor = opens - min(120, len(outline.before(opens)))
    may_be_a_range = found.re is _FROM_TO and _A_RANGE_MAY_FOLLOW.search(outline.text, floor, opens)
    if may_be_a_range and any(each.is_like(change.old) for each in outline.within(floor, opens)):
        return  # "8 ships, down from 130 to 140 before the war"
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
    is_from_a_peak = found.re in (_UP_FROM, _AGAINST) and _A_PEAK.search(found[0])
    if before and not is_from_a_peak and not _RUNS_ON.match(outline.text, before.start("between"), opens):
        yield from _sized(outline, before, change)
    if change.is_joined:
        yield from _said_of_it(outline, found, change, floor)


def _said_of_it(outline: Outline, found: re.Match[str], change: Change, floor: int) -> Iterator[Change]:
    """The sizes that the rest of a sentence gives for a change whose ends are beyond doubt."""
    opens = found.start()
    said, subject = (
        _PREDICATE.match(outline.text, found.end()),
        _IS_THE_SUBJECT.match(outline.before(opens)),
    )
    # "Raising the tax from $1 to $2 would triple the takings" is of something else.
    if said and subject and (said["closed"] is not None or (said["multiple"] and subject["object"] == " ")):
        yield from _sized(outline, said, change)
    resumed = _AFTER_AN_ASIDE.match(outline.text, found.end())
    if resumed and _AN_ASIDE.match(outline.before(opens)):
        yield from _sized(outline, resumed, change)
    if (by := _OR_BY.match(outline.text, found.end())) and _fits(change, outline.at(by, "bare")):
        yield replace(change, size=outline.at(by, "bare"))
    if lost := _LOST_AND_FALLING.search(outline.text, floor, opens):
        yield replace(change, size=outline.at(lost, "bare"))
    added = _TAKES_THE_TOTAL.search(outline.text, floor, opens)
    if added and outline.at(added, "size").is_like(change.old):
        yield replace(change, size=outline.at(added, "size"))


def _way(outline: Outline, found: re.Match[str], group: str) -> Amount | None:
    sense = SENSES.get(found[group].lower())
    return outline.words(*found.span(group), sense) if sense else None


def _sized(outline: Outline, found: re.Match[str], change: Change) -> Iterator[Change]:
    context, way = outline.around(found), None
    if OTHER_BASIS.search(context):
        return
    if found["multiple"]:
        size = multiple_at(outline, *found.span("multiple"))
    elif found.groupdict().get("bare"):
        size = outline.at(found, "bare")
    elif found["times"]:
        size = outline.at(found, "times")
    else:
        size = outline.at(found, "by" if found["by"] else "size")
        way = _way(outline, found, "verb" if found["by"] else "noun")
    if _fits(change, size):
        yield replace(
            change, way=way, size=size, is_ordered=change.is_ordered and not _UPSIDE_DOWN.search(context)
        )


def _fits(change: Change, size: Amount) -> bool:
    """Whether a figure is of a kind that could be the size of the change."""
    is_in_points = size.kind == "points" and change.old.kind == "%"
    is_comparable = size.kind in ("%", "times") or size.is_like(change.old) or is_in_points
    return is_comparable and size.value > 0 and size.per in ("", change.old.per, change.new.per)
