"""Lengths of time and ages, with the years that they run between."""

from collections.abc import Iterator
from dataclasses import dataclass

from teller.text.quotations import quoted_spans
from teller.text.sums.outline import BREAK, END, Amount, Outline, gap, pattern

_HOURS_A_YEAR = 8766
_ON = r"(?:(?:in|on)\ )?(?:(?:Ⓣ|early|late|Jan\w*|Feb\w*|Ma[ry]\w*|Apr\w*|Ju[nl]\w*|Aug\w*|(?:Sep|Oct|Nov|Dec)\w*),?\ )?"
_FIRST, _LAST = rf"{_ON}(?P<first>Ⓨ)", rf"{_ON}(?P<last>Ⓨ)"
_RUN = rf"(?:from\ {_FIRST}\ (?:to|until|till|through)\ {_LAST})"
_BETWEEN = rf"between\ {_FIRST}\ and\ {_LAST}"
_AGED = r"(?:,?\ (?:aged|at\ (?:the\ )?age(?:\ of)?|when\ s?he\ was)\ (?P<length>[ⒶⓃ]))"
_NO_TIME = r"[^\nⓎⓉⒹⒶ]"
_SPANS = (
    pattern(
        rf"(?:\bfor|\bthe|\bspent|\bserved|\blasted)\ (?P<length>Ⓓ){gap(2)}(?:{BREAK}|\ ){_RUN}(?!,?\ and\ (?:again|from|then|Ⓨ))"
    ),
    pattern(rf"\b(?:in|over|during)\ the\ (?P<length>Ⓓ)(?:\ period)?\ {_BETWEEN}"),
    pattern(
        rf"(?<!and\ ){_RUN}{gap(3)}{BREAK}an?\ (?:period|span|total|reign|stint|term)\ of\ (?P<length>Ⓓ)"
    ),
    pattern(rf"\b(?:in|on)\ {_LAST}{gap(3)},\ (?P<length>Ⓓ)\ after{gap(7)}\ (?:in|on)\ {_FIRST}{END}"),
    pattern(rf"\b(?:in|on)\ {_FIRST}{gap(3)},\ (?P<length>Ⓓ)\ before{gap(7)}\ (?:in|on)\ {_LAST}{END}"),
    pattern(
        rf"""\bborn{gap(4)},?\ {_FIRST}{_NO_TIME}{{0,90}}?(?:\n(?=S?he\ ))?{_NO_TIME}{{0,12}}?
            \bdied{gap(4)},?\ {_LAST}{_AGED}"""
    ),
    pattern(rf"\bborn{gap(4)},?\ {_FIRST}(?:,|\ and)\ died{_AGED},?\ {_LAST}"),
)
_LATER = (
    pattern(
        rf"(?P<first>Ⓨ)(?P<between>{_NO_TIME}{{0,120}}\n?{_NO_TIME}{{0,80}})(?P<length>Ⓓ)\ later,?\ (?=[io]n\ ){_LAST}"
    ),
    pattern(
        rf"(?P<first>Ⓨ)(?P<between>{_NO_TIME}{{0,120}}\n?{_NO_TIME}{{0,80}}){_LAST},\ (?P<length>Ⓓ)\ later"
    ),
)
_MOVES_ON = pattern(r"\b(?:later|then|after\w*|following|next|years?|decades?|until|since)\b")
_UNTIL_NOW = (
    pattern(rf"(?P<length>Ⓓ)\ ago(?:{BREAK}|\ )(?:back\ )?(?=[io]n\ ){_FIRST}"),
    pattern(rf"\b(?:in|on)\ {_FIRST}{BREAK}(?P<length>Ⓓ)\ ago{END}"),
    pattern(rf"\w,\ (?:now\ )?(?P<length>Ⓐ),\ (?:who\ )?was\ born{gap(3)},?\ {_FIRST}"),
    pattern(rf"\bborn{gap(3)},?\ {_FIRST}(?:,\ s?he|\ and)\ is\ (?:now\ )?(?P<length>[ⒶⓃ]){END}"),
)


@dataclass(frozen=True)
class Span:
    first: int
    last: int | None
    """None for the year of writing."""
    length: Amount
    years: float
    """How many years one of the length's units is."""


def spans_in(outline: Outline) -> Iterator[Span]:
    for form in (*_SPANS, *_LATER, *_UNTIL_NOW):
        for found in outline.find(form):
            length, first = outline.at(found, "length"), int(outline.at(found, "first").value)
            years = length.size / _HOURS_A_YEAR if length.kind == "time" else 1
            last = None if form in _UNTIL_NOW else int(outline.at(found, "last").value)
            if years < 1 or length.per or (last and last < first):
                continue
            if form in _LATER and _MOVES_ON.search(found["between"]):
                continue
            # "Ago" in a quotation counts from when the words were said.
            quoted = quoted_spans(outline.sentences[length.sentence]) if last is None else []
            if not any(start <= length.start < end for start, end in quoted):
                yield Span(first, last, length, years)
