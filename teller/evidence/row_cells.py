"""Telling when a correction takes its words from the wrong place in a table's row of figures.

A row's caption and headers are names, and state nothing. Of its many figures, only the one in the column that
the claim names can be set against the claim's.
"""

from teller.evidence.row_labels import is_row_of_figures, stems_of
from teller.text.alignment import Edit
from teller.text.cells import is_amount, is_period, is_total
from teller.text.table_units import unit_named, without_unit

_STATEMENTS = ("figure", "wording", "direction", "negation")


def misreads_a_row(claim: str, passage: str, edit: Edit) -> bool:
    (opening, label), *rest = (part.rpartition(": ")[::2] for part in passage.removesuffix(".").split("; "))
    cells = [(opening.rpartition(", ")[2], label), *rest]
    headers = [header for header, value in cells if is_amount(value)]
    is_row = is_row_of_figures(passage) or (len(headers) > 1 and all(header for header, _ in rest))
    if edit.kind not in _STATEMENTS or not is_row:
        return False
    *earlier, before = passage[: edit.source].split("; ")
    header, value = cells[len(earlier)]
    if not header or len(before) < len(header if earlier else opening):
        return True
    return is_amount(value) and not (edit.kind == "figure" and _is_the_column(claim, header, headers))


def _is_the_column(claim: str, header: str, headers: list[str]) -> bool:
    """A model can tell that "hurt" is "Injured", but loses its way among headers on several levels."""
    claimed, levels = set(stems_of(claim)), _levels(header)
    if len(levels) > 1:
        return all(_share_named(level, claimed) > 0.5 for level in levels)
    shares = {each: _share_named(" ".join(_levels(each)), claimed) for each in headers}
    return not levels or shares[header] == max(shares.values())


def _levels(header: str) -> list[str]:
    levels = (without_unit(each)[0] for each in header.split(", ") if not unit_named(each))
    return [each for each in levels if stems_of(each) and not (is_period(each) or is_total(each))]


def _share_named(name: str, claimed: set[str]) -> float:
    stems = stems_of(name)
    return sum(each in claimed for each in stems) / max(1, len(stems))
