"""The sums for a claim's assertions, written out as one calculation."""

from collections.abc import Iterator, Sequence

from teller.statistics.answers import Answer
from teller.statistics.calculations import LATER_REVISION, WORST_FIRST, Calculation
from teller.statistics.charts import chart_of
from teller.statistics.numbers import shown
from teller.statistics.sums import Sum
from teller.statistics.vintages import Known


def calculation_of(heard: Sequence[Answer], unchecked: Sequence[str], asides: Sequence[str]) -> Calculation:
    """The assertion that fares worst leads. If it is contradicted, it stands alone."""
    lead, *others = sorted(heard, key=_precedence)
    assert lead.shown
    outcome = "undecided" if not lead.outcome or (unchecked and lead.outcome == "agrees") else lead.outcome
    sums = [
        lead.shown,
        *(each.shown for each in others if each.shown and outcome != "differs" and _adds(each)),
    ]
    left = [] if outcome == "differs" else [f"“{each}”" for each in dict.fromkeys([*unchecked, *asides])]
    used = [known for each in sums for _, known in each.result.used]
    revision = " ".join(dict.fromkeys(_revision(known) for known in used if known.others)) or None
    notes = [*(note for each in sums for note in each.notes), revision, *_flags(sums)]
    notes += [f"Not checked: {'; '.join(left)}."] if left else []
    return Calculation(
        operation=lead.assertion.operation,
        outcome=outcome,
        claimed=lead.shown.claimed or lead.assertion.wording,
        stated=lead.shown.stated,
        result=round(lead.shown.result.value, 9),
        unit=lead.shown.unit,
        arithmetic=". ".join(dict.fromkeys(step for each in sums for step in _steps(each))),
        cells=tuple(dict.fromkeys(cell for each in sums for cell in each.result.cells)),
        chart=chart_of(lead.shown, lead.assertion.wording),
        notes=tuple(dict.fromkeys(filter(None, notes))),
        revision=revision,
        differs_in=lead.shown.differs_in,
    )


def _adds(each: Answer) -> bool:
    """That "rose to 5%" did rise needs no sum of its own."""
    return not (each.assertion.is_optional and each.outcome == "agrees")


def _precedence(each: Answer) -> tuple[int, bool]:
    return WORST_FIRST.index(
        each.outcome or "undecided"
    ), each.assertion.is_implied or each.assertion.is_start


def _steps(found: Sum) -> Sequence[str]:
    return found.result.steps or [f"{found.result.period.label}: {found.stated}"]


def _revision(known: Known) -> str:
    period, other = known.observation.period.label, known.others[-1]
    used, differing = shown(known.value), shown(other.value or 0.0)
    on = other.published_at and f"{other.published_at.day} {other.published_at:%B %Y}"
    if known.is_superseded:
        return f"{period} {LATER_REVISION} from {used} to {differing}{f', on {on}' if on else ''}."
    return f"{period} was revised to {used} from {differing}{f', the figure of {on}' if on else ''}."


def _flags(sums: Sequence[Sum]) -> Iterator[str]:
    cells = [cell for each in sums for cell in each.result.cells]
    for flag in ("provisional", "estimated", "unreliable"):
        if periods := [cell.period for cell in cells if cell.flag == flag]:
            yield f"The source marks {periods[-1]} as {flag}."
    if breaks := [cell.period for cell in cells if cell.flag == "break"]:
        yield f"The source marks a break in the series at {breaks[-1]}."
