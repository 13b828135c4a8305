"""A table's row, cut down to the figures that one sentence is about."""

import re

from teller.drafts.records import Quote

_IS_A_ROW = re.compile(r"\brow \d+\Z")
_FIGURE_CELL = re.compile(r"(?P<header>.+): (?P<value>-?\d[\d,]*(?:\.\d+)?)%?\.?")
_WORD = re.compile(r"\w+")
_MOST_FIGURES, _PLACES = 6, 4


def is_row_of_figures(quote: Quote) -> bool:
    return bool(_IS_A_ROW.search(quote.where or "")) and any(
        map(_FIGURE_CELL.fullmatch, quote.text.split("; "))
    )


def without_figures(row: str) -> str:
    """Its labels and headers, by which it is found."""
    cells = row.split("; ")
    return "; ".join(found["header"] if (found := _FIGURE_CELL.fullmatch(each)) else each for each in cells)


def labels_of(row: str) -> str:
    """What the row is of, as its cells of text say."""
    cells = (each for each in row.split("; ") if not _FIGURE_CELL.fullmatch(each))
    return "; ".join(each.rpartition(": ")[2] for each in cells)


def narrowed(row: str, sentence: str) -> str:
    """A wide row keeps the columns that the sentence names, or else its first and last."""
    cells = row.split("; ")
    figures = {at: found for at, each in enumerate(cells) if (found := _FIGURE_CELL.fullmatch(each))}
    if len(figures) <= _MOST_FIGURES:
        return row
    words = set(_WORD.findall(sentence.lower()))
    named = [at for at, found in figures.items() if words & set(_WORD.findall(found["header"].lower()))]
    kept = named[:_MOST_FIGURES] or [min(figures), max(figures)]
    return "; ".join(
        _rounded(figures[at]) if at in figures else each
        for at, each in enumerate(cells)
        if at in kept or at not in figures
    )


def _rounded(cell: re.Match[str]) -> str:
    if len(cell["value"].partition(".")[2]) <= _PLACES:
        return cell[0]
    return cell[0].replace(cell["value"], f"{float(cell['value'].replace(',', '')):.{_PLACES}f}")
