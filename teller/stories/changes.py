"""The facts that differ between two versions of one sentence, and whether events could have changed them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from difflib import SequenceMatcher
from itertools import product

from teller.stories.records import Account, PointKind
from teller.text.developments import are_at_other_stages, has_early_figures, holds_for_now
from teller.text.moving_figures import is_running_count
from teller.text.opposites import has_an_opposite
from teller.text.points import Point, describes_a_noun, is_denied, plain_key, points_in, with_opening_name
from teller.text.revisions import (
    delays_and_does_not_deny,
    has_changed_since,
    is_a_phase,
    is_lasting,
    is_pending,
    is_under_way,
    reverses,
    tells_of_markets,
    weekday_of,
)
from teller.text.rival_points import (
    are_of_one_thing,
    are_rival_dates,
    are_rival_figures,
    are_rival_names,
    is_next_in_order,
    is_respelling,
)

# The share of a sentence's other points that must stay as they were.
_KEPT: dict[PointKind, float] = {
    "figure": 0.65, "date": 0.7, "name": 0.8, "place": 0.8, "negation": 0.8, "direction": 0.8,
}  # fmt: skip
_KEPT_WHEN_SURER = 0.5
# A page that follows a war gives one attack's toll after another's, in much the same words.
_KEPT_OF_A_TOLL = 0.8
_MOST_NAMES_CHANGED = 1
_MOST_WEIGHED = 10
# The points after a denial that must stay as they were.
_REACH_OF_A_DENIAL = 2
# "More than 100" may become "more than 300" and have been true, but hardly "more than 1,000".
_REACH_OF_A_FLOOR = 10

Stretch = tuple[int, int, int, int]


@dataclass(frozen=True)
class Change:
    kind: PointKind
    old: Point
    new: Point
    """For a denial that was gained or lost, both are the point that is denied."""
    may_be_an_update: bool


@dataclass(frozen=True)
class Versions:
    before: Account
    after: Account
    names: Sequence[Point]
    """Those that either version gives, which may show that two names are one person's."""
    has_notice: bool


def changes_between(old: str, new: str, versions: Versions) -> list[Change]:
    these, those = (with_opening_name(points_in(each), versions.names) for each in (old, new))
    keys = [plain_key(each) for each in these], [plain_key(each) for each in those]
    opcodes = SequenceMatcher(None, *keys, autojunk=False).get_opcodes()
    stretches = [each[1:] for each in opcodes if each[0] != "equal"]
    swaps = [*_swaps(these, those, stretches, versions), *_denials(these, those, stretches)]
    if sum(kind in ("name", "place") for kind, _, _ in swaps) > _MOST_NAMES_CHANGED:
        swaps = [each for each in swaps if versions.has_notice or not _is_another_name(*each)]
    others = len(these) + len(those) - sum(1 if kind == "negation" else 2 for kind, _, _ in swaps)
    kept = 2 * (Counter(keys[0]) & Counter(keys[1])).total() / max(1, others)
    changes = []
    for kind, one, other in swaps:
        is_surer = versions.has_notice or is_respelling(one, other)
        if kept >= (_KEPT_WHEN_SURER if is_surer else _least_kept(kind, one, other)):
            changes.append(Change(kind, one, other, _may_be_an_update(kind, one, other, versions)))
    return changes


def _least_kept(kind: PointKind, old: Point, new: Point) -> float:
    if kind in ("name", "place") and describes_a_noun(old):
        return 1.0  # "the Lee golf course" and "the Leeds golf course" may be one thing
    if old.figure and old.figure.subject.outcome:
        return _KEPT_OF_A_TOLL
    return _KEPT[kind]


def _is_another_name(kind: PointKind, one: Point, other: Point) -> bool:
    return kind in ("name", "place") and not is_respelling(one, other)


def _swaps(
    these: Sequence[Point], those: Sequence[Point], stretches: Sequence[Stretch], versions: Versions
) -> Iterator[tuple[PointKind, Point, Point]]:
    """Rival points that stand between the same neighbours, or that are plainly of one thing."""
    in_place = [(these[i], those[k]) for i, j, k, m in stretches if j - i == m - k == 1]
    gone = [each for i, j, _, _ in stretches for each in these[i:j] if each.kind != "word"]
    come = [each for _, _, k, m in stretches for each in those[k:m] if each.kind != "word"]
    for one, other in in_place:
        if (kind := _rivalry(one, other, versions.names)) and not _has_moved(one, other):
            yield kind, one, other
    placed = {each for pair in in_place for each in pair}
    # Where the words around have changed too, a second new name or figure may mean another scope.
    gone, come = (
        [each for each in side if each not in placed and each.key not in {point.key for point in rest}]
        for side, rest in ((gone, those), (come, these))
    )
    for one, other in product(gone[:_MOST_WEIGHED], come[:_MOST_WEIGHED]):
        is_plain = len(gone) == len(come) == 1 and (versions.has_notice or are_of_one_thing(one, other))
        if (is_plain or is_respelling(one, other)) and (kind := _rivalry(one, other, versions.names)):
            yield kind, one, other


def _has_moved(one: Point, other: Point) -> bool:
    """Whether two points have only changed places, as in a list that was put in another order."""
    pairs = (one, other), (other, one)
    return all(any(each.key == mine.key for each in points_in(theirs.sentence)) for mine, theirs in pairs)


def _rivalry(one: Point, other: Point, names: Sequence[Point]) -> PointKind | None:
    kinds = {one.kind, other.kind}
    if kinds == {"figure"} and are_rival_figures(one, other):
        return "figure"
    if kinds == {"date"} and are_rival_dates(one, other):
        return "date"
    if is_respelling(one, other):
        return "place" if other.kind == "place" else "name"
    if kinds <= {"name", "place"} and are_rival_names(one, other, names):
        return "place" if kinds == {"place"} else "name"
    return "direction" if kinds == {"word"} and reverses(one.words, other.words) else None


def _denials(
    these: Sequence[Point], those: Sequence[Point], stretches: Sequence[Stretch]
) -> Iterator[tuple[PointKind, Point, Point]]:
    """A denial that came or went by itself, unless another word may have taken over its work."""
    changed = [each for i, j, k, m in stretches for each in (*these[i:j], *those[k:m])]
    if sum(each.kind == "negation" or has_an_opposite(each.words) for each in changed) != 1:
        return
    if these and those and delays_and_does_not_deny(these[0].sentence, those[0].sentence):
        return
    for i, j, k, m in stretches:
        is_alone = [each.kind for each in (*these[i:j], *those[k:m])] == ["negation"]
        if is_alone and not any(j < each[0] <= j + _REACH_OF_A_DENIAL for each in stretches):
            at = (j, m) if j < len(these) else (i - 1, k - 1)
            if min(at) >= 0:
                yield "negation", these[at[0]], those[at[1]]


def _may_be_an_update(kind: PointKind, old: Point, new: Point, versions: Versions) -> bool:
    sentences = old.sentence, new.sentence
    if is_respelling(old, new):
        return False
    if are_at_other_stages(*sentences):
        return True
    if kind == "negation":
        return (is_denied(old) and is_pending(_around(old))) or has_changed_since(_around(new))
    if kind == "direction":
        is_a_race = tells_of_markets(old.sentence) or is_under_way(old.sentence)
        return is_a_race or (is_a_phase(old.words) and is_a_phase(new.words))
    if kind == "date":
        days = [weekday_of(each.written_at) for each in (versions.before, versions.after)]
        return days == [old.key, new.key] or holds_for_now(old.sentence)
    if kind == "figure":
        return _is_a_live_figure(old, new, versions.after.written_at - versions.before.written_at)
    return tells_of_markets(old.sentence)


def _around(point: Point) -> str:
    return point.sentence[max(0, point.start - 40) : point.end + 30]


def _is_a_live_figure(old: Point, new: Point, elapsed: timedelta) -> bool:
    """A count of the dead or rescued can only grow, so one that falls was wrong. The missing may be found."""
    these, those, sentence = old.figure, new.figure, old.sentence
    if not (these and those):
        return is_next_in_order(old, new)
    if these.kind == "age":
        return False
    if these.kind in ("score", "magnitude") or (
        these.kind not in ("count", "time") and tells_of_markets(sentence)
    ):
        return True
    outcome = these.subject.outcome or those.subject.outcome if these.kind == "count" else ""
    if those.value < these.value:
        if outcome and _scope(old) != _scope(new):
            return True
        if outcome == "injured":
            return _dead(new.sentence) > _dead(sentence)
        return outcome in ("missing", "hospitalised") or (not outcome and is_under_way(sentence))
    if these.shape in ("over", "at least") and those.value < _REACH_OF_A_FLOOR * these.value:
        return True
    is_running = is_running_count(_around(old)) or is_running_count(_around(new))
    if these.kind == "time":
        return those.value - these.value <= elapsed / timedelta(hours=1) + these.size and (
            these.size <= 1 or is_lasting(sentence)
        )
    is_a_toll = these.kind in ("count", "area") and (
        has_early_figures(sentence) or is_running_count(sentence)
    )
    return is_running or is_a_toll or is_under_way(sentence)


def _scope(figure: Point) -> set[str]:
    """The times that a count is for. With other times it is another count."""
    points = points_in(figure.sentence)
    return {
        each.key for each in points if each.kind == "date" or (each.figure and each.figure.kind == "time")
    }


def _dead(sentence: str) -> float:
    figures = (each.figure for each in points_in(sentence) if each.figure)
    return sum(each.value for each in figures if each.subject.outcome == "dead")
