"""Where in a Word file's runs each word of its text stands, and cutting those runs at a word."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import chain, groupby, pairwise

from lxml import etree
from lxml.etree import _Element

from teller.documents.decoding import visible

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

# Raised digits are kept apart from level ones, so that a footnote's mark is not taken for a figure.
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISE = str.maketrans("0123456789", _RAISED)
_TOKEN = re.compile(rf"\d+|[{_RAISED}]+|[^\W\d{_RAISED}]+|\S")
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_NOT_SHOWN = (f"{W}del", f"{W}moveFrom", "{*}Fallback")
_DEAD = (f"{W}strike", f"{W}dstrike", f"{W}vanish")
_NOTE_MARKS = (f"{W}footnoteReference", f"{W}endnoteReference")
_LINE_ENDS = (f"{W}br", f"{W}cr")
_WRITTEN = {f"{W}noBreakHyphen": "-", f"{W}tab": " ", f"{W}ptab": " "}
# Comparing more pairs of words than this in full would take many seconds.
_MOST_PAIRS = 4_000_000


@dataclass(frozen=True)
class Place:
    """One character of a run's text, or with no offset the whole of that child of a run."""

    element: _Element
    offset: int | None = None


@dataclass(frozen=True)
class _Token:
    text: str
    first: Place
    last: Place


@dataclass(frozen=True)
class FoundWord:
    """A word, a number or a mark of a paragraph, from `start` to `end`, and its place in the file."""

    start: int
    end: int
    first: Place
    last: Place


def find_words(
    body: _Element, notes: Mapping[tuple[str, str], _Element], paragraphs: Sequence[str]
) -> list[list[FoundWord]]:
    """For each of the paragraphs that were read from the file, those of its words that are found there.

    `notes` are footnotes and endnotes, by the tag and the id of their marks. Word allows no comment in a text
    box, so the words of a box are placed at the box itself, and those of a note at its mark.
    """
    lines = [*_lines(body), *_note_lines(body, notes)]
    ours = [[(at, each) for each in _TOKEN.finditer(text)] for at, text in enumerate(paragraphs)]
    our_keys = [tuple(_key(each[0]) for _, each in line) for line in ours]
    their_keys = [tuple(each.text for each in line) for line in lines]
    found: list[list[FoundWord]] = [[] for _ in paragraphs]
    for _, start, end, their_start, their_end in _matcher(our_keys, their_keys).get_opcodes():
        words, tokens = list(chain(*ours[start:end])), list(chain(*lines[their_start:their_end]))
        for at, their_at in _pairs(list(chain(*our_keys[start:end])), [each.text for each in tokens]):
            (paragraph, word), token = words[at], tokens[their_at]
            found[paragraph].append(FoundWord(*word.span(), token.first, token.last))
    return found


def runs_around(spans: Sequence[tuple[Place, Place]]) -> list[tuple[_Element, _Element]]:
    """Cuts runs so that each span, from its first place to its last, is whole runs. Gives the outer two."""
    cuts: dict[_Element, set[int]] = defaultdict(set)
    for first, last in spans:
        cuts[first.element].update([] if first.offset is None else [first.offset])
        cuts[last.element].update([] if last.offset is None else [last.offset + 1])
    starting: dict[tuple[_Element, int | None], _Element] = {}
    ending: dict[tuple[_Element, int | None], _Element] = {}
    for element, offsets in cuts.items():
        _isolate(element)
        if not offsets:
            starting[element, None] = ending[element, None] = element
            continue
        text = element.text or ""
        edges = sorted({0, len(text), *offsets})
        piece = element
        for start, end in pairwise(edges):
            if start:
                run = _empty_copy(piece.getparent())
                piece = etree.SubElement(run, f"{W}t")
            piece.text = text[start:end]
            piece.set(_SPACE, "preserve")
            starting[element, start] = ending[element, end - 1] = piece
    return [
        (starting[first.element, first.offset].getparent(), ending[last.element, last.offset].getparent())
        for first, last in spans
    ]


def _isolate(element: _Element) -> None:
    """Gives it a run of its own."""
    run = element.getparent()
    if after := list(element.itersiblings()):
        _empty_copy(run).extend(after)
    if any(each.tag != f"{W}rPr" for each in element.itersiblings(preceding=True)):
        _empty_copy(run).append(element)


def _empty_copy(run: _Element) -> _Element:
    """Put right after it, with its formatting."""
    copy = run.makeelement(run.tag, run.attrib)
    copy.extend(map(deepcopy, run.findall(f"{W}rPr")))
    for change in copy.iter(f"{W}rPrChange"):
        ids = run.getroottree().xpath("//@*[local-name() = 'id']")
        change.set(f"{W}id", str(1 + max((int(each) for each in ids if each.isdecimal()), default=0)))
    run.addnext(copy)
    return copy


def _lines(container: _Element, at: Place | None = None) -> Iterator[list[_Token]]:
    """Each paragraph or line that shows, and then those of its boxes. `at` overrides every word's place."""
    depth = _box_depth(container)
    for paragraph in container.iter(f"{W}p"):
        if _box_depth(paragraph) != depth or next(paragraph.iterancestors(*_NOT_SHOWN), None) is not None:
            continue
        children = [each for run in paragraph.iter(f"{W}r") if _shows(run, paragraph) for each in run]
        for is_end, line in groupby(children, key=lambda each: each.tag in _LINE_ENDS):
            if not is_end and (tokens := _tokens(list(line), at)):
                yield tokens
        for child in children:
            for box in child.iter(f"{W}txbxContent"):
                if _box_depth(box) == depth + 1:
                    yield from _lines(box, at or Place(child))


def _box_depth(element: _Element) -> int:
    return sum(each.tag == f"{W}txbxContent" for each in (element, *element.iterancestors()))


def _note_lines(body: _Element, notes: Mapping[tuple[str, str], _Element]) -> Iterator[list[_Token]]:
    for mark in body.iter(*_NOTE_MARKS):
        if (note := notes.get((mark.tag, mark.get(f"{W}id")))) is not None and not _box_depth(mark):
            yield from _lines(note, Place(mark))


def _shows(run: _Element, paragraph: _Element) -> bool:
    is_dead = any(
        each.tag in _DEAD and each.get(f"{W}val") not in ("0", "false", "off")
        for each in run.iterfind(f"{W}rPr/*")
    )
    return not is_dead and next(run.iterancestors(f"{W}p", *_NOT_SHOWN)) is paragraph


def _tokens(children: Sequence[_Element], at: Place | None) -> list[_Token]:
    characters: list[tuple[str, Place]] = []
    for child in children:
        if child.tag == f"{W}t":
            is_raised = child.getparent().find(f"{W}rPr/{W}vertAlign[@{W}val='superscript']") is not None
            text = (child.text or "").translate(_RAISE if is_raised else {})
            characters += [(each, Place(child, n)) for n, each in enumerate(text) if visible(each)]
        elif child.tag in _WRITTEN:
            characters.append((_WRITTEN[child.tag], Place(child)))
    return [
        _Token(_key(each[0]), at or characters[each.start()][1], at or characters[each.end() - 1][1])
        for each in _TOKEN.finditer("".join(character for character, _ in characters))
    ]


def _key(word: str) -> str:
    return word if word[0] in _RAISED else unicodedata.normalize("NFKC", word).replace("‐", "-")


def _matcher(ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> "SequenceMatcher[Hashable]":
    return SequenceMatcher(None, ours, theirs, autojunk=len(ours) * len(theirs) > _MOST_PAIRS)


def _pairs(ours: Sequence[str], theirs: Sequence[str]) -> Iterator[tuple[int, int]]:
    blocks = [(0, 0, len(ours))] if ours == theirs else _matcher(ours, theirs).get_matching_blocks()
    return ((at + n, their_at + n) for at, their_at, size in blocks for n in range(size))
