"""Quotations that are not word for word, are in none of the documents, or are given to the wrong speaker."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from teller.drafts.misquotations import quoted_in_their_place
from teller.drafts.passages import Difference, Passage, Passages, SourceWord
from teller.drafts.records import DraftText, Problems, Quote, Reference
from teller.drafts.retellings import Retellings
from teller.drafts.source_texts import Copy, SourceText
from teller.drafts.wrong_speakers import SpeakerCheck, are_one_speaker, as_known_to
from teller.text.prose import Span
from teller.text.quoted_passages import is_title_of_a_work, verbatim_spans
from teller.text.speech_frames import QUOTED, Voice
from teller.text.spoken_words import SMALL_WORDS, Word, only_links, spoken_words
from teller.text.voices import Voices

_FEWEST_TO_MISS, _FEWEST_TO_ATTRIBUTE = 5, 4
_NEAR, _CLOSELY_REPORTED = 0.6, 0.8
_CONTEXT, _SHORT = 2, 8
_MOST_QUOTED_IN_A_STATEMENT = 40
_LONGEST_PIECE, _LONGEST_DROP, _MOST_PLACES = 120, 60, 12


@dataclass
class _Piece:
    """Quoted words that lie in one sentence, with no ellipsis or bracket among them."""

    words: list[Word]
    run: int
    """The same for pieces that follow one another with nothing said to be left out."""
    passages: list[Passage] = field(default_factory=list)

    @property
    def keys(self) -> list[str]:
        return [each.key for each in self.words]


def quotation_problems(draft: DraftText, references: Sequence[Reference]) -> Problems:
    if not references:
        return {}
    check = _Check(Copy(draft), [Voices(SourceText(each)) for each in references])
    for number in range(len(draft.paragraphs)):
        check.paragraph(number)
    return check.copy.problems


class _Check:
    def __init__(self, copy: Copy, sources: Sequence[Voices]) -> None:
        self.copy, self.voices = copy, Voices(copy)
        self.passages, self.retellings = Passages(sources), Retellings(sources)
        self.speakers = SpeakerCheck(copy, self.voices, self.retellings)

    def paragraph(self, number: int) -> None:
        text = self.copy.paragraphs[number]
        label = self.voices.label_spans.get(number, ())
        words = [each for each in spoken_words(text) if not any(a <= each.start < b for a, b in label[:1])]
        for quotation, inside in groupby(words, lambda word: self.copy.quotation_at(number, word.start)):
            if quotation and not is_title_of_a_work(text, quotation):
                self._quotation(number, quotation, list(self._pieces(number, quotation, list(inside))))
        for sentence in self.copy.sentences(number):
            if self.voices.frames.narration(number).count(QUOTED, *sentence) < _MOST_QUOTED_IN_A_STATEMENT:
                self.speakers.statement(number, sentence)

    def _pieces(self, number: int, quotation: Span, words: list[Word]) -> Iterator[_Piece]:
        for run, (start, end) in enumerate(verbatim_spans(self.copy.paragraphs[number], quotation)):
            first, last = (bisect_left(words, at, key=lambda word: word.start) for at in (start, end))
            inside = words[first:last]
            for _, sentence in groupby(inside, lambda word: self.copy.sentence_at(number, word.start)):
                found = list(sentence)
                yield from (
                    _Piece(found[at : at + _LONGEST_PIECE], run)
                    for at in range(0, len(found), _LONGEST_PIECE)
                )

    def _quotation(self, number: int, quotation: Span, pieces: list[_Piece]) -> None:
        if not pieces:
            return
        self._place(pieces)
        voice = self.voices.at(number, pieces[0].words[0].start)
        is_loose = self.copy.draft.paragraphs[number].part in ("headline", "heading")
        is_any_found = any(each.passages and len(each.words) >= _FEWEST_TO_ATTRIBUTE for each in pieces)
        length = sum(self._length(each) for each in pieces)
        for piece in pieces:
            if piece.passages:
                self._wording(number, piece, voice, is_loose)
            elif not is_loose and len(piece.words) <= _SHORT and self._short_misquotation(number, piece):
                continue
            elif not is_loose and (self._length(piece) if is_any_found else length) >= _FEWEST_TO_MISS:
                self._not_found(number, piece.words)
        for one, other in pairwise(pieces):
            if one.run == other.run and one.passages and other.passages:
                self._join(number, one, other)
        longest = max(pieces, key=lambda each: len(each.words) if each.passages else 0)
        # Two people may both use a stock phrase, so most of the quotation must be found.
        is_mostly_found = 2 * sum(self._length(each) for each in pieces if each.passages) > length
        if is_mostly_found and longest.passages and len(longest.passages[0].shared) >= _FEWEST_TO_ATTRIBUTE:
            self.speakers.quotation(voice, self._places(longest.passages))

    def _short_misquotation(self, number: int, piece: _Piece) -> bool:
        """Marks a few words that stand where the sentence that is retold quotes others."""
        start, end = piece.words[0].start, piece.words[-1].end
        if not (
            found := quoted_in_their_place(self.copy, number, piece.words, self.passages, self.retellings)
        ):
            return False
        self._mark((number, start, end), *found)
        return True

    def _mark(self, where: tuple[int, int, int], stated: str, quote: Quote, is_a_cut: bool = False) -> None:
        claimed = self.copy.paragraphs[where[0]][where[1] : where[2]]
        in_words = f"The quotation is not word for word. The source has “{stated}”, not “{claimed}”."
        if is_a_cut:
            in_words = f"Words are left out of the quotation with no ellipsis. The source has “{stated}”."
        self.copy.mark("quotation", where, stated, in_words, quote)

    @staticmethod
    def _length(piece: _Piece) -> int:
        return len({each.start for each in piece.words})

    def _places(self, passages: list[Passage]) -> list[SourceWord]:
        middles = [self.passages.words[(each.first + each.last) // 2] for each in passages]
        return list(dict.fromkeys(middles)) if len(middles) <= 2 * _MOST_PLACES else []

    def _place(self, pieces: list[_Piece]) -> None:
        """Finds each piece's passages. One too short to find alone is looked for beside its neighbour's."""
        for piece in pieces:
            piece.passages = [each for each in self.passages.like(piece.keys) if self._is_near(piece, each)]
        forwards = [(piece, other, True) for other, piece in pairwise(pieces)]
        for piece, other, follows in (*forwards, *((b, a, False) for a, b, _ in reversed(forwards))):
            if not piece.passages and len(other.words) > 3 and other.passages and piece.run == other.run:
                beside = other.passages[0]
                near = beside.last if follows else beside.first - len(piece.words)
                found = self.passages.like(piece.keys, near)
                piece.passages = [
                    each
                    for each in found
                    if abs(each.first - near) < 3 and 2 * len(each.shared) >= len(piece.words)
                ]

    def _is_near(self, piece: _Piece, passage: Passage) -> bool:
        if not passage.differences:
            return True
        shared, content = len(passage.shared), sum(key not in SMALL_WORDS for key in passage.shared)
        share = shared / max(len(piece.words), (len(piece.words) + passage.last - passage.first) / 2)
        if shared < 6:
            # So few words are often shared by chance, unless the source has them as speech too.
            word = self.passages.words[(passage.first + passage.last) // 2]
            is_speech = word.is_quoted or word.voices.is_transcript
            return passage.cost == 1 and shared > 2 and content >= (1 if shared > 3 else 2) + (not is_speech)
        return (
            (share >= _NEAR and content >= 2) or share >= _CLOSELY_REPORTED or (shared >= 10 and share >= 0.4)
        )

    def _wording(self, number: int, piece: _Piece, voice: Voice | None, is_loose: bool) -> None:
        passage = piece.passages[0]
        if not is_loose and all(self._is_paraphrase(each, voice) for each in piece.passages[:_MOST_PLACES]):
            stated, quote = self._source_words(passage.first, passage.last)
            in_words = "The source reports this in its own words. It does not give them as a quotation."
            self.copy.mark(
                "quotation", (number, piece.words[0].start, piece.words[-1].end), stated, in_words, quote
            )
            return
        for each in _merged(passage.differences):
            mine = piece.keys[each.start : each.end]
            is_edge = each.start == 0 or each.end == len(piece.words)
            if is_loose and set(mine) <= SMALL_WORDS - {"not", "no", "never"}:
                continue
            if is_edge and mine and self._is_beyond_the_source(each, passage):
                if only_links(mine):
                    continue
                if len(mine) > 2:
                    self._not_found(number, piece.words[each.start : each.end])
                    continue
            elif is_edge and len(mine) >= max(_FEWEST_TO_MISS, len(passage.shared)):
                self._not_found(number, piece.words[each.start : each.end])
                continue
            self._difference(number, piece, each, passage)

    def _is_beyond_the_source(self, gap: Difference, passage: Passage) -> bool:
        """Whether the draft's quotation goes on where the source's sentence or quotation has stopped."""
        inner, outer = (gap.last, gap.last - 1) if gap.start == 0 else (gap.first - 1, gap.first)
        if gap.first == gap.last:
            return True
        a, b = self.passages.words[inner], self.passages.words[outer]
        return a.paragraph != b.paragraph or _stretch(a) != _stretch(b)

    def _is_paraphrase(self, passage: Passage, voice: Voice | None) -> bool:
        """Whether the source has the words unquoted, as its own account of what the speaker said."""
        plain = [each for each in self.passages.words[passage.first : passage.last] if not each.is_quoted]
        edges = [
            each for each in passage.differences if each.first == passage.first or each.last == passage.last
        ]
        if len(plain) - sum(each.last - each.first for each in edges) < 4 or plain[0].voices.is_transcript:
            return False
        word = plain[len(plain) // 2]
        theirs = word.voices.reporting(word.paragraph, word.start)
        is_the_frame = theirs and any(each.start == theirs.verb[0] for each in plain)
        return not is_the_frame and bool(
            voice and theirs and are_one_speaker(as_known_to(word.voices, voice), theirs)
        )

    def _difference(self, number: int, piece: _Piece, gap: Difference, passage: Passage) -> None:
        before, after = min(_CONTEXT, gap.start), min(_CONTEXT, len(piece.words) - gap.end)
        first, last = gap.first - before, gap.last + after
        if (gap.start == 0 or gap.end == len(piece.words)) and self._is_beyond_the_source(gap, passage):
            first, last = (gap.last, last) if gap.start == 0 else (first, gap.first)
        start, end = piece.words[gap.start - before].start, piece.words[gap.end + after - 1].end
        self._mark((number, start, end), *self._source_words(first, last), is_a_cut=gap.start == gap.end)

    def _join(self, number: int, one: _Piece, other: _Piece) -> None:
        """Marks words that are dropped between two sentences of a quotation."""
        gaps = [
            (a.last, b.first) for a in one.passages[:50] for b in other.passages[:50] if b.first >= a.last - 2
        ]
        if not gaps or one.passages[0].differences or other.passages[0].differences:
            return
        first, last = min(gaps, key=lambda gap: gap[1] - gap[0])
        keys, words = self.passages.keys[first:last], self.passages.words[first - 1 : last + 1]
        if (
            not 0 < len(keys) <= _LONGEST_DROP
            or "" in keys
            or only_links(keys)
            or self.passages.is_filler(first, last)
        ):
            return
        if len({each.is_quoted for each in words}) == 1:
            stated, quote = self._source_words(first - 1, last + 1)
            is_at_the_end = (
                _stretch(words[0]) == _stretch(words[-2]) and words[0].paragraph == words[-2].paragraph
            )
            marked = one.words[-_CONTEXT:] if is_at_the_end else other.words[:_CONTEXT]
            self._mark((number, marked[0].start, marked[-1].end), stated, quote, is_a_cut=True)

    def _not_found(self, number: int, words: list[Word]) -> None:
        in_words = "These quoted words are in none of the documents."
        self.copy.mark("not_found", (number, words[0].start, words[-1].end), None, in_words)

    def _source_words(self, first: int, last: int) -> tuple[str, Quote]:
        """The source's wording for a stretch of the row, and the sentences that hold most of it."""
        words = self.passages.words[max(0, first) : max(first + 1, last)]
        parts = [list(each) for _, each in groupby(words, lambda word: (word.source, word.paragraph))]
        stated = " ".join(a[0].source.paragraphs[a[0].paragraph][a[0].start : a[-1].end] for a in parts)
        most = max(parts, key=len)
        return " ".join(stated.split()), most[0].source.quote(most[0].paragraph, most[0].start, most[-1].end)


def _stretch(word: SourceWord) -> tuple[Span, Span | None]:
    """The sentence and the quotation that a word is in."""
    return word.source.sentence_at(word.paragraph, word.start), word.source.quotation_at(
        word.paragraph, word.start
    )


def _merged(differences: Sequence[Difference]) -> list[Difference]:
    """Differences so close that their context would overlap are one."""
    merged: list[Difference] = []
    for each in differences:
        if merged and each.start - merged[-1].end < 2 * _CONTEXT:
            merged[-1] = merged[-1]._replace(end=each.end, last=each.last)
        else:
            merged.append(each)
    return merged
