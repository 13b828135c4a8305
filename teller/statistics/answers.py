"""One assertion, put to every series that it may mean. It is contradicted only if every reading fails."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from teller.statistics.calculations import WORST_FIRST, Outcome
from teller.statistics.figures import Figures
from teller.statistics.matching import Related, matches_for
from teller.statistics.places import Surroundings
from teller.statistics.readings import sums_for, sums_of_a_pair
from teller.statistics.sums import Sum
from teller.text.statistical.assertions import Assertion

_MOST_MATCHES = 40


@dataclass(frozen=True)
class Answer:
    assertion: Assertion
    outcome: Outcome | None = None
    """None when no series has a say."""
    shown: Sum | None = None
    related: Related | None = None


def answer(assertion: Assertion, around: Surroundings, today: date, figures: Figures) -> Answer:
    matches, related = matches_for(assertion.subject, around, figures.catalogue)
    sums: list[Sum] = []
    for match in sorted(matches, key=lambda each: (not each.is_firm, -each.score))[:_MOST_MATCHES]:
        found = list(sums_for(assertion, match, around, today, figures))
        sums += found
        why = "The claim may mean something else." if found else ""
        if not around.is_news or (match.is_firm and not found):
            related.append(
                Related(match.indicator, match.place.key, why, -match.is_firm, match.is_firm and not found)
            )
    if not any(each.is_firm for each in matches):
        sums += sums_of_a_pair(assertion, around, today, figures)
    outcome, shown = _weighed(assertion, sums)
    nearest = None if shown else min(related, key=lambda each: each.distance, default=None)
    return Answer(assertion, outcome, shown, nearest)


def _weighed(assertion: Assertion, sums: Sequence[Sum]) -> tuple[Outcome | None, Sum | None]:
    """One reading bears out a figure. With no figure to vouch for it, no other series may say otherwise."""
    firm = [each for each in sums if each.is_fair and each.may_accuse]
    accusing = [each for each in firm if each.outcome == "differs"]
    if agreeing := next((each for each in sums if each.is_fair and each.outcome == "agrees"), None):
        others = [each for each in accusing if each.cited != agreeing.cited]
        if others and not assertion.amount:
            return "undecided", _noting(agreeing, others[0])
        rival = next((each for each in others if each.result.period == agreeing.result.period), None)
        return "agrees", _noting(agreeing, rival)
    if accusing and all(each.outcome == "differs" for each in sums):
        return "differs", _nearest(accusing)
    if firm:
        sparing = min(sums, key=lambda each: -WORST_FIRST.index(each.outcome))
        return "undecided", _noting(firm[0], sparing if sparing.outcome != firm[0].outcome else None)
    return None, None


def _nearest(accusing: Sequence[Sum]) -> Sum:
    """Of a year's total and its monthly mean, the one that the claim is more likely to have meant."""
    first = accusing[0]
    alike = [
        each
        for each in accusing
        if each.cited == first.cited and len(each.result.used) == len(first.result.used) > 2
    ]
    return min(alike, key=lambda each: abs(each.result.value - (each.claimed_at or 0)), default=first)


def _noting(shown: Sum, other: Sum | None) -> Sum:
    if other is None:
        return shown
    used = sorted(known.observation.period for _, known in other.result.used)
    periods = " to ".join(dict.fromkeys([used[0].label, used[-1].label]))
    source = other.result.cells[0].source
    note = f"Another reading gives {other.stated}: {other.line.name}, {periods} ({source})."
    return replace(shown, notes=(*shown.notes, note))
