"""A calculation as evidence. It is cited like a passage, whose text is its cells and its arithmetic."""

from collections.abc import Sequence
from itertools import groupby

from teller.evidence.retrieval import Hit
from teller.evidence.row_labels import is_row_of_figures
from teller.hashing import content_hash
from teller.items import Passage
from teller.statistics.calculations import Calculation, Cell
from teller.statistics.checking import Checked
from teller.statistics.numbers import shown
from teller.text.figures import compare
from teller.text.statistical.places import places_in
from teller.text.statistical.titles import has_a_scale

_MOST_CELLS_QUOTED = 14


def hit_of(checked: Checked) -> Hit | None:
    calculation = checked.calculation
    cells = calculation.cells if calculation else [checked.related] if checked.related else []
    if not cells:
        return None
    text = " ".join([_quoted(cells), *_working(calculation)])
    first, dates = cells[0], [each.published_at for each in cells if each.published_at]
    content = first.source, text, first.series, first.url, max(dates, default=None)
    document_id = content_hash("calculation/1", *content)
    passage_id = content_hash("passage/1", document_id, 0, len(text))
    passage = Passage(passage_id, document_id, *content, calculation=calculation, is_worked_out=True)
    return Hit(passage, 1.0, 1.0, note=checked.why)


def with_figures(claim: str, checked: Checked, hits: Sequence[Hit]) -> list[Hit]:
    own = hit_of(checked)
    others = [each for each in hits if _may_be_read(claim, checked, each.passage)]
    return others if own is None else [*others, own] if own.note else [own, *others]


def _may_be_read(claim: str, checked: Checked, passage: Passage) -> bool:
    """A row of a table of figures goes to a model only if arithmetic found nothing, and none is needed."""
    if passage.source not in checked.sources or not is_row_of_figures(passage.text):
        return True
    if checked.is_final or has_a_scale(passage.text):
        return False
    assertions, whole = checked.reading.assertions, f"{passage.source}; {passage.title}; {passage.text}"
    claimed, named = ({each.key for each in places_in(text)} for text in (claim, whole))
    if (named and claimed - named) or any(each.subject.rate for each in assertions):
        return False
    stated = {each.claimed for each in compare(claim, passage.text) if each.agrees}
    return all(
        each.operation in ("level", "direction") or (each.amount and each.amount.wording in stated)
        for each in assertions
    )


def _working(calculation: Calculation | None) -> list[str]:
    if calculation is None:
        return []
    is_one_cell = len(calculation.cells) == 1 and "=" not in calculation.arithmetic
    return [*([] if is_one_cell else [f"{calculation.arithmetic}."]), *calculation.notes]


def _quoted(cells: Sequence[Cell]) -> str:
    """Such as "Unemployment rate, Wales (%): 3.8 in 2022; 4.1 in 2023."."""
    if len(cells) > _MOST_CELLS_QUOTED or len({each.place for each in cells}) > 3:
        return f"{cells[0].series}{_unit(cells[0])}, {len(cells)} figures."
    order = list(dict.fromkeys(each.series_id for each in cells))
    grouped = groupby(
        sorted(cells, key=lambda each: order.index(each.series_id)), lambda each: each.series_id
    )
    return " ".join(_of_one_series(list(group)) for _, group in grouped)


def _of_one_series(cells: Sequence[Cell]) -> str:
    figures = (f"{shown(each.value)} in {each.period}" for each in cells)
    name = ", ".join(filter(None, [cells[0].series, cells[0].place]))
    return f"{name}{_unit(cells[0])}: {'; '.join(figures)}."


def _unit(cell: Cell) -> str:
    return f" ({cell.unit})" if cell.unit and cell.unit not in cell.series else ""
