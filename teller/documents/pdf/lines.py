"""Glyphs gathered into lines. A line ends at a wide gap, so it lies within one column or one cell."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from teller.documents.pdf.boxes import Box
from teller.documents.pdf.glyphs import Glyph
from teller.text import layout
from teller.text.note_marks import lowered, raised

# Distances are in multiples of the size of the type.
_WIDE_GAP = 0.85
_SPACE = 0.17
FIGURE = re.compile(r"[-−–+(<>$£€*]{0,3} ?\d[\d,. ]*+(?i:%|m|bn?|k)?\)?\*{0,3}")
_DRAWN_RULE = re.compile(r"[-_=–—. ]{5,}")
_LEADER = re.compile(r"(?:[.…] ?){4,}+")


@dataclass(eq=False)
class Line:
    glyphs: list[Glyph]
    text: str
    left: float
    right: float
    baseline: float
    size: float
    is_bold: bool

    @property
    def top(self) -> float:
        return self.baseline - 0.75 * self.size

    @property
    def bottom(self) -> float:
        return self.baseline + 0.2 * self.size

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    @property
    def is_figure(self) -> bool:
        return bool(FIGURE.fullmatch(self.text))

    def is_drawn_after(self, other: "Line") -> bool:
        return 0 < self.glyphs[0].index - other.glyphs[-1].index < 5

    def overlaps(self, other: "Line") -> bool:
        return self.left < other.right and other.left < self.right


@dataclass(eq=False)
class DrawnTable:
    box: Box
    grid: list[list[str]]
    lines: list[Line]


def line_of(glyphs: list[Glyph]) -> Line:
    size = _size(glyphs)
    baseline = Counter(round(each.baseline, 1) for each in glyphs if each.size == size).most_common(1)[0][0]
    return Line(
        glyphs,
        _text(glyphs, baseline, size),
        min(glyph.left for glyph in glyphs),
        max(glyph.right for glyph in glyphs),
        baseline,
        size,
        all(glyph.is_bold for glyph in glyphs),
    )


def lines_of(glyphs: Sequence[Glyph]) -> list[Line]:
    lines: list[Line] = []
    for row in rows_of(_with_marks_attached(_strokes(glyphs))):
        runs = [list(row[0].glyphs)]
        previous = row[0]
        for line in row[1:]:
            if (line.text, round(line.left)) == (previous.text, round(previous.left)):
                continue  # drawn twice, to look bold
            gap = (line.left - runs[-1][-1].right) / line.size
            is_label = len(runs[-1]) < 10 and _is_label("".join(glyph.text for glyph in runs[-1]), line)
            if -0.5 < gap < 0.6 or (is_label and 0 < gap < (5 if line.is_drawn_after(previous) else 1.5)):
                runs[-1] += line.glyphs
            else:
                runs.append(list(line.glyphs))
            previous = line
        lines += map(line_of, runs)
    return [line for line in lines if not _DRAWN_RULE.fullmatch(line.text)]


def cells_of(line: Line, has_neighbours: bool) -> list[Line]:
    """The line cut at gaps that would be wide for spaces, as between the columns of a tight table."""
    if not has_neighbours and sum(map(str.isdigit, line.text)) < len(line.text) / 4:
        return [line]
    widths = {round(glyph.right - glyph.left, 1) for glyph in line.glyphs}
    is_typewritten = len(widths) == 1 and any(map(str.isalpha, line.text))
    widest = 1.3 * max(widths) if is_typewritten else 0.45 * line.size
    runs = [[line.glyphs[0]]]
    for one, other in pairwise(line.glyphs):
        if other.left - one.right > widest and one.text not in "$£€." and not layout.BULLET.match(one.text):
            runs.append([])
        runs[-1].append(other)
    cells = [line] if len(runs) == 1 else [cell for cell in map(line_of, runs) if cell.text]
    is_numbered = len(cells) == 2 and layout.ITEM_NUMBER.fullmatch(cells[0].text) and not cells[1].is_figure
    return [line] if is_numbered or not cells else cells


def rows_of(lines: Iterable[Line]) -> list[list[Line]]:
    """The lines that share each baseline, from the top, and each row from the left."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if rows and line.baseline - rows[-1][0].baseline < 0.35 * min(line.size, rows[-1][0].size):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]


def _is_label(text: str, following: Line) -> bool:
    """A bullet, or the number of a paragraph, stands well to the left of its text."""
    if layout.BULLET.fullmatch(f"{text} "):
        return any(map(str.isalpha, following.text))
    return bool(layout.ITEM_NUMBER.match(f"{text} {following.text}")) and following.text.count(" ") > 3


def _strokes(glyphs: Sequence[Glyph]) -> list[Line]:
    """Runs of glyphs that were drawn one after another along a line."""
    runs: list[list[Glyph]] = []
    anchor = last = None
    for glyph in glyphs:
        if anchor and last:
            size = max(glyph.size, anchor.size)
            is_level = abs(glyph.baseline - anchor.baseline) < 0.62 * size and size < 2.2 * anchor.size
            if is_level and last.left - 0.6 * size < glyph.left < last.right + _WIDE_GAP * size:
                runs[-1].append(glyph)
                anchor, last = glyph if glyph.size > anchor.size else anchor, glyph
                continue
        runs.append([glyph])
        anchor = last = glyph
    return list(map(line_of, runs))


def _with_marks_attached(strokes: list[Line]) -> list[Line]:
    """Some programs draw the raised marks apart from the text. Each takes the baseline of the text."""
    marked: set[Line] = set()
    for mark in [each for each in strokes if len(each.glyphs) <= 6][:500]:
        for line in strokes:
            is_raised = 0.15 < (line.baseline - mark.baseline) / line.size < 0.7
            is_beside = is_raised and line.left - line.size < mark.left < line.right + 0.4 * line.size
            if is_beside and mark.size < 0.85 * line.size and line.glyphs:
                place = sum(glyph.left < mark.left for glyph in line.glyphs)
                line.glyphs[place:place] = mark.glyphs
                mark.glyphs = []
                marked.add(line)
                break
    return [line_of(each.glyphs) if each in marked else each for each in strokes if each.glyphs]


def _size(glyphs: Sequence[Glyph]) -> float:
    """The commonest size, unless that is only a long mark on a short number."""
    counts = Counter(glyph.size for glyph in glyphs)
    return max(counts) if len(glyphs) <= 8 else counts.most_common(1)[0][0]


def _text(glyphs: Sequence[Glyph], baseline: float, size: float) -> str:
    def level(glyph: Glyph) -> int:
        rise = (baseline - glyph.baseline) / size
        is_small = glyph.size < 0.9 * size
        return 1 if rise > (0.12 if is_small else 0.25) else -1 if is_small and rise < -0.08 else 0

    spelled: list[tuple[int, str]] = []
    right = glyphs[0].left
    for glyph in glyphs:
        if glyph.after_space or glyph.left - right > _SPACE * size:
            spelled.append((0, " "))
        if not glyph.is_dead:
            spelled.append((level(glyph), glyph.text))
        right = glyph.right
    runs = [
        (rise, "".join(text for _, text in run)) for rise, run in groupby(spelled, key=lambda each: each[0])
    ]
    written = ""
    for (rise, text), (_, after) in zip(runs, [*runs[1:], (0, "")], strict=False):
        written += raised(text, written, after) if rise > 0 else lowered(text, written) if rise else text
    written = _LEADER.sub(" ", written)
    # PDFium gives a character beyond the first plane as two halves.
    return " ".join(written.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split())
