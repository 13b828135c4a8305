"""What a sheet shows that its cells do not tell: text in the colour of its ground, and pictures."""

import posixpath
import re
from functools import cached_property
from typing import Any

_WHITE = "FFFFFF"
_COLOURED_FORMAT = re.compile(r"\[(?:black|blue|cyan|green|magenta|red|yellow|colou?r ?\d+)\]", re.IGNORECASE)
_CONDITIONAL = re.compile(rb'<(?:\w+:)?conditionalFormatting [^<>]*?sqref="([^"<>]+)"|<\w+:sqref>([^<>]+)<')
_TABLE = re.compile(rb'<(?:\w+:)?table [^<>]*?\bref="([^"<>]+)"')
_MOST_RANGES = 200


class SheetLooks:
    def __init__(self, source: Any) -> None:
        self._source, self._archive = source, source.parent._archive

    @property
    def has_drawing(self) -> bool:
        """A picture, a chart or a text box."""
        return bool(self._parts("drawing"))

    def may_be_painted(self, row: int, column: int) -> bool:
        """Whether a table's style, a conditional format or a backdrop may give the cell another colour."""
        return len(self._painted) > _MOST_RANGES or any(
            (left or 1) <= column <= (right or column) and (top or 1) <= row <= (bottom or row)
            for left, top, right, bottom in self._painted
        )

    @cached_property
    def _painted(self) -> list[tuple[int | None, ...]]:
        from openpyxl.utils import range_boundaries

        if self._parts("image"):
            return [(None, None, None, None)]
        xml = self._archive.read(self._source._worksheet_path)
        ranges = [old or new for old, new in _CONDITIONAL.findall(xml)]
        ranges += [
            found for part in self._parts("table") for found in _TABLE.findall(self._archive.read(part))
        ]
        return [range_boundaries(each) for listed in ranges for each in listed.decode().split()]

    def _parts(self, kind: str) -> list[str]:
        from openpyxl.packaging.relationship import get_dependents, get_rels_path

        path = get_rels_path(self._source._worksheet_path)
        related = get_dependents(self._archive, path) if path in self._archive.namelist() else []
        return [each.Target for each in related if posixpath.basename(each.Type) == kind]


def ground_of(fill: Any, number_format: str) -> object:
    """The colour behind a cell's text. None if it is a pattern, or if the format colours the text itself."""
    pattern = getattr(fill, "patternType", "gradient")
    if pattern not in (None, "solid") or _COLOURED_FORMAT.search(number_format):
        return None
    return colour_of(fill.fgColor) if pattern else _WHITE


def colour_of(colour: Any) -> object:
    """A value that is equal for equal colours. None for the automatic colour."""
    from openpyxl.styles.colors import COLOR_INDEX

    if colour is None or colour.type == "auto":
        return None
    if colour.type == "theme" and colour.tint:
        return colour.theme, colour.tint
    if colour.type == "theme":
        # The first two colours of a theme are the page's and the text's.
        return {0: _WHITE, 1: "000000"}.get(colour.theme, colour.theme)
    if colour.type == "indexed":
        return COLOR_INDEX[colour.indexed][-6:] if colour.indexed < 64 else None
    return (colour.rgb[-6:].upper(), colour.tint) if colour.tint else colour.rgb[-6:].upper()
