"""Setting a claim's figures and dates beside a passage's."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from teller.text.agreement import REACH_OF_A_BOUND, agree, on_scale_of, same_time
from teller.text.amounts import Figure, figures_in
from teller.text.counted import is_attained
from teller.text.hedges import is_shortfall
from teller.text.movements import are_change_and_level, are_opposite
from teller.text.units import is_currency, same_kind

__all__ = ["Comparison", "Figure", "compare", "figures_in"]

_DATES = ("year", "day")
# Of a long table's figures, only this many are weighed against each of the claim's: the nearest in value.
_MOST_WEIGHED = 40
# Decades and centuries count as years.
_HOURS_IN_A_YEAR = 8766

# The passage's figure, and whether it agrees. None in its place means that the words around it leave a doubt.
_Found = tuple[Figure, bool | None] | None


@dataclass(frozen=True)
class Comparison:
    claimed: str
    stated: str
    agrees: bool
    is_date: bool
    kind: str = field(default="count", compare=False)
    """The kind of the claim's figure."""
    excess: float = field(default=0.0, compare=False)
    """The claim's value less the passage's."""
    is_for_another_time: bool = field(default=False, compare=False)
    """Each figure has a year or month of its own, and they are not the same."""


def compare(claim: str, passage: str) -> list[Comparison]:
    """Each of the claim's figures that the passage bears out or opposes, beside the figure that does so."""
    claimed, stated = figures_in(claim), figures_in(passage)
    compared, is_in_doubt = [], False
    for figure in claimed:
        find = _same_date if figure.kind in _DATES else _counterpart
        found = find(figure, _nearest(figure, claimed), _nearest(figure, stated))
        if found and found[1] is None:
            is_in_doubt = True
        elif found:
            compared.append(_comparison(figure, found[0], bool(found[1])))
    # Where "rose 5% in 2024" meets "fell 5% in 2024" of what may be another thing, the year confirms nothing.
    return [] if is_in_doubt and all(each.agrees for each in compared) else compared


def agreed_wording(claim: str, passages: Iterable[str]) -> str:
    """The claim's figures that any of the passages bears out, as the claim words them."""
    return " ".join(each.claimed for passage in passages for each in compare(claim, passage) if each.agrees)


def _comparison(figure: Figure, other: Figure, agrees: bool) -> Comparison:
    is_date = figure.kind in _DATES
    wordings = figure.wording, other.wording
    if not agrees and (same_time(figure, other) if is_date else _clash(figure, other)):
        wordings = figure.movement.phrase, other.movement.phrase
    is_for_another_time = figure.when.is_apart_from(other.when)
    return Comparison(
        *wordings, agrees, is_date, figure.kind, figure.value - other.value, is_for_another_time
    )


def _nearest(figure: Figure, figures: Sequence[Figure]) -> list[Figure]:
    return sorted(figures, key=lambda each: abs(each.value - figure.value))[:_MOST_WEIGHED]


def _same_date(figure: Figure, claimed: list[Figure], stated: list[Figure]) -> _Found:
    alike = [each for each in stated if each.kind == figure.kind]
    meeting = [each for each in alike if same_time(figure, each)]
    if agreeing := [each for each in meeting if not _dates_clash(figure, each)]:
        return agreeing[0], True
    if meeting:
        # A month that another of the claim's dates names is about that one.
        free = [each for each in meeting if not any(_is_same_month(each, mine) for mine in claimed)]
        return _verdict_on_clash(figure, free) if free else None
    # A day in another month may be in another year, so it cannot be put before or after this one.
    opposing = [
        each
        for each in alike
        if figure.shape == "exact" or figure.kind == "year" or abs(each.value - figure.value) < 31
    ]
    return (opposing[0], False) if opposing else None


def _is_same_month(one: Figure, other: Figure) -> bool:
    return one.kind == other.kind and one.value == other.value and one.when.meets(other.when)


def _dates_clash(one: Figure, other: Figure) -> bool:
    """Whether they name other months of a year, or other sides of a date. Two days are compared as days."""
    if one.has_day and other.has_day:
        return False
    return {one.shape, other.shape} == {"before", "after"} or one.when.is_apart_from(other.when)


def _counterpart(figure: Figure, claimed: list[Figure], stated: list[Figure]) -> _Found:
    own_scale = any(each.kind == figure.kind for each in stated)
    alike = [
        each
        for each in (stated if own_scale else [on_scale_of(figure, each) for each in stated])
        if same_kind(figure.kind, each.kind) and not _are_apart(figure, each)
    ]
    alike.sort(key=lambda each: -_likeness(figure, each))
    rivals = [each for each in alike if _is_rival(figure, each)]
    opposing = [
        each
        for each in rivals
        if agree(figure, each) is False and not are_change_and_level(figure.movement, each.movement)
    ]
    clashing = [each for each in rivals if _falls_short(figure, each)]
    for each in alike:
        if not agree(figure, each) or not (each in rivals or _can_confirm(figure, each)):
            continue
        if better := next((other for other in opposing if _displaces(figure, each, other, claimed)), None):
            opposing = [better, *opposing]
        elif _clash(figure, each) or _in_other_months(figure, each):
            clashing.append(each)
        else:
            return each, True
    if clashing:
        return _verdict_on_clash(figure, clashing)
    lookalikes = [each for each in stated if _looks_alike(figure, each)]
    # A figure that bears out another of the claim's figures is about that one.
    free = [each for each in opposing if not _is_taken(each, figure, claimed)]
    return ((lookalikes or free)[0], False) if lookalikes or free else None


def _clash(one: Figure, other: Figure) -> bool:
    """Whether the words around two amounts set them apart, even if their values are the same."""
    if one.value < 0 or other.value < 0:
        return False
    these, those = one.movement, other.movement
    return are_opposite(these, those) or are_change_and_level(these, those) or _falls_short(one, other)


def _falls_short(claimed: Figure, stated: Figure) -> bool:
    """ "Got 300 votes" against "fell short of 300 votes". "Needed 300 votes" agrees with that."""
    is_same_value = claimed.shape == "exact" and math.isclose(claimed.value, stated.value)
    return is_same_value and is_shortfall(stated.wording) and is_attained(claimed.subject)


def _in_other_months(one: Figure, other: Figure) -> bool:
    """True of "5% in May" and "5% in April". Where both name a year, the dates themselves are compared."""
    return one.when.is_apart_from(other.when) and not (one.when.first and other.when.first)


def _verdict_on_clash(figure: Figure, clashing: list[Figure]) -> _Found:
    """A clash is a difference only when both are plainly said of one thing. Otherwise it leaves a doubt."""
    for each in clashing:
        these, those = figure.movement, each.movement
        if figure.kind in _DATES:
            # "Before 1995" and "after 1990" can both be true, and so can two days' bounds in one year.
            is_plain = figure.value == each.value and (
                figure.shape == "exact" or not (figure.is_part_of_year or each.is_part_of_year)
            )
        elif are_change_and_level(these, those):
            # New claims may fall to 2 million in a week in which all claims rise by 2 million.
            is_plain = math.isclose(figure.value, each.value) and these.direction == those.direction
            is_plain = is_plain and not _in_other_months(figure, each)
        else:
            is_plain = _clash(figure, each) and _is_rival(figure, each) and not _in_other_months(figure, each)
        # "Voted 52-48 to reject it" is "voted 48-52 on it".
        is_same = these.topic == those.topic if figure.kind == "score" else these.topic.matches(those.topic)
        if is_plain and is_same:
            return each, False
    return clashing[0], None


def _are_apart(one: Figure, other: Figure) -> bool:
    """Whether they are plainly of different things: the dead and the injured, or weekly and yearly pay."""
    outcomes = one.subject.outcome, other.subject.outcome
    differ_in_outcome = one.kind == "count" and all(outcomes) and len(set(outcomes)) == 2
    return differ_in_outcome or bool(one.per and other.per and one.per != other.per)


def _is_rival(claimed: Figure, stated: Figure) -> bool:
    """Whether `stated` could oppose `claimed`. Only a count of the same thing can oppose a count."""
    if claimed.kind == "time":
        return _time_the_same_thing(claimed, stated)
    if claimed.kind != "count":
        return True
    if claimed.per[:1].isdigit() and claimed.per == stated.per:
        return True
    if claimed.subject.outcome and claimed.subject.outcome == stated.subject.outcome:
        return True
    # "19 migrants died" is not opposed by "60,000 migrants crossed".
    if any(each.subject.outcome in each.nouns for each in (claimed, stated)):
        return False
    shared = claimed.nouns & stated.nouns
    return bool(shared - {"people"} if claimed.subject.outcome or stated.subject.outcome else shared)


def _time_the_same_thing(one: Figure, other: Figure) -> bool:
    """A text holds many lengths of time, and "a 20-week ban" is not opposed by "five years"."""
    if one.describes and other.describes:
        return one.describes == other.describes
    is_same_unit = min(one.size, _HOURS_IN_A_YEAR) == min(other.size, _HOURS_IN_A_YEAR)
    if is_same_unit or math.isclose(one.value / one.size, other.value / other.size):
        return True
    if one.describes or other.describes:
        return one.describes in other.subject.clause or other.describes in one.subject.clause
    return bool(one.nouns & other.nouns)


def _can_confirm(claimed: Figure, stated: Figure) -> bool:
    """Whether a count of something else may confirm the claim's. A bound needs one that is near it."""
    is_near = math.isclose(claimed.value, stated.value, rel_tol=REACH_OF_A_BOUND)
    if claimed.kind == "time":
        return is_near
    if claimed.shape == "vague" or math.isinf(claimed.high - claimed.low):
        return claimed.value == stated.value or (is_near and not stated.subject.noun)
    return True


def _likeness(one: Figure, other: Figure) -> int:
    these, those = one.subject, other.subject
    marks = ((these.outcome, those.outcome), (these.noun, those.noun), (one.role, other.role))
    shared = sum(2 for mine, theirs in marks if mine and mine == theirs) + len(these.clause & those.clause)
    return shared + 4 * (one.when.meets(other.when) - one.when.is_apart_from(other.when))


def _displaces(figure: Figure, equal: Figure, other: Figure, claimed: list[Figure]) -> bool:
    """Whether `other` is the figure for the claim's subject, though `equal` has the claim's value."""
    if figure.when.is_apart_from(equal.when) and figure.when.meets(other.when):
        return True
    if equal.series == other.series:
        return figure.shape == "range"  # a range that sums up a list must hold all of it
    if _likeness(figure, other) <= _likeness(figure, equal):
        return False
    mine, equals, others = figure.subject, equal.subject, other.subject
    if figure.kind == "count" and mine.noun == others.noun != equals.noun:
        nouns = {mine.noun, equals.noun}
        if not nouns & {"", "people"} and not (mine.outcome and mine.outcome == equals.outcome):
            return True
    if math.isinf(figure.high - figure.low) and not math.isclose(figure.value, equal.value, rel_tol=0.05):
        return True  # a bound admits many figures by chance
    if figure.role and figure.role == other.role != equal.role and equal.role:
        return len(mine.clause & others.clause) >= len(mine.clause & equals.clause)
    # The claim has both values, each beside the other's words.
    return any(
        each is not figure
        and same_kind(each.kind, other.kind)
        and agree(each, other)
        and _likeness(each, equal) > _likeness(each, other)
        for each in claimed
    )


def _is_taken(stated: Figure, figure: Figure, claimed: list[Figure]) -> bool:
    return any(
        each is not figure
        and same_kind(each.kind, stated.kind)
        and agree(each, stated)
        and _likeness(each, stated) > _likeness(figure, stated)
        for each in claimed
    )


def _looks_alike(claimed: Figure, stated: Figure) -> bool:
    """The same number of something else: 5% and 5 percentage points, US$5 and A$5, £5 a week and £5 a day."""
    kinds = {claimed.kind, stated.kind}
    if same_kind(claimed.kind, stated.kind):
        confusable = bool(claimed.per and stated.per and claimed.per != stated.per)
    else:
        confusable = kinds in ({"%", "points"}, {"celsius", "fahrenheit"}) or all(map(is_currency, kinds))
    return confusable and math.isclose(claimed.value, stated.value)
