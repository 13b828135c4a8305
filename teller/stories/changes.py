"""The facts that differ between two versions of one sentence, and whether events could have changed them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from difflib import SequenceMatcher

from teller.stories.records import Account, PointKind
from teller.text.developments import are_at_other_stages, has_early_figures, holds_for_now
from teller.text.moving_figures import is_running_count
from teller.text.opposites import are_opposites, has_an_opposite
from teller.text.points import Point, plain_key, points_in
from teller.text.revisions import (
    admits_and_denies,
    is_a_phase,
    is_pending,
    is_under_way,
    tells_of_markets,
    weekday_of,
)
from teller.text.rival_points import are_rival_dates, are_rival_figures, are_rival_names, is_respelling

# The share of a sentence's other points that must stay as they were.
_KEPT: dict[PointKind, float] = {
    "figure": 0.6, "date": 0.7, "name": 0.8, "place": 0.8, "negation": 0.8, "direction": 0.8,
}  # fmt: skip
_KEPT_WHEN_SURER = 0.5
_MOST_NAMES_CHANGED = 1
_LONGEST_STRETCH = 3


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
    """Those in the sentences that differ."""
    has_notice: bool


def changes_between(old: str, new: str, versions: Versions) -> list[Change]:
    these, those = points_in(old), points_in(new)
    keys = [plain_key(each) for each in these], [plain_key(each) for each in those]
    matcher = SequenceMatcher(None, *keys, autojunk=False)
    stretches = [each[1:] for each in matcher.get_opcodes() if each[0] != "equal"]
    swaps = [swap for stretch in stretches for swap in _swaps(these, those, stretch, versions)]
    swaps += _denials(these, those, stretches)
    if sum(kind in ("name", "place") for kind, _, _ in swaps) > _MOST_NAMES_CHANGED:
        swaps = [each for each in swaps if versions.has_notice or is_respelling(*each[1:])]
    shared = sum(min(keys[0].count(key), keys[1].count(key)) for key in set(keys[0]))
    swapped = sum(kind != "negation" for kind, _, _ in swaps)
    kept = 2 * shared / max(1, len(these) + len(those) - len(swaps) - swapped)
    changes = []
    for kind, one, other in swaps:
        is_surer = versions.has_notice or (kind in ("name", "place") and is_respelling(one, other))
        if kept >= (_KEPT_WHEN_SURER if is_surer else _KEPT[kind]):
            changes.append(Change(kind, one, other, _may_be_an_update(kind, one, other, versions)))
    return changes


def _swaps(
    these: Sequence[Point], those: Sequence[Point], stretch: Sequence[int], versions: Versions
) -> Iterator[tuple[PointKind, Point, Point]]:
    """Rival points in a stretch that differs. They stand at the same end of it, beside the same neighbour."""
    i, j, k, m = stretch
    if i == j or k == m:
        return
    is_like_for_like = j - i == m - k <= _LONGEST_STRETCH
    pairs = list(zip(these[i:j], those[k:m], strict=True)) if is_like_for_like else []
    ends = [(these[i], those[k]), (these[j - 1], those[m - 1])]
    for one, other in dict.fromkeys(pairs or ends):
        kind = _rivalry(one, other, versions.names)
        has_moved = any(each.key == one.key for each in those) and any(
            each.key == other.key for each in these
        )
        if not kind or has_moved:
            continue
        is_alone = j - i == m - k == 1
        if is_alone or _needs_no_neighbours(kind, one, other) or (versions.has_notice and is_like_for_like):
            yield kind, one, other


def _needs_no_neighbours(kind: PointKind, one: Point, other: Point) -> bool:
    if kind == "figure" and one.figure and other.figure:
        these, those = one.figure, other.figure
        is_same_outcome = these.subject.outcome and these.subject.outcome == those.subject.outcome
        is_same_thing = is_same_outcome or these.subject.noun == those.subject.noun
        return bool(is_same_thing) and these.role == those.role and these.when == those.when
    return kind == "date" or (kind in ("name", "place") and is_respelling(one, other))


def _rivalry(one: Point, other: Point, names: Sequence[Point]) -> PointKind | None:
    kinds = {one.kind, other.kind}
    if kinds == {"figure"} and are_rival_figures(one, other):
        return "figure"
    if kinds == {"date"} and are_rival_dates(one, other):
        return "date"
    if kinds <= {"name", "place"} and (is_respelling(one, other) or are_rival_names(one, other, names)):
        return (
            "place"
            if other.kind == "place" and (one.kind == "place" or is_respelling(one, other))
            else "name"
        )
    if kinds == {"word"} and (
        are_opposites(one.words, other.words) or admits_and_denies(one.words, other.words)
    ):
        return "direction"
    return None


def _denials(
    these: Sequence[Point], those: Sequence[Point], stretches: Sequence[Sequence[int]]
) -> Iterator[tuple[PointKind, Point, Point]]:
    """A denial that came or went by itself, unless another word may have taken over its work."""
    changed = [each for i, j, k, m in stretches for each in (*these[i:j], *those[k:m])]
    if sum(each.kind == "negation" or has_an_opposite(each.words) for each in changed) != 1:
        return
    for i, j, k, m in stretches:
        if [each.kind for each in (*these[i:j], *those[k:m])] == ["negation"]:
            at = (j, m) if j < len(these) else (i - 1, k - 1)
            if min(at) >= 0:
                yield "negation", these[at[0]], those[at[1]]


def _may_be_an_update(kind: PointKind, old: Point, new: Point, versions: Versions) -> bool:
    sentences = old.sentence, new.sentence
    if kind in ("name", "place") and is_respelling(old, new):
        return False
    if are_at_other_stages(*sentences):
        return True
    if kind == "negation":
        return is_pending(_around(old)) or is_pending(_around(new))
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
    """A count of the dead or hurt can only grow, so one that falls was wrong. The missing may be found."""
    these, those, sentence = old.figure, new.figure, old.sentence
    if not (these and those):
        return has_early_figures(sentence) and new.words[-1].isalpha()
    if these.kind == "age":
        return False
    if these.kind in ("score", "magnitude") or (these.kind != "count" and tells_of_markets(sentence)):
        return True
    outcome = these.subject.outcome or those.subject.outcome
    if those.value < these.value:
        if outcome == "injured":
            return _dead(new.sentence) > _dead(sentence)
        return outcome != "dead" and (bool(outcome) or is_under_way(sentence))
    if these.kind == "time":
        return those.value - these.value < elapsed / timedelta(hours=1) + these.size and is_running_count(
            sentence
        )
    is_growing = has_early_figures(sentence) or is_running_count(sentence) or is_running_count(new.sentence)
    return is_growing or is_under_way(sentence)


def _dead(sentence: str) -> float:
    figures = (each.figure for each in points_in(sentence) if each.figure)
    return sum(each.value for each in figures if each.subject.outcome == "dead")
