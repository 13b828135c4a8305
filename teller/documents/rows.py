"""A table's rows as sentences, each of which can be quoted and understood alone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from teller.documents.tables.layout import Cell, DataRow, read_layout
from teller.text.cells import is_amount, is_note, is_percent_sign, is_withheld
from teller.text.sentences import sentence_spans

# A passage has about 55 words, and a sentence of up to 120 is never cut.
_WORDS = 55
_LONGEST_CAPTION = 40
_END_OF_CAPTION = 12
_LONGEST_LABELS = 30
_LONGEST_PIECE = 45
_FEWEST_VALUE_WORDS = 20


@dataclass(frozen=True)
class WrittenTable:
    grid: Sequence[Sequence[str]]
    caption: str
    rows: list[str]
    """The sentences that its rows became."""


_MET: ContextVar[list[WrittenTable] | None] = ContextVar("tables met", default=None)


@contextmanager
def tables_met() -> Iterator[list[WrittenTable]]:
    """The tables that are written out meanwhile, by the reader of any format, in this thread."""
    token = _MET.set(met := list[WrittenTable]())
    try:
        yield met
    finally:
        _MET.reset(token)


def rows_as_sentences(grid: Sequence[Sequence[str]], caption: str = "") -> list[str]:
    """Each data row with its caption and headers: "Burglaries, Ward: Ivel; 2023: 254; 2024: 178."

    A wide row gives several sentences, each of which repeats the caption and the row's labels. Notes in the
    grid follow as they stand. Put a blank line between the texts, so that they are cut apart only there.
    """
    return [text for _, text in placed_sentences(grid, caption)]


def placed_sentences(grid: Sequence[Sequence[str]], caption: str = "") -> list[tuple[int | None, str]]:
    """As `rows_as_sentences`, each after the index of its row in the grid. Titles and notes have none."""
    table = read_layout(grid)
    lines = [" ".join(caption.split()), *table.titles]
    titles = [line for line in dict.fromkeys(lines) if line and not is_note(line)]
    opening = _opening(titles) if table.rows else []
    unused = [line for line in table.titles if line not in opening]
    rows = [(row.place, text) for row in table.rows for text in _sentences(row, opening)]
    if (met := _MET.get()) is not None:
        met.append(WrittenTable(grid, lines[0], [text for _, text in rows]))
    return [*((None, line) for line in unused), *rows, *((None, line) for line in table.notes)]


def _opening(titles: list[str]) -> list[str]:
    """As many of the titles as are short enough to repeat in every row, or else the first, shortened."""
    kept: list[str] = []
    for title in titles:
        if kept and title.endswith("."):
            continue  # a remark on the table, such as how to read it
        if _count(*kept, title) <= _LONGEST_CAPTION:
            kept.append(title)
        elif not kept:
            # A title opens with its subject, and ends with its place and time.
            words = title.split()
            kept.append(
                " ".join([*words[: _LONGEST_CAPTION - _END_OF_CAPTION], "…", *words[-_END_OF_CAPTION:]])
            )
    return kept


def _sentences(row: DataRow, titles: list[str]) -> Iterator[str]:
    labels, values = _split(row)
    opening = "".join(f"{part.rstrip('.:')}, " for part in (*titles, *row.sections))
    room = max(_WORDS - _count(opening, *labels), _FEWEST_VALUE_WORDS)
    parts: list[list[str]] = [[]]
    for value in values:
        if parts[-1] and _count(*parts[-1], value) > room:
            parts.append([])
        parts[-1].append(value)
    for part in parts if labels or values else ():
        # With no headers, a row is a name and its value.
        is_pair = len(row.labels) == len(part) == 1 and not row.labels[0].headers and ": " not in part[0]
        yield _one_sentence(opening + (": " if is_pair else "; ").join([*labels, *part]))


def _split(row: DataRow) -> tuple[list[str], list[str]]:
    """The labels that are short enough to repeat, and the rest of the row."""
    labels: list[str] = []
    values: list[str] = []
    for cell in row.labels:
        pieces = list(_pieces(cell))
        (labels if _count(*labels, *pieces) <= _LONGEST_LABELS else values).extend(pieces)
    return labels, values + [piece for cell in row.values for piece in _pieces(cell)]


def _pieces(cell: Cell) -> Iterator[str]:
    """The cell under its headers. A cell of long prose gives a piece for each sentence."""
    if is_withheld(cell.text):
        return  # models read "2024: [x]" as denying any figure for 2024
    headers, text = [header.rstrip(":") for header in cell.headers], cell.text
    if headers and is_percent_sign(headers[-1]) and is_amount(text) and text[-1].isdigit():
        headers, text = headers[:-1], f"{text}%"
    heading = f"{', '.join(headers)}: " if headers else ""
    spans = sentence_spans(text) if _count(text) > _LONGEST_PIECE else [(0, len(text))]
    for start, end in spans:
        if piece := text[start:end].rstrip(":.… "):
            yield heading + piece


def _one_sentence(text: str) -> str:
    """Semicolons take the place of the stops inside it, at which a passage could otherwise end."""
    if any(stop in text for stop in (". ", ".;", "! ", "? ", ".) ", '." ', ".” ")):
        text = "; ".join(text[start:end].rstrip(".!?;") for start, end in sentence_spans(text))
    return text if text.endswith((".", "!", "?")) else f"{text}."


def _count(*texts: str) -> int:
    return sum(len(text.split()) for text in texts)
