"""Respelling the figures that a model is likely to misread."""

import re

from teller.text.quantities import Quantity, quantities_in

_SCALE_NAMES = {10**12: "trillion", 10**9: "billion", 10**6: "million"}
_RISE_BEFORE = re.compile(r"\b(?:grew|rose|increased|expanded|changed)(?: by)? \Z")


def with_plain_figures(text: str, unless_in: str = "") -> str:
    """The text with "48 500" as "48,500", "3·5" as "3.5", and "grew by -2%" as "fell by 2%".

    Ordinary spellings are left as they are, and so is any spelling that `unless_in` shares.
    """
    pieces, position = [], 0
    for quantity in quantities_in(text):
        numeral = quantity.numeral
        is_signed = quantity.value < 0 and text[quantity.start] in "-–−"
        rise = is_signed and _RISE_BEFORE.search(text, max(position, quantity.start - 16), quantity.start)
        if rise and text[quantity.start : numeral.end] not in unless_in:
            pieces += [text[position : rise.start()], "fell by "]
            position = quantity.start + 1
        if (
            numeral.is_unusual
            and not quantity.is_share
            and text[numeral.start : numeral.end] not in unless_in
        ):
            pieces += [text[position : numeral.start], _plain(quantity)]
            position = numeral.end
    return "".join([*pieces, text[position:]])


def _plain(quantity: Quantity) -> str:
    numeral = quantity.numeral
    if numeral.scale == 1:
        return f"{numeral.face:,f}"
    for scale, name in _SCALE_NAMES.items():
        if numeral.value >= scale:
            return f"{(numeral.value / scale).normalize():,f} {name}"
    return f"{numeral.value.normalize():,f}"
