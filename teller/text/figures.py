"""Setting a claim's figures and dates beside a passage's."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from teller.text.amounts import Figure, figures_in
from teller.text.units import is_currency, same_kind

__all__ = ["Comparison", "Figure", "compare", "figures_in"]

# A source's "at least 120" bears out 130, but not 400.
_REACH_OF_A_BOUND = 0.25
_UPWARD, _DOWNWARD = ("over", "at least", "just over"), ("under", "at most", "nearly")
_DATES = ("year", "day")
# Of a long table's figures, only this many are weighed against each of the claim's: the nearest in value.
_MOST_WEIGHED = 40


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


def compare(claim: str, passage: str) -> list[Comparison]:
    """Each of the claim's figures that the passage bears out or opposes, beside the figure that does so."""
    claimed, stated = figures_in(claim), figures_in(passage)
    compared = []
    for figure in claimed:
        if found := _counterpart(figure, _nearest(figure, claimed), _nearest(figure, stated)):
            other, agrees = found
            is_date, excess = figure.kind in _DATES, figure.value - other.value
            compared.append(Comparison(figure.wording, other.wording, agrees, is_date, figure.kind, excess))
    return compared


def _nearest(figure: Figure, figures: Sequence[Figure]) -> list[Figure]:
    return sorted(figures, key=lambda each: abs(each.value - figure.value))[:_MOST_WEIGHED]


def _counterpart(figure: Figure, claimed: list[Figure], stated: list[Figure]) -> tuple[Figure, bool] | None:
    alike = [each for each in stated if same_kind(figure.kind, each.kind) and not _are_apart(figure, each)]
    if figure.kind in _DATES:
        agreeing = [each for each in alike if _same_time(figure, each)]
        # A day in another month may be in another year, so it cannot be put before or after this one.
        opposing = [
            each
            for each in alike
            if figure.shape == "exact" or figure.kind == "year" or abs(each.value - figure.value) < 31
        ]
        return ((agreeing or opposing)[0], bool(agreeing)) if agreeing or opposing else None
    rivals = [each for each in alike if _is_rival(figure, each)]
    opposing = sorted(
        (each for each in rivals if _agree(figure, each) is False), key=lambda each: -_likeness(figure, each)
    )
    for each in sorted(alike, key=lambda each: -_likeness(figure, each)):
        if not _agree(figure, each) or not (each in rivals or _can_confirm(figure, each)):
            continue
        better = next((other for other in opposing if _displaces(figure, each, other, claimed)), None)
        if better is None:
            return each, True
        opposing = [better, *opposing]
    lookalikes = [each for each in stated if _looks_alike(figure, each)]
    # A figure that bears out another of the claim's figures is about that one.
    free = [each for each in opposing if not _is_taken(each, figure, claimed)]
    return ((lookalikes or free)[0], False) if lookalikes or free else None


def _are_apart(one: Figure, other: Figure) -> bool:
    """Whether they are plainly of different things: the dead and the injured, or weekly and yearly pay."""
    outcomes = one.subject.outcome, other.subject.outcome
    differ_in_outcome = one.kind == "count" and all(outcomes) and len(set(outcomes)) == 2
    return differ_in_outcome or bool(one.per and other.per and one.per != other.per)


def _is_rival(claimed: Figure, stated: Figure) -> bool:
    """Whether `stated` could oppose `claimed`. Only a count of the same thing can oppose a count."""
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


def _can_confirm(claimed: Figure, stated: Figure) -> bool:
    """Whether a count of something else may confirm the claim's. A bound needs one that is near it."""
    is_near = math.isclose(claimed.value, stated.value, rel_tol=_REACH_OF_A_BOUND)
    if claimed.shape == "vague" or math.isinf(claimed.high - claimed.low):
        return claimed.value == stated.value or (is_near and not stated.subject.noun)
    return True


def _likeness(one: Figure, other: Figure) -> int:
    these, those = one.subject, other.subject
    marks = ((these.outcome, those.outcome), (these.noun, those.noun), (one.role, other.role))
    return sum(2 for mine, theirs in marks if mine and mine == theirs) + len(these.clause & those.clause)


def _displaces(figure: Figure, equal: Figure, other: Figure, claimed: list[Figure]) -> bool:
    """Whether `other` is the figure for the claim's subject, though `equal` has the claim's value."""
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
        and _agree(each, other)
        and _likeness(each, equal) > _likeness(each, other)
        for each in claimed
    )


def _is_taken(stated: Figure, figure: Figure, claimed: list[Figure]) -> bool:
    return any(
        each is not figure
        and same_kind(each.kind, stated.kind)
        and _agree(each, stated)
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


def _same_time(claimed: Figure, stated: Figure) -> bool:
    """2024 falls in 2023-24, but 2023-24 is not 2022-23."""
    if stated.shape != "exact" and claimed.value != stated.value and claimed.shape == "exact":
        return False
    if claimed.shape != "exact":
        return _holds(claimed, stated)
    inner, outer = sorted((claimed, stated), key=lambda each: each.high - each.low)
    return outer.low <= inner.low and inner.high <= outer.high


def _agree(claimed: Figure, stated: Figure) -> bool | None:
    """Whether the stated amount bears out the claimed one. None when it neither does nor rules it out."""
    if claimed.value * stated.value < 0:
        claimed, stated = _signed(claimed), _signed(stated)
    if claimed.is_denied and stated.shape == "exact":
        # "Did not pay more than 40 workers" may deny the bound or the paying. With £40 it denies the bound.
        holds = _holds(claimed, stated)
        return not holds or claimed.kind in ("count", "time")
    if "vague" in (claimed.shape, stated.shape):
        return _agree_vaguely(claimed, stated)
    shapes = claimed.shape, stated.shape
    if any(shape in _UPWARD for shape in shapes) and any(shape in _DOWNWARD for shape in shapes):
        if min(claimed.high, stated.high) <= max(claimed.low, stated.low):
            return False
        return (claimed.low <= stated.low and stated.high <= claimed.high) or None
    if math.isclose(claimed.value, stated.value) and (claimed.shape == stated.shape or "range" not in shapes):
        if claimed.shape == stated.shape == "range":
            return claimed.low <= stated.low + (stated.high - stated.low) / 4
        return claimed.shape not in ("over", "under") or stated.shape != "exact" or _holds(claimed, stated)
    if stated.shape == "range":
        return _agree_with_range(claimed, stated)
    if _holds(claimed, stated):
        return True
    if math.isinf(claimed.high - claimed.low):
        return None if stated.shape == "about" and _holds(stated, claimed) else False
    if claimed.size != stated.size and claimed.shape == stated.shape == "exact":
        return claimed.low <= stated.high and stated.low <= claimed.high
    return _holds(stated, claimed) and abs(claimed.value - stated.value) <= _REACH_OF_A_BOUND * abs(
        stated.value
    )


def _holds(span: Figure, point: Figure) -> bool:
    margin = 1e-12 * abs(point.value)
    return span.low - margin <= point.value <= span.high + margin


def _signed(figure: Figure) -> Figure:
    if figure.is_fall and figure.value > 0:
        return replace(figure, value=-figure.value, low=-figure.high, high=-figure.low)
    return figure


def _agree_vaguely(claimed: Figure, stated: Figure) -> bool | None:
    if _holds(claimed, stated):
        return True
    return False if claimed.shape == "vague" and stated.high < claimed.low else None


def _agree_with_range(claimed: Figure, stated: Figure) -> bool | None:
    if claimed.low <= stated.low and stated.high <= claimed.high:
        return True
    if claimed.shape == "range":
        return all(
            math.isclose(mine, theirs, rel_tol=0.05)
            for mine, theirs in ((claimed.low, stated.low), (claimed.high, stated.high))
        )
    return _holds(stated, claimed)
