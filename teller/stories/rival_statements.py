"""Where two accounts open with nearly the same words, but for a day of the week or a denial.

Outlets word one fact in so many ways that any looser likeness mostly finds two facts.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from itertools import product

from teller.stories.mentions import opening_keys, sentences_of
from teller.stories.records import Account, Excerpt, PointKind
from teller.text.allegations import unasserted_in
from teller.text.developments import are_at_other_stages, holds_for_now, tells_of_change
from teller.text.doubt import doubts
from teller.text.opposites import denials_in
from teller.text.passing_figures import is_a_loose_day
from teller.text.terms import terms_in
from teller.text.vocabulary import WEEKDAYS

_SENTENCES_READ, _FEWEST_WORDS = 4, 4
_SHARED_FOR_A_DAY, _SHARED_FOR_A_DENIAL = 0.75, 0.9
_ONE_REPORT = timedelta(hours=6)


@dataclass(frozen=True)
class Statement:
    excerpt: Excerpt
    """Its words are the day or the denial, where it has one."""
    kind: PointKind | None
    keys: frozenset[str]
    """Those of its other words."""


def rival_statements(accounts: Sequence[Account]) -> Iterator[tuple[PointKind, Statement, Statement]]:
    statements = [each for account in accounts for each in _statements(account)]
    days, denials = ([each for each in statements if each.kind == kind] for kind in ("date", "negation"))
    for one, other in product(days, days):
        is_rival = one.excerpt.words < other.excerpt.words and _read_alike(one, other, _SHARED_FOR_A_DAY)
        if is_rival and not (_has_the_day_of(one, other) or _has_the_day_of(other, one)):
            yield "date", one, other
    for one, other in product(denials, statements):
        if (
            other.kind != "negation"
            and _read_alike(one, other, _SHARED_FOR_A_DENIAL)
            and _is_denied(one, other)
        ):
            yield "negation", one, other


def _read_alike(one: Statement, other: Statement, least: float) -> bool:
    if len(one.keys & other.keys) < least * max(len(one.keys), len(other.keys)):
        return False
    these, those = one.excerpt, other.excerpt
    return (
        these.account.is_independent_of(those.account)
        and abs(these.account.published_at - those.account.published_at) <= _ONE_REPORT
        and not are_at_other_stages(these.sentence, those.sentence)
        and all(
            term.kind == "word" or term.key in one.keys & other.keys or term.key in WEEKDAYS
            for each in (these, those)
            for term in terms_in(each.sentence)
        )
    )


def _has_the_day_of(one: Statement, other: Statement) -> bool:
    return other.excerpt.words.lower() in opening_keys(one.excerpt.account)


def _is_denied(denial: Statement, assertion: Statement) -> bool:
    """What had not happened at nine may have by ten, so the denial must not be the older."""
    these, those = denial.excerpt, assertion.excerpt
    return (
        these.account.published_at >= those.account.written_at
        and not doubts(those.sentence)
        and not any(
            holds_for_now(each) or tells_of_change(each) or unasserted_in(each)
            for each in (these.sentence, those.sentence)
        )
    )


@lru_cache(maxsize=4096)
def _statements(account: Account) -> tuple[Statement, ...]:
    found = (_statement(account, each) for each in sentences_of(account)[:_SENTENCES_READ])
    return tuple(each for each in found if len(each.keys) >= _FEWEST_WORDS)


def _statement(account: Account, sentence: str) -> Statement:
    terms, denials = terms_in(sentence), list(denials_in(sentence))
    days = [term for term in terms if term.key in WEEKDAYS]
    keys = frozenset(term.key for term in terms if term not in days)
    if denials:
        return Statement(Excerpt(account, sentence, sentence[slice(*denials[0][:2])]), "negation", keys)
    if len(days) == 1 and not is_a_loose_day(sentence, days[0].start):
        return Statement(Excerpt(account, sentence, sentence[days[0].start : days[0].end]), "date", keys)
    return Statement(Excerpt(account, sentence), None, keys)
