"""How strongly two articles look like reports of one event. `benchmarks/stories.py` measures the weights."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from teller.stories.records import Account
from teller.text.terms import Term, terms_in
from teller.text.trimmings import opening_length, without_outlet
from teller.text.vocabulary import WEEKDAYS

# In characters.
_HEADLINE, _LEAD, _OPENING = 300, 400, 1500
# A text with fewer terms is short: a shared name or subject is then enough to make its vector close.
_AMPLE_TERMS = 40
# The rest are in units of the cosine. The bar rises by up to `_DOUBT` for texts that are days apart or short.
_BAR, _DOUBT, _DOUBT_OF_SHORT, _CLOSER_IF_SHORT = 0.49, 0.42, 0.55, 0.3
_SHARED_WORDS = 0.45
_OTHER_FIGURES, _OTHER_DAY, _SAME_OUTLET = 0.85, 0.35, 0.05
_OTHER_PLACE, _OTHER_NAMES_TOO, _OTHER_SCENE = 0.13, 0.45, 0.4
# Reports of one event may differ in a figure or two, which is a discrepancy and must not part them.
_SPARE_WEIGHT, _DAMPING = 3.0, 12.0

HOPELESS = 0.34
"""Vectors whose cosine is below this are not worth comparing further."""


def gist_of(account: Account) -> str:
    """The text that is embedded."""
    return f"{_headline(account)}. {account.text[:_LEAD]}"


def _headline(account: Account) -> str:
    return without_outlet(account.title[:_HEADLINE])


@dataclass(frozen=True)
class Particulars:
    """The terms of an article's headline and opening, by key. Names, places and days are from its lead."""

    account: Account
    terms: Mapping[str, float]
    figures: Mapping[str, float]
    mentions: frozenset[str]
    """The terms, and the country of each place."""
    names: frozenset[str]
    countries: frozenset[str]
    scenes: tuple[frozenset[str], ...]
    """For each known place in the headline, the countries that it may be in."""
    towns: frozenset[str]
    weekdays: frozenset[str]


def particulars_of(account: Account) -> Particulars:
    text = account.text[opening_length(account.text[:_LEAD]) : _OPENING]
    headline, body = terms_in(_headline(account)), terms_in(text)
    terms: list[Term] = [*headline, *body]
    lead = [*headline, *(each for each in body if each.start < _LEAD)]
    return Particulars(
        account,
        terms={each.key: each.weight for each in terms},
        figures={each.key: each.weight for each in terms if each.kind in ("number", "date")},
        mentions=frozenset(each.key for each in terms).union(*_countries(terms)),
        names=frozenset(each.key for each in lead if each.is_name),
        countries=frozenset(each.key for each in lead if each.place and each.place.is_country),
        scenes=tuple(filter(None, _countries(headline))),
        towns=frozenset(each.key for each in lead if each.place and not each.place.is_country),
        weekdays=WEEKDAYS & {each.key for each in lead},
    )


def _countries(terms: Sequence[Term]) -> list[frozenset[str]]:
    return [each.place.countries for each in terms if each.place]


def likeness(one: Particulars, other: Particulars, cosine: float, uniqueness: float) -> float:
    """Above zero for one event.

    `cosine` is that of their gists. `uniqueness` is 1 when no other news is on their subject, and 0 when as
    much is, as in a war or a tournament.
    """
    if not (one.terms and other.terms):
        return -1.0
    days = abs(one.account.published_at - other.account.published_at).total_seconds() / 86_400
    shortness = max(0.0, 1 - min(len(one.terms), len(other.terms)) / _AMPLE_TERMS)
    # A teaser has too few words to show that it tells of an older event, so a unique subject vouches for it.
    age = (1 - math.exp(-days)) * (1 - uniqueness * min(1.0, 2 * shortness))
    doubt = 1 - (1 - age) * (1 - _DOUBT_OF_SHORT * shortness)
    score = cosine + _SHARED_WORDS * _shared_words(one.terms, other.terms) - _against(one, other, days)
    return min(score - _BAR - _DOUBT * doubt, 3 * (cosine - HOPELESS - _CLOSER_IF_SHORT * shortness))


def _against(one: Particulars, other: Particulars, days: float) -> float:
    def differ(own: frozenset[str], theirs: frozenset[str]) -> bool:
        return bool(own and theirs) and own.isdisjoint(other.mentions) and theirs.isdisjoint(one.mentions)

    elsewhere = differ(one.countries, other.countries) or differ(one.towns, other.towns)
    other_counts = differ(frozenset(one.figures) - WEEKDAYS, frozenset(other.figures) - WEEKDAYS)
    return (
        _OTHER_FIGURES * _other_figures(one, other)
        + elsewhere * (_OTHER_PLACE + _OTHER_NAMES_TOO * differ(one.names, other.names))
        + _OTHER_SCENE * (_is_set_apart(one, other) and _is_set_apart(other, one))
        + _OTHER_DAY * (days > 0.5 and other_counts and differ(one.weekdays, other.weekdays))
        + _SAME_OUTLET * (one.account.outlet == other.account.outlet)
    )


def _is_set_apart(one: Particulars, other: Particulars) -> bool:
    """Whether its headline is set in a country that the other never mentions."""
    return any(scene.isdisjoint(other.mentions) for scene in one.scenes)


def _shared_words(one: Mapping[str, float], other: Mapping[str, float]) -> float:
    shared = sum(weight * other[key] for key, weight in one.items() if key in other)
    return shared / math.hypot(*one.values()) / math.hypot(*other.values())


def _other_figures(one: Particulars, other: Particulars) -> float:
    """From 0 to 1: how far each has figures and dates that the other lacks. Merely adding some is free."""
    unmatched = [
        sum(weight for key, weight in own.figures.items() if key not in rival.figures)
        for own, rival in ((one, other), (other, one))
    ]
    shared = sum(one.figures.values()) + sum(other.figures.values()) - sum(unmatched)
    excess = max(0.0, min(unmatched) - _SPARE_WEIGHT)
    return excess / (excess + shared + _DAMPING)
