"""A part and its whole with the share that they make, and the shares of one whole."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from teller.text.sentences import words
from teller.text.sums.operands import ANOTHER_CLAUSE, is_a_change, name_one_thing, operands_before
from teller.text.sums.outline import BREAK, END, OPENING, PLAIN, REMARK, WORD, Amount, Outline, gap, pattern

_AMOUNT = "[ⓃⓂⓊ]"
_THE = r"(?:(?:the|its|their|his|her|those|these|all|a\ total\ of)\ )?(?:[\w.]+['’]s\ )?"
_PART_OF = rf"(?P<part>{_AMOUNT}){gap(2)}\ (?:out\ )?of\ {_THE}(?P<whole>{_AMOUNT})"
_A_SHARE = rf"""(?:(?:just|only)\ )?(?P<share>Ⓟ)
    (?:\ of\ (?:the\ total|them|those\ \w+ed))?{END}"""
_SHARES = (
    pattern(
        rf"""\b(?:rise|increase|fall|drop|cut)\ of\ (?P<part>{_AMOUNT}){gap(2)}\ (?:on|from){gap(3)}
            \ (?P<whole>{_AMOUNT}){gap(2)}\ (?:is|was|amounts\ to)\ {_A_SHARE}"""
    ),
    pattern(
        rf"{_PART_OF}{gap(9)}(?:{REMARK}|\ or\ )(?:a\ (?:\w+\ )?(?:rate|share|turnout)\ of\ )?{_A_SHARE}"
    ),
    pattern(rf"(?P<share>Ⓟ)(?:\ of{gap(5)})?{BREAK}(?:or\ )?{_PART_OF}{gap(3)}{END}"),
    pattern(
        rf"""(?:{OPENING}|(?<=,\ )|(?<=out\ ))of\ {_THE}(?P<whole>{_AMOUNT})(?:\ (?:who|that))?{gap(9)},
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
_RATED = """(?:fatality|death|mortality|positivity|success|pass|acceptance|response|conviction|survival
    |failure
    |completion|recovery|approval|occupancy|detection)"""
# These name the share, and its part and whole are the only two figures before it.
_A_RATE = pattern(
    rf"""(?:{REMARK}|,?\ (?:for|giving|gives?(?:\ \w+)?|means?|puts?)\ )(?:an?|the)\ (?:case[\ -])?
        (?: (?:{_RATED}\ rate|turnout)\ (?:of|at)\ | (?=Ⓟ\ (?:{_RATED}\ rate|turnout)\b) )(?P<share>Ⓟ)"""
)
_DRAWN_FROM_THEM = (
    pattern(
        r"""(?:,\ or|,\ (?:meaning|so|which\ means)(?:\ that)?|\b(?:giving|gives?|gave)\ \w+
            |\n(?:That|This)\ (?:is|was|means(?:\ that)?))\ (?:(?:just|only)\ )?(?P<share>Ⓟ)"""
    ),
    pattern(
        rf"""{OPENING}(?:With|At)\ {PLAIN}{{0,30}}[ⓃⓂ]{PLAIN}{{1,50}}[ⓃⓂ]{PLAIN}{{0,50}}?,
            (?:\ {WORD}){{0,7}}?\ (?P<share>Ⓟ)"""
    ),
    pattern(
        r"""\ (?:is|was|are|were|amounts?\ to|represents?|makes?\ up|means?(?:\ that)?)
            \ (?:(?:just|only)\ )?(?P<share>Ⓟ)"""
    ),
    pattern(rf"{BREAK}(?:an?\ (?:rate|share)\ of\ )?(?P<share>Ⓟ){END}"),
)
_OUT_OF = pattern(rf"{gap(4)}\ (?:of|out\ of|among)\ (?:{WORD}\ ){{0,4}}")
_OF_THE_WHOLE = pattern(rf"{gap(8)}[,.]\s(?:of\ (?:those|these|them|whom|which),?\ )?(?:(?:just|only)\ )?")
_OPENS_WITH_OF = pattern(rf"\b(?:of|among)\ {_THE}\Z")
_OPENS_WITH_OF_THOSE = pattern(r"\bof\ (?:those|these|them|whom|which)\b")
_SHARE_OF_A_FIGURE = pattern(
    rf"""(?:{REMARK}|\ (?:is|was|are|were|(?:amount|equate)(?:s|e?d)?\ to|represent(?:s|ed)?|ma[kd]es?\ up
            |account(?:s|ed)?\ for|cover(?:s|ed)?|equals?|would\ (?:be|cover))\ )
        (?:(?:just|only)\ )?(?P<share>Ⓟ)(?:\ of|(?=\ the)){gap(5)}\ (?P<whole>{_AMOUNT})"""
)
_THE_PART_AGAIN = pattern(
    rf"(?P<share>Ⓟ)\ of\ {_THE}(?P<whole>Ⓝ){gap(3)},\ (?P<part>Ⓝ)\ (?:people|in\ all|of\ them),"
)
_BREAKS_THE_SUM = pattern("[Ⓟ;]")
_OF_WHAT = pattern(r"\ of((?:\ [\w'’-]+){1,6})")
# Bodies that are made up of what is counted, as a council is of its members.
_BODIES = words(
    """prison jail school class crew team squad fleet council chamber house senate board panel jury cabinet
    group sample field force herd chain network budget fund"""
)
_A_COUNT_GOES_ON = pattern(r"\b(?:reporting|counted|declared|precincts|tallied)\b")
_ON_ANOTHER_SCALE = pattern(
    r"\ (?:more|less|fewer|higher|lower|above|below|increase|rise|fall|drop|up|down)\b"
)

_FOR = r"(?:support|back|favou?r|approv|agree|yes\b|leave\b|for\b)"
_AGAINST = r"(?:oppos|against|disapprov|disagree|no\b|remain\b|d(?:o|id)\ not|d(?:o|id)n['’]t)"
_UNSURE = r"(?:undecided|unsure|not\ sure|(?:do|did)(?:\ not|n['’]t)\ know|no\ opinion|neither|abstain)"
_NEXT = r"(?:,?\ (?:and|while|but|with)|[,;])\ "
_VERBS = r"(?:\ (?:were|are|was|said|say|they|voted|would|vote|had|have)){0,3}\ "
_OF_ONE_WHOLE = (
    pattern(rf"Ⓟ{gap(4)}\ and{gap(3)}\ Ⓟ{gap(3)},?\ leav(?:es?|ing)\ Ⓟ\ {_UNSURE}"),
    pattern(
        rf"""Ⓟ{gap(7)}\ (?:in\ )?{_FOR}\w*{gap(7)}{_NEXT}Ⓟ{_VERBS}{_AGAINST}\w*(?:\ (?:it|them|to\ it))?
            (?:{_NEXT}Ⓟ{_VERBS}{_UNSURE}\w*)?{END}"""
    ),
    pattern(
        rf"""{OPENING}[^\nⓅ]{{0,150}}Ⓟ{gap(9)}(?:{_NEXT}Ⓟ(?!\ of){gap(6)}){{0,4}}
            {_NEXT}the\ (?:remaining|other)\ Ⓟ"""
    ),
    pattern(
        rf"""Ⓟ{gap(4)}\ (?:were|are)\ (?:men|male|women|female){_NEXT}Ⓟ(?:\ were|\ are)?\ (?:men|male|women
            |female){END}"""
    ),
    pattern(rf"""Ⓟ\ of\ the\ vote(?:{_NEXT}(?:(?!in\b|among\b|turnout){WORD}\ ){{1,4}}Ⓟ){{1,6}}(?=\.?\n)"""),
)


@dataclass(frozen=True)
class Share:
    part: Amount
    whole: Amount
    share: Amount
    is_loose: bool = False
    """True where the share may be that of the rest, or of both figures together."""


def shares_in(outline: Outline) -> Iterator[Share]:
    for form in (*_SHARES, _THE_PART_AGAIN):
        for found in outline.find(form):
            part, whole, share = (outline.at(found, name) for name in ("part", "whole", "share"))
            is_in_a_run = _OF_SOMETHING.search(outline.before(found.start())[-8:])
            if part.is_like(whole) and 0 < part.value <= whole.value and not is_in_a_run:
                yield Share(part, whole, share)
    yield from _of_a_figure(outline)
    yield from _of_two_figures(outline)


def _of_a_figure(outline: Outline) -> Iterator[Share]:
    """As in "the 18 women make up 30% of the 60 members"."""
    for found in outline.find(_SHARE_OF_A_FIGURE):
        share, whole = outline.at(found, "share"), outline.at(found, "whole")
        for part in operands_before(outline, share, whole, 1)[-1:]:
            is_the_subject = not ANOTHER_CLAUSE.search(outline.text, outline.place(part), found.start())
            if is_the_subject and 0 < part.face < whole.face and part.per == whole.per:
                yield Share(part, whole, share)


def _of_two_figures(outline: Outline) -> Iterator[Share]:
    for form in (_A_RATE, *_DRAWN_FROM_THEM):
        for found in outline.find(form):
            share = outline.at(found, "share")
            figures = operands_before(outline, share, None, 2)
            if len(figures) != 2 or not figures[0].is_like(figures[1]):
                continue
            part, whole = sorted(figures, key=lambda each: each.face)
            is_unsure = (
                not 0 < part.face < whole.face
                or _BREAKS_THE_SUM.search(outline.between(figures[0], share))
                or ANOTHER_CLAUSE.search(outline.between(figures[1], share))
                or not is_their_share(outline, part, whole, share)
            )
            if not is_unsure and (form is _A_RATE or _is_out_of(outline, part, whole)):
                yield Share(part, whole, share, is_loose=True)


def is_their_share(outline: Outline, part: Amount, whole: Amount, share: Amount) -> bool:
    """False of "20 of the 50 states hold 65% of the population", and of a vote while the count goes on."""
    place = outline.place(share)
    if is_a_change(outline, share) or _ON_ANOTHER_SCALE.match(outline.text, place + 1):
        return False
    of = _OF_WHAT.match(outline.text, place + 1)
    names = of[1].lower().replace("’", " ").replace("'", " ").split() if of else []
    if _A_COUNT_GOES_ON.search(outline.before(place)):
        return "count" in names
    is_of_a_body = names[:1] == ["the"] and len(names) > 1 and names[1] in _BODIES
    return (
        not names
        or is_of_a_body
        or any(
            name in ("them", "those", "total") or (each.noun and name_one_thing(name, each.noun))
            for name in names
            for each in (part, whole)
        )
    )


def _is_out_of(outline: Outline, part: Amount, whole: Amount) -> bool:
    if outline.place(part) < outline.place(whole):
        return bool(_OUT_OF.fullmatch(outline.between(part, whole)))
    link = outline.between(whole, part)
    is_named = _OPENS_WITH_OF.search(
        outline.before(outline.place(whole))[-40:]
    ) or _OPENS_WITH_OF_THOSE.search(link)
    return bool(is_named and _OF_THE_WHOLE.fullmatch(link))


def divisions_in(outline: Outline) -> Iterator[list[Amount]]:
    """Shares that cannot overlap, such as those for, against and undecided."""
    for form in _OF_ONE_WHOLE:
        for found in outline.find(form):
            shares = [each for each in outline.within(*found.span()) if each.kind == "%"]
            if all(one.sentence == other.sentence for one, other in pairwise(shares)):
                yield shares
