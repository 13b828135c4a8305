"""A number of days, with the two dates that it runs between."""

from collections.abc import Iterator
from dataclasses import dataclass

from teller.text.named_days import NamedDay, named_days
from teller.text.sums.outline import BREAK, END, Amount, Outline, pattern

_WORDS = r"(?:(?!\b(?:but|while|when|after|before|since|until|later)\b)[^\n;ⓉⓎⒹ])"
_FORMS = (
    pattern(rf"Ⓣ{_WORDS}{{0,60}}Ⓣ{BREAK}(?:(?:just|only)\ )?(?P<length>Ⓓ)\ (?:later|earlier){END}"),
    pattern(rf"Ⓣ{_WORDS}{{0,80}}?(?:\n{_WORDS}{{0,60}}?)?(?P<length>Ⓓ)\ later,?\ on\ (?:\w+day,?\ )?Ⓣ"),
    pattern(
        rf"""Ⓣ{_WORDS}{{0,30}}?(?:,|\b(?:c[ao]mes?|was|is|be|falls?))\ (?:(?:just|only|exactly)
            \ )?(?P<length>Ⓓ)
            \ (?:after|before)(?:\ [\w'’-]+){{0,5}}?,?\ (?:on\ )?Ⓣ"""
    ),
    pattern(
        rf"""\bfrom\ Ⓣ\ (?:to|until|through)\ Ⓣ(?:{BREAK}(?:an?\ (?:total|period|span)\ of\ )?|,?
            \ (?:lasted|is|was)\ )
            (?P<length>Ⓓ){END}"""
    ),
    pattern(rf"\b(?:for|lasted|the)\ (?P<length>Ⓓ)(?:{BREAK}|\ )(?:from|between)\ Ⓣ\ (?:to|until|and)\ Ⓣ"),
)


@dataclass(frozen=True)
class DaySpan:
    days: tuple[NamedDay, NamedDay]
    wordings: tuple[str, str]
    length: Amount


def day_spans_in(outline: Outline) -> Iterator[DaySpan]:
    """Only where the sentences give no other date, and no year."""
    for form in _FORMS:
        for found in outline.find(form):
            length, figures = outline.at(found, "length"), outline.within(*found.span())
            sentences = [outline.sentences[at] for at in sorted({each.sentence for each in figures})]
            dated = [(day, text[day.start : day.end]) for text in sentences for day in named_days(text)]
            is_in_days = length.unit and length.unit.name in ("day", "week") and not length.per
            if is_in_days and len(dated) == 2 and "Ⓨ" not in outline.around(found):
                (first, one), (last, other) = dated
                yield DaySpan((first, last), (one, other), length)
