"""A column of lines cut into paragraphs, headings and notes."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from teller.documents.blocks import Block, Role, join_lines
from teller.documents.pdf.columns import TextColumn
from teller.documents.pdf.lines import Line
from teller.documents.pdf.not_tables import RAISED_NUMBER, TO_SUPERSCRIPT
from teller.text import layout
from teller.text.note_marks import opens_with_note_mark

_LONGEST_HEADING = 25
_NARROWEST_COLUMN = 8
_NOTE_LINES = 8
_LEVEL_LABEL = re.compile(r"(\d{1,3})[.)]? ?(?=[A-Z][a-z ]|http|[\"“‘])")
_LABEL_BEFORE_FIGURE = re.compile(r"(\d{1,2}) (?=[$£€]\d|\d{1,2}%? [a-z])")


def label_notes(columns: Sequence[TextColumn], body_size: float) -> None:
    """Raises the number that opens a footnote, where the page sets it level with the note's text."""
    marks: set[str] = set()
    for column in columns:
        for index, line in enumerate(column.lines):
            label = _LEVEL_LABEL.match(line.text)
            label = label or (_LABEL_BEFORE_FIGURE.match(line.text) if line.size < body_size else None)
            if label and (mark := label[1].translate(TO_SUPERSCRIPT)) in marks:
                is_wrapped = index > 0 and not _stands_clear(column.lines[index - 1], line, column.box.right)
                if line.size < body_size or (len(column.lines) - index <= _NOTE_LINES and not is_wrapped):
                    line.text = f"{mark} {line.text[label.end() :]}"
            marks.update(RAISED_NUMBER.findall(line.text))


def paragraphs_in(column: TextColumn, body_size: float) -> Iterator[Block]:
    lines, (left, _, right, _) = column.lines, column.box
    spacings = sorted(lower.baseline - upper.baseline for upper, lower in pairwise(lines))
    usual = spacings[len(spacings) // 4] if len(spacings) > 2 else min([*spacings, 1.6 * lines[0].size])
    held = [lines[0]]
    for upper, lower in pairwise(lines):
        if _opens_paragraph(upper, lower, usual, right) or _leaves_list(held, lower, spacings[0]):
            yield _block(held, body_size, is_cut=False)
            held = []
        held.append(lower)
    last = lines[-1]
    is_full = right - left > _NARROWEST_COLUMN * last.size and last.right > right - 0.15 * (right - left)
    is_full = is_full and (len(lines) > 1 or right - left > 30 * last.size)
    last_sentence = " ".join(line.text for line in held[-3:]).rpartition(". ")[2]
    yield _block(held, body_size, is_cut=is_full or layout.denies(last_sentence))


def _leaves_list(held: list[Line], lower: Line, tightest: float) -> bool:
    """Whether a line goes back to the margin after an item, further down than the closest lines are."""
    first, upper = held[0], held[-1]
    is_item = layout.BULLET.match(first.text) or layout.ITEM_NUMBER.match(first.text)
    is_spaced = lower.baseline - upper.baseline > 1.25 * max(tightest, upper.size)
    goes_on = layout.dangles(upper.text) or layout.continues(lower.text)
    is_over = layout.ends_sentence(upper.text) or layout.BULLET.match(first.text)
    return bool(is_item and is_over) and is_spaced and lower.left < first.left + 1 and not goes_on


def _stands_clear(upper: Line, lower: Line, right: float) -> bool:
    is_spaced = lower.baseline - upper.baseline > 1.6 * upper.size
    return is_spaced or layout.ends_sentence(upper.text) or _is_short(upper, lower, right)


def _is_short(upper: Line, lower: Line, right: float) -> bool:
    """Whether the next line's first word would have fitted easily."""
    first_word = len(lower.text.partition(" ")[0]) + 1
    return right - upper.right > max((0.6 * first_word + 2) * upper.size, 0.12 * (right - upper.left))


def _opens_paragraph(upper: Line, lower: Line, usual_spacing: float, right: float) -> bool:
    if lower.baseline - upper.baseline > 1.25 * usual_spacing:
        return True
    if layout.BULLET.match(lower.text) and (lower.text[0] not in "-–" or _stands_clear(upper, lower, right)):
        return True
    if opens_with_note_mark(lower.text) and lower.text[0] != "[":
        return True
    if layout.ITEM_NUMBER.match(lower.text) or layout.is_caption(lower.text):
        is_next_item = upper.text.endswith((";", "; and", "; or")) or layout.ITEM_NUMBER.match(upper.text)
        return bool(is_next_item) or _stands_clear(upper, lower, right)
    if layout.dangles(upper.text) or layout.continues(lower.text):
        return False
    is_indented = layout.ends_sentence(upper.text) and lower.left - upper.left > 0.8 * lower.size
    return upper.is_bold != lower.is_bold or is_indented or _is_short(upper, lower, right)


def _block(lines: list[Line], body_size: float, is_cut: bool) -> Block:
    text, size = join_lines(line.text for line in lines if line.text), lines[0].size
    stands_out = size > 1.12 * body_size or all(line.is_bold for line in lines)
    is_heading = stands_out and len(text.split()) <= _LONGEST_HEADING and not layout.dangles(text)
    is_heading = is_heading and not (layout.ends_sentence(text) or layout.continues(text))
    role: Role = "heading" if is_heading else "body"
    return Block(text, role, size, is_cut)
