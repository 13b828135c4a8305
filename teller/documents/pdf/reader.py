"""A PDF file as prose."""

import threading
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import pypdfium2

from teller.documents.blocks import Block, Prose, caption_among, prose_of
from teller.documents.lengths import check_rough_length
from teller.documents.pdf.aligned_tables import aligned_tables
from teller.documents.pdf.boxes import Box
from teller.documents.pdf.columns import TextColumn, columns_of, in_reading_order
from teller.documents.pdf.furniture import without_furniture
from teller.documents.pdf.glyphs import DrawnPage, count_characters, read_drawn_page
from teller.documents.pdf.lines import DrawnTable, Line, lines_of
from teller.documents.pdf.not_tables import chart_scales, footnotes_apart
from teller.documents.pdf.paragraphs import label_notes, paragraphs_in
from teller.documents.pdf.ruled_tables import ruled_tables
from teller.documents.pdf.scans import even_out
from teller.documents.pdf.streams import check_streams
from teller.documents.rows import placed_sentences
from teller.errors import InputError
from teller.text import layout

MAX_PAGES = 1_000
MAX_CHARACTERS = 4_000_000

# PDFium must not be called from two threads at once.
_ONE_AT_A_TIME = threading.Lock()
_STAMP_CHARACTERS = 100
_MOST_STAMPED = 600
_STAMP_MARGIN = 0.12
_MARGIN = 0.085


@dataclass(frozen=True)
class _Page:
    drawn: DrawnPage
    lines: list[Line]
    is_garbled: bool


def read_pdf(data: bytes, most_words: int | None = None) -> Prose:
    check_streams(data)
    with _ONE_AT_A_TIME:
        pages = _pages(data, most_words)
    bodies = without_furniture([page.lines for page in pages])
    sizes = Counter[float]()
    for line in (line for body in bodies for line in body):
        sizes[line.size] += len(line.text)
    body_size = max(sizes, key=sizes.__getitem__, default=0)
    parts = [_parts(page, body, body_size) for page, body in zip(pages, bodies, strict=True)]
    turned: dict[str, int] = {}
    for number, page in enumerate(pages, 1):
        for text in page.drawn.turned_text:
            turned.setdefault(text, number)
    blocks = [*_with_rows(parts), *(Block(text, "aside", page=number) for text, number in turned.items())]
    kept = {line for body in bodies for line in body}
    margins = [line.text for page in pages for line in page.lines if line not in kept]
    prose = prose_of(blocks, _omissions(pages, bodies), [*margins, *turned])
    if not prose.text:
        is_garbled = any(page.is_garbled for page in pages)
        cause = "Its fonts do not say what their letters are" if is_garbled else "It holds no text"
        raise InputError(f"{cause}: if it is a scan, put it through OCR first.")
    return prose


def _pages(data: bytes, most_words: int | None) -> list[_Page]:
    pages, scanned_size = [], None
    for drawn in _drawn_pages(data, most_words):
        if drawn.is_scan:
            scanned_size = even_out(drawn.glyphs, scanned_size)
        unknown = sum(not glyph.text.isprintable() or glyph.text == "\ufffd" for glyph in drawn.glyphs)
        is_garbled = unknown > 0.3 * len(drawn.glyphs)
        pages.append(_Page(drawn, [] if is_garbled else lines_of(drawn.glyphs), is_garbled))
    return pages


def _drawn_pages(data: bytes, most_words: int | None) -> Iterator[DrawnPage]:
    try:
        with pypdfium2.PdfDocument(data) as document:
            if len(document) > MAX_PAGES:
                raise InputError(f"It has more than the limit of {MAX_PAGES:,} pages: split it.")
            _check_characters(document, most_words)
            for page in document:
                yield read_drawn_page(page)
                page.close()
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError("It is locked with a password: export it again, unlocked.") from error
        raise InputError("It is damaged, or is not a PDF: export it again.") from error


def _check_characters(document: pypdfium2.PdfDocument, most_words: int | None) -> None:
    """Counting them takes a small part of the time that reading them does."""
    characters = 0
    for page in document:
        if (characters := characters + count_characters(page)) > MAX_CHARACTERS:
            raise InputError(f"It has more than the limit of {MAX_CHARACTERS:,} characters: split it.")
        check_rough_length(characters, most_words)
        page.close()


def _parts(page: _Page, body: list[Line], body_size: float) -> list[Block | DrawnTable]:
    tables = list(ruled_tables(body, page.drawn.rules))
    lines, notes = footnotes_apart(_outside(tables, body))
    scales = chart_scales(lines)
    tables += aligned_tables([line for line in lines if line not in scales], page.drawn.rules)
    placed: list[TextColumn | DrawnTable] = [*columns_of([*_outside(tables, lines), *notes]), *tables]
    placed = _with_captions_placed(in_reading_order(placed))
    label_notes([each for each in placed if isinstance(each, TextColumn)], body_size)
    parts: list[Block | DrawnTable] = []
    for each in placed:
        if isinstance(each, DrawnTable):
            parts.append(each)
        elif len(placed) > 1 and _is_in_margin(each, page.drawn.box):
            parts += [_as_aside(block) for block in paragraphs_in(each, body_size)]
        else:
            parts += paragraphs_in(each, body_size)
    return _with_cut_ending([part for part in parts if isinstance(part, DrawnTable) or part.text], body_size)


def _outside(tables: list[DrawnTable], lines: list[Line]) -> list[Line]:
    taken = {line for table in tables for line in table.lines}
    return [line for line in lines if line not in taken]


def _with_cut_ending(parts: list[Block | DrawnTable], body_size: float) -> list[Block | DrawnTable]:
    """A page may be ended by hand in the middle of a sentence, however short that leaves the line."""
    for index, part in reversed(list(enumerate(parts))):
        if isinstance(part, Block) and part.role == "body" and part.size == body_size:
            parts[index] = replace(part, is_cut=part.is_cut or layout.stops_mid_paragraph(part.text))
            break
    return parts


def _with_captions_placed(placed: list[TextColumn | DrawnTable]) -> list[TextColumn | DrawnTable]:
    """A short caption over a wide table would otherwise be read as the end of the column above it."""
    placed = list(placed)
    columns = [each for each in placed if isinstance(each, TextColumn)]
    for table in [each for each in placed if isinstance(each, DrawnTable)]:
        for column in (each for each in columns if layout.is_table_caption(each.lines[0].text)):
            box, at = column.box, placed.index(table)
            is_over = 0 < table.box.top - box.bottom < 3 * column.lines[0].size
            if (
                is_over
                and box.left < table.box.right
                and table.box.left < box.right
                and placed.index(column) < at
            ):
                placed.remove(column)
                placed.insert(at - 1, column)
    return placed


def _is_in_margin(column: TextColumn, page: Box) -> bool:
    """A header or footer that no other page repeats is kept, but apart from the sentences around it."""
    margin = _MARGIN * (page.bottom - page.top)
    is_outside = column.box.bottom < page.top + margin or column.box.top > page.bottom - margin
    return is_outside and len(column.lines) == 1


def _as_aside(block: Block) -> Block:
    is_running_text = (
        layout.continues(block.text) or layout.dangles(block.text) or layout.ends_sentence(block.text)
    )
    return block if block.role == "heading" or is_running_text else replace(block, role="aside")


def _with_rows(pages: list[list[Block | DrawnTable]]) -> list[Block]:
    """A table that goes on over a page is one table, whether or not its headers are repeated."""
    joined: list[Block | DrawnTable] = []
    row_pages: dict[int, list[int]] = defaultdict(list)
    for number, part in ((number, part) for number, parts in enumerate(pages, 1) for part in parts):
        last = joined[-1] if joined else None
        if isinstance(part, Block):
            joined.append(replace(part, page=number))
            continue
        rows = part.grid
        if isinstance(last, DrawnTable) and _goes_on(last, part):
            headers = last.grid[:3]
            rows = rows[next((count for count, row in enumerate(rows) if row not in headers), 0) :]
            joined[-1] = replace(part, grid=last.grid + rows)
        else:
            joined.append(part)
        row_pages[len(joined) - 1] += [number] * len(rows)
    blocks: list[Block] = []
    for index, part in enumerate(joined):
        if isinstance(part, Block):
            blocks.append(part)
            continue
        after = [each for each in joined[index + 1 : index + 2] if isinstance(each, Block)]
        at = 0
        for place, text in placed_sentences(part.grid, caption_among(blocks, after)):
            at = place or at
            blocks.append(Block(text, "row", page=row_pages[index][at]))
    return blocks


def _goes_on(first: DrawnTable, second: DrawnTable) -> bool:
    return second.box.top < first.box.bottom and len(first.grid[0]) == len(second.grid[0])


def _omissions(pages: Sequence[_Page], bodies: Sequence[list[Line]]) -> list[str]:
    scanned, garbled = [], []
    for number, (page, body) in enumerate(zip(pages, bodies, strict=True), 1):
        characters = sum(len(line.text) for line in body)
        # A court or an office that releases a scan stamps text along its top and bottom edges.
        _, top, _, bottom = page.drawn.box
        edge = _STAMP_MARGIN * (bottom - top)
        inner = sum(len(line.text) for line in body if top + edge < line.baseline < bottom - edge)
        if page.is_garbled:
            garbled.append(number)
        elif (page.drawn.has_drawing and not characters) or (
            page.drawn.picture_share > 0.5 and inner < _STAMP_CHARACTERS and characters < _MOST_STAMPED
        ):
            scanned.append(number)
    causes = {
        "no text, only a picture: if it is a scan, put the file through OCR": scanned,
        "text in a font that does not say what its letters are: put the file through OCR": garbled,
    }
    return [f"{_pages_hold(numbers)} {cause}." for cause, numbers in causes.items() if numbers]


def _pages_hold(numbers: list[int]) -> str:
    """Such as "Pages 2, 3 and 7 to 9 hold"."""
    named: list[str] = []
    for _, group in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in group]
        named += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    listed = " and ".join(filter(None, (", ".join(named[:-1]), named[-1])))
    return f"Pages {listed} hold" if len(numbers) > 1 else f"Page {listed} holds"
