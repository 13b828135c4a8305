"""A draft and its documents as prose, with the way back from an offset to a sentence or a source's words."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

from teller.drafts.records import DraftText, Problem, ProblemKind, Problems, Quote, Reference
from teller.text.prose import Prose

_MOST_QUOTED, _MOST_MARKS = 600, 30


class SourceText(Prose):
    def __init__(self, reference: Reference) -> None:
        super().__init__([each.text for each in reference.paragraphs])
        self._quotes = reference.paragraphs

    def quote(self, number: int, start: int, end: int) -> Quote:
        """The sentences that hold a stretch of a paragraph, cut short where they are very long."""
        first, last = self.sentence_at(number, start)[0], self.sentence_at(number, max(start, end - 1))[1]
        text = self.paragraphs[number][max(first, start - _MOST_QUOTED) : min(last, end + _MOST_QUOTED)]
        return replace(self._quotes[number], text=text)


class Copy(Prose):
    """The draft, and the problems found in it so far."""

    def __init__(self, draft: DraftText) -> None:
        super().__init__([each.text for each in draft.paragraphs])
        self.draft = draft
        self._starts = [(each.paragraph, each.start) for each in draft.sentences]
        self._problems: Problems = {}

    def mark(
        self,
        kind: ProblemKind,
        where: tuple[int, int, int],
        stated: str | None,
        in_words: str,
        quote: Quote | None = None,
    ) -> None:
        """`where` is a paragraph's number and two offsets in it. Words are marked once."""
        number, start, end = where
        place = bisect_right(self._starts, (number, start)) - 1
        sentence = self.draft.sentences[place]
        start, end = start - sentence.start, min(end - sentence.start, len(sentence.text))
        marked: Sequence[Problem] = self._problems.get(place, ())
        if (
            start < end
            and len(marked) < _MOST_MARKS
            and not any(each.start < end and start < each.end for each in marked)
        ):
            problem = Problem(kind, sentence.text[start:end], stated, start, end, in_words, quote)
            self._problems.setdefault(place, []).append(problem)

    @property
    def problems(self) -> Problems:
        return {
            at: sorted(found, key=lambda each: each.start) for at, found in sorted(self._problems.items())
        }
