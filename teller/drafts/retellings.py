"""Finding the sentences of the documents that some words of a draft retell."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from teller.text.prose import Span, content_of
from teller.text.voices import Voices

_MOST_PLACES, _MOST_FOUND = 200, 12


class Retold(NamedTuple):
    voices: Voices
    paragraph: int
    span: Span
    shared: int
    """How many words of content it has of those looked for."""


class Retellings:
    def __init__(self, sources: Sequence[Voices]) -> None:
        self._sentences = [
            (voices, number, span)
            for voices in sources
            for number in range(len(voices.prose.paragraphs))
            for span in voices.prose.sentences(number)
        ]
        self._places: dict[str, list[int]] = defaultdict(list)
        for at, (voices, number, span) in enumerate(self._sentences):
            for word in content_of(voices.prose.paragraphs[number][slice(*span)]):
                self._places[word].append(at)

    def of(self, content: frozenset[str]) -> list[Retold]:
        """Those that have most of the words come first."""
        shared = Counter(at for word in content for at in self._places.get(word, [])[:_MOST_PLACES])
        best = sorted(shared, key=lambda at: (-shared[at], at))[:_MOST_FOUND]
        return [Retold(*self._sentences[at], shared[at]) for at in best]
