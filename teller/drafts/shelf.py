"""Finding the few sentences of some documents that a sentence of a draft was written from."""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from teller.drafts.records import Quote
from teller.drafts.rows import is_row_of_figures, labels_of, narrowed, without_figures
from teller.embedding import Vectors
from teller.stories.records import Embed
from teller.text.leaning import leans_on_the_last
from teller.text.sentences import sentence_spans, spans_between
from teller.text.terms import keys_of, terms_in

_SHORTLISTED, _READ_WHOLE = 16, 120
_LONGEST_LINE = 900
_MOST_LINES, _MOST_WORDS = 4, 110
_WEIGHT_OF_MEANING, _WEIGHT_OF_MEANING_LATER = 1.0, 0.5
_LEAST_GAIN = 0.06
_CLAUSE_END = re.compile(r"[,;:]\s(?:(?:and|but)\s)?|\s(?:and|but|while|after|as|because|[-–—])\s")
_TERMS_IN_A_CLAUSE = 2
_QUOTATION = re.compile(
    r"""["“]([^"“”]{20,})["”],?\ (?:he|she|they)\ (?:said|says|wrote|added)\.""", re.VERBOSE
)


@dataclass(frozen=True)
class Line:
    """One sentence of a document."""

    number: int
    quote: Quote
    keys: frozenset[str]
    is_row: bool = False
    """It is a table's row of figures, which a model reads poorly."""

    @property
    def text(self) -> str:
        return self.quote.text


@dataclass(frozen=True)
class Match:
    """What the documents have on one sentence."""

    lines: tuple[Line, ...]
    """The nearest, and then each that has words of the sentence which those before it lack."""
    nearest: tuple[Line, ...]
    """By words and meaning together."""
    alike: tuple[Line, ...]
    """By meaning alone."""
    likeness: float
    """The cosine of the sentence and the nearest."""


class Shelf:
    """Only sentences that share words with the draft are embedded, unless the documents are short."""

    def __init__(self, paragraphs: Iterable[Quote], embed: Embed) -> None:
        self._embed = embed
        self._vectors: dict[str, Vectors] = {}
        self._holders: dict[str, list[int]] = defaultdict(list)
        self.lines: list[Line] = []
        for each in paragraphs:
            is_row = is_row_of_figures(each)
            for text in (
                [each.text] if is_row and len(each.text) <= 2 * _LONGEST_LINE else _sentences(each.text)
            ):
                keys = _row_keys(text) if is_row else keys_of(text)
                self.lines.append(Line(len(self.lines), replace(each, text=text), keys, is_row))
        for line in self.lines:
            for key in line.keys:
                self._holders[key].append(line.number)

    def has(self, key: str) -> bool:
        return key in self._holders

    def copy_of(self, sentence: str) -> Line | None:
        return self._by_wording.get(_plain(sentence))

    def quoted_in(self, sentence: str) -> Line | None:
        """The line that a sentence quotes word for word, if it adds no more than "she said"."""
        if not (found := _QUOTATION.fullmatch(sentence)):
            return None
        words = _plain(found[1]).rstrip(",")
        return next((line for wording, line in self._by_wording.items() if words in wording), None)

    def match(self, sentence: str, before: str = "") -> Match | None:
        """`before` is the draft's last sentence, which breaks ties. None when the documents hold no text."""
        weights = {term.key: term.weight * self._rarity(term.key) for term in terms_in(sentence)}
        whole = sum(weights.values()) or 1.0
        about = f"{before} {sentence}" if leans_on_the_last(sentence) else sentence
        listed = [_for(each, sentence) for each in self._shortlist(weights) if _may_be_about(each, about)]
        if not listed:
            return None
        likeness, context = self._likeness(sentence, listed), keys_of(before)

        def share(line: Line) -> float:
            return sum(weight for key, weight in weights.items() if key in line.keys) / whole

        nearest = sorted(
            listed,
            key=lambda each: (
                -share(each)
                - _WEIGHT_OF_MEANING * likeness[each.number]
                - 0.05 * len(context & each.keys) / (len(context) or 1)
            ),
        )
        chosen = nearest[:1]
        while len(chosen) < _MOST_LINES:
            weights = {key: weight for key, weight in weights.items() if key not in chosen[-1].keys}
            room = _MOST_WORDS - sum(len(each.text.split()) for each in chosen)
            adding = [
                each for each in listed if share(each) >= _LEAST_GAIN and len(each.text.split()) <= room
            ]
            if not adding:
                break
            chosen.append(
                max(
                    adding,
                    key=lambda each: (
                        share(each)
                        + _WEIGHT_OF_MEANING_LATER * likeness[each.number]
                        + 0.05 * (abs(each.number - chosen[0].number) == 1)
                    ),
                )
            )
        alike = heapq.nlargest(_MOST_LINES, listed, key=lambda each: likeness[each.number])
        return Match(tuple(chosen), tuple(nearest[:_MOST_LINES]), tuple(alike), likeness[alike[0].number])

    def by_clause(self, sentence: str, before: str) -> list[Line]:
        """The nearest for each clause, since a rewritten sentence often joins facts that lay far apart."""
        clauses = [sentence[start:end] for start, end in clause_spans(sentence)]
        if leans_on_the_last(sentence) and before:
            clauses.append(f"{before} {sentence}")
        matches = [match for each in clauses[:_MOST_LINES] if (match := self.match(each, sentence))]
        return [*(each.nearest[0] for each in matches), *(each.alike[0] for each in matches)]

    def around(self, line: Line, before: int = 1, after: int = 1) -> list[Line]:
        near = self.lines[max(0, line.number - before) : line.number + after + 1]
        return [each for each in near if each.quote.source == line.quote.source and not each.is_row] or [line]

    def as_read(self, lines: Sequence[Line]) -> str:
        """For a model: in the documents' order, and with the sentence that the first one points back to."""
        leading = self.around(lines[0], after=0) if leans_on_the_last(lines[0].text) else []
        texts = {each.number: each.text for each in (*leading, *lines)}
        return " ".join(texts[number] for number in sorted(texts))

    @cached_property
    def _by_wording(self) -> dict[str, Line]:
        return {_plain(each.text): each for each in reversed(self.lines)}

    def _rarity(self, key: str) -> float:
        """A word that is on every page says little about which page is meant."""
        return 1 / (1 + 0.3 * math.log(len(self._holders.get(key, ())) or 1))

    def _shortlist(self, weights: dict[str, float]) -> list[Line]:
        if len(self.lines) <= _READ_WHOLE:
            return self.lines
        scores = Counter[int]()
        for key, weight in weights.items():
            scores.update(dict.fromkeys(self._holders.get(key, ()), round(100 * weight)))
        best = heapq.nlargest(_SHORTLISTED, scores, key=scores.__getitem__) or [0]
        beside = (each.number for number in best[:2] for each in self.around(self.lines[number]))
        # A name or a date may be given once, far from the rest.
        sole = (max(self._holders[key], key=scores.__getitem__) for key in weights if self.has(key))
        return [self.lines[number] for number in dict.fromkeys([*best, *beside, *sole])]

    def _likeness(self, sentence: str, lines: Sequence[Line]) -> dict[int, float]:
        new = list(
            dict.fromkeys(
                each for each in (sentence, *(line.text for line in lines)) if each not in self._vectors
            )
        )
        self._vectors.update(zip(new, self._embed(new) if new else (), strict=True))
        return {each.number: float(self._vectors[each.text] @ self._vectors[sentence]) for each in lines}


def _row_keys(row: str) -> frozenset[str]:
    return frozenset().union(*map(keys_of, without_figures(row).split("; ")))


def _for(line: Line, sentence: str) -> Line:
    return (
        replace(line, quote=replace(line.quote, text=narrowed(line.text, sentence))) if line.is_row else line
    )


def _may_be_about(line: Line, text: str) -> bool:
    """Vietnam's row has nothing to say on a sentence that does not name Vietnam."""
    places = {each.key for each in terms_in(labels_of(line.text)) if each.place} if line.is_row else None
    return not places or bool(places & keys_of(text))


def clause_spans(sentence: str) -> list[tuple[int, int]]:
    """Roughly, and leaving out those that say too little to be looked for."""
    spans = spans_between(_CLAUSE_END, sentence)
    return [(start, end) for start, end in spans if len(terms_in(sentence[start:end])) >= _TERMS_IN_A_CLAUSE]


def _sentences(paragraph: str) -> Iterable[str]:
    """A wide table's row, or text with no stops, is cut to a length that a model can read."""
    for start, end in sentence_spans(paragraph):
        while end - start > _LONGEST_LINE:
            limit = start + _LONGEST_LINE
            cut = next(at for at in (*(paragraph.rfind(m, start + 1, limit) for m in ";, "), limit) if at > 0)
            yield paragraph[start : cut + 1].strip()
            start = cut + 1
        yield paragraph[start:end].strip()


def _plain(text: str) -> str:
    return " ".join(text.translate(_NO_QUOTATION_MARKS).lower().split()).rstrip(".")


_NO_QUOTATION_MARKS = str.maketrans("", "", "\"'“”‘’")
