"""Lengths of time and ages, with the years that they run between."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from teller.text.quotations import quoted_spans
from teller.text.sums.outline import BREAK, END, OPENING, Amount, Outline, gap, pattern

_HOURS_A_YEAR = 8766
_ON = r"""(?:(?:in|on)\ )?(?:(?:Ⓣ|early|late|Jan\w*|Feb\w*|Ma[ry]\w*|Apr\w*|Ju[nl]\w*|Aug\w*|(?:Sep|Oct|Nov
    |Dec)\w*),?\ )?"""
_FIRST, _LAST = rf"{_ON}(?P<first>Ⓨ)", rf"{_ON}(?P<last>Ⓨ)"
_RUN = rf"(?:from\ {_FIRST}\ (?:to|until|till|through)\ {_LAST})"
_BETWEEN = rf"between\ {_FIRST}\ and\ {_LAST}"
_AGED = r"(?:,?\ (?:aged|at\ (?:the\ )?age(?:\ of)?|when\ s?he\ was)\ (?P<length>[ⒶⓃ]))"
_NO_TIME = r"[^\nⓎⓉⒹⒶ]"
_SPANS = (
    pattern(
        rf"""(?:\bfor|\bthe|\bspent|\bserved|\blasted)\ (?P<length>Ⓓ){gap(2)}(?:{BREAK}|\ ){_RUN}
            (?!,?\ and\ (?:again|from|then|Ⓨ))"""
    ),
    pattern(rf"\b(?:in|over|during)\ the\ (?P<length>Ⓓ)(?:\ period)?\ {_BETWEEN}"),
    pattern(
        rf"(?<!and\ ){_RUN}{gap(3)}{BREAK}an?\ (?:period|span|total|reign|stint|term)\ of\ (?P<length>Ⓓ)"
    ),
    pattern(rf"\b(?:in|on)\ {_LAST}{gap(3)},\ (?P<length>Ⓓ)\ after{gap(5)}\ (?:in|on)\ {_FIRST}{END}"),
    pattern(rf"\b(?:in|on)\ {_FIRST}{gap(3)},\ (?P<length>Ⓓ)\ before{gap(7)}\ (?:in|on)\ {_LAST}{END}"),
    pattern(
        rf"""\bborn{gap(4)},?\ {_FIRST}{_NO_TIME}{{0,90}}?(?:\n(?=S?he\ ))?{_NO_TIME}{{0,12}}?
            \bdied{gap(4)},?\ {_LAST}{_AGED}"""
    ),
    pattern(rf"\bborn{gap(4)},?\ {_FIRST}(?:,|\ and)\ died{_AGED},?\ {_LAST}"),
)
# These are read only where the sentence names no other year.
_BEGAN = r"""(?:born|founded|built|opened|established|formed|launched|elected|appointed|joined|hired
    |married|jailed|began|started|imposed|introduced)"""
_GOES_ON = r"""(?:has|have)(?:\ now)?\ (?:served|lasted|run|stood|existed
    |been\ (?:married|running|open|going|in\ (?:office|business|power|prison|jail|place|force|the
    \ (?:job|post))))\ (?:for\ )?"""
_ENDED = (
    r"(?:died|retir\w+|left|clos\w+|resign\w+|quit|step\w+\ down|ended|released|freed|divorced|demolished)"
)
_CLAUSE = r"(?:(?!\b(?:and|but|while|when|after|before|since|until)\b)[^\n;ⓎⒹⒶ])"
_OF_TWO_YEARS = (
    pattern(
        rf"""\bbetween{gap(3)}\ (?P<first>Ⓨ){gap(2)}\ and{gap(4)}\ (?P<last>Ⓨ){gap(2)},?
            \ (?P<length>Ⓓ)\ (?:had\ )?(?:passed|elapsed|went\ by)"""
    ),
    pattern(rf"\b{_BETWEEN}{BREAK}an?\ (?:period|span|gap|stretch)\ of\ (?P<length>Ⓓ)"),
    pattern(
        rf"""(?P<last>Ⓨ){_CLAUSE}{{0,50}}?(?:,|\b(?:c[ao]mes?|was|is|be|falls?))
            \ (?:(?:exactly|just|fully)\ )?(?P<length>Ⓓ)
            \ (?:after|before|since|on\ from|(?:later|earlier)\ than)(?:\ [\w'’-]+){{0,6}}?(?:,\ in)?
            \ (?P<first>Ⓨ)"""
    ),
    pattern(
        rf"""\b{_BEGAN}{_CLAUSE}{{0,40}}(?P<first>Ⓨ){_NO_TIME}{{0,40}}\b{_ENDED}{_CLAUSE}{{0,30}}(?P<last>Ⓨ)
            (?:,?\ after\ |,\ an?\ \w+\ of\ |,\ an?\ )(?P<length>Ⓓ)(?:{END}|\ (?:of\ service|in
            \ (?:office|the\ job|charge|business)|career))"""
    ),
    pattern(rf"\b(?:the\ |(?:are|were|is|was)\ (?=.{{1,20}}Ⓨ\.))(?P<length>Ⓓ)\ {_BETWEEN}"),
    pattern(
        rf"""\b(?:gap|wait|time)\ between{gap(3)}\ (?P<first>Ⓨ){gap(2)}\ and{gap(3)}\ (?P<last>Ⓨ){gap(2)}
            \ (?:is|was)\ (?P<length>Ⓓ)"""
    ),
    pattern(
        rf"""{_RUN}{_CLAUSE}{{0,30}}?(?:\b(?:lasted|spanned|ran\ for|is|was|covers?|covered)\ |{BREAK}
            (?:or\ )?(?=.(?:\ in\ all)?{END}))(?P<length>Ⓓ)(?!\ (?:ago|after|before|later|earlier))"""
    ),
    pattern(
        rf"""(?P<length>Ⓓ)(?:\ (?!for\b|sentence|in\b|after|over)[\w-]+){{1,2}}(?:{BREAK}|\ ran\ |\ lasted
            \ |\ ){_RUN}"""
    ),
    pattern(
        rf"""(?P<first>Ⓨ){_CLAUSE}{{0,30}}\ and\ {_CLAUSE}{{0,30}}(?P<last>Ⓨ){_CLAUSE}{{0,30}}?(?:,|\ were
            |\ are|\ came)\ (?P<length>Ⓓ)\ apart"""
    ),
    pattern(
        rf"""{OPENING}Born{gap(4)}\ (?P<first>Ⓨ),{gap(3)}\ (?:was|turned|will\ be|turns)\ (?P<length>[ⒶⓃ])
            \ (?:when|in|at\ the\ time){_CLAUSE}{{0,50}}(?P<last>Ⓨ)"""
    ),
)
_OF_ONE_YEAR = (
    pattern(
        rf"(?P<first>Ⓨ)(?:{BREAK}|\ is\ )(?:(?:just|only)\ )?(?P<length>Ⓓ)\ (?P<ahead>from\ now|away){END}"
    ),
    pattern(
        rf"""(?P<first>Ⓨ)(?:{BREAK}|,?(?:\ (?!said|says|found)[\w'’-]+){{0,3}}?
            \ (?:was|were|came|happened|took\ place|was\ (?:signed|passed|held|fought))\ )
            (?:now\ )?(?P<length>Ⓓ)\ ago{END}"""
    ),
    pattern(
        rf"\b(?:is|it['’]s|been|marks?)\ (?:now\ )?(?P<length>Ⓓ)\ since{_CLAUSE}{{0,60}}\ in\ {_FIRST}{END}"
    ),
    pattern(
        rf"""\b(?!born[^\n]{{0,60}}\ ha[sv]){_BEGAN}{gap(4)}\ (?P<first>Ⓨ),{gap(4)}
            \ (?:(?:is(?:\ now)?|turns)\ (?=Ⓐ|Ⓝ(?:\ this\ year)?\.)|{_GOES_ON})
            (?P<length>[ⒹⒶⓃ])"""
    ),
    pattern(rf"\b(?:for|in)\ (?P<length>Ⓓ)(?:{BREAK}|\ )since\ {_FIRST}{END}"),
    pattern(rf"\bthe\ (?P<length>Ⓓ)\ since\ {_FIRST}{END}"),
    pattern(rf"\bsince\ {_FIRST}{BREAK}(?:a\ \w+\ of\ )?(?P<length>Ⓓ){END}"),
)
_A_PERSON, _OLDEST = pattern(r"\b(?:s?he|who)\ \Z"), 120
_TWO_AGES = pattern(
    rf"""\bwas\ (?P<then>[ⒶⓃ])\ (?:in|when{gap(5)})\ (?P<first>Ⓨ),?\ (?:and\ )?
        (?: is\ now\ (?=.{END}) | (?=.\ (?:in|when{gap(5)})\ (?P<last>Ⓨ){END}) )(?P<length>[ⒶⓃ])"""
)
_ANNIVERSARY = pattern(
    rf"""\b(?:founded|opened|established|formed|built)\ in\ (?P<first>Ⓨ),{gap(3)}\ (?:marks|celebrates
        |is\ \w+ing)\ (?:its|their)
        \ (?P<ordinal>[0-9]{{1,3}})(?:st|nd|rd|th)\ (?:anniversary|birthday)\ this\ year"""
)
_LATER = (
    pattern(
        rf"""\b(?=[io]n\ ){_FIRST}(?P<between>{_NO_TIME}{{0,120}}?(?:\n{_NO_TIME}{{0,80}}?)?)(?P<length>Ⓓ)
            \ later,?\ (?=[io]n\ ){_LAST}"""
    ),
    pattern(
        rf"""\b(?=[io]n\ ){_FIRST}(?P<between>{_NO_TIME}{{0,120}}?(?:\n{_NO_TIME}{{0,80}}?)?){_LAST},
            \ (?P<length>Ⓓ)\ later"""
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
    is_ahead: bool = False
    """True where `first` is still to come, as in "2030, four years from now"."""
    age_at_first: int = 0
    """Where the length is an age, and the first year is not that of the birth."""


def spans_in(outline: Outline) -> Iterator[Span]:
    for found in outline.find(_TWO_AGES):
        then, length, first = (outline.at(found, name) for name in ("then", "length", "first"))
        is_a_person = _A_PERSON.search(outline.before(found.start())[-5:])
        if is_a_person and 0 < then.value < length.value < _OLDEST and not then.hedge:
            until = int(outline.at(found, "last").value) if found["last"] else None
            yield Span(int(first.value), until, length, 1, age_at_first=int(then.value))
    for found in outline.find(_ANNIVERSARY):
        length = outline.words(found.start("ordinal"), found.end("ordinal") + 2, int(found["ordinal"]))
        yield Span(int(outline.at(found, "first").value), None, length, 1)
    for form in (*_SPANS, *_LATER, *_UNTIL_NOW, *_OF_TWO_YEARS, *_OF_ONE_YEAR):
        yield from filter(None, (_span(outline, found) for found in outline.find(form)))


def _span(outline: Outline, found: re.Match[str]) -> Span | None:
    form, length, first = found.re, outline.at(found, "length"), int(outline.at(found, "first").value)
    years = length.size / _HOURS_A_YEAR if length.kind == "time" else 1
    last = int(outline.at(found, "last").value) if "last" in form.groupindex else None
    if form in _OF_TWO_YEARS or form in _OF_ONE_YEAR:
        if outline.around(found).count("Ⓨ") > (2 if last else 1):
            return None
        first, last = (min(first, last), max(first, last)) if last else (first, None)
    if (
        years < 1
        or length.per
        or (last and last < first)
        or (form in _LATER and _MOVES_ON.search(found["between"]))
    ):
        return None
    # "Ago" in a quotation counts from when the words were said.
    quoted = quoted_spans(outline.sentences[length.sentence]) if last is None else []
    if any(start <= length.start < end for start, end in quoted):
        return None
    return Span(first, last, length, years, is_ahead="ahead" in form.groupindex)
