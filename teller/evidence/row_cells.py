"""Which cell of a table's row of figures speaks to a claim.

A row's caption and headers are names, and state nothing. Of its many figures, only the one in the column that
the claim names can be set against the claim's.
"""

from math import isclose

from teller.evidence.row_labels import is_row_of_figures
from teller.text.alignment import Edit
from teller.text.cells import is_amount, is_period, is_total
from teller.text.figures import compare, figures_in
from teller.text.parts import parts_of
from teller.text.statistical.words import plain_words
from teller.text.table_units import unit_named, without_unit

_STATEMENTS = ("figure", "wording", "direction", "negation")
_SCALES = (1, 1e3, 1e6, 1e9)


def is_row_without_the_figure(claim: str, passage: str) -> bool:
    """Models take a row that is full of numbers to bear out one that it lacks."""
    if not is_row_of_figures(passage) or parts_of(claim):
        return False
    claimed = [each for each in figures_in(claim) if each.kind not in ("year", "day")]
    # A cell's unit and scale are often in its header, so only the digits are compared.
    cells = [abs(each.value) / each.size * scale for each in figures_in(passage) for scale in _SCALES]
    is_held = (
        each.shape != "exact"
        or any(isclose(abs(each.value) / each.size, cell, rel_tol=0.1) for cell in cells)
        for each in claimed
    )
    return bool(claimed) and not any(is_held) and all(each.is_date for each in compare(claim, passage))


def misreads_a_row(claim: str, passage: str, edit: Edit) -> bool:
    """Whether a correction takes its words from a caption, a header or another column."""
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
    claimed, levels = _keys(claim), _levels(header)
    if len(levels) > 1:
        return all(_share_named(level, claimed) > 0.5 for level in levels)
    shares = {each: _share_named(" ".join(_levels(each)), claimed) for each in headers}
    return not levels or shares[header] == max(shares.values())


def _levels(header: str) -> list[str]:
    levels = (without_unit(each)[0] for each in header.split(", ") if not unit_named(each))
    return [each for each in levels if _keys(each) and not (is_period(each) or is_total(each))]


def _share_named(name: str, claimed: set[str]) -> float:
    keys = _keys(name)
    return len(keys & claimed) / max(1, len(keys))


def _keys(text: str) -> set[str]:
    return {each.key for each in plain_words(text)}
