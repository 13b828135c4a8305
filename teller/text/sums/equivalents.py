"""One amount given in two ways: in other units, or as a fraction."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from teller.text.sums.outline import BREAK, END, Amount, Outline, pattern
from teller.text.units import POUND_MASS, Unit

_CONVERTIBLE = ("length", "area", "volume", "mass", "speed")
_HOURS_A_WEEK = 168
_TEMPERATURES = {"celsius", "fahrenheit"}
_CONVERSION = pattern(
    rf"""(?<![Ⓐ-Ⓩ][-–/\ ])(?<![Ⓐ-Ⓩ]\ (?:to|or|by)\ )(?<![Ⓐ-Ⓩ]\ and\ )(?<![Ⓐ-Ⓩ]\ [x×]\ )(?P<one>[ⓊⓂ])
        (?:\ (?:long|high|tall|wide|deep|away))?(?:\ ?\((?:or\ )?(?=.\))|,\ or\ (?=.{END}))(?P<other>[ⓊⓂ])"""
)
_A_TIME_AGAIN = pattern(rf"(?P<one>Ⓓ)(?:\ (?:is|would\ be|equals|amounts\ to)|{BREAK}or)\ (?P<other>Ⓓ){END}")
_FRACTION = pattern(
    rf"""(?P<one>Ⓟ)(?:\ of(?:\ (?!in\b)[\w-]+){{1,3}}?|\ \w+s)?(?:\ \((?=.\))|{BREAK}or\ |\ ?[—–]\ ?)
        (?P<other>Ⓟ){END}"""
)


@dataclass(frozen=True)
class Restatement:
    one: Amount
    other: Amount


def restatements_in(outline: Outline) -> Iterator[Restatement]:
    for found in outline.find(_CONVERSION):
        one, other = (_as_measure(outline.at(found, name)) for name in ("one", "other"))
        if {one.kind, other.kind} == {"degrees", "celsius"} and one.kind == "degrees":
            one = replace(one, unit=Unit("fahrenheit", "fahrenheit"))
        is_convertible = one.kind == other.kind and one.kind in _CONVERTIBLE and one.size != other.size
        if (is_convertible or {one.kind, other.kind} == _TEMPERATURES) and one.per == other.per:
            yield Restatement(one, other)
    for found in outline.find(_A_TIME_AGAIN):
        one, other = outline.at(found, "one"), outline.at(found, "other")
        # Hours and days may be working ones, so only calendar units are compared.
        is_by_the_calendar = other.size > one.size >= _HOURS_A_WEEK and not (one.per or other.per)
        if is_by_the_calendar and 0.6 < one.face / max(other.face, 1) < 1.6:
            yield Restatement(one, other)
    for found in outline.find(_FRACTION):
        one, other = outline.at(found, "one"), outline.at(found, "other")
        if one.is_fraction != other.is_fraction:
            yield Restatement(other, one) if one.is_fraction else Restatement(one, other)


def _as_measure(amount: Amount) -> Amount:
    """Pounds that are turned into kilograms are a weight."""
    is_weight = amount.kind == "£" and amount.wording.endswith(("pound", "pounds"))
    return replace(amount, unit=POUND_MASS) if is_weight else amount
