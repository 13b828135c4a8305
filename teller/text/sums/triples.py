"""Sentences that have just three figures, and a word to show that one was worked out from the other two.

The wording between the figures is free, so each reading is marked as loose.
"""

from collections.abc import Iterator
from dataclasses import replace

from teller.text.sums.changes import Change
from teller.text.sums.differences import Difference
from teller.text.sums.operands import OTHER_BASIS, SENSES, VERB, is_a_change, multiple_at
from teller.text.sums.outline import END, Amount, Outline, pattern
from teller.text.sums.rates import Product
from teller.text.sums.results import written_like
from teller.text.sums.shares import Share, is_their_share
from teller.text.sums.totals import Total, is_their_total

Sum = Change | Difference | Product | Share | Total

_FOLLOWS = r"""(?:,\ so\b|\bmean(?:s|ing)?(?=\ (?:that|the|it|they|there|an?|just|only|[Ⓐ-Ⓩ])\W)
    |\brepresent(?:s|ed|ing)?\b
    |\bamount(?:s|ed|ing)?\ to\b|\bequal(?:s|\ to)\b|\bwork(?:s|ed)\ out\b|\bin\ other\ words|\btherefore)"""
_OF_A_CHANGE = pattern(
    rf"""{_FOLLOWS} | \b(?:tak(?:es?|ing)|took|br(?:ings?|ought)|lifts?|push(?:es)?)\b[^,;]{{1,60}}\ to\ [ⓃⓂⓊ]
      | \ on\ the\ [ⓃⓂⓊ][^;]{{0,50}}\ to\ [ⓃⓂⓊ] | \b(?:from|to)\ [ⓃⓂⓊ][^,;]{{0,40}}\ (?:to|from)
      \ [ⓃⓂⓊ][^,;]{{0,20}},\ or\ Ⓟ{END}"""
)
_MOVED_TO = pattern(
    rf"""\b(?P<verb>{VERB}|lost|shed|added)\ (?:by\ )?(?P<by>[ⓃⓂⓆⓊ]),?\ to\ (?:(?:close|end|finish|stand)
        \ at\ |reach\ )?
        (?P<new>[ⓃⓂⓆⓊ])(?:\ \w+)?,\ (?:or\ |up\ |down\ |an?\ (?:\w+\ of\ )?)(?P<size>Ⓟ)(?:\ \w+)?{END}"""
)
_MOVES = SENSES | {"lost": -1, "shed": -1, "added": 1}
_IN_SOMETHING_ELSE = pattern(r"\bmean[^,;]{0,30}(?:Ⓟ\ \w+|\w+\ of\ Ⓟ)\ in\ [^\WⒹ]")
_OR_A_SHARE = pattern(r",\ or\ Ⓟ")
_A_MULTIPLE = pattern(
    r"\b(?:(?:doubl|tripl|trebl|quadrupl)e[sd]?|halved|twice)\b(?![\ -](?:digit|figure|a\ |the\ \w+\ rate))"
)
_OF_A_MULTIPLE = pattern(
    r"""\b(?:compared|represents?)\b|\A(?:With|At)\ [ⓃⓂⓊ][^;]{0,60}\b(?:against|before|now|earlier|ago
        |last)\b"""
)
_PART_OF = pattern(r"[ⓃⓂ](?:\ \w+){0,2}\ (?:out\ )?of\ (?:(?:the|its|their|his|her|\w+['’]s)\ )?[ⓃⓂ]")
_OF_A_SHARE = pattern(rf"(?:{_FOLLOWS}|\bwould\b)[^,;]{{0,40}}Ⓟ")
_A_SHARE_IS = pattern(
    r"""(?P<share>Ⓟ)\ of\ (?:(?:the|its|their|an?|\w+['’]s)\ )?(?P<whole>[ⓃⓂ])(?:\ \w+){0,3}?
        (?:,(?:\ \w+){1,3}?)?\ (?:is\ worth|is|would\ be|comes\ to|amounts\ to|equals|means|works\ out\ at)
        \ (?P<part>[ⓃⓂ])"""
)
_LEADS_TO_A_SUM = pattern(
    rf"""(?:{_FOLLOWS}|\A(?:That|This)\ leaves|\b(?:outnumber|trail|outpoll|outscor)\w*\b[^,;]{{0,50}}\ by)
            [^,;ⓃⓂⓅⓆⓊ]{{0,40}}?(?P<result>[ⓃⓂⓆⓊ])
      | (?:,|\b(?:falling|fell|leaving\ \w+))\ (?:just\ )?(?P<gap>[ⓃⓂⓆⓊ])(?:\ \w+)?
            \ (?:more|less|fewer|short|extra|too\ (?:many|few)|over\ budget)(?:\ than\ [^,;Ⓐ-Ⓧ]{{1,30}})?
            {END}"""
)
_AN_INSTRUCTION = pattern(r",\ so\ (?:bring|take|allow|budget|expect)\b")
_EACH_OF = pattern(
    r"""\beach\ of\ (?:(?:the|its|their)\ )?(?P<count>Ⓝ)[^,;ⓃⓂ]{0,50}(?P<rate>Ⓜ)[^;ⓃⓂ]{0,40}?
        (?:(?:total(?:\ \w+)?\ of|totall?ing)\ |(?=Ⓜ\ (?:in\ (?:all|total)|altogether)))(?P<total>Ⓜ)"""
)
_NOT_CLOSED = pattern(
    r"\b(?:including|respectively|rang\w+|if|assuming|but\ not|per\ capita)\b|[Ⓐ-Ⓧ]\ ?(?:[-–/]|or)\ ?[Ⓐ-Ⓧ]"
)
_SETS_THE_TIME = pattern(r"\b(?:in|over|within|during|past|last|first)\ \Z")


def triples_in(outline: Outline) -> Iterator[Sum]:
    for found in outline.find(_EACH_OF):
        rate, count, total = (outline.at(found, name) for name in ("rate", "count", "total"))
        if rate.is_like(total) and rate.per == total.per:
            yield Product(rate, count, total, is_loose=True)
    for amounts in outline.amounts:
        figures = [each for each in amounts if each.kind != "date" and not _sets_the_time(outline, each)]
        if len(figures) not in (2, 3) or min(each.value for each in figures) <= 0:
            continue
        place = outline.place(figures[0])
        before = outline.before(place)
        words, opens = before + outline.after(place), place - len(before)
        if "Ⓡ" in words or _NOT_CLOSED.search(words) or OTHER_BASIS.search(words):
            continue
        sizes = [each for each in figures if each.kind in ("%", "times")]
        levels = [each for each in figures if each not in sizes]
        if len(figures) == 2 and (multiple := _A_MULTIPLE.search(words)):
            sizes.append(multiple_at(outline, opens + multiple.start(), opens + multiple.end()))
        if len(sizes) == 1 and len(levels) == 2:
            yield from _moved_to(outline, opens, opens + len(words))
            if levels[0].is_like(levels[1]) and levels[0].kind not in ("time", "age"):
                yield from _in_proportion(outline, words, opens, levels, sizes[0])
        elif len(figures) == 3:
            yield from _added_or_taken(outline, words, opens, figures)


def _sets_the_time(outline: Outline, figure: Amount) -> bool:
    place = outline.place(figure)
    is_a_time_ago = outline.text.startswith((" ago", " earlier"), place + 1)
    return figure.kind == "time" and bool(is_a_time_ago or _SETS_THE_TIME.search(outline.before(place)[-9:]))


def _moved_to(outline: Outline, start: int, end: int) -> Iterator[Change]:
    """As in "fell $5 to $45, a 10% drop", where the first level is not given."""
    if found := _MOVED_TO.search(outline.text, start, end):
        by, new, size = (outline.at(found, name) for name in ("by", "new", "size"))
        value = new.value - _MOVES[found["verb"].lower()] * by.face / new.size
        if value > 0 and (by.is_like(new) or {by.kind, new.kind} == {"points", "count"}):
            old = replace(new, value=value, wording=written_like(new, value * new.size))
            yield Change(old, new, size=size, is_ordered=False, is_loose=True)


def _in_proportion(
    outline: Outline, words: str, opens: int, levels: list[Amount], size: Amount
) -> Iterator[Sum]:
    one, other = levels
    part, whole = sorted(levels, key=lambda each: each.face)
    is_one_thing = "" in (one.noun, other.noun) or one.noun == other.noun
    is_of_levels = is_one_thing and not any(is_a_change(outline, each) for each in levels)
    if size.kind == "times":
        if is_of_levels and _OF_A_MULTIPLE.search(words):
            ends = (whole, part) if size.value < 1 else (part, whole)
            yield Change(*ends, size=size, is_ordered=False, is_loose=True)
    elif found := _A_SHARE_IS.search(outline.text, opens, opens + len(words)):
        yield Share(outline.at(found, "part"), outline.at(found, "whole"), size)
    elif is_a_change(outline, size) or (" from " in words and _OR_A_SHARE.search(words)):
        is_of_the_first = outline.place(size) < outline.place(one) and outline.between(size, one) == " to "
        if (
            is_of_levels
            and not (is_of_the_first or _IN_SOMETHING_ELSE.search(words))
            and _OF_A_CHANGE.search(words)
        ):
            ends = (whole, part) if _sense(words) < 0 else (part, whole)
            yield Change(*ends, size=size, is_ordered=False, is_loose=True)
    elif _PART_OF.search(words) and _OF_A_SHARE.search(words) and is_their_share(outline, part, whole, size):
        yield Share(part, whole, size, is_loose=True)


def _sense(words: str) -> int:
    return sum(SENSES.get(word.strip(",.\n"), 0) for word in words.lower().split(" "))


def _added_or_taken(outline: Outline, words: str, opens: int, figures: list[Amount]) -> Iterator[Sum]:
    found = _LEADS_TO_A_SUM.search(words)
    if not found or not found.lastgroup:
        return
    place = opens + found.start(found.lastgroup)
    result = outline.within(place, place + 1)[0]
    one, other = (each for each in figures if each != result)
    if other.start > result.start and not words.startswith(("That ", "This ")):
        return
    is_in_points = (one.kind, result.kind) == ("%", "points")
    if not (one.is_like(other) and (is_in_points or one.is_like(result))) or result.per not in ("", one.per):
        return
    if result.face < max(one.face, other.face):
        yield Difference(one, other, result, is_loose=True)
    elif not (found["gap"] or is_in_points or _AN_INSTRUCTION.search(words)) and is_their_total(
        outline, [one, other], result
    ):
        yield Total([one, other], result, is_loose=True)
