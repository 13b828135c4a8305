"""Whether two accounts' figures are of the same thing, whatever their values."""

import math
from collections.abc import Iterable
from datetime import timedelta

from teller.evidence.timeliness import are_days_apart
from teller.stories.mentions import Mention, mentions_in, sentences_of
from teller.stories.records import Account
from teller.text.ages import is_a_suspects, is_age_at_death, sex_beside
from teller.text.alignment import Texts
from teller.text.movements import are_change_and_level, are_opposite
from teller.text.names import mentions_in as names_mentioned
from teller.text.opposites import denials_in
from teller.text.partial_counts import group_counted, is_a_part, is_a_subgroup, is_an_addition
from teller.text.terms import Term, weight_of
from teller.text.tolls import attacks_in, is_a_long_total
from teller.text.vocabulary import WEEKDAYS

# A war has several attacks a day, and an inquiry several suspects.
_ONE_OF_MANY = timedelta(hours=6)
_FOR_A_DOUBT = 2.1
_SUBJECTS_REACH = 20
_A_SHARE, _FAR, _DEEP = 3, 1.7, 10
_TO_SHARE_AN_EVENT, _TO_SHARE_A_FACT, _TO_SHARE_AN_ATTACK = 3.5, 1.0, 0.4
# An article has few figures of these kinds, so two of one kind are more likely to be one fact.
_FOR_A_KIND = {"magnitude": 2.0, "age": 1.5, "score": 1.0, "count": -0.2}

_FOR_THE_ONLY_ONE = 0.6

LIKELY, CLOSE, CERTAIN = 2.4, 3.2, math.inf


def likeness(one: Mention, other: Mention) -> float:
    """How surely they give one fact: from 0 to `CERTAIN`, for one event's toll or one person's age."""
    if one.sort != other.sort or not (one.toll or one.person or _shared(one, other) >= _TO_SHARE_A_FACT):
        return 0.0
    if are_days_apart(one.account.published_at, other.account.published_at):
        return 0.0
    if one.person or other.person:
        return CERTAIN if _are_one_persons(one, other) else 0.0
    if one.figure.when.is_apart_from(other.figure.when) or (
        one.dates - other.dates and other.dates - one.dates
    ):
        return 0.0
    if one.toll:
        return CERTAIN if count_one_event(one, other) else 0.0
    if _measure_other_things(one, other) or _are_of_others(one, other) or _are_of_other_people(one, other):
        return 0.0
    shapes = {one.figure.shape, other.figure.shape} - {"exact", "about", "nearly"}
    if shapes and (_are_far_apart(one, other) or shapes == {"at most", "range"}):
        return 0.0  # a bound far from a figure is mostly a total, and one beside a range is its limit
    found = _by_words(one, other)
    is_in_doubt = found >= LIKELY and _are_far_apart(one, other)
    return found - _FOR_A_DOUBT * (is_in_doubt and (_is_set_apart(one, other) or _is_set_apart(other, one)))


def count_one_event(one: Mention, other: Mention) -> bool:
    """Whether two tolls are of the same people in the same incident."""
    lower, higher = sorted((one, other), key=lambda each: each.figure.value)
    sides = (one, other), (other, one)
    if _may_be_some_of(lower, higher) or all(_has_another_country(a.event, b) for a, b in sides):
        return False
    these, those = _towns(lower.event), _towns(higher.event)
    if these and those and not (these & higher.setting or those & lower.setting):
        return False
    shared = weight_of(term for term in one.event if term.key in other.setting)
    attacks = [attacks_in(f"{each.account.title} {each.sentence}") for each in (lower, higher)]
    if not any(attacks):
        return shared >= _TO_SHARE_AN_EVENT
    return (
        attacks != ["one", "many"]
        and _gap(one, other) <= _ONE_OF_MANY
        and all(term.key in higher.setting for term in lower.terms if term.place)
        and _first_country(one) == _first_country(other)
        and shared >= _TO_SHARE_AN_ATTACK * min(weight_of(each.event) for each in (one, other))
    )


def _are_one_persons(one: Mention, other: Mention) -> bool:
    shorter, longer = sorted((one.person, other.person), key=len)
    if all(is_age_at_death(each.sentence, each.start) for each in (one, other)):
        return bool(shorter & longer) and not _are_of_others(one, other)
    return bool(shorter) and shorter <= longer


def _may_be_some_of(lower: Mention, higher: Mention) -> bool:
    """Five children, or five in one town, may be among the twenty dead."""
    part, whole = group_counted(lower.figure), group_counted(higher.figure)
    if part not in ("", whole) and (whole or is_a_subgroup(lower.figure, lower.sentence, lower.end)):
        return True
    towns = [term for term in lower.terms if _towns([term])]
    nearest = min(towns, key=lambda term: abs(term.start - lower.start), default=None)
    is_small = _A_SHARE * lower.figure.value < higher.figure.value
    is_of_a_war = is_a_long_total(higher.sentence, higher.start, higher.end)
    return is_small and (is_of_a_war or bool(nearest and nearest.key not in higher.setting))


def _first_country(mention: Mention) -> str:
    """In news of an attack, it is mostly the attacker."""
    return next((term.key for term in mention.event if term.place and term.place.is_country), "")


def _measure_other_things(one: Mention, other: Mention) -> bool:
    these, those = one.figure, other.figure
    if these.kind == "age":
        sexes = {sex_beside(each.sentence, each.start, each.end) for each in (one, other)} - {""}
        parts = {is_a_suspects(each.sentence, each.start, each.end) for each in (one, other)}
        return len(sexes) > 1 or len(parts) > 1 or _gap(one, other) > _ONE_OF_MANY
    is_counted = (
        a.figure.subject.noun in ("", "people", *b.weights) for a, b in ((one, other), (other, one))
    )
    is_partial = is_a_part if these.kind == "count" else is_an_addition
    return (
        is_partial(one.sentence, one.start, one.end) != is_partial(other.sentence, other.start, other.end)
        or are_opposite(these.movement, those.movement)
        or are_change_and_level(these.movement, those.movement)
        or (these.role == "from") != (those.role == "from")
        or (these.kind != "%" and (these.role == "by") != (those.role == "by"))
        or (these.kind == "count" and not (these.nouns & those.nouns or any(is_counted)))
    )


def _are_far_apart(one: Mention, other: Mention) -> bool:
    """Rival figures are mostly close, or the same but for noughts. Others are mostly of two things."""
    low, high = sorted(abs(each.figure.value) for each in (one, other))
    return not low or (high > _FAR * low and not math.log10(high / low).is_integer())


def _is_set_apart(one: Mention, other: Mention) -> bool:
    """Whether anything at all in its sentence suggests that it is of something else."""
    figure, sentence = one.figure, one.sentence
    return (
        (figure.kind == "age" and not figure.nouns & other.figure.nouns)
        or (figure.kind == "count" and is_a_part(sentence, one.start, one.end))
        or any(denials_in(sentence)) > any(denials_in(other.sentence))
        or bool(one.dates - WEEKDAYS - other.setting)
        or any(term.is_name and term.key not in other.setting for term in one.neighbours(2))
        or _has_a_spare_figure(one, other.account)
    )


def _by_words(one: Mention, other: Mention) -> float:
    """The weights are rounded from a regression that told outlets' equal figures from their unequal ones."""
    these, those, sides = one.figure, other.figure, ((one, other), (other, one))
    fit = min(Texts(a.sentence, b.sentence).fit((a.start, a.end), (b.start, b.end)) for a, b in sides)
    shared, lighter = _shared(one, other), min(sum(each.weights.values()) for each in (one, other))
    return (
        4.5 * fit
        + shared / lighter
        + min(shared, 15) / 30
        + 0.5 * min(2, len(these.nouns & those.nouns))
        + (max(one.position, other.position) <= 1)
        + _FOR_A_KIND.get(these.kind, 0.0)
        + _FOR_THE_ONLY_ONE * all(map(_is_its_only_one, (one, other)))
        - (these.kind == "count" and max(these.value, those.value) < 10)
        - 0.5 * sum(each.position > _DEEP for each in (one, other))
        - 0.6 * any(_has_a_spare_figure(a, b.account) for a, b in sides)
    )


def _is_its_only_one(mention: Mention) -> bool:
    """Its account opens with it, and has no other sum, share or measure of that sort."""
    values = {each.figure.value for each in mentions_in(mention.account) if each.sort == mention.sort}
    return (
        mention.is_in_the_opening and len(values) == 1 and mention.figure.kind not in ("count", "age", "time")
    )


def _has_a_spare_figure(mention: Mention, other: Account) -> bool:
    """Its sentence has a second figure of its sort, which the other account lacks, and so may be giving."""
    given = {each.figure.value for each in (mention, *mentions_in(other))}
    beside = (each for each in mentions_in(mention.account) if each.position == mention.position)
    return any(each.sort == mention.sort and each.figure.value not in given for each in beside)


def _shared(one: Mention, other: Mention) -> float:
    return sum(weight for key, weight in one.weights.items() if key in other.weights)


def _are_of_others(one: Mention, other: Mention) -> bool:
    """Each has a country, or a name beside its figure, that the other's account does not open with."""
    sides = (one, other), (other, one)
    return all(_has_another_country(a.terms, b) for a, b in sides) or all(
        any(term.is_name and term.key not in b.setting for term in a.neighbours(2)) for a, b in sides
    )


def _are_of_other_people(one: Mention, other: Mention) -> bool:
    """Each account's text opens on a person whom the other never names, as two court reports of a day do."""
    return all(
        _opens_on_a_stranger(a.account, b.account) and a.is_in_the_opening
        for a, b in ((one, other), (other, one))
    )


def _opens_on_a_stranger(account: Account, other: Account) -> bool:
    lead = "".join(sentences_of(account)[1:2])
    people = [each for each in names_mentioned(lead) if each.is_full_name and each.start <= _SUBJECTS_REACH]
    return bool(people) and people[0].name.split()[-1] not in f"{other.title} {other.text}"


def _has_another_country(terms: Iterable[Term], other: Mention) -> bool:
    return any(term.place and term.place.is_country and term.key not in other.setting for term in terms)


def _towns(terms: Iterable[Term]) -> set[str]:
    return {term.key for term in terms if term.place and not term.place.is_country}


def _gap(one: Mention, other: Mention) -> timedelta:
    return abs(one.account.published_at - other.account.published_at)
