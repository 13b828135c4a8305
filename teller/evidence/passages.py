"""Cutting documents into passages: short enough to quote, and always a slice of the text."""

import re
from collections.abc import Iterator

from teller.text.layout import continues, dangles, ends_sentence
from teller.text.sentences import sentence_spans

_WORDS = 55
_LONGEST_SENTENCE = 200
_LONGEST_WORD = 40
# A heading or a last short sentence says little alone, so it joins its neighbour.
_FEWEST_WORDS = 12
_WORD = re.compile(rf"\S{{1,{_LONGEST_WORD}}}")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n\s*+")
# The end of a table's row, as `teller.documents.rows` writes it: "…; 2024: 178."
_ROW_END = re.compile(r"; [^;:\n]{1,200}: [^;\n]{1,200}\Z")


def passage_spans(text: str) -> list[tuple[int, int]]:
    """Start and end offsets of runs of whole sentences, which together cover the text."""
    spans: list[tuple[int, int]] = []
    words = 0
    for start, end, count in _sentences(text):
        new_paragraph = bool(spans) and text.count("\n", spans[-1][1], start) > 1
        # A row is complete however short, and beside another row its figures could be mixed up.
        is_slight = words < _FEWEST_WORDS and not (
            spans and new_paragraph and _is_table_row(text[slice(*spans[-1])])
        )
        if spans and (is_slight or (words + count <= _WORDS and not new_paragraph)):
            spans[-1] = spans[-1][0], end
            words += count
        else:
            spans.append((start, end))
            words = count
    if len(spans) > 1 and words < _FEWEST_WORDS and "\n" not in text[spans[-2][1] : spans[-1][0]]:
        spans[-2:] = [(spans[-2][0], spans[-1][1])]
    return spans


def on_one_line(quote: str) -> str:
    """For display. A stroke shows where a heading or a list's item ended, as it does in quoted verse."""
    first, *others = [" ".join(each.split()) for each in _BLANK_LINE.split(quote.strip())]
    for paragraph in others:
        reads_on = ends_sentence(first[-60:]) or dangles(first[-60:]) or continues(paragraph)
        first += f" {paragraph}" if reads_on else f" / {paragraph}"
    return first


def _is_table_row(passage: str) -> bool:
    return bool(_ROW_END.search(passage))


def _sentences(text: str) -> Iterator[tuple[int, int, int]]:
    """With their word counts. One that is too long to quote is cut, at a semicolon if it has one."""
    for start, end in _whole_sentences(text):
        words = list(_WORD.finditer(text, start, end))
        first = 0
        while first < len(words):
            run = words[first : first + _LONGEST_SENTENCE]
            if first + len(run) < len(words):
                clause_ends = [count for count, word in enumerate(run, 1) if word[0].endswith(";")]
                run = run[: max(clause_ends, default=len(run))]
            yield run[0].start(), run[-1].end(), len(run)
            first += len(run)


def _whole_sentences(text: str) -> list[tuple[int, int]]:
    """A sentence that a line break or a blank line has cut in two is taken as one."""
    spans: list[tuple[int, int]] = []
    for start, end in sentence_spans(text):
        ending = text[max(spans[-1][0], spans[-1][1] - 60) : spans[-1][1]] if spans else ""
        if ending and not ends_sentence(ending) and (dangles(ending) or continues(text[start : start + 60])):
            spans[-1] = spans[-1][0], end
        else:
            spans.append((start, end))
    return spans
