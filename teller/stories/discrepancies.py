"""Where independent outlets give one fact of a story in ways that cannot both be right."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import combinations, product

from teller.hashing import content_hash
from teller.stories.mentions import Mention, mentions_in, tolls_in
from teller.stories.records import Account, Discrepancy, Excerpt, PointKind
from teller.stories.rival_figures import are_incompatible, is_borne_out, may_have_moved
from teller.stories.rival_statements import Statement, rival_statements
from teller.stories.same_fact import CLOSE, LIKELY, likeness
from teller.text.passing_figures import is_a_score_so_far, is_the_outlets_own, is_time_elapsed
from teller.text.tolls import name_of_fact

_AT_EACH_END = 5


@dataclass(frozen=True)
class _Clash:
    """Two rival figures, each with all the mentions that have its sort and value."""

    lower: Mention
    higher: Mention
    likeness: float
    lows: Sequence[Mention]
    highs: Sequence[Mention]

    @property
    def began_at(self) -> datetime:
        return max(self.lower.account.written_at, self.higher.account.written_at)


def discrepancies_in(accounts: Sequence[Account]) -> list[Discrepancy]:
    """`accounts` are the latest version of each article of one story."""
    accounts = sorted(accounts, key=lambda each: (each.written_at, each.article_id))
    if not any(one.is_independent_of(other) for one, other in combinations(accounts, 2)):
        return []
    return [*_of_figures(list(_clashes(accounts))), *_of_statements(accounts)]


def _clashes(accounts: Sequence[Account]) -> Iterator[_Clash]:
    """For each two values of one sort, the two mentions most likely to be of one fact."""
    sides: dict[str, dict[float, list[Mention]]] = defaultdict(lambda: defaultdict(list))
    givers: dict[tuple[str, float], dict[str, Account]] = defaultdict(dict)
    for account in accounts:
        for each in _comparable(account):
            sides[each.sort][each.figure.value].append(each)
        for each in mentions_in(account):
            givers[each.sort, each.figure.value][account.article_id] = account
    for sort, side in sides.items():
        for low, high in combinations(sorted(side), 2):
            if not givers[sort, low].keys().isdisjoint(givers[sort, high]):
                continue  # an article that gives both knows them for two things
            lows = _standing(side[low], givers[sort, high].values())
            highs = _standing(side[high], givers[sort, low].values())
            found = (_Clash(*pair, _rivalry(*pair), lows, highs) for pair in product(_few(lows), _few(highs)))
            if (best := max(found, key=lambda each: each.likeness, default=None)) and best.likeness >= LIKELY:
                yield best


def _comparable(account: Account) -> Iterator[Mention]:
    yield from tolls_in(account)
    for each in (each for each in mentions_in(account) if not each.toll):
        sentence, figure = each.sentence, each.figure
        if not (
            (figure.kind == "count" and figure.value == 1)  # as in "one suspect fled", mostly one of several
            or is_the_outlets_own(sentence, figure, each.end)
            or is_time_elapsed(sentence, figure, each.start, each.end)
            or is_a_score_so_far(sentence, figure, each.start, each.end)
        ):
            yield each


def _standing(side: Sequence[Mention], rivals: Iterable[Account]) -> list[Mention]:
    """Without the mentions whose outlet has since gone over to the rival figure."""
    since = {each.outlet: each.written_at for each in rivals}
    return [
        each
        for each in side
        if each.account.outlet not in since or since[each.account.outlet] <= each.account.written_at
    ]


def _few(side: list[Mention]) -> list[Mention]:
    """Of the many outlets that give one toll, the first and the last show whether it was growing."""
    return side[:_AT_EACH_END] + side[_AT_EACH_END:][-_AT_EACH_END:] if side and side[0].toll else side


def _rivalry(lower: Mention, higher: Mention) -> float:
    """Their likeness, or 0 if both could be right."""
    if lower.toll and may_have_moved(lower, higher):
        return 0.0  # most pairs of tolls end here, and this test is the quickest
    if not (lower.account.is_independent_of(higher.account) and are_incompatible(lower, higher)):
        return 0.0
    found = likeness(lower, higher)
    if found < LIKELY or may_have_moved(lower, higher, is_close=found >= CLOSE):
        return 0.0
    return 0.0 if is_borne_out(lower, higher.account) or is_borne_out(higher, lower.account) else found


def _of_figures(clashes: Sequence[_Clash]) -> Iterator[Discrepancy]:
    """With three values for a fact, the two that first disagreed stand for it, so that its key stays put."""
    told: list[Mention] = []
    for clash in sorted(clashes, key=lambda each: (each.began_at, -each.likeness)):
        lower, higher = clash.lower, clash.higher
        if not any(each is old or likeness(each, old) >= LIKELY for each in (lower, higher) for old in told):
            key = content_hash("discrepancy/1", lower.sort, lower.figure.value, higher.figure.value)
            lows = (each for each in clash.lows if are_incompatible(each, higher))
            highs = (each for each in clash.highs if are_incompatible(lower, each))
            sides = _with_its_like(lower, lows), _with_its_like(higher, highs)
            yield _discrepancy("figure", name_of_fact(lower.toll, lower.figure), key, *sides)
        told += lower, higher


def _with_its_like(chosen: Mention, side: Iterable[Mention]) -> list[Excerpt]:
    return [chosen.excerpt, *(each.excerpt for each in side if likeness(chosen, each) >= LIKELY)]


def _of_statements(accounts: Sequence[Account]) -> Iterator[Discrepancy]:
    """A story has one discrepancy for each two days, and one for a denial."""
    rivals: dict[tuple[PointKind, str], list[tuple[Statement, Statement]]] = defaultdict(list)
    for kind, one, other in rival_statements(accounts):
        days = f"{one.excerpt.words} {other.excerpt.words}" if kind == "date" else ""
        rivals[kind, days].append((one, other))
    for (kind, days), pairs in rivals.items():
        same = [(one, other) for one, other in pairs if one is pairs[0][0] or other is pairs[0][1]]
        sides = ([each.excerpt for each in side] for side in zip(*same, strict=True))
        yield _discrepancy(kind, "", content_hash("discrepancy/1", kind, days), *sides)


def _discrepancy(kind: PointKind, about: str, key: str, *sides: Sequence[Excerpt]) -> Discrepancy:
    """The first excerpt of each side is sure of its place. An outlet is quoted once."""
    quoted = {side[0].account.outlet: (at, side[0]) for at, side in enumerate(sides)}
    for at, side in enumerate(sides):
        for each in side:
            quoted.setdefault(each.account.outlet, (at, each))
    in_order = sorted(
        quoted.values(), key=lambda each: (each[1].account.written_at, each[1].account.article_id)
    )
    first = in_order[0][0]
    one, other = (tuple(each for at, each in in_order if at == side) for side in (first, 1 - first))
    return Discrepancy(kind, about, key, one, other)
