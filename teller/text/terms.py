"""A text as its words of content, each with a key that other wordings share and a weight by rarity."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from teller.text.lexicon import is_common_word, rarity, root
from teller.text.nouns import TITLES
from teller.text.numerals import numerals_in
from teller.text.periods import periods_in
from teller.text.places import Place, folded, known_place, leads_to_a_place
from teller.text.sentences import sentence_spans, words
from teller.text.vocabulary import MONTHS, PHRASE_ENDS, WEEKDAYS, stem

TermKind = Literal["word", "name", "place", "number", "date"]

_WORD = re.compile(r"(?:[A-Z]\.){2,}|[^\W\d_]+(?:['’](?!s\b)[^\W\d_]+)?\d*")
_EMPTY = PHRASE_ENDS | words("s st nd rd th be get got one any other very its per cent percent never least")
_CORONAVIRUS = re.compile(r"covid\d*|coronavirus(?:es)?|n?cov\d?|sars")
_ALSO_NAMES = words("trump bush apple amazon shell meta labour congress fed oracle uber")
_LONGEST_PLACE = 5
_WEIGHT_OF_A_COUNTRY, _WEIGHT_OF_A_NAME, _WEIGHT_OF_A_DATE = 2.0, 2.5, 2.0

_JOINS = (" ", "-", ". ", " of ", " al-", " de ", " & ", "' ", "’ ")


@dataclass(frozen=True)
class Term:
    key: str
    kind: TermKind
    start: int
    end: int
    weight: float
    place: Place | None = None

    @property
    def is_name(self) -> bool:
        return self.kind in ("name", "place")


@lru_cache(maxsize=8192)
def terms_in(text: str) -> tuple[Term, ...]:
    """In order. A name of several words is several terms, unless it is a known place."""
    numbers = list(_numbers(text))
    taken = {at for each in numbers for at in range(each.start, each.end)}
    found = [
        term
        for start, end in sentence_spans(text)
        for term in _sentence_terms(
            text, [m for m in _WORD.finditer(text, start, end) if m.start() not in taken]
        )
    ]
    return tuple(sorted((*numbers, *found), key=lambda each: each.start))


def keys_of(*texts: str | None) -> frozenset[str]:
    """With the country of each place that has only one, so that a text on Kyiv is on Ukraine."""
    terms = [term for text in texts for term in terms_in(text or "")]
    countries = (term.place.countries for term in terms if term.place and len(term.place.countries) == 1)
    return frozenset(term.key for term in terms).union(*countries)


def weight_of(terms: Iterable[Term]) -> float:
    """A term that comes twice counts once."""
    return sum({term.key: term.weight for term in terms}.values())


def names_in(text: str) -> list[tuple[Term, ...]]:
    """Each run of capitalised words. A place stands alone: "Iranian President Lee" is two names."""
    runs: list[list[Term]] = []
    openings = {start for start, _ in sentence_spans(text)}
    for term in (each for each in terms_in(text) if each.is_name):
        last = runs[-1][-1] if runs else None
        is_joined = last and text[last.end : term.start] in _JOINS and term.start not in openings
        if last and is_joined and last.kind == term.kind and last.place in (None, term.place):
            runs[-1].append(term)
        else:
            runs.append([term])
    return [tuple(run) for run in runs]


def _numbers(text: str) -> Iterator[Term]:
    periods = periods_in(text)
    for each in periods:
        yield Term(f"{each.kind} {each.first}", "date", each.start, each.end, _WEIGHT_OF_A_DATE)
    for numeral in numerals_in(text):
        is_in_a_word = text[max(0, numeral.start - 1) : numeral.start].isalpha()
        if not is_in_a_word and not any(each.start <= numeral.start < each.end for each in periods):
            digits = len(f"{numeral.value:f}".replace(".", "").strip("0"))
            weight = 1.0 if 1 <= numeral.value < 10 and digits == 1 else min(4.0, 1.0 + digits)
            yield Term(f"{float(numeral.value):g}", "number", numeral.start, numeral.end, weight)


def _sentence_terms(text: str, found: Sequence[re.Match[str]]) -> Iterator[Term]:
    ordinary = [each[0] for each in found[1:] if len(each[0]) > 3 and is_common_word(each[0])]
    is_title_case = len(ordinary) > 2 and all(word[0].isupper() for word in ordinary)
    at, previous = 0, None
    while at < len(found):
        term, length = _place_at(text, found, at) or (_term_at(text, found, at, is_title_case), 1)
        if term and term.kind == "name":
            continues = previous and previous.place and text[previous.end : term.start] == " "
            if previous and previous.place and continues and not previous.place.countries:
                term = replace(term, kind="place", place=previous.place)
            elif leads_to_a_place(text, term.start):
                term = replace(term, kind="place", place=Place(term.key))
        if term:
            yield term
        at, previous = at + length, term


def _place_at(text: str, found: Sequence[re.Match[str]], at: int) -> tuple[Term, int] | None:
    first = found[at]
    for last in range(min(len(found), at + _LONGEST_PLACE) - 1, at - 1, -1) if first[0][0].isupper() else ():
        name = text[first.start() : found[last].end()]
        if name not in ("Us", "Island") and (place := known_place(name)):
            weight = _WEIGHT_OF_A_COUNTRY if place.is_country else _WEIGHT_OF_A_NAME
            return Term(place.key, "place", first.start(), found[last].end(), weight, place), last - at + 1
    return None


def _term_at(text: str, found: Sequence[re.Match[str]], at: int, is_title_case: bool) -> Term | None:
    word, (start, end) = found[at][0], found[at].span()
    plain = folded(word)
    if _CORONAVIRUS.fullmatch(plain):
        return Term("covid", "word", start, end, _WEIGHT_OF_A_COUNTRY)
    if word[0].isupper() and (plain in WEEKDAYS or (plain in MONTHS and (at or plain != "may"))):
        return Term(plain, "date", start, end, _WEIGHT_OF_A_DATE)
    if (
        (plain in _EMPTY and not (word.isupper() and len(word) > 2))
        or len(plain.rstrip("0123456789")) < 2
        or plain.endswith("n't")
    ):
        return None
    opens = at == 0 or text[max(0, start - 2) : start].endswith((": ", '"', "“", "‘", "'", "- ", "– "))
    following = found[at + 1][0] if at + 1 < len(found) and text[end : found[at + 1].start()] == " " else ""
    is_name = word != word.lower() and plain not in TITLES
    if is_name and (is_title_case or opens) and is_common_word(plain) and not word[1:2].isupper():
        leads_a_name = following[:1].isupper() and not known_place(following)
        is_name = plain in _ALSO_NAMES or (
            not is_title_case and (leads_a_name or _is_capitalised_within(text, word))
        )
    if is_name:
        weight = max(1.0, rarity(plain)) if is_common_word(plain) else _WEIGHT_OF_A_NAME
        return Term(root(plain), "name", start, end, min(weight, _WEIGHT_OF_A_NAME))
    return Term(root(plain) if is_common_word(plain) else stem(plain), "word", start, end, rarity(plain))


def _is_capitalised_within(text: str, word: str) -> bool:
    return bool(re.search(rf"(?<=[a-z,] ){re.escape(word)}\b", text))
