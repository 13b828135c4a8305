"""A text in paragraphs. Each is read for its sentences, quotations and people only when first asked about."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import islice

from teller.text.lexicon import root
from teller.text.places import folded
from teller.text.quotations import quoted_spans
from teller.text.sentences import sentence_spans
from teller.text.titled_names import Person, people_named
from teller.text.vocabulary import PHRASE_ENDS

_CAPITALISED = re.compile(r"[A-ZÀ-ÞĀ-Ž](?:[\w&-]|['’](?![sS]\b)\w)*+")
LONGEST_SENTENCE = 2_000
_MOST_MENTIONS = 300
Span = tuple[int, int]


class Prose:
    def __init__(self, paragraphs: Sequence[str]) -> None:
        self.paragraphs = paragraphs
        self.sentences = cache(lambda number: sentence_spans(paragraphs[number]))
        self.quotations = cache(lambda number: quoted_spans(paragraphs[number]))
        self.people = cache(self._people)
        self.called = cache(lambda surname: list(islice(self._called(surname), _MOST_MENTIONS)))

    def sentence_at(self, number: int, at: int) -> Span:
        spans = self.sentences(number)
        return spans[max(0, bisect_right(spans, at, key=lambda span: span[0]) - 1)]

    def sentence_text(self, number: int, at: int) -> str:
        """Of a very long sentence, only the part around the offset."""
        (start, end), reach = self.sentence_at(number, at), LONGEST_SENTENCE // 2
        return self.paragraphs[number][max(start, at - reach) : min(end, at + reach)]

    def quotation_at(self, number: int, at: int) -> Span | None:
        spans = self.quotations(number)
        place = bisect_right(spans, at, key=lambda span: span[0])
        return spans[place - 1] if place and at < spans[place - 1][1] else None

    def _people(self, number: int, sentence: Span) -> list[Person]:
        start, end = sentence
        return people_named(self.paragraphs[number], start, min(end, start + LONGEST_SENTENCE))

    def _called(self, surname: str) -> Iterator[tuple[int, Person]]:
        """The mentions of someone with the surname, and its paragraph."""
        places = self.capitalised.get(surname, ())
        for number, sentence in dict.fromkeys((n, self.sentence_at(n, at)) for n, at in places):
            yield from ((number, each) for each in self.people(number, sentence) if each.surname == surname)

    @cached_property
    def capitalised(self) -> dict[str, list[tuple[int, int]]]:
        places = defaultdict(list)
        for number, text in enumerate(self.paragraphs):
            for found in _CAPITALISED.finditer(text):
                places[folded(found[0])].append((number, found.start()))
        return places


def content_of(text: str) -> frozenset[str]:
    """The roots of its words of content."""
    return frozenset(root(word) for word in re.findall(r"\w{3,}", text.lower()) if word not in PHRASE_ENDS)


def shared_content(one: str, other: str, apart_from: str = "") -> float:
    """The part of the shorter sentence's words of content that the other has too. Two count for nothing."""
    these, those, left_out = (content_of(text) for text in (one, other, apart_from))
    shared = len(these & those - left_out)
    return shared / min(len(these - left_out), len(those - left_out)) if shared > 2 else 0.0
