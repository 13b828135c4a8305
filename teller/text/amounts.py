"""Each figure of a text as the span of values that it allows, with what it is of."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from teller.text.counted import Counted, described_by, subject_of, topic_of
from teller.text.designations import is_vote
from teller.text.hedges import Hedge, follows_a_denial
from teller.text.movements import Movement, movement_of
from teller.text.periods import Period, periods_in
from teller.text.quantities import Quantity, quantities_in
from teller.text.timing import When, month_before, times_of
from teller.text.vocabulary import PHRASE_ENDS, is_plural, words_after

# As shares of the figure: how far "about" reaches, how far rounding does, and how far trailing zeros do.
_LOOSENESS = 0.1
_MOST_ROUNDING = 0.1
_MOST_ROUNDING_TO_ZEROS = 0.05
# "Thousands" is said of 15,000, but not of a million. "Hundreds" is said of 1,200, but not of 5,000.
_REACH_OF_A_BROAD_WORD = 100
_REACH_OF_A_VAGUE_WORD = 20

_FALL = r"""(?:f[ae]ll(?:s|en|ing)?|drop(?:s|ped|ping)?|declin\w+|decreas\w+|shr[aiu]nk\w*
    |contract(?:s|ed|ion)|down|lost|los[es]s?|slid|slipped|dipped|plunged|tumbled|slumped|deficit|cut
    |reduc\w+|lower|below\szero)"""
_FALL_BEFORE = re.compile(rf"\b{_FALL}\s(?:(?:by|of)\s)?\Z", re.VERBOSE | re.IGNORECASE)
_FALL_AFTER = re.compile(rf"\s{_FALL}\b", re.VERBOSE | re.IGNORECASE)
# The bound of "before 3 May 2020" holds for its year as well as its day.
_DATE_BOUND = re.compile(
    r"""\b(?:(?P<before>[Bb]efore|[Pp]rior\sto)|(?P<after>[Aa]fter))\s
        (?P<between>(?:\d\d?[a-z]{0,2}\s)?(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?\s
            (?:\d\d?[a-z]{0,2})?\s?,?\s?)?\Z""",
    re.VERBOSE,
)
_BETWEEN = re.compile(r"between\s\Z", re.IGNORECASE)
_ROLE = re.compile(
    r"""\b(?:(?P<to>to|at|reach(?:ed|es)?|hits?)|(?P<from>from)
        |(?P<by>by|rose|risen|rises?|grew|grown|up|down|fell|fallen|falls?|dropped|gained|jumped|climbed
            |increased|decreased|(?:rise|increase|fall|drop|decline|cut)\sof))\s\Z""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Figure:
    wording: str
    kind: str
    """A dimension, a currency, "count", "score", "year" or "day"."""
    low: float
    high: float
    value: float
    nouns: frozenset[str] = frozenset()
    """What a count is of."""
    subject: Counted = field(default_factory=Counted)
    shape: Hedge | str = "exact"
    """Its hedge, or "exact", "range" or "vague". A date may be "before" or "after"."""
    per: str = ""
    role: str = ""
    """In a change, whether this is the level it went "from" or "to", or what it went "by"."""
    is_fall: bool = False
    """The words around it give it a minus sign, as in "shrank by 0.4%"."""
    is_denied: bool = False
    """It is a bound that follows a denial, as in "did not cost more than £40"."""
    size: float = 1.0
    """The size of its unit. Two figures in different units may each have been rounded."""
    series: int | None = None
    """The members of one list, such as "91%, 93% and 95%", have the same number here."""
    movement: Movement = field(default_factory=Movement)
    when: When = field(default_factory=When)
    """The year or month that an amount is for. For a year, it holds the month that is named with it."""
    describes: str = ""
    """The stem of "ban" in "a 20-week ban"."""
    has_day: bool = False
    """It is the year of a full date."""
    is_part_of_year: bool = False
    """It is the year of a bound that names a month, as in "before May 2020"."""


@lru_cache(maxsize=4096)
def figures_in(text: str) -> tuple[Figure, ...]:
    """The amounts in order, and then the years and days."""
    periods = periods_in(text)
    return (*_amounts(text, periods), *(_dated(text, each) for each in periods if each.kind != "clock"))


def _dated(text: str, period: Period) -> Figure:
    # In a headline's "after 2024 election" the year belongs to the election.
    describes = any(word.islower() and word not in PHRASE_ENDS for word in words_after(text, period.end)[:1])
    found = None if describes else _DATE_BOUND.search(text, max(0, period.start - 30), period.start)
    side = found and ("before" if found["before"] else "after")
    low, high = -math.inf if side == "before" else period.first, math.inf if side == "after" else period.last
    start = found.start() if found and not found["between"] else period.start
    month, opens, has_day = (period.kind == "year" and month_before(text, period)) or (0, start, False)
    topic = topic_of(text, found.start() if found else opens, period.end, 0, len(text), is_date=True)
    return Figure(
        text[start : period.end],
        period.kind,
        low,
        high,
        period.first,
        shape=side or "exact",
        movement=Movement(topic=topic, phrase=text[opens : period.end]),
        when=When(month=month),
        has_day=has_day,
        is_part_of_year=bool(found and found["between"]),
    )


def _amounts(text: str, periods: list[Period]) -> Iterator[Figure]:
    groups: list[list[Quantity]] = []
    for quantity in quantities_in(text):
        if quantity.link in ("range", "score") and len(groups[-1]) == 1:
            groups[-1].append(quantity)
        else:
            groups.append([quantity])
    times = times_of(text, [(group[0].start, group[-1].end) for group in groups], periods)
    # A list names its time once, at its end.
    for at in range(len(groups) - 1, 0, -1):
        if groups[at][0].link == "list" and times[at - 1] == When():
            times[at - 1] = times[at]
    series, movement = 0, Movement()
    for at, group in enumerate(groups):
        first, last = group[0], group[-1]
        series += first.link != "list"
        if len(group) == 1 and text[first.start : first.end + 3].lower() == "one of":
            continue  # "one of the best" counts nothing
        floor = _past_its_noun(text, groups[at - 1][-1], first.start) if at else 0
        ceiling = groups[at + 1][0].start if at + 1 < len(groups) else len(text)
        subject = subject_of(text, first.start, last.end, floor, ceiling, last.noun)
        window = max(floor, first.start - 20)
        role = _ROLE.search(text, window, first.start)
        figure = _spanned(text, first, last)
        if movement.measure in ("by", "from") and text[floor : first.start] == " to ":
            movement = replace(movement, measure="to", phrase=f"to {figure.wording}")
        elif figure.kind == "score":
            movement = _vote(text, first, last)
        else:
            movement = movement_of(text, first.start, last.end, floor, ceiling, figure.kind)
        yield replace(
            figure,
            movement=movement,
            when=times[at],
            describes=described_by(text, last.numeral.end, last.end) if figure.kind == "time" else "",
            nouns=subject.near,
            subject=subject,
            per=last.per,
            role=(role and role.lastgroup) or "",
            is_fall=bool(_FALL_BEFORE.search(text, window, first.start) or _FALL_AFTER.match(text, last.end)),
            is_denied=first.hedge in ("over", "under") and follows_a_denial(text, first.start),
            series=series,
        )


def _vote(text: str, ayes: Quantity, noes: Quantity) -> Movement:
    """A vote's ayes come first, so its order says which way it went. A match's score has no such order."""
    if not is_vote(text, ayes.start, noes.end):
        return Movement()
    topic = topic_of(text, ayes.start, noes.end, 0, len(text))
    return Movement(1 if ayes.value > noes.value else -1, topic=topic, phrase=text[ayes.start : noes.end])


def _past_its_noun(text: str, quantity: Quantity, limit: int) -> int:
    at = text.find(quantity.noun, quantity.end, limit) if is_plural(quantity.noun) else -1
    return quantity.end if at < 0 else at + len(quantity.noun)


def _spanned(text: str, first: Quantity, last: Quantity) -> Figure:
    if first is last:
        return _single(text, first)
    between = _BETWEEN.search(text, max(0, first.start - 8), first.start)
    wording = text[between.start() if between else first.start : last.end]
    if last.link == "score":
        # A 3-1 win is the other side's 1-3 defeat.
        value = float(1000 * max(first.value, last.value) + min(first.value, last.value))
        return Figure(wording, "score", value, value, value)
    one, other = sorted(
        (_single(text, replace(each, hedge=None)) for each in (first, last)), key=lambda end: end.value
    )
    return Figure(
        wording,
        other.kind,
        one.low,
        other.high,
        (one.value + other.value) / 2,
        shape="range",
        size=other.size,
    )


def _single(text: str, quantity: Quantity) -> Figure:
    kind, size = (quantity.unit.kind, quantity.unit.size) if quantity.unit else ("count", 1.0)
    wording, value = text[quantity.start : quantity.end], float(quantity.value) * size
    if quantity.numeral.form == "vague":
        reach = _REACH_OF_A_BROAD_WORD if is_broad(value) else _REACH_OF_A_VAGUE_WORD
        return Figure(wording, kind, value, value * reach, value, shape="vague", size=size)
    rounding = _rounding(quantity) * size
    slack = max(rounding, _LOOSENESS * abs(value))
    hedge = quantity.hedge or ("about" if quantity.is_share else None)
    # "More than 3" leaves out 3. A round figure may itself be rounded, so "more than 500" admits 500.
    is_round = quantity.numeral.scale > 1 or quantity.value % 100 == 0 or quantity.is_share
    # In "over five weeks" and "a row over three schools" the word may be no bound at all.
    is_unsure = kind in ("count", "time") and wording.lower().startswith(("over", "under"))
    strict = 0 if is_round or is_unsure else 1e-6 * size
    low, high = {
        None: (value - rounding, value + rounding),
        "about": (value - slack, value + slack),
        "nearly": (value - slack, value),
        "just over": (value, value + 2 * slack),
        "over": (value + strict, math.inf),
        "at least": (value, math.inf),
        "under": (-math.inf, value - strict),
        "at most": (-math.inf, value),
    }[hedge]
    return Figure(wording, kind, low, high, value, shape=hedge or "exact", size=size)


def is_broad(value: float) -> bool:
    """Whether a vague word of this value covers others, as "thousands" covers "tens of thousands"."""
    return value in (1e3, 1e6, 1e9, 1e12)


def _rounding(quantity: Quantity) -> float:
    """Half of the last digit that counts, within reason.

    "4%" covers 3.9%, and "500,000" covers 512,000. "£1 million" does not cover £510,000, nor "40" 41.
    """
    face, scale = quantity.numeral.face, quantity.numeral.scale
    places = -min(0, int(face.as_tuple().exponent))
    rounding = min(0.5 * 10.0**-places, _MOST_ROUNDING * float(face))
    if not places and face * scale >= 100:
        zeros = int(face.normalize().as_tuple().exponent)
        rounding = max(rounding, min(0.5 * 10.0**zeros, _MOST_ROUNDING_TO_ZEROS * float(face)))
    return rounding * scale
