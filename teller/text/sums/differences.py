"""Two figures and the difference that is given for them: a margin, a gap, or "5 more than"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from teller.text.sums.operands import (
    ANOTHER_CLAUSE,
    OTHER_BASIS,
    is_a_change,
    multiple_at,
    name_one_thing,
    operands_before,
)
from teller.text.sums.outline import BREAK, END, LEVEL, OPENING, REMARK, Amount, Outline, gap, pattern

_TALLY = r"""(?P<won>[ⓃⓅ])(?:\ votes)?(?:\ ?[-–]\ ?|(?:\ (?:in\ favou?r|for))?\ to
    \ (?:(?:\w+\ ){0,2}\w+['’]s\ )?
        |\ (?:in\ favou?r|for)\ and\ (?=.\ against))(?P<lost>[ⓃⓅ])(?![-–])(?:\ against)?"""
_MARGIN = r"(?:margin|majority|lead|gap)"
_MARGINS = (
    pattern(
        rf"""{_TALLY}{gap(7)}(?:{REMARK}|,?\ (?:for|by|with)\ )an?\ (?:\w+\ )?{_MARGIN}\ of
            \ (?:just\ |only\ )?(?P<by>[ⓃⓆ])(?!\ ?(?:[-–]|to)\ ?[ⓃⓅ])"""
    ),
    pattern(rf"{_TALLY}{gap(7)}{REMARK}an?\ (?P<by>[ⓃⓆ])(?:-(?:vote|goal|run))?\ (?:{_MARGIN}|win|victory)"),
    pattern(
        rf"""(?:\b{_MARGIN}\ of|\b(?:won|lost|passed|leads?|led|beat|defeated|rejected|carried){gap(4)}\ by)
            \ (?:just\ |only\ )?(?P<by>[ⓃⓆ])(?:\ (?:votes?|goals?|runs?))?
            {BREAK}(?:(?:by|with|polling)\ )?{_TALLY}{END}"""
    ),
    pattern(rf"(?P<by>[ⓃⓆ])(?:-(?:vote|goal|run))?\ (?:{_MARGIN}|win|victory){gap(4)}{BREAK}{_TALLY}{END}"),
)
_NOT_A_PLAIN_MARGIN = pattern(r"\b(?:seats|aggregate|sets?|innings|overall|series|working)\b")
# These name the difference, and it is between the only two like figures before it.
_SIZE = r"(?:(?:just|only)\ )?(?P<by>[ⓃⓂⓆⓊⒹ])(?!\ ?(?:[-–]|to)\ ?[ⓃⓂⓅⓆ])"
_GAP = (
    r"(?:margin|majority|lead|gap|difference|shortfall|profit|loss|saving|overspend|overrun|surplus|deficit)"
)
_NAMED = (
    pattern(
        rf"""(?:{REMARK}|,?\ (?:for|leav(?:es?|ing)|(?:giv(?:es?|ing)|gave){gap(3)}|mak(?:es?|ing)|means?
            |left|is|was)\ )
            an?\ (?:\w+\ )?(?:{_GAP}\ of\ |(?=.(?:-\w+)?\ {_GAP})){_SIZE}"""
    ),
    pattern(
        rf"""\bthe\ (?:\w+\ )?(?:gap|difference|margin|shortfall)
            \ (?:between\ [^\n;]{{1,120}}?\ |of\ victory\ )?
            (?:is|was|comes\ to|stands\ at)\ {_SIZE}"""
    ),
    pattern(
        rf"""\b(?:won|wins?|lost|passed|failed|carried|leads?|led|trail(?:s|ed)?|beats?|defeat(?:ed)?|victory
            |exceed(?:s|ed)?|miss(?:es|ed)|outnumber(?:s|ed)?|overshot|topped|short|ahead|behind)
            (?:\ [\w'’ⓎⓃⓂⓅ-]+){{0,5}}?\ by\ {_SIZE}(?:\ (?:votes?|goals?|runs?|seats?))?(?:{END}|\ since)"""
    ),
    pattern(
        rf"""{OPENING}(?:With|At)\ [^\n;]{{1,120}}?,{gap(6)}\ {_SIZE}(?:\ \w+)?\ (?:ahead|behind|clear
            |short|apart){END}"""
    ),
)
# A lead that is named beside a result is one in a table, or at an earlier stage of the game.
_A_LEAD, _A_RESULT = (
    pattern(r"\b(?:leads?|led|trail\w*)\b"),
    pattern(r"\b(?:won|wins?|beat|lost|victory|defeat)\b"),
)
_A_BALANCE = pattern(r"\b(?:profit|loss|surplus|deficit)\b")
_OUTGOINGS = pattern(r"\b(?:bought|paid|sold|costs?|spen[td]\w*|expen\w+|outgoings)\b")
_MORE = """(?:above|over|more|ahead|clear|beyond|higher|greater|bigger|larger|older|taller|longer|heavier
    |wider|deeper
    |dearer)"""
_LESS = "(?:below|under|less|fewer|behind|short|shy|adrift|lower|smaller|younger|shorter|lighter|cheaper)"
_AGES_APART = pattern(
    r"(?P<one>[ⒶⓃ])\ and\ (?P<other>[ⒶⓃ]),\ (?:are|were)\ (?:(?:just|only)\ )?(?P<by>Ⓓ)\ apart"
)
_OLDEST = 120
_OLDER = pattern("older|younger|senior|junior")
_ITS_FIGURE = rf"""(?P<lead>{gap(7)})(?:,\ (?:who\ (?:is|was|has|had|got|polled|won)\ |aged\ )?(?=.
    (?:\ \w+)?{END})|\ )
    (?P<other>{LEVEL})(?!\ ?(?:[-–]|to|or|and)\ ?{LEVEL})"""
_THAN = pattern(
    rf"""(?P<by>[ⓃⓂⓅⓆⓊⒹ])(?:\ (?:votes?|seats?|goals?|runs?|jobs|people))?
        \ (?:(?P<more>{_MORE})|(?P<less>{_LESS}))
        (?:(?:\ (?P<noun>\w+)){{0,2}}?\ than|(?<=ahead|clear|short)\ of|(?<=shy)\ of|(?<=adrift)\ of
            |(?<=above|below|under)|(?<=\ over)|(?<=behind|beyond)){_ITS_FIGURE}"""
)
_AS_MANY_AS = pattern(
    rf"""(?:(?P<by>Ⓧ)|\b(?P<multiple>twice|double|triple|treble|quadruple))
        (?:\ as\ \w+(?:\ \w+)?\ as|(?=\ (?:the|that|its|his|her|their|last|Ⓨ|\w+['’]s)\b)){_ITS_FIGURE}"""
)
_LEADS_TO_A_SIZE = pattern(
    rf"""(?:{REMARK}|\b(?:is|was|are|were|be|been|came\ in|comes?\ in|finished|fell|falls|stands?|stood
        |ha[sdve]+|costs?
            |earns?|sits?|remains?|leaves?\ \w+|puts?\ \w+)\ )
        (?:(?:just|only|still|now|a\ full|fully|nearly|almost|about|roughly|(?:more|less)\ than)\ )?\Z"""
)


@dataclass(frozen=True)
class Difference:
    one: Amount
    other: Amount
    size: Amount
    """An amount, a percentage of `other`, or a multiple of it."""
    way: Amount | None = None
    """The word that says whether `one` is the greater, of value 1 or -1."""
    is_loose: bool = False
    """True where only the word for a difference shows which figures it is between."""


def differences_in(outline: Outline) -> Iterator[Difference]:
    yield from _margins(outline)
    yield from _named(outline)
    yield from _comparisons(outline)
    for found in outline.find(_AGES_APART):
        yield from _of_ages(
            Difference(outline.at(found, "one"), outline.at(found, "other"), outline.at(found, "by"))
        )


def _margins(outline: Outline) -> Iterator[Difference]:
    for form in _MARGINS:
        for found in outline.find(form):
            won, lost, margin = (outline.at(found, name) for name in ("won", "lost", "by"))
            is_comparable = won.is_like(lost) and (won.kind == "count" or margin.kind == "points")
            if margin.kind == "points" and won.kind == "count" and max(won.value, lost.value) > 200:
                continue  # votes, with the margin in percentage points
            is_a_rise = outline.before(found.start("won")).endswith("from ")
            is_in_a_table = _A_LEAD.search(found[0]) and _A_RESULT.search(outline.before(found.start("won")))
            if won.kind == "count" and max(won.value, lost.value) <= 200 and is_in_a_table:
                continue
            if is_comparable and not (is_a_rise or _NOT_A_PLAIN_MARGIN.search(outline.around(found))):
                yield Difference(won, lost, margin)


def _named(outline: Outline) -> Iterator[Difference]:
    for form in _NAMED:
        for found in outline.find(form):
            size = outline.at(found, "by")
            figures = operands_before(outline, size, size, 2)
            if len(figures) != 2 or not figures[0].is_like(figures[1]):
                continue
            one, other = figures
            is_a_share = size.kind == "points" and one.kind == "count" and max(one.value, other.value) > 200
            is_unsure = (
                is_a_share
                or (size.kind == "count" and one.kind == "%")
                or size.face >= max(one.face, other.face)
                or outline.before(outline.place(one)).endswith("from ")
                or ANOTHER_CLAUSE.search(outline.between(other, size))
                or _NOT_A_PLAIN_MARGIN.search(outline.around(found))
                or (_A_LEAD.search(found[0]) and _A_RESULT.search(outline.before(found.end())))
                or (_A_BALANCE.search(found[0]) and not _OUTGOINGS.search(outline.around(found)))
            )
            if not is_unsure:
                yield Difference(one, other, size, is_loose=True)


def _comparisons(outline: Outline) -> Iterator[Difference]:
    """As in "at 61, she is seven years older than her 54-year-old deputy"."""
    for form in (_THAN, _AS_MANY_AS):
        for found in outline.find(form):
            lead = outline.text[max(0, found.start() - 50) : found.start()]
            if not _LEADS_TO_A_SIZE.search(lead) or OTHER_BASIS.search(outline.around(found)):
                continue
            other, way = outline.at(found, "other"), None
            size = outline.at(found, "by") if found["by"] else multiple_at(outline, *found.span("multiple"))
            if form is _THAN:
                side = "more" if found["more"] else "less"
                way = outline.words(*found.span(side), 1 if found["more"] else -1)
            for one in operands_before(outline, size, other, 1)[-1:]:
                if form is _THAN and not name_one_thing(one.noun, found["noun"] or ""):
                    continue
                link = outline.text[outline.place(one) : found.start()]
                if not (
                    ANOTHER_CLAUSE.search(link) or is_a_change(outline, one) or is_a_change(outline, other)
                ):
                    yield from _in_one_unit(Difference(one, other, size, way, is_loose=True))


def _in_one_unit(found: Difference) -> Iterator[Difference]:
    one, other, size = found.one, found.other, found.size
    is_comparable = size.kind in ("%", "times") or size.is_like(other) or "points" in (size.kind, one.kind)
    if found.way and _OLDER.fullmatch(found.way.wording):
        yield from _of_ages(found)
    elif is_comparable and other.kind != "age" and min(one.value, other.value) > 0:
        yield found


def _of_ages(found: Difference) -> Iterator[Difference]:
    """Two ages, in the unit of the years between them."""
    unit = found.size.unit
    if unit and unit.name == "year" and max(found.one.value, found.other.value) < _OLDEST:
        one, other = (replace(each, unit=unit) for each in (found.one, found.other))
        yield replace(found, one=one, other=other)
