"""Parts and wholes: a share, a total, a margin, and the shares of one whole."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from teller.text.sums.outline import BREAK, END, REMARK, WORD, Amount, Outline, gap, pattern

_AMOUNT = "[ⓃⓂⓊ]"
_THE = r"(?:(?:the|its|their|his|her|those|these|all|a\ total\ of)\ )?(?:[\w.]+['’]s\ )?"
_PART_OF = rf"(?P<part>{_AMOUNT}){gap(2)}\ (?:out\ )?of\ {_THE}(?P<whole>{_AMOUNT})"
_A_SHARE = rf"""(?:(?:just|only)\ )?(?P<share>Ⓟ)
    (?:\ of\ (?:the\ total|them|those\ \w+ed))?{END}"""
_SHARES = (
    pattern(
        rf"{_PART_OF}{gap(9)}(?:{REMARK}|\ or\ )(?:a\ (?:\w+\ )?(?:rate|share|turnout)\ of\ )?{_A_SHARE}"
    ),
    pattern(rf"(?P<share>Ⓟ)(?:\ of{gap(5)})?{BREAK}(?:or\ )?{_PART_OF}{gap(3)}{END}"),
    pattern(
        rf"""(?:(?<=\n)|\A|(?<=,\ )|(?<=out\ ))of\ {_THE}(?P<whole>{_AMOUNT})(?:\ (?:who|that))?{gap(9)},
            \ (?:(?:just|only)\ )?(?P<part>{_AMOUNT}){gap(6)}{REMARK}{_A_SHARE}"""
    ),
    pattern(
        rf"""(?P<share>Ⓟ)\ of\ {_THE}(?P<whole>{_AMOUNT}){gap(5)}
            (?:{BREAK}or\ |\ \(|\ ?[—–]\ ?)(?P<part>{_AMOUNT}){gap(2)}{END}"""
    ),
    pattern(
        rf"""(?P<whole>Ⓝ){gap(6)}(?:,\ (?:and\ )?|\.\n)of\ (?:whom|which|them|these|those),?
            \ (?P<part>Ⓝ){gap(5)}{REMARK}{_A_SHARE}"""
    ),
)
_OF_SOMETHING = pattern(r"[Ⓐ-Ⓧ]\ ?(?:[-–]|to|or|and|in)\ ?\Z")

_ITEM = rf"{_AMOUNT}(?:\ (?:to|from|by))?{gap(5)}"
_LIST = rf"(?P<parts>{_ITEM}(?:,\ {_ITEM}){{0,6}},?\ (?:and|plus)\ (?:another\ |a\ further\ )?{_ITEM})"
_IN_ALL = rf"""(?:{REMARK}|,?\ for\ )(?:(?:making|giving)\ )?
    (?:a\ (?:combined\ |grand\ )?total\ (?:\w+\ )?of\ |totall?ing\ |(?=.{gap(1)}\ (?:in\ (?:all|total)|altogether){END}))"""
_BROKEN_DOWN = pattern(
    rf"""(?P<total>{_AMOUNT}){gap(7)}
        (?: (?P<named>,?\ (?:comprising|made\ up\ of|consist\w+\ of|composed\ of))\ | :\ | \ ?[—–(]\ ? | \ --?\ )
        {_LIST}(?=\ ?[.;)\n—–]|\ -|(?(named),|(?!)))"""
)
_ADDED_UP = pattern(rf"{_LIST}{_IN_ALL}(?P<total>{_AMOUNT})")
_WITH_THE_REST = pattern(
    rf"""\bof\ {_THE}(?P<total>{_AMOUNT}){gap(7)},\ (?P<parts>{_ITEM}(?:,\ {_ITEM}){{0,4}}
        ,?\ (?:and|while|with)\ the\ (?:other|remaining)\ {_AMOUNT})"""
)
_BROUGHT_TO = pattern(
    rf"""(?P<added>Ⓝ)\ (?:new|more|further|additional){gap(6)},\ (?:bringing|taking|raising)\ (?:the|its)
        {gap(2)}\ (?:total|toll|tally)\ from\ (?P<old>Ⓝ)\ to\ (?P<total>Ⓝ)"""
)
_INCLUDING = pattern(
    rf"""(?P<total>Ⓝ)\ people{gap(5)}{BREAK}including\ (?P<parts>Ⓝ\ (?:men|women|children|adults)
        (?:(?:,|,?\ and)\ Ⓝ\ (?:men|women|children)){{0,2}})\b"""
)
# Nouns that cover things of several names, as "people" covers men and women.
_COLLECTIVE = pattern(
    r"""people|persons|victims|dead|deaths|casualties|passengers|staff|employees|workers|members|children
      | suspects|patients|students|pupils|medals|vehicles|animals|homes|arrests|jobs|seats|cases|others|"""
)
_LIST_GOES_BACK = pattern(r"[ⓃⓂⓊ][^\n;:]{0,60}\Z")

_TALLY = rf"""(?P<won>[ⓃⓅ])(?:\ votes)?(?:\ ?[-–]\ ?|(?:\ (?:in\ favou?r|for))?\ to\ (?:(?:\w+\ ){{0,2}}\w+['’]s\ )?
        |\ (?:in\ favou?r|for)\ and\ (?=.\ against))(?P<lost>[ⓃⓅ])(?![-–])(?:\ against)?"""
_MARGIN = r"(?:margin|majority|lead|gap)"
_MARGINS = (
    pattern(
        rf"{_TALLY}{gap(7)}(?:{REMARK}|,?\ (?:for|by|with)\ )an?\ (?:\w+\ )?{_MARGIN}\ of\ (?:just\ |only\ )?(?P<by>[ⓃⓆ])(?!\ ?(?:[-–]|to)\ ?[ⓃⓅ])"
    ),
    pattern(rf"{_TALLY}{gap(7)}{REMARK}an?\ (?P<by>[ⓃⓆ])(?:-(?:vote|goal|run))?\ (?:{_MARGIN}|win|victory)"),
    pattern(
        rf"""(?:\b{_MARGIN}\ of|\b(?:won|lost|passed|leads?|led|beat|defeated|rejected|carried){gap(4)}\ by)
            \ (?:just\ |only\ )?(?P<by>[ⓃⓆ])(?:\ (?:votes?|goals?|runs?))?{BREAK}(?:by\ )?{_TALLY}{END}"""
    ),
    pattern(rf"(?P<by>[ⓃⓆ])(?:-(?:vote|goal|run))?\ (?:{_MARGIN}|win|victory){gap(4)}{BREAK}{_TALLY}{END}"),
)
_NOT_A_PLAIN_MARGIN = pattern(r"\b(?:seats|aggregate|sets?|innings|overall|series|working)\b")

_FOR = r"(?:support|back|favou?r|approv|agree|yes\b|leave\b|for\b)"
_AGAINST = r"(?:oppos|against|disapprov|disagree|no\b|remain\b|d(?:o|id)\ not|d(?:o|id)n['’]t)"
_UNSURE = r"(?:undecided|unsure|not\ sure|(?:do|did)(?:\ not|n['’]t)\ know|no\ opinion|neither|abstain)"
_NEXT = r"(?:,?\ (?:and|while|but|with)|[,;])\ "
_VERBS = r"(?:\ (?:were|are|was|said|say|they|voted|would|vote|had|have)){0,3}\ "
_OF_ONE_WHOLE = (
    pattern(
        rf"""Ⓟ{gap(7)}\ (?:in\ )?{_FOR}\w*{gap(7)}{_NEXT}Ⓟ{_VERBS}{_AGAINST}\w*(?:\ (?:it|them|to\ it))?
            (?:{_NEXT}Ⓟ{_VERBS}{_UNSURE}\w*)?{END}"""
    ),
    pattern(
        rf"""(?:(?<=\n)|\A)[^\nⓅ]{{0,150}}Ⓟ{gap(9)}(?:{_NEXT}Ⓟ(?!\ of){gap(6)}){{0,4}}
            {_NEXT}the\ (?:remaining|other)\ Ⓟ"""
    ),
    pattern(
        rf"Ⓟ{gap(4)}\ (?:were|are)\ (?:men|male|women|female){_NEXT}Ⓟ(?:\ were|\ are)?\ (?:men|male|women|female){END}"
    ),
    pattern(rf"""Ⓟ\ of\ the\ vote(?:{_NEXT}(?:(?!in\b|among\b|turnout){WORD}\ ){{1,4}}Ⓟ){{1,6}}(?=\.?\n)"""),
)


@dataclass(frozen=True)
class Share:
    part: Amount
    whole: Amount
    share: Amount


@dataclass(frozen=True)
class Total:
    parts: list[Amount]
    total: Amount
    is_complete: bool = True
    """False after "including"."""


@dataclass(frozen=True)
class Margin:
    won: Amount
    lost: Amount
    margin: Amount


def shares_in(outline: Outline) -> Iterator[Share]:
    for form in _SHARES:
        for found in outline.find(form):
            part, whole, share = (outline.at(found, name) for name in ("part", "whole", "share"))
            is_in_a_run = _OF_SOMETHING.search(outline.before(found.start())[-8:])
            if part.is_like(whole) and 0 < part.value <= whole.value and not is_in_a_run:
                yield Share(part, whole, share)


def totals_in(outline: Outline) -> Iterator[Total]:
    for form in (_BROKEN_DOWN, _ADDED_UP, _WITH_THE_REST, _INCLUDING):
        for found in outline.find(form):
            total = outline.at(found, "total")
            parts = [each for each in outline.within(*found.span("parts")) if each.kind != "date"]
            if all(each.is_like(total) and each.per == total.per for each in parts) and _adds_up(
                outline, found, parts, total
            ):
                yield Total(parts, total, form is not _INCLUDING)
    for found in outline.find(_BROUGHT_TO):
        yield Total([outline.at(found, "old"), outline.at(found, "added")], outline.at(found, "total"))


def _adds_up(outline: Outline, found: re.Match[str], parts: list[Amount], total: Amount) -> bool:
    """Whether the list is meant to make up the total, unlike that of "ten games: five goals and two cards"."""
    if found.re in (_INCLUDING, _WITH_THE_REST):
        return True
    if max(each.value * each.size for each in parts) >= total.value * total.size:
        return False
    if found.re is _ADDED_UP:
        return not _LIST_GOES_BACK.search(outline.before(found.start()))
    is_one_thing = all(each.noun in ("", total.noun) for each in parts)
    return bool(found["named"] or is_one_thing or _COLLECTIVE.fullmatch(total.noun))


def margins_in(outline: Outline) -> Iterator[Margin]:
    for form in _MARGINS:
        for found in outline.find(form):
            won, lost, margin = (outline.at(found, name) for name in ("won", "lost", "by"))
            is_comparable = won.is_like(lost) and (won.kind == "count" or margin.kind == "points")
            if margin.kind == "points" and won.kind == "count" and max(won.value, lost.value) > 200:
                continue  # votes, with the margin in percentage points
            is_a_rise = outline.before(found.start("won")).endswith("from ")
            if is_comparable and not (is_a_rise or _NOT_A_PLAIN_MARGIN.search(outline.around(found))):
                yield Margin(won, lost, margin)


def divisions_in(outline: Outline) -> Iterator[list[Amount]]:
    """Shares that cannot overlap, such as those for, against and undecided."""
    for form in _OF_ONE_WHOLE:
        for found in outline.find(form):
            shares = [each for each in outline.within(*found.span()) if each.kind == "%"]
            if all(one.sentence == other.sentence for one, other in pairwise(shares)):
                yield shares
