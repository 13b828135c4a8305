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


def with_figures(checked: Checked, hits: Sequence[Hit]) -> list[Hit]:
    """Where arithmetic has had its say on a table, no model reads that table's rows again."""
    if (own := hit_of(checked)) is None:
        return list(hits)
    others = [
        each
        for each in hits
        if not (
            checked.is_final
            and each.passage.source == own.passage.source
            and is_row_of_figures(each.passage.text)
        )
    ]
    return [*others, own] if own.note else [own, *others]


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
