"""The text that OCR lays over a scan, made as regular as typeset text."""

from itertools import pairwise
from statistics import median

from teller.documents.pdf.glyphs import Glyph


def even_out(glyphs: list[Glyph], size_before: float | None) -> float | None:
    """Gives each line one size and one baseline, since a scan is never quite straight.

    OCR only estimates sizes, so ordinary text keeps its size from the page before. That size is returned.
    """
    if not glyphs:
        return size_before
    usual = median(glyph.size for glyph in glyphs)
    usual = size_before if size_before and _is_near(usual, size_before) else usual
    lines = [[glyphs[0]]]
    for one, other in pairwise(glyphs):
        if other.left < one.left - usual or abs(other.baseline - one.baseline) > 0.6 * usual:
            lines.append([])
        lines[-1].append(other)
    for line in lines:
        size, baseline = median(glyph.size for glyph in line), median(glyph.baseline for glyph in line)
        for glyph in line:
            glyph.size = usual if _is_near(size, usual) else size
            glyph.baseline = baseline
        _close_gaps(line)
    return usual


def _close_gaps(line: list[Glyph]) -> None:
    """OCR has found the columns of text, so a gap in one of its lines matters only between figures."""
    has_figures = sum(glyph.text.isdigit() for glyph in line) > len(line) / 5
    for one, other in pairwise(line):
        if 0.3 < (other.left - one.right) / one.size < (1.6 if has_figures else 6):
            one.right, other.after_space = other.left, True


def _is_near(size: float, usual: float) -> bool:
    return 0.7 < size / usual < 1.4
