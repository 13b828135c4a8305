"""Tables that were typed in a word processor as paragraphs with tabs."""

from itertools import groupby

from lxml import etree
from lxml.html import HtmlElement

from teller.documents.html.marks import settle_marks
from teller.text import layout

_LONGEST_CELL = 80
_FEWEST_CELLS = 6


def tabulate(tree: HtmlElement) -> None:
    """Makes a table of each run of paragraphs that tabs cut into the same number of short cells."""
    settle_marks(tree)
    body = tree.find("body")
    for is_row, run in groupby(list(body), key=lambda element: bool(_cells(element))):
        paragraphs = list(run)
        if is_row and (grid := _grid(list(map(_cells, paragraphs)))):
            table = body.makeelement("table")
            for cells in grid:
                row = etree.SubElement(table, "tr")
                for cell in cells:
                    etree.SubElement(row, "td").text = cell
            paragraphs[0].addprevious(table)
            for paragraph in paragraphs:
                body.remove(paragraph)


def _cells(element: HtmlElement) -> list[str]:
    """Empty for anything but a row, such as a numbered paragraph or an entry in the contents."""
    text = element.text_content() if element.tag == "p" else ""
    if "\t" not in text.strip() or element.xpath(".//br | .//a[starts-with(@href, '#_Toc')]"):
        return []
    cells = [cell.strip() for cell in text.split("\t")]
    first, *others = filter(None, cells)
    is_item = len(others) == 1 and (layout.ITEM_NUMBER.fullmatch(first) or layout.BULLET.match(f"{first} "))
    return [] if is_item or max(map(len, cells)) > _LONGEST_CELL else cells


def _grid(rows: list[list[str]]) -> list[list[str]]:
    """Two tabs together are an empty cell, unless they only pad a short cell out to its column."""
    filled = [list(filter(None, row)) for row in rows]
    width = len(filled[-1])
    if len(filled[0]) == width - 1:
        filled[0].insert(0, "")
    for grid in (filled, rows):
        if len(grid) > 1 and len(set(map(len, grid))) == 1 and sum(map(len, grid)) >= _FEWEST_CELLS:
            return grid
    return []
