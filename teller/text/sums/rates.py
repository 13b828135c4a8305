"""A rate, a count and the total that they make, and the average of a list."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from teller.text.sums.operands import is_a_change, operands_before
from teller.text.sums.outline import END, OPENING, REMARK, Amount, Outline, gap, pattern

_EACH = r"(?:\ (?:each|apiece))"
_COMES_TO = rf"""(?:{REMARK}|,?\ for\ )(?:(?:making|raising|costing)\ )?
    (?:a\ total\ (?:\w+\ )?of\ |totall?ing\ |(?=Ⓜ\ (?:in\ (?:all|total)|altogether)))(?P<total>Ⓜ)"""
_PRODUCTS = (
    pattern(rf"(?P<count>Ⓝ){gap(6)}\ (?P<rate>Ⓜ){_EACH}{gap(3)}(?:{_COMES_TO})"),
    pattern(rf"(?P<count>Ⓝ){gap(4)}\ each{gap(3)}\ (?P<rate>Ⓜ){gap(3)}{_COMES_TO}"),
    pattern(
        rf"""(?P<rate>Ⓜ)(?:{_EACH}\ (?:to|for)|\ (?:to|for)\ each\ of)\ (?:the\ |its\ )?(?P<count>Ⓝ)
            {gap(4)}{_COMES_TO}"""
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
_RATE = pattern(
    r"""(?P<rate>[ⓃⓂⓊⒹ])(?:(?:\ \w+)?\ (?:(?:an?|per|for\ (?:each|every))\ (?P<unit>\w+)|(?P<each>each
        |apiece)\b))?"""
)
# The words that show a figure to have been worked out from the others.
_WORKED_OUT = pattern(
    r"""(?:(?:,|\ ?[—–(]|\ --?)\ ?(?:or\ )?|\bor\ |\n(?:That|This)(?:\ is|\ was|['’]s)\ |\bwhich\ is[ ]
        |\b(?:an\ average(?:\ \w+)?\ of|averag(?:ed?|es|ing)|a\ (?:total|cost|rate)(?:\ \w+)?\ of
        |totall?(?:ing|s)?
            |work(?:s|ed|ing)?\ out\ (?:at|to)|(?:comes?|came|(?:amount|equat)\w+|equivalent|add\w*\ up)\ to
            |the\ equivalent\ of|means?)\ )(?:(?:just|only)\ )?\Z"""
)
_GIVEN_FIRST = pattern(rf"{OPENING}(?:At|With|Split|Spread|Shared|Divided)\ ")
_IN_ALL = pattern(r"(?:\ \w+)?\ (?:in\ (?:all|total)|altogether)\b")
_COMES_TO_OVER = pattern(
    r"\b(?:comes?\ to|came\ to|amounts?\ to|adds?\ up\ to|totals?)\ [ⓃⓂⓊ]\ (?:(?:over|for|in)\ )?(?:an?\ )?\Z"
)
_AT_THAT_RATE = pattern(
    r"\bat\ [ⓃⓂ](?:\ \w+){0,2}?,?\ (?:(?:will|would)\ )?(?:costs?|takes?|raises?|fetch\w*|brings?\ in)\ [ⓂⒹ]"
)
_A_CONTRACT = pattern(r"Ⓓ,\ Ⓜ\ (?:contract|deal)\ (?:pays|is\ worth)\ ")
_IS = pattern(r"\b(?:is|was)\ \Z")
_A_CHOICE_OF_TERMS = pattern(r"\b(?:pric|subscri|member|costs?\b|plan\b|pass\b|service|available)")
_ONE_OF_MANY = ("person", "head", "piece")
_BOUGHT = {"ticket": ("seats", "fans", "people"), "game": ("matches", "appearances"), "child": ("children",)}
_PART_OF_IT = pattern(
    r"""\b(?:includ\w+|plus|and|but|while|of\ which|first|another|extra|additional
        |compared|than|(?:up|down)\ from)\b"""
)
_SEVERAL_OF = pattern(
    r"""(?P<count>Ⓝ)(?:\ [\w-]+){1,2}\ (?:of|at)\ (?P<rate>Ⓜ)(?:\ each)?(?:,|\ would|\ will)?
        \ (?:add\w*\ up\ to|comes?\ to|came\ to|amounts?\ to|makes?|total(?:s|l?ing)?|a\ total\ of)
        \ (?P<total>Ⓜ)"""
)
_AVERAGE = pattern(
    rf"""(?:{REMARK}an\ average(?:\ \w+)?\ of|,\ averaging|\ average(?:\ out\ at)?)\ (?P<mean>[ⓃⓂⓊⓅ])
        (?:\ \w+)?{END}"""
)
_IN_A_LIST = pattern(r"(?:\ \w+){0,3}?(?:,|,?\ and)\ ")


@dataclass(frozen=True)
class Product:
    rate: Amount
    count: Amount
    total: Amount
    is_loose: bool = False
    """True where only the word for a rate shows that the three figures belong together."""


@dataclass(frozen=True)
class Average:
    items: list[Amount]
    mean: Amount


def products_in(outline: Outline) -> Iterator[Product]:
    for form in (*_PRODUCTS, _BY_THE_UNIT, _OVER_A_TIME):
        for found in outline.find(form):
            rate, count, total = (outline.at(found, name) for name in ("rate", "count", "total"))
            if form is _OVER_A_TIME:
                if not (rate.per in _A_YEAR or _HOURS.get(rate.per) == count.size):
                    continue
                count = count.as_number(count.value * count.size / _HOURS.get(rate.per, 2191.5))
            elif rate.per in _HOURS or (form is _BY_THE_UNIT and not rate.per):
                continue
            if rate.is_like(total) and not total.per:
                yield Product(rate, count, total)
    for found in outline.find(_BY_THE_YEAR):
        one, other = outline.at(found, "one"), outline.at(found, "other")
        if one.kind == other.kind and {one.per, other.per} in ({"week", "year"}, {"month", "year"}):
            rate, total = (other, one) if one.per == "year" else (one, other)
            # A year's subscription costs less than twelve months'.
            is_discounted = 0.5 < total.face / max(rate.face * _A_YEAR[rate.per], 1) < 1
            if not (is_discounted and _A_CHOICE_OF_TERMS.search(outline.around(found))):
                yield Product(rate, rate.as_number(_A_YEAR[rate.per]), total)
    for found in outline.find(_SEVERAL_OF):
        if not any(mark in outline.before(found.start()) for mark in "ⓂⓃ"):
            yield Product(outline.at(found, "rate"), outline.at(found, "count"), outline.at(found, "total"))
    yield from _of_three_figures(outline)


def _of_three_figures(outline: Outline) -> Iterator[Product]:
    """As in "at $12m for 400 homes, the scheme costs $30,000 per home"."""
    for found in outline.find(_RATE):
        rate = outline.at(found, "rate")
        unit = rate.per or (found["unit"] or "").lower() or ("person" if found["each"] else "")
        if not unit or (rate.kind == "time" and not found["each"]):
            continue
        figures = [
            each for each in outline.amounts[rate.sentence] if outline.text[outline.place(each)] in "ⓃⓂⓊⒹ"
        ]
        if len(figures) < 3:
            figures = [*operands_before(outline, figures[0], None, 1), *figures]
        if len(figures) != 3 or not _is_worked_out(outline, figures):
            continue
        one, other = (each for each in figures if each != rate)
        for count, total in sorted(((one, other), (other, one)), key=lambda pair: pair[0].face):
            number = _number_of(unit, count)
            if number and total.is_like(rate) and not total.per and total.face > 0 < rate.face:
                yield Product(rate, number, total, is_loose=True)
                break


def _is_worked_out(outline: Outline, figures: list[Amount]) -> bool:
    first, last = outline.place(figures[0]), outline.place(figures[-1])
    if _PART_OF_IT.search(outline.text, first, last) or any(is_a_change(outline, each) for each in figures):
        return False
    return bool(
        _WORKED_OUT.search(outline.text, max(0, last - 40), last)
        or _GIVEN_FIRST.match(outline.before(first))
        or _COMES_TO_OVER.search(outline.text, first, last)
        or _AT_THAT_RATE.search(outline.text, first, last + 1)
        or _A_CONTRACT.match(outline.text, first)
        or (_IS.search(outline.text, last - 5, last) and figures[-1].per)
        or _IN_ALL.match(outline.text, last + 1)
    )


def _number_of(unit: str, count: Amount) -> Amount | None:
    """How many of a rate's units a figure is, if it counts them."""
    if count.per or count.value <= 0:
        return None
    if count.kind == "time":
        if unit not in _HOURS:
            return None
        times = count.face / _HOURS[unit]
        is_exact = count.hedge is None or count.wording.lower().startswith("over")
        number = count.as_number(round(times, 2))
        return number if is_exact else replace(number, hedge=count.hedge)
    is_counted = (
        unit in _ONE_OF_MANY
        or count.noun.lower().startswith(unit[:-1])
        or count.noun in _BOUGHT.get(unit, ())
    )
    return count if count.kind == "count" and is_counted and unit not in _HOURS else None


def averages_in(outline: Outline) -> Iterator[Average]:
    for found in outline.find(_AVERAGE):
        mean = outline.at(found, "mean")
        items = operands_before(outline, mean, mean, 2)
        values = sorted(each.face for each in items)
        is_a_list = len(items) > 1 and all(
            _IN_A_LIST.fullmatch(outline.between(*two)) for two in pairwise(items)
        )
        if is_a_list and not mean.per and values[0] <= mean.face <= values[-1]:
            yield Average(items, mean)
