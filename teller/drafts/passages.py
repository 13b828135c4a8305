"""Finding the passage of the documents that some words were taken from, and how the two differ."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from teller.drafts.source_texts import SourceText
from teller.text.quoted_passages import EDITORS_MARK
from teller.text.spoken_words import SMALL_WORDS, is_filler, sound_the_same, spoken_words
from teller.text.voices import Voices

_MOST_PLACES, _MOST_TRIED, _BAND = 400, 8, 8
_SLACK = 25
_LONGEST_INTERRUPTION = 60


class SourceWord(NamedTuple):
    voices: Voices
    paragraph: int
    start: int
    end: int
    is_quoted: bool
    follows_a_mark: bool
    """Whether an ellipsis or a bracket comes just before it, so that the source itself lacks words there."""

    @property
    def source(self) -> SourceText:
        assert isinstance(self.voices.prose, SourceText)
        return self.voices.prose


class Difference(NamedTuple):
    """The words from `start` to `end` stand where the documents have those from `first` to `last`."""

    start: int
    end: int
    first: int
    last: int


@dataclass(frozen=True)
class Passage:
    first: int
    last: int
    shared: tuple[str, ...]
    differences: tuple[Difference, ...] = ()

    @property
    def cost(self) -> int:
        return sum(max(each.end - each.start, min(3, each.last - each.first)) for each in self.differences)


class Passages:
    """Every word of the documents in one row. What each quotes follows again without the words between."""

    def __init__(self, sources: Sequence[Voices]) -> None:
        self.keys: list[str] = []
        self.words: list[SourceWord] = []
        self._pairs: dict[tuple[str, str], list[int]] = defaultdict(list)
        for source in sources:
            found = list(_words_of(source))
            self._add(found)
            for run in _quoted_runs(found):
                self._add(run)
        for at, pair in enumerate(pairwise(self.keys)):
            self._pairs[pair].append(at)

    def _add(self, found: list[tuple[str, SourceWord]]) -> None:
        """An empty key ends the stretch, and no passage crosses one."""
        if found:
            self.keys += [*(key for key, _ in found), ""]
            self.words += [*(word for _, word in found), found[-1][1]]

    def has(self, keys: list[str]) -> bool:
        return keys[0] in self._vocabulary if len(keys) == 1 else any(self._exact(keys))

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        return frozenset(self.keys)

    def _exact(self, keys: list[str]) -> Iterator[Passage]:
        pairs = ((at, self._pairs.get(pair, [])) for at, pair in enumerate(pairwise(keys)))
        at, places = min(pairs, key=lambda each: len(each[1]), default=(0, []))
        for start in (each - at for each in places[:_MOST_PLACES]):
            if self.keys[start : start + len(keys)] == keys:
                yield Passage(start, start + len(keys), tuple(keys))

    def like(self, keys: list[str], near: int | None = None) -> list[Passage]:
        """The passages most like the words, all equally so. `near` is a place where they are expected."""
        pairs = [(at, self._pairs.get(pair, [])) for at, pair in enumerate(pairwise(keys))]
        if exact := list(self._exact(keys)):
            return exact
        votes: Counter[int] = Counter()
        middles: dict[int, int] = {}
        for at, places in pairs:
            for place in places[:_MOST_PLACES]:
                votes[(place - at) // _BAND] += 1 + _MOST_PLACES // len(places)
                middles.setdefault((place - at) // _BAND, place)
        tried = [(band * _BAND, middles[band]) for band, _ in votes.most_common(_MOST_TRIED)]
        if near is not None and 0 <= near < len(self.keys):
            tried.append((near, near))
        found = {each for start, middle in tried if (each := self._aligned(keys, start, middle))}
        least = min((each.cost for each in found), default=0)
        return sorted((each for each in found if each.cost == least), key=lambda each: each.first)

    def _aligned(self, keys: list[str], start: int, middle: int) -> Passage | None:
        low, high = max(0, start - _SLACK), min(len(self.keys), start + len(keys) + _BAND + _SLACK)
        low = max([low, *(at + 1 for at in range(low, middle) if not self.keys[at])])
        high = next((at for at in range(middle, high) if not self.keys[at]), high)
        blocks = _blocks(keys, self.keys, low, high)
        if not blocks:
            return None
        (a, b, _), (y, z, _) = blocks[0], blocks[-1]
        first, last = max(low, b - a), min(high, z + len(keys) - y)
        edges = [(0, first, 0), *blocks, (len(keys), last, 0)]
        gaps = (Difference(i + n, k, j + n, m) for (i, j, n), (k, m, _) in pairwise(edges))
        shared = tuple(key for i, _, n in blocks for key in keys[i : i + n])
        return Passage(first, last, shared, tuple(each for each in gaps if self._is_real(keys, each)))

    def _is_real(self, keys: list[str], gap: Difference) -> bool:
        mine, theirs = keys[gap.start : gap.end], self.keys[gap.first : gap.last]
        if sound_the_same(mine, theirs):
            return False
        # At either end it is not known how many of the source's words answer to the draft's.
        if gap.start == 0 and any(
            sound_the_same(mine, self.keys[gap.last - n : gap.last]) for n in (1, 2, 3)
        ):
            return False
        if gap.end == len(keys) and any(sound_the_same(mine, self.keys[gap.first :][:n]) for n in (1, 2, 3)):
            return False
        if any(word.follows_a_mark for word in self.words[gap.first : gap.last + 1]) and len(theirs) <= len(
            mine
        ):
            is_edge = gap.start == 0 or gap.end == len(keys)
            if is_edge or not theirs:
                return False
        if not mine and self.is_filler(gap.first, gap.last):
            return False
        return bool(theirs) or not is_filler(mine, keys[: gap.start], keys[gap.end :])

    def is_filler(self, first: int, last: int) -> bool:
        return is_filler(
            self.keys[first:last], self.keys[max(0, first - 4) : first], self.keys[last : last + 4]
        )


def _blocks(keys: list[str], row: list[str], low: int, high: int) -> list[tuple[int, int, int]]:
    """The runs of words that both have, less any at either end so far off that they may be chance."""
    found = SequenceMatcher(None, keys, row[low:high], autojunk=False).get_matching_blocks()[:-1]
    blocks = [(a, low + b, size) for a, b, size in found]
    for edge, inner in ((0, 1), (-1, -2)):
        while len(blocks) > 1:
            (a, b, size), (i, j, _) = blocks[edge], blocks[inner]
            worth = sum(1 if key in SMALL_WORDS else 3 for key in keys[a : a + size])
            if abs((b - a) - (j - i)) <= 2 * worth or size >= max(each[2] for each in blocks) > 2:
                break
            blocks.pop(edge)
    return blocks


def _words_of(voices: Voices) -> Iterator[tuple[str, SourceWord]]:
    """Without a transcript's labels, and without what stands in square brackets."""
    for number, text in enumerate(voices.prose.paragraphs):
        kinds = bytearray(len(text) + 1)
        for start, end in voices.prose.quotations(number):
            kinds[max(0, start) : end] = b"q" * (end - max(0, start))
        for mark in EDITORS_MARK.finditer(text):
            kinds[mark.start() : mark.end()] = b"m" * len(mark[0])
        for start, end in voices.label_spans.get(number, ()):
            kinds[start:end] = b"l" * (end - start)
        last = 0
        for key, start, end in spoken_words(text):
            if kinds[start] not in b"ml":
                yield (
                    key,
                    SourceWord(
                        voices, number, start, end, kinds[start] == ord("q"), b"m" in kinds[last:start]
                    ),
                )
                last = end


def _quoted_runs(found: list[tuple[str, SourceWord]]) -> Iterator[list[tuple[str, SourceWord]]]:
    """Quotations that follow one another, joined across words such as "she said"."""
    run: list[tuple[str, SourceWord]] = []
    last, is_broken = 0, False
    for at, each in enumerate(found):
        if each[1].is_quoted:
            if at - last > _LONGEST_INTERRUPTION:
                yield run if is_broken else []
                run, is_broken = [], False
            is_broken = is_broken or (bool(run) and at - last > 1)
            run.append(each)
            last = at
    yield run if is_broken else []
