"""Whether two figures, dates or names that stand in the same place cannot both be right."""

import math
import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cache

from teller.text.agreement import agree
from teller.text.given_names import is_same_given_name
from teller.text.lexicon import is_common_word
from teller.text.places import folded
from teller.text.points import Point, describes_a_noun, points_in
from teller.text.revisions import is_stand_in
from teller.text.terms import keys_of
from teller.text.units import is_currency, same_kind
from teller.text.vocabulary import MONTHS, WEEKDAYS

_MOST_ROUNDING, _ABOUT = 0.125, 0.05
_LIKENESS_OF_A_MISSPELLING = 0.75
# In square kilometres. A smaller country's provinces mostly share their names with its towns.
_LARGE_COUNTRY = 400_000
_NATIONS = frozenset({"england", "scotland", "wales", "northern ireland", "gaza", "west bank"})
_ORDINAL = re.compile(r"\w+(?:st|nd|rd|th) (?:straight|consecutive|successive|night|day|week|round)\b")
_ENDINGS = re.compile(r"s|es|n|an|ian|i|ese|ern")


def are_rival_figures(one: Point, other: Point) -> bool:
    """False of a rounding, a bound that holds the other, and one amount in two units or currencies."""
    these, those = one.figure, other.figure
    if not (these and those):
        return not (these or those)
    if not same_kind(these.kind, those.kind):
        return is_currency(these.kind) and is_currency(those.kind) and these.value == those.value
    outcomes = {these.subject.outcome, those.subject.outcome} - {""}
    if "vague" in (these.shape, those.shape) or these.per != those.per or len(outcomes) > 1:
        return False
    if these.kind == "score" or these.shape == those.shape == "range":
        return sorted(re.findall(r"\d+", these.wording)) != sorted(re.findall(r"\d+", those.wording))
    if (these.shape != those.shape or these.size != those.size) and (
        agree(these, those) or agree(those, these)
    ):
        return False
    is_near = "about" in (these.shape, those.shape) and math.isclose(these.value, those.value, rel_tol=_ABOUT)
    return not (is_near or is_rounded(one, other))


def counts_the_same(one: Point, other: Point) -> bool:
    """False of "12 dead" and "12 injured", of "12 schools" and "12 teachers", and of "12" and "12%"."""
    if not (one.figure and other.figure):
        return True
    these, those = one.figure.subject, other.figure.subject
    if one.figure.kind != "count" or other.figure.kind != "count":
        return same_kind(one.figure.kind, other.figure.kind)
    if these.outcome and those.outcome:
        return these.outcome == those.outcome
    nouns = {these.noun, those.noun}
    is_rare = len(one.key.replace(".", "").strip("0")) > 2
    return is_rare or len(nouns) == 1 or bool(nouns & {"", "people"} or these.near & those.near)


def are_of_one_thing(one: Point, other: Point) -> bool:
    """Whether two figures or dates, wherever they stand in a sentence's versions, are said of one thing."""
    these, those = one.figure, other.figure
    if these and those and these.subject.outcome:
        # A toll with new words around it may be another incident's.
        added = keys_of(other.sentence) - keys_of(one.sentence, other.words)
        return these.subject.outcome == those.subject.outcome and len(added) <= 1
    if (
        these
        and those
        and (these.role, these.when, these.subject.noun) != (those.role, those.when, those.subject.noun)
    ):
        return False
    return (one.kind == "date" or bool(these and those)) and bool(_neighbours(one) & _neighbours(other))


def _neighbours(point: Point) -> set[str]:
    points = points_in(point.sentence)
    at = points.index(point)
    return {each.key for each in points[max(0, at - 1) : at + 2]}


def is_rounded(one: Point, other: Point) -> bool:
    """Whether either figure is the other, or a rounding of it."""
    if not (one.figure and other.figure):
        return False
    values = [float(abs(each.value) / one.figure.size) for each in (one.figure, other.figure)]
    return _is_rounding(*values) or _is_rounding(*values[::-1])


def _is_rounding(rough: float, exact: float) -> bool:
    """True of 500 for 512, and of 5 million for 5.6 million. Not of 10 for 11, which is no shorter."""
    if math.isclose(rough, exact):
        return True
    if not (0 < rough < math.inf and 0 < exact < math.inf) or (
        max(rough, exact) < 100 and exact.is_integer()
    ):
        return False
    digits, more = (
        len(f"{each:.9e}".partition("e")[0].replace(".", "").rstrip("0")) for each in (rough, exact)
    )
    step = 10.0 ** (math.floor(math.log10(rough)) - digits + 1)
    is_near = -step / 2 <= exact - rough < step and abs(exact - rough) <= _MOST_ROUNDING * exact
    return digits < more and is_near


def is_next_in_order(one: Point, other: Point) -> bool:
    """True of "8th night" and "9th night"."""
    is_ordinal = _ORDINAL.match(one.sentence, one.start) and _ORDINAL.match(other.sentence, other.start)
    return bool(is_ordinal) and one.key.isdigit() and other.key == str(int(one.key) + 1)


def are_rival_dates(one: Point, other: Point) -> bool:
    """Whether they are two weekdays, two months, two days or two years."""
    return date_unit(one) == date_unit(other) != "clock" and one.key != other.key


def date_unit(date: Point) -> str:
    return "weekday" if date.key in WEEKDAYS else "month" if date.key in MONTHS else date.key.split()[0]


def own_parts(one: Point, other: Point) -> list[str]:
    """The words of a name that the other name lacks, in full or for short."""
    theirs = other.parts
    given = theirs[:-1] if len(one.parts) > 1 else []
    return [
        part
        for at, part in enumerate(one.parts)
        if part not in theirs
        and not (at < len(one.parts) - 1 and any(is_same_given_name(part, each) for each in given))
    ]


def is_respelling(one: Point, other: Point) -> bool:
    """True of "Cyrpus" and "Cyprus", and of "Ann Clark" and "Ann Clarke". Not of "Houthi" and "Houthis"."""
    if not {one.kind, other.kind} <= {"name", "place"}:
        return False
    mine, theirs = own_parts(one, other), own_parts(other, one)
    if len(mine) != 1 or len(theirs) != 1 or _is_one_name(one, other):
        return False
    short, long = sorted((*mine, *theirs), key=len)
    is_inflected = long.startswith(short) and _ENDINGS.fullmatch(long[len(short) :])
    if one.place and other.place and one.place.countries and other.place.countries:
        return False  # Austria is no misspelling of Australia
    if len(one.parts) == 1 and (is_inflected or (is_common_word(short) and is_common_word(long))):
        return False
    if long == f"{short}s" or is_stand_in(one.words) or is_stand_in(other.words):
        return False
    return len(short) > 2 and SequenceMatcher(None, short, long).ratio() >= _LIKENESS_OF_A_MISSPELLING


def are_rival_names(one: Point, other: Point, others: Sequence[Point]) -> bool:
    """False of a fuller name, initials, or a place and its region. `others` are the article's names."""
    mine, theirs = own_parts(one, other), own_parts(other, one)
    if not (mine and theirs) or _is_one_name(one, other):
        return False
    if is_stand_in(one.words) or is_stand_in(other.words):
        return False
    if any({*mine, *theirs} <= set(each.parts) for each in others):
        return False
    if len(mine) < len(one.parts):
        return len(mine) == len(theirs)
    short, long = sorted(("".join(mine), "".join(theirs)), key=len)
    return not long.startswith(short) and (_rank(one) == _rank(other) or _are_far_apart(one, other))


def _are_far_apart(one: Point, other: Point) -> bool:
    """Whether they are in different countries. Before a noun, each may only describe it in another way."""
    these, those = (each.place.countries if each.place else frozenset() for each in (one, other))
    return bool(these and those) and not these & those and not describes_a_noun(one)


def _is_one_name(one: Point, other: Point) -> bool:
    if one.place and other.place and one.place.meets(other.place):
        return True
    short, long = sorted((one, other), key=lambda each: len(each.words))
    letters = iter(folded(long.words))
    initials = "".join(part[0] for part in long.parts)
    is_abridged = short.words.isupper() and not long.words.isupper()
    plain = "".join(short.parts)
    is_initials = plain[:2] == initials[:2] or (plain[0] == initials[0] and all(c in letters for c in plain))
    return plain == "".join(long.parts) or (is_abridged and is_initials)


def _rank(name: Point) -> str:
    """A town may be changed to its province, or a leader to a country, without either being wrong."""
    if name.place and name.place.is_country:
        return "country"
    return "region" if name.key in _regions() and name.place else "other"


@cache
def _regions() -> frozenset[str]:
    from countryinfo import all_countries

    large = [info for each in all_countries() if ((info := each.info()).get("area") or 0) > _LARGE_COUNTRY]
    capitals = {str(each.get("capital")) for each in large}
    names = {name for each in large for name in each.get("provinces") or ()}
    return frozenset(map(folded, names - capitals)) | _NATIONS
