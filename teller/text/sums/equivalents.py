"""One amount given in two ways: in other units, as a fraction, or as a rate and a count."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from teller.text.sums.outline import BREAK, END, REMARK, Amount, Outline, gap, pattern
from teller.text.units import POUND_MASS, Unit

_CONVERTIBLE = ("length", "area", "volume", "mass", "speed")
_TEMPERATURES = {"celsius", "fahrenheit"}
_CONVERSION = pattern(
    rf"""(?<![Ⓐ-Ⓩ][-–/\ ])(?<![Ⓐ-Ⓩ]\ (?:to|or|by)\ )(?<![Ⓐ-Ⓩ]\ and\ )(?<![Ⓐ-Ⓩ]\ [x×]\ )(?P<one>[ⓊⓂ])
        (?:\ (?:long|high|tall|wide|deep|away))?(?:\ ?\((?:or\ )?(?=.\))|,\ or\ (?=.{END}))(?P<other>[ⓊⓂ])"""
)
_FRACTION = pattern(
    rf"(?P<one>Ⓟ)(?:\ of(?:\ (?!in\b)[\w-]+){{1,3}}?|\ \w+s)?(?:\ \((?=.\))|{BREAK}or\ |\ ?[—–]\ ?)(?P<other>Ⓟ){END}"
)
_EACH = r"(?:\ (?:each|apiece))"
_COMES_TO = rf"""(?:{REMARK}|,?\ for\ )(?:(?:making|raising|costing)\ )?
    (?:a\ total\ (?:\w+\ )?of\ |totall?ing\ |(?=Ⓜ\ (?:in\ (?:all|total)|altogether)))(?P<total>Ⓜ)"""
_PRODUCTS = (
    pattern(rf"(?P<count>Ⓝ){gap(6)}\ (?P<rate>Ⓜ){_EACH}{gap(3)}(?:{_COMES_TO})"),
    pattern(rf"(?P<count>Ⓝ){gap(4)}\ each{gap(3)}\ (?P<rate>Ⓜ){gap(3)}{_COMES_TO}"),
    pattern(
        rf"(?P<rate>Ⓜ)(?:{_EACH}\ (?:to|for)|\ (?:to|for)\ each\ of)\ (?:the\ |its\ )?(?P<count>Ⓝ){gap(4)}{_COMES_TO}"
    ),
    pattern(
        rf"""(?P<total>Ⓜ){gap(4)}\ (?:among|between)\ (?:the\ |its\ )?(?P<count>Ⓝ){gap(3)}
            {REMARK}(?P<rate>Ⓜ){_EACH}"""
    ),
)
_BY_THE_UNIT = pattern(rf"(?P<count>Ⓝ){gap(3)}\ at\ (?P<rate>Ⓜ){gap(2)}{_COMES_TO}")
_OVER_A_TIME = pattern(rf"(?P<rate>Ⓜ){gap(2)}\ (?:for|over)\ (?P<count>Ⓓ){_COMES_TO}")
_BY_THE_YEAR = pattern(rf"(?P<one>Ⓜ)(?:{REMARK}|\ or\ )(?P<other>Ⓜ){END}")
_A_YEAR = {"week": 52.0, "month": 12.0, "quarter": 4.0, "year": 1.0}
_HOURS = {"hour": 1, "day": 24, "night": 24, "week": 168, "month": 730.5, "year": 8766}


@dataclass(frozen=True)
class Restatement:
    one: Amount
    other: Amount


@dataclass(frozen=True)
class Product:
    rate: Amount
    count: Amount
    total: Amount


def restatements_in(outline: Outline) -> Iterator[Restatement]:
    for found in outline.find(_CONVERSION):
        one, other = (_as_measure(outline.at(found, name)) for name in ("one", "other"))
        if {one.kind, other.kind} == {"degrees", "celsius"} and one.kind == "degrees":
            one = replace(one, unit=Unit("fahrenheit", "fahrenheit"))
        is_convertible = one.kind == other.kind and one.kind in _CONVERTIBLE and one.size != other.size
        if (is_convertible or {one.kind, other.kind} == _TEMPERATURES) and one.per == other.per:
            yield Restatement(one, other)
    for found in outline.find(_FRACTION):
        one, other = outline.at(found, "one"), outline.at(found, "other")
        if one.is_fraction != other.is_fraction:
            yield Restatement(other, one) if one.is_fraction else Restatement(one, other)


def _as_measure(amount: Amount) -> Amount:
    """Pounds that are turned into kilograms are a weight."""
    is_weight = amount.kind == "£" and amount.wording.endswith(("pound", "pounds"))
    return replace(amount, unit=POUND_MASS) if is_weight else amount


def products_in(outline: Outline) -> Iterator[Product]:
    for form in (*_PRODUCTS, _BY_THE_UNIT, _OVER_A_TIME):
        for found in outline.find(form):
            rate, count, total = (outline.at(found, name) for name in ("rate", "count", "total"))
            if form is _OVER_A_TIME:
                if not (rate.per in _A_YEAR or _HOURS.get(rate.per) == count.size):
                    continue
                count = _number(count, count.value * count.size / _HOURS.get(rate.per, 2191.5))
            elif rate.per in _HOURS or (form is _BY_THE_UNIT and not rate.per):
                continue
            if rate.is_like(total) and not total.per:
                yield Product(rate, count, total)
    for found in outline.find(_BY_THE_YEAR):
        one, other = outline.at(found, "one"), outline.at(found, "other")
        if one.kind == other.kind and {one.per, other.per} in ({"week", "year"}, {"month", "year"}):
            rate, total = (other, one) if one.per == "year" else (one, other)
            yield Product(rate, _number(rate, _A_YEAR[rate.per]), total)


def _number(like: Amount, value: float) -> Amount:
    return replace(like, value=value, wording=f"{value:.0f}", unit=None, step=0, scale=1, hedge=None)
