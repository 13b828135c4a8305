"""Parts and the total that is given for them, and what is left when a part is taken away."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from teller.text.sums.operands import is_a_change, name_one_thing, operands_before
from teller.text.sums.outline import BREAK, END, OPENING, PLAIN, REMARK, Amount, Outline, gap, pattern

_AMOUNT = "[ⓃⓂⓊ]"
_THE = r"(?:(?:the|its|their|his|her|those|these|all|a\ total\ of)\ )?(?:[\w.]+['’]s\ )?"
_ITEM = rf"{_AMOUNT}(?:\ (?:to|from|by))?{gap(5)}"
_LIST = rf"(?P<parts>{_ITEM}(?:,\ {_ITEM}){{0,6}},?\ (?:and|plus)\ (?:another\ |a\ further\ )?{_ITEM})"
_IN_ALL = rf"""(?:{REMARK}|,?\ for\ )(?:(?:making|giving)\ )?
    (?:a\ (?:combined\ |grand\ )?total\ (?:\w+\ )?of\ |totall?ing\ |(?=.{gap(1)}\ (?:in\ (?:all|total)
        |altogether){END}))"""
_BROKEN_DOWN = pattern(
    rf"""(?P<total>{_AMOUNT}){gap(7)}
        (?: (?P<named>,?\ (?:comprising|made\ up\ of|consist\w+\ of|composed\ of))\ | :\ | \ ?[—–(]\ ?
            | \ --?\ )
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
      | suspects|patients|students|pupils|medals|vehicles|animals|homes|arrests|jobs|seats|cases|others
      |votes|games
      | matches|senators|lawmakers|legislators|mps|councillors|delegates|voters|residents|troops|officers|"""
)
_LIST_GOES_BACK = pattern(r"[ⓃⓂⓊ][^\n;:]{0,60}\Z")
# These name the total, and its parts are all the like figures before it.
_SUM = "(?P<total>[ⓃⓂⓊⒹ])"
_TOTALS = (
    pattern(
        rf"{_SUM}(?:\ \w+){{0,2}}?\ (?:in\ (?:all|total)|altogether|combined|between\ them|all\ told){END}"
    ),
    pattern(
        rf"""(?:\b(?:a|the|their)\ (?:(?:combined|grand|overall)\ \w+|total(?:\ \w+)?)\ (?:of|is|was)
            |\btotall?(?:ing|ed)
            |\badd(?:s|ed|ing)?\ up\ to|\b(?:together|combined)\ (?:\w+\ ){{1,2}}?(?:to|for|worth))\ {_SUM}"""
    ),
    pattern(
        rf"""(?:{OPENING}(?:Together|Combined|Between\ them|Adding|Added\ together|Taken\ together)\b
            |{OPENING}(?=[^\n]{{1,100}}\ plus\ ))[^\n;]{{0,200}}\ {_SUM}{PLAIN}{{0,40}}\n"""
    ),
)
_MADE_UP = pattern(
    rf"""\b(?:br(?:ings?|inging|ought)|tak(?:es?|ing)|took|lifts?|push(?:es)?|puts?)
        (?:\ [\w'’Ⓓ-]+){{1,5}}?(?:,[^,\n]{{1,30}},)?\ to\ {_SUM}
        | \b(?:ha[sd]|g[ai]ves?(?:\ \w+){{1,2}})\ (?P<held>Ⓝ)\ (?:members|votes|casualties|victims)\b
        | \bgive(?:\ \w+){{1,2}}\ (?P<given>Ⓜ){END}
        | \b(?:comes?\ to|came\ to|amounts?\ to|makes?|ma[kd]e\ (?:up|it)|totals?)\ (?P<plain>[ⓃⓂⓊⒹ])"""
)
_A_RUNNING_TOTAL = pattern(
    r"""\b(?:new|more|another|further|additional|latest|extra|so\ far|since|to\ date|now|already|this
        \ (?:year|season)
        |overall|career|today|yesterday|\w+day['’]s)\b"""
)
_NAMES_ITS_PARTS = pattern(r"(?:The|His|Her|Its|Their|Those|These|That|Together|(?:\w+\ )?\w+['’]s)\b")
_LEAVES_THE_LIST = pattern(r",\ (?:and|but|while)\ |\b(?:in|from|across)\ \Z")
_FOR_EACH_OF = pattern(r"\ (?:for|to)\ each\ of\ (?:the\ )?")
_JOINS_PARTS = pattern(r"\b(?:and|plus|on\ top\ of|added\ to)\b")
_NOT_A_PART = pattern(
    r"""\b(?:including|of\ (?:which|whom|them|those|these)|compared|than|between\ [Ⓐ-Ⓩ]|respectively|per
        |each(?!\ of)|or)\b|,\ an?\ \w+(?:,|\ and\ )"""
)
_SEVERAL_OF = pattern(r"(?:\ [\w-]+){1,2}\ (?:of|worth)\ ")
_SCORES = pattern(
    r"""(?:(?P<times>Ⓝ)\ )?(?P<won>Ⓝ)[-–](?P<lost>Ⓝ)(?=(?:,\ Ⓝ[-–]Ⓝ){0,4}(?:\ and\ Ⓝ[-–]Ⓝ)?\ (?P<result>win
        |victor|draw|defeat|loss))"""
)
_GOALS = pattern(
    r"\b(?:g[ai]ves?|giving|scored|total\ of|br(?:ings?|ought))(?:\ [\w'’]+){0,4}?\ (?P<total>Ⓝ)\ goals\b"
)
_VOTING = pattern(
    r"""(?<!Ⓝ[-–])(?P<parts>Ⓝ[-–]Ⓝ)(?:,\ with|\ (?:vote|ruling|decision|split)\ means(?:\ that)?)
        \ (?:all\ )?(?P<total>Ⓝ)\ \w+\ (?:voting|voted|took\ part|casting\ \w+)(?=\.)"""
)
_LEAVING = pattern(
    rf"""(?:\b(?:leaving|leaves|would\ leave|will\ leave)(?:{gap(3)}\ with|\ a\ \w+\ of)?
        \ (?:(?:just|only)\ )?
            |\bthe\ (?:other|remaining)\ )(?P<left>[ⓃⓂⓊ])"""
)
_TAKEN_AWAY = pattern(
    r"""\b(?:of\ (?:the|its|their|his|her)|spent|left|cut\w*|clos\w+|sold|lost|los\w+|remov\w+|paid|repaid
        |used|shed\w*
        |after)\b"""
)
_HARMED = pattern(r"(?:\ \w+)?\ (?:dead|injured|hurt|wounded|missing|homeless|without|stranded|in\ )")


@dataclass(frozen=True)
class Total:
    parts: list[Amount]
    total: Amount
    is_complete: bool = True
    """False after "including"."""
    is_loose: bool = False
    """True where only the word for a total shows that the figures are its parts."""


@dataclass(frozen=True)
class Remainder:
    whole: Amount
    taken: Amount
    left: Amount


def totals_in(outline: Outline) -> Iterator[Total]:
    for form in (_BROKEN_DOWN, _ADDED_UP, _WITH_THE_REST, _INCLUDING, _VOTING):
        for found in outline.find(form):
            total = outline.at(found, "total")
            parts = [each for each in outline.within(*found.span("parts")) if each.kind != "date"]
            if form is _WITH_THE_REST and len(parts) == 2:
                continue  # read as a remainder
            if all(each.is_like(total) and each.per == total.per for each in parts) and _adds_up(
                outline, found, parts, total
            ):
                yield Total(parts, total, form is not _INCLUDING)
    for found in outline.find(_BROUGHT_TO):
        yield Total([outline.at(found, "old"), outline.at(found, "added")], outline.at(found, "total"))
    yield from _of_all_before(outline)
    yield from _of_goals(outline)


def _adds_up(outline: Outline, found: re.Match[str], parts: list[Amount], total: Amount) -> bool:
    """Whether the list makes up the total, unlike that of "ten games: five goals and two cards"."""
    if found.re in (_INCLUDING, _WITH_THE_REST, _VOTING):
        return True
    if max(each.face for each in parts) >= total.face:
        return False
    if found.re is _ADDED_UP:
        return not _LIST_GOES_BACK.search(outline.before(found.start()))
    is_one_thing = all(each.noun in ("", total.noun) for each in parts)
    return bool(found["named"] or is_one_thing or _COLLECTIVE.fullmatch(total.noun))


def _of_all_before(outline: Outline) -> Iterator[Total]:
    for form in (*_TOTALS, _MADE_UP):
        for found in outline.find(form):
            total = outline.at(found, found.lastgroup or "total")
            parts = operands_before(outline, total, total, 2)
            if len(parts) < 2 or any(each.per != total.per or is_a_change(outline, each) for each in parts):
                continue
            first = outline.place(parts[0])
            words = outline.before(first) + outline.text[first : outline.place(total)]
            is_listed = _JOINS_PARTS.search(outline.between(parts[0], parts[-1])) or words.startswith(
                "Adding"
            )
            if not is_listed or _NOT_A_PART.search(words) or _SCORES.search(words):
                continue
            parts = [_multiplied(outline, each, len(parts)) for each in parts]
            is_short = sum(each.face for each in parts) < total.face
            if is_short and _may_be_running(outline, found):
                continue
            if max(each.face for each in parts) < total.face and is_their_total(outline, parts, total):
                yield Total(parts, total, is_loose=True)


def _may_be_running(outline: Outline, found: re.Match[str]) -> bool:
    """Whether the total may also hold earlier amounts, as in "5 and 6 new cases, taking the total to 40"."""
    sentence = outline.around(found)
    is_brought = found.re is _MADE_UP and found["total"] and not _NAMES_ITS_PARTS.match(sentence)
    is_a_sequel = found[0].lower().startswith(("bringing", "taking"))
    return not sentence.startswith("Adding") and bool(
        is_brought or is_a_sequel or _A_RUNNING_TOTAL.search(sentence)
    )


def is_their_total(outline: Outline, parts: list[Amount], total: Amount) -> bool:
    """False of "12 clubs and 30 schools have 45 coaches in all", whose last figure counts something else."""
    link = outline.between(parts[-1], total)
    if _LEAVES_THE_LIST.search(link):
        return False
    if total.noun == "medals":
        return "gold" in outline.before(outline.place(total))
    return bool(_COLLECTIVE.fullmatch(total.noun)) or any(
        name_one_thing(each.noun, total.noun) for each in parts if each.noun or not parts[0].noun
    )


def _multiplied(outline: Outline, part: Amount, parts: int) -> Amount:
    """As in "three payments of £5" is £15, but "two fines of £5 and £9" lists them."""
    for count in outline.amounts[part.sentence]:
        if count.kind == "count" != part.kind and _FOR_EACH_OF.fullmatch(outline.between(part, count)):
            return replace(part, value=part.value * count.value, step=part.step * count.value)
        if count.kind == "count" != part.kind and count.end < part.start:
            is_a_list = outline.after(outline.place(part))[1:].startswith((" and Ⓜ", ", Ⓜ"))
            link = outline.between(count, part)
            if (link == " " or _SEVERAL_OF.fullmatch(link)) and not (is_a_list and count.value == parts):
                return replace(part, value=part.value * count.value, step=part.step * count.value)
    return part


def _of_goals(outline: Outline) -> Iterator[Total]:
    """As in "two 1-0 wins and a 4-0 victory give them six goals"."""
    for found in outline.find(_GOALS):
        total, before, parts = outline.at(found, "total"), outline.before(found.start()), []
        scores = list(_SCORES.finditer(outline.text, found.start() - len(before), found.start()))
        for score in scores:
            fewer, more = sorted(outline.at(score, side).value for side in ("won", "lost"))
            goals = fewer if score["result"].lower() in ("defeat", "loss") else more
            parts.append(total.as_number(goals * (outline.at(score, "times").value if score["times"] else 1)))
        is_all_read = before.count("Ⓝ") == sum(each[0].count("Ⓝ") for each in scores)
        if len(parts) > 1 and is_all_read and not _A_RUNNING_TOTAL.search(outline.around(found)):
            yield Total(parts, total, is_loose=True)


def remainders_in(outline: Outline) -> Iterator[Remainder]:
    for found in outline.find(_LEAVING):
        left = outline.at(found, "left")
        figures = operands_before(outline, left, left, 2)
        if len(figures) != 2 or _HARMED.match(outline.text, found.end()):
            continue
        taken, whole = sorted(figures, key=lambda each: each.face)
        first = outline.place(figures[0])
        if (
            name_one_thing(left.noun, whole.noun)
            and left.face < whole.face
            and _TAKEN_AWAY.search(outline.before(first) + outline.text[first : found.start()])
        ):
            yield Remainder(whole, taken, left)
