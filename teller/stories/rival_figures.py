"""Whether two figures for one fact cannot both have been right when they were written."""

import math
from datetime import time, timedelta

from teller.stories.mentions import Mention, mentions_in
from teller.stories.records import Account
from teller.text.agreement import agree
from teller.text.developments import are_at_other_stages, has_early_figures, tells_of_prices
from teller.text.figures import Figure
from teller.text.moving_figures import is_running_count
from teller.text.passing_figures import tells_of_markets
from teller.text.tolls import MAY_FALL
from teller.text.units import is_currency
from teller.text.vocabulary import MONTHS

# A slip adds a nought or turns millions into billions. Other figures so far apart are of other things.
_FARTHEST, _MILLIONS_FOR_BILLIONS = 10, 1000
_MOST_ROUNDED, _EXCHANGE_RATES, _MAGNITUDES, _NEAR = 0.2, 0.05, 0.15, 0.1
_TRIFLING = 0.03
# A feed's time for an article may be this much before or after the moment when its figure was got.
_AT_ONCE, _FEEDS_LAG, _OUTLETS_LAG = timedelta(minutes=5), timedelta(minutes=75), timedelta(hours=2)
_AN_HOURS_GROWTH = 1.5


def are_incompatible(one: Mention, other: Mention) -> bool:
    """By their values alone, the lower first. A toll of "at least 12" is 12 so far, and no mere bound."""
    lower, higher = one.figure, other.figure
    if not 0 < lower.value < higher.value:
        return False
    ratio = higher.value / lower.value
    if ratio > _FARTHEST * 1.001 and not math.isclose(ratio, _MILLIONS_FOR_BILLIONS):
        return False
    if one.toll and lower.shape == "at least":
        return not _is_rounded(lower, higher) and higher.shape not in ("under", "at most", "range")
    if lower.high >= higher.low or agree(lower, higher) or agree(higher, lower):
        return False
    return not _is_rounded(lower, higher)


def is_borne_out(mention: Mention, other: Account) -> bool:
    """Whether the other account has this figure too, more or less, beside the one that differs."""
    figure = mention.figure
    alike = (each.figure for each in mentions_in(other) if each.sort == mention.sort and not each.toll)
    return any(
        math.isclose(each.value, figure.value, rel_tol=_NEAR) and agree(figure, each) for each in alike
    )


def may_have_moved(lower: Mention, higher: Mention, *, is_close: bool = False) -> bool:
    """Whether time explains the difference: a count grew, a price moved, or a plan became a fact.

    Sentences that are `is_close` in their words tell of one moment, unless one says that its count runs.
    """
    lead = lower.account.written_at - higher.account.written_at
    is_edited = lower.account.written_at > lower.account.published_at
    # A page that gives only its day is dated at midnight.
    is_timed = all(each.account.published_at.time() != time() for each in (lower, higher))
    if abs(lead) <= _AT_ONCE and is_timed and not is_edited:
        return _is_a_price(lower) and _is_a_price(higher)
    if lower.toll or _grows(lower, is_close) or _grows(higher, is_close):
        is_a_leap = higher.figure.value > _AN_HOURS_GROWTH * lower.figure.value
        if lower.toll in MAY_FALL:
            return not is_a_leap or abs(lead) > _FEEDS_LAG  # the missing are found, and more are missed
        # An edit is seen some time after it is made, and may have left the figure alone.
        if is_a_leap:
            return lead < (timedelta(0) if is_edited else -_FEEDS_LAG)
        return lead < (2 if is_edited else 1) * _OUTLETS_LAG
    is_at_another_stage = abs(lead) > _OUTLETS_LAG and are_at_other_stages(lower.sentence, higher.sentence)
    return (is_at_another_stage and not is_close) or _is_a_price(lower) or _is_a_price(higher)


def _grows(mention: Mention, is_close: bool) -> bool:
    kind, sentence = mention.figure.kind, mention.sentence
    if kind == "count":
        is_small = mention.figure.value < 10 and not is_close
        return is_small or is_running_count(sentence) or has_early_figures(sentence)
    return (is_currency(kind) or kind in ("%", "area")) and is_running_count(sentence)


def _is_a_price(mention: Mention) -> bool:
    figure, sentence = mention.figure, mention.sentence
    is_quoted = figure.kind in ("%", "points") or bool(figure.per or figure.movement.direction)
    is_for_a_month = any(term.key in MONTHS for term in mention.terms)
    return is_quoted and not is_for_a_month and (tells_of_prices(sentence) or tells_of_markets(sentence))


def _is_rounded(lower: Figure, higher: Figure) -> bool:
    """Outlets give $1.2bn as $1bn, $5.8m as $5m and 2,295 as 2,000, and convert at their own rates."""
    gap = higher.value - lower.value
    if lower.kind in ("age", "score"):
        return False
    if lower.kind == "magnitude":
        return gap < _MAGNITUDES
    if gap <= (_EXCHANGE_RATES if is_currency(lower.kind) else _TRIFLING) * higher.value:
        return True
    for figure, other in ((lower, higher), (higher, lower)):
        face = figure.value / figure.size
        place = 10.0 ** _last_place(face) * figure.size
        if _last_place(face) <= _last_place(other.value / figure.size):
            continue
        drops_decimals = figure is lower and _last_place(face) in (0, 6, 9, 12) and figure.kind != "%"
        if drops_decimals and gap < min(place, 0.5 * figure.value):
            return True
        is_round = face >= 100 or _last_place(face) <= 0 or figure.kind not in ("count", "%")
        if is_round and gap < place / 2 and gap <= _MOST_ROUNDED * figure.value:
            return True
    return False


def _last_place(value: float) -> int:
    """The power of ten of its last digit that is not 0."""
    digits, exponent = f"{value:.9e}".split("e")
    return int(exponent) - len(digits[2:].rstrip("0"))
