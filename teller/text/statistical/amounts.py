"""A claim's figures, with how finely each was stated."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from teller.text.hedges import Hedge
from teller.text.quantities import Quantity, quantities_in
from teller.text.statistical.titles import LARGE_MASSES

_RATIO = re.compile(
    r"""(?:(?P<hedge>about|around|roughly)\ )?
        \b1\ ?:\ ?(?P<whole>\d[\d,]*\d)(?:\ ?[-–]\ ?(?P<most>\d[\d,]*\d))?""",
    re.VERBOSE,
)
_PASSED = re.compile(r"\b(?:passed|past|crossed) \Z")


@dataclass(frozen=True)
class Amount:
    value: float
    """In its kind's own unit, such as kilograms."""
    kind: str
    """A dimension, a currency, "%", "points", "times" or "count"."""
    wording: str
    step: float = 1.0
    """What its last written digit stands for."""
    round_step: float = 1.0
    """The same for its last digit that is not a trailing zero."""
    hedge: Hedge | None = None
    top: float | None = None
    """The other end of a range."""
    size: float = 1.0
    """The size of the unit that it was written in."""
    start: int = 0
    end: int = 0

    @property
    def loosely(self) -> "Amount":
        """With "about", unless it has a hedge of its own: nobody means "doubled" exactly."""
        return replace(self, hedge=self.hedge or "about")

    def times(self, factor: float) -> "Amount":
        scaled = {name: getattr(self, name) * abs(factor) for name in ("step", "round_step", "size")}
        return replace(self, value=self.value * factor, top=self.top and self.top * factor, **scaled)


def amounts_in(text: str) -> Iterator[Amount]:
    """Not vague ones, such as "thousands". An amount ends before any rate, such as "per head"."""
    quantities = list(quantities_in(text))
    for each, following in zip(quantities, [*quantities[1:], None], strict=False):
        if each.link == "range" or each.numeral.form == "vague":
            continue
        amount = _amount(text, each)
        if following and following.link == "range":
            other = _amount(text, following)
            amount = replace(amount, top=other.value, end=other.end, kind=other.kind, hedge=None)
        yield replace(amount, wording=text[amount.start : amount.end])


def ratios_in(text: str) -> Iterator[Amount]:
    """ "1:600" as one in six hundred."""
    for found in _RATIO.finditer(text):
        most, least = (
            1 / float(each.replace(",", "")) for each in (found["whole"], found["most"] or found["whole"])
        )
        top = most if found["most"] else None
        step = least / 20
        yield Amount(least, "count", found[0], step, step, "about", top, 1.0, *found.span())


def _amount(text: str, quantity: Quantity) -> Amount:
    kind, size = (quantity.unit.kind, quantity.unit.size) if quantity.unit else ("count", 1.0)
    end = quantity.end
    if rate := quantity.per and re.search(r"\s(?:per|an?|each|every)\b", text[quantity.numeral.end : end]):
        end = quantity.numeral.end + rate.start()
    if (mass := LARGE_MASSES.get(quantity.noun.lower().removesuffix("s"))) and not quantity.unit:
        kind, size, end = "mass", mass, text.index(quantity.noun, end) + len(quantity.noun)
    face, scale = quantity.numeral.face, quantity.numeral.scale * size
    step = 10.0 ** min(0, int(face.as_tuple().exponent)) * scale
    round_step = (
        step if step < scale or not face else 10.0 ** int(face.normalize().as_tuple().exponent) * scale
    )
    if quantity.is_share:
        step, round_step = 1.0, 10.0
    hedge = quantity.hedge or ("about" if quantity.is_share else None)
    hedge = hedge or ("at least" if _PASSED.search(text, 0, quantity.start) else None)
    value = float(quantity.value) * size
    return Amount(value, kind, "", step, round_step, hedge, None, size, quantity.start, end)
