"""Plain text as prose, whether it was typed, wrapped to a width, or copied from printed pages."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise, takewhile

from teller.documents.blocks import Block, Prose, caption_among, join_lines, prose_of
from teller.documents.decoding import decode, visible
from teller.documents.rows import rows_as_sentences
from teller.documents.struck_text import live_text
from teller.errors import InputError
from teller.text import layout
from teller.text.note_marks import opens_with_note_mark

_EDGE_LINES = 2
_NARROWEST_WRAP = 25
_LONGEST_CELL = 80
_FEWEST_ROWS = 3
_CELL_GAP = re.compile(r"(?<! ) *+[\t|] *+|(?<![.!? ]) {2,}+")
_RULE = re.compile(r"[-=_*~+|: ]{3,}")
_QUOTED = re.compile(r"^(?:> ?)++(?=[^\W\d]|$)")
_HEADING = re.compile(r"#{1,6} +(.+)")
_LONGEST_HEADER_WORDS = 10
_LONGEST_ENDING = 1_000
_LONGEST_LINE = 100_000
_MOST_LINES = 1_000_000
_MOST_STRAY_ZEROS = 3


RunsOn = Callable[[str, str], bool]
"""Whether a line's paragraph goes on in the next line."""


def text_in(data: bytes) -> str:
    """The text of a file that should be plain text or Markdown."""
    text = decode(data)
    if text.strip("\x00")[:1000].count("\x00") > _MOST_STRAY_ZEROS or text.startswith(("%PDF-", "{\\rtf")):
        raise InputError("It is not plain text: give it the right ending, or save it again as text.")
    if max(map(text.count, "\n\r\f")) > _MOST_LINES:
        raise InputError(f"It has more than the limit of {_MOST_LINES:,} lines: split it.")
    # A soft hyphen at the end of a line is all that shows the word to be broken.
    return visible(re.sub(r"\xad\r?\n", "", text)).replace("\xa0", " ")


def read_text(text: str, line_rule: Callable[[list[str]], RunsOn] | None = None) -> Prose:
    """`line_rule` is given all the lines, and takes the place of the usual rule for joining them."""
    pages = [page.splitlines() for page in live_text(text).split("\f")]
    lines, furniture = _without_furniture([list(map(_trimmed, page)) for page in pages])
    width, runs_on = _wrap_width(lines), line_rule(lines) if line_rule else None
    blocks: list[Block] = []
    for is_table, run in groupby(zip(lines, _in_table(lines), strict=True), key=lambda pair: pair[1]):
        own = [line for line, _ in run if not _RULE.fullmatch(line)]
        if is_table:
            rows = rows_as_sentences(_grid(own), caption_among(blocks))
            blocks += [Block(row, "row") for row in rows]
        else:
            blocks += _paragraphs(own, width, runs_on)
    return prose_of(blocks, margins=furniture)


def _trimmed(line: str) -> str:
    """Without an email's quotation marks. A tab is kept where it may be an empty cell."""
    line = _QUOTED.sub("", line)
    return line.strip(" ") if "\t" in line.strip() else line.strip()


def _without_furniture(pages: list[list[str]]) -> tuple[list[str], list[str]]:
    """The text, and apart from it the page numbers and the lines that recur at the edges of pages."""
    lines = [line for page in pages for line in ("\f", *page, "\f")]
    written = [index for index, line in enumerate(lines) if line]
    is_break = [lines[index] == "\f" or layout.is_page_line(lines[index]) for index in written]
    near = [
        index
        for place, index in enumerate(written)
        if any(is_break[max(0, place - _EDGE_LINES) : place + _EDGE_LINES + 1])
    ]
    counts = Counter(layout.without_page_label(lines[index]) for index in near)
    dropped = {index for index, at_break in zip(written, is_break, strict=True) if at_break}
    for index in near:
        line = lines[index]
        is_number = len(pages) > 1 and len(line) < 4 and line.isdecimal()
        recurs = counts[layout.without_page_label(line)] > 1
        if is_number or (recurs and not layout.ends_sentence(line) and len(_cells(line)) < 3):
            dropped.add(index)
    return _across_pages(lines, dropped), [lines[index] for index in sorted(dropped)]


def _across_pages(lines: list[str], dropped: set[int]) -> list[str]:
    """A header that no other page repeats, and that cuts a sentence, is put after the paragraph."""
    kept: list[str] = []
    headers: list[str] = []
    after_break = False
    for index, (line, following) in enumerate(pairwise([*lines, ""])):
        if index in dropped:
            after_break = True
            while kept and not kept[-1]:
                kept.pop()
        elif line and after_break and kept and not following and _interrupts(kept, line):
            headers += [line, ""]
        elif line and after_break and kept and _is_cut_by_page(kept, line):
            kept[-1], after_break = join_lines([kept[-1], line]), False
        elif line:
            # A paragraph goes on over the page unless its last sentence is finished.
            kept += ["", line] if after_break and kept and layout.ends_sentence(kept[-1]) else [line]
            after_break = False
        elif not after_break:
            kept += ["", *headers]
            headers = []
    return [*kept, "", *headers] if headers else kept


def _ending(kept: list[str]) -> str:
    """The last few lines of the last paragraph."""
    return " ".join(reversed(list(takewhile(bool, kept[:-5:-1]))))


def _interrupts(kept: list[str], line: str) -> bool:
    is_running_text = layout.ends_sentence(line) or layout.dangles(line) or layout.continues(line)
    is_cut = layout.dangles(kept[-1]) or layout.stops_in_denial(_ending(kept))
    return is_cut and not is_running_text and line.count(" ") < _LONGEST_HEADER_WORDS


def _is_cut_by_page(kept: list[str], following: str) -> bool:
    if len(kept[-1]) > _LONGEST_LINE:
        return False  # It is still joined, with the rest of its paragraph.
    last, ending = kept[-1][-_LONGEST_ENDING:], _ending(kept)
    is_prose = last.count(" ") > 6 or layout.stops_in_denial(ending) or layout.stops_mid_paragraph(ending)
    is_prose = is_prose and len(_cells(last)) == 1 and not layout.is_caption(following)
    return is_prose and not layout.ends_sentence(last) and _runs_on(last, following, is_full=True)


def _wrap_width(lines: list[str]) -> int | None:
    """The width that the text was wrapped to, if any line shows that it was."""
    wrapped = sorted(
        len(line)
        for line, following in pairwise(lines)
        if len(line) >= _NARROWEST_WRAP
        and following
        and (layout.dangles(line) or layout.continues(following))
    )
    return wrapped[len(wrapped) * 3 // 4] if wrapped else None


def _paragraphs(lines: list[str], width: int | None, runs_on: RunsOn | None) -> Iterator[Block]:
    held: list[str] = []
    for line, following in pairwise([*lines, ""]):
        if heading := _HEADING.fullmatch(line):
            yield from [Block(join_lines(held))] * bool(held)
            yield Block(heading[1], "heading")
            held = []
        elif line:
            held.append(line)
            is_full = width is not None and len(line) + len(following.partition(" ")[0]) >= 0.85 * width
            if not following or not (
                runs_on(line, following) if runs_on else _runs_on(line, following, is_full)
            ):
                yield Block(join_lines(held), is_cut=is_full and len(held) > 1)
                held = []


def _runs_on(line: str, following: str, is_full: bool) -> bool:
    if layout.BULLET.match(following) or layout.ITEM_NUMBER.match(following):
        # A wrapped sentence may end on a number: "…rose to" and then "12. The council…".
        return (
            is_full and layout.dangles(line) and following[0].isdigit() and following[:2] not in ("1.", "1)")
        )
    if opens_with_note_mark(following) or layout.is_caption(following):
        return False
    is_cut = layout.dangles(line) or layout.may_lose_denial(line, following)
    return is_full or is_cut or (layout.continues(following) and not line.endswith(":"))


def _cells(line: str) -> list[str]:
    return _CELL_GAP.split(line.removeprefix("|").removesuffix("|").strip(" "))


def _grid(lines: list[str]) -> list[list[str]]:
    """A header that is one cell short has nothing over the column of labels."""
    rows = list(map(_cells, lines))
    return [[""] * (len(rows[-1]) - len(row)) + row for row in rows]


def _in_table(lines: list[str]) -> list[bool]:
    """Lines of as many cells as their neighbours, set apart by tabs, bars or runs of spaces."""
    counts: list[int] = []
    for line in lines:
        cells = _cells(line)
        is_row = max(map(len, cells)) <= _LONGEST_CELL and not layout.ITEM_NUMBER.fullmatch(cells[0])
        is_row = is_row and not layout.BULLET.fullmatch(f"{cells[0]} ")
        counts.append(counts[-1] if counts and _RULE.fullmatch(line) else len(cells) if is_row else 1)
    flags: list[bool] = []
    for count, run in groupby(counts):
        length = len(list(run))
        has_header = count > 2 and bool(flags) and counts[len(flags) - 1] == count - 1 and not flags[-1]
        is_table = count > 1 and length + has_header >= _FEWEST_ROWS
        if is_table and has_header:
            flags[-1] = True
        flags += [is_table] * length
    return flags
