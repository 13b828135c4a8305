"""Respelling the figures that a model is likely to misread."""

import re
from collections.abc import Iterator

from teller.text.quantities import Quantity, quantities_in

_SCALE_NAMES = {10**12: "trillion", 10**9: "billion", 10**6: "million"}
_RISE_BEFORE = re.compile(r"\b(?:grew|rose|increased|expanded|changed)(?: by)? \Z")


def with_plain_figures(text: str, unless_in: str = "") -> str:
    """The text with "48 500" as "48,500", "3·5" as "3.5", and "grew by -2%" as "fell by 2%".

    Ordinary spellings are left as they are, and so is any spelling that `unless_in` shares.
    """
    return "".join(plain for _, plain in _pieces(text, unless_in))


def as_written(words: str, text: str, unless_in: str = "") -> str:
    """The text's own spelling of words that were taken from `with_plain_figures`, for quoting."""
    start = with_plain_figures(text, unless_in).find(words)
    if start < 0 or words in text:
        return words
    kept, at, end = [], 0, start + len(words)
    for written, plain in _pieces(text, unless_in):
        if at < end and start < at + len(plain):
            kept.append(written[max(0, start - at) : end - at] if written == plain else written)
        at += len(plain)
    return "".join(kept)


def _pieces(text: str, unless_in: str) -> Iterator[tuple[str, str]]:
    """The whole text in order, each piece as it is written and as it is read."""
    position = 0
    for quantity in quantities_in(text):
        numeral, start = quantity.numeral, quantity.numeral.start
        plain = written = text[start : numeral.end]
        if numeral.is_unusual and not quantity.is_share and written not in unless_in:
            plain = _plain(quantity)
        is_signed = quantity.value < 0 and text[quantity.start] in "-–−"
        rise = is_signed and _RISE_BEFORE.search(text, max(position, quantity.start - 16), quantity.start)
        if rise and text[quantity.start : numeral.end] not in unless_in:
            start, plain = rise.start(), f"fell by {text[quantity.start + 1 : start]}{plain}"
        if plain != written:
            yield text[position:start], text[position:start]
            yield text[start : numeral.end], plain
            position = numeral.end
    yield text[position:], text[position:]


def _plain(quantity: Quantity) -> str:
    numeral = quantity.numeral
    if numeral.scale == 1:
        return f"{numeral.face:,f}"
    for scale, name in _SCALE_NAMES.items():
        if numeral.value >= scale:
            return f"{(numeral.value / scale).normalize():,f} {name}"
    return f"{numeral.value.normalize():,f}"
