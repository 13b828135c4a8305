"""The result of a sum, written as the figure that it corrects was written."""

import re

from teller.text.numerals import numerals_in
from teller.text.quantities import quantities_in
from teller.text.sums.outline import Amount

# The figure at fault, the right result, and the sum in words.
Fault = tuple[Amount, str, str]

_HEDGE_OR_SIGN = re.compile(r"\A(?:[A-Za-z.]+\s)+|\A[-−–~]")
_SCALE = re.compile(r"(?<=\d)\s?[A-Za-z]+\Z")
_ATTRIBUTIVE = re.compile(r"(?<!\b1)(?<!\bone)-(point|year|month|week|day|metre|meter|mile)\b")
_OPPOSITES = """rose fell, rises falls, rise fall, risen fallen, rising falling, up down, higher lower,
    increase decrease, increased decreased, increases decreases, raised cut, more fewer, above below,
    older younger, longer shorter, ahead behind, over under"""
_PAIRS = [each.split() for each in _OPPOSITES.split(",")]
_OPPOSITE = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}


def number(value: float) -> str:
    """To one decimal place, or to two figures that count where that takes more."""
    if 0 < abs(value) < 1:
        return f"{value:.2g}" if abs(value) >= 1e-4 else f"{value:.8f}".rstrip("0")
    return f"{value:,.{2 if abs(value) < 10 else 1}f}".rstrip("0").rstrip(".")


def percentage(value: float) -> str:
    return f"{number(round(value, 1) if abs(value) >= 1 else value)}%"


def written_like(amount: Amount, value: float) -> str:
    """With the figure's currency, scale and unit, and without its hedge. `value` is in the base unit."""
    value /= amount.size
    if amount.kind == "%":
        return percentage(value)
    numerals = numerals_in(amount.wording)
    if not numerals or not quantities_in(amount.wording):
        return number(value)
    first, last = numerals[0], numerals[-1]
    before, after = _HEDGE_OR_SIGN.sub("", amount.wording[: first.start]), amount.wording[last.end :]
    if len(numerals) > 1 and amount.unit:
        after = f" {amount.unit.name}"
    scale = _SCALE.search(amount.wording[: first.end]) if first.scale > 1 else None
    if scale and abs(value) >= first.scale / 10:
        return f"{before}{number(value / first.scale)}{scale[0]}{after}"
    is_price = amount.unit and amount.unit.is_money and amount.size == 1 and round(value, 2) % 1
    return f"{before}{f'{value:,.2f}' if is_price else number(value)}{after}"


def opposite_of(way: Amount) -> str:
    return _OPPOSITE.get(way.wording.lower(), "down" if way.value > 0 else "up")


def in_prose(words: str, claimed: Amount) -> str:
    """A sum in words, with its figures made to stand alone: "54" for "54-year-old", and "half" for "Half"."""
    if claimed.start == 0 and not claimed.wording[:2].isupper():
        words = words.replace(
            f"not {claimed.wording}", f"not {claimed.wording[0].lower()}{claimed.wording[1:]}"
        )
    return _ATTRIBUTIVE.sub(r" \1s", words.replace("-year-old", ""))


def opening(amount: Amount) -> str:
    """A figure's words as the first of a sentence."""
    return amount.wording[:1].upper() + amount.wording[1:]
