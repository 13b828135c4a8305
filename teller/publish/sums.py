"""A check against statistics, as pages and messages give it."""

import json
import re
from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter

from teller.statistics.calculations import CHOSEN_START, LATER_REVISION, Calculation, Cell

_CALCULATION = TypeAdapter(Calculation)
# A full stop after a figure ends a step. One after a letter may be in a name, as in "St. Lucia".
_END_OF_A_STEP = re.compile(r"(?<=[\d%)])\. ")

HAS_CHOSEN_START = f"contains(calculation ->> 'notes', '{CHOSEN_START}')"
WAS_REVISED_LATER = f"contains(calculation ->> 'revision', '{LATER_REVISION}')"


def with_calculation(verdict: dict[str, Any]) -> dict[str, Any]:
    """Turns the JSON text in a row of `verdicts` or `verdict_history` into its values."""
    verdict["calculation"] = json.loads(verdict.get("calculation") or "null")
    return verdict


def calculation_in(verdict: Mapping[str, Any]) -> Calculation | None:
    return _CALCULATION.validate_python(verdict["calculation"]) if verdict.get("calculation") else None


def rests_on_a_sum(citations: list[dict[str, Any]]) -> bool:
    """A sum takes a side and no passage does, so no model's reading or confidence is behind the status."""
    sided = [each for each in citations if each["stance"] != "neutral"]
    return bool(sided) and all(each.get("is_worked_out") for each in sided)


def steps_of(calculation: Calculation) -> list[str]:
    return _END_OF_A_STEP.split(calculation.arithmetic)


def sources_of(calculation: Calculation) -> list[Cell]:
    """The newest cell of each table. A ranking's places may each have an address, and the first is given."""
    newest: dict[tuple[str, str, str | None], Cell] = {}
    for cell in calculation.cells:
        key = cell.source, cell.series, None if calculation.chart.kind == "bars" else cell.url
        known = newest.setdefault(key, cell).published_at
        if cell.published_at and (known is None or cell.published_at > known):
            newest[key] = cell
    return list(newest.values())


def is_caveat(note: str) -> bool:
    """It qualifies a figure that is right: its start is chosen, or it has been revised since."""
    return CHOSEN_START in note or LATER_REVISION in note
