"""Figures in PDF tables, read with their labels: `python -m benchmarks.pdf_tables FOLDER`.

The folder holds the ICDAR 2013 table competition's files: NAME.pdf beside NAME-str.xml, which gives each
table's cells. A figure counts when a passage has it with its row's label, just after its column's header.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from teller.documents.pdf.reader import read_pdf
from teller.evidence.passages import passage_spans

_FIGURE = re.compile(r"[-(]?[$£€]?\d[\d,. ]*%?\)?")


def _bare(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.lower())


def labelled_figures(reference: Path) -> Iterator[tuple[str, str, str]]:
    """The row's label, the column's lowest header and the figure, for each figure that has both."""
    for region in etree.parse(reference).iter("region"):
        grid: dict[tuple[int, int], str] = {}
        for cell in region.iter("cell"):
            top, left = int(cell.get("start-row")), int(cell.get("start-col"))
            for row in range(top, int(cell.get("end-row", top)) + 1):
                for column in range(left, int(cell.get("end-col", left)) + 1):
                    grid[row, column] = " ".join(cell.findtext("content", "").split())
        first_row, first_column = (min(place) for place in zip(*grid, strict=True))
        figures = [
            (row, column)
            for (row, column), text in grid.items()
            if row > first_row and column > first_column
            if _FIGURE.fullmatch(text) and not re.fullmatch(r"(19|20)\d\d", text)
        ]
        for row, column in figures:
            above = [grid.get((each, column)) for each in range(first_row, min(figures)[0])]
            headers, label = list(filter(None, above)), grid.get((row, first_column))
            if headers and label:
                yield label, headers[-1], grid[row, column]


def score(pdf: Path, reference: Path) -> tuple[int, int, int]:
    """How many figures there are, how many are with their row's label, and how many with their header too."""
    text = read_pdf(pdf.read_bytes()).text
    passages = [_bare(text[start:end]) for start, end in passage_spans(text)]
    figures = with_label = with_both = 0
    for label, header, figure in labelled_figures(reference):
        # The reference has footnote marks run into its words, and a header "Percent" becomes a sign.
        label, header = (re.sub(r"(?<=[a-z])\d$", "", _bare(each)) for each in (label, header))
        header = "" if header == "percent" else header
        found = [each for each in passages if label in each and _bare(figure) in each]
        figures += 1
        with_label += bool(found)
        with_both += any(header[-12:] + _bare(figure) in each for each in found)
    return figures, with_label, with_both


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    references = sorted(parser.parse_args().folder.rglob("*-str.xml"))
    pairs = [(each.with_name(each.name.replace("-str.xml", ".pdf")), each) for each in references]
    rows = {pdf.stem: score(pdf, reference) for pdf, reference in pairs if pdf.exists()}
    if not rows:
        parser.error("the folder has no NAME.pdf beside a NAME-str.xml")
    figures, with_label, with_both = map(sum, zip(*rows.values(), strict=True))
    rows[f"all {len(rows)} files"] = figures, with_label, with_both
    print(f"{'':16} figures  with label  and header")
    for name, (figures, with_label, with_both) in rows.items():
        if figures:
            print(f"{name:16} {figures:7} {with_label / figures:11.3f} {with_both / figures:11.3f}")


if __name__ == "__main__":
    main()
