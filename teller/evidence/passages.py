"""Cutting documents into passages: short enough to quote, and always a slice of the text."""

import re
from collections.abc import Iterator

from teller.text.sentences import sentence_spans

_WORDS = 55
_LONGEST_SENTENCE = 120
_LONGEST_WORD = 40
# A heading or a last short sentence says little alone, so it joins its neighbour.
_FEWEST_WORDS = 12
_WORD = re.compile(rf"\S{{1,{_LONGEST_WORD}}}")


def passage_spans(text: str) -> list[tuple[int, int]]:
    """Start and end offsets of runs of whole sentences, which together cover the text."""
    spans: list[tuple[int, int]] = []
    words = 0
    for start, end, count in _sentences(text):
        new_paragraph = bool(spans) and text.count("\n", spans[-1][1], start) > 1
        if spans and (words < _FEWEST_WORDS or (words + count <= _WORDS and not new_paragraph)):
            spans[-1] = spans[-1][0], end
            words += count
        else:
            spans.append((start, end))
            words = count
    if len(spans) > 1 and words < _FEWEST_WORDS and "\n" not in text[spans[-2][1] : spans[-1][0]]:
        spans[-2:] = [(spans[-2][0], spans[-1][1])]
    return spans


def _sentences(text: str) -> Iterator[tuple[int, int, int]]:
    """With their word counts. Text that never ends a sentence is cut between words."""
    for start, end in sentence_spans(text):
        words = list(_WORD.finditer(text, start, end))
        for first in range(0, len(words), _LONGEST_SENTENCE):
            run = words[first : first + _LONGEST_SENTENCE]
            yield run[0].start(), run[-1].end(), len(run)
