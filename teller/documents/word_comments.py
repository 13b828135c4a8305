"""A copy of a Word file with comments in its margin."""

import io
from collections.abc import Sequence
from dataclasses import dataclass

import docx
from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.text.run import Run
from lxml.etree import _Element

from teller.documents.archives import open_archive
from teller.documents.blocks import tidy
from teller.documents.word_places import FoundWord, Place, W, find_words, runs_around
from teller.errors import InputError

MAX_UNPACKED_MEGABYTES = 200

_NOTES = {
    RELATIONSHIP_TYPE.FOOTNOTES: f"{W}footnoteReference",
    RELATIONSHIP_TYPE.ENDNOTES: f"{W}endnoteReference",
}


@dataclass(frozen=True)
class Remark:
    lines: Sequence[str]
    paragraph: int
    spans: Sequence[tuple[int, int]]
    """Stretches of its paragraph that it may be anchored on, the best first."""
    about: str
    """A line that opens it when it cannot be anchored on the first of those."""


def commented(data: bytes, paragraphs: Sequence[str], remarks: Sequence[Remark], author: str) -> bytes:
    """`paragraphs` are those that were read from the file. Every remark becomes a comment."""
    document = _opened(data)
    words = find_words(document.element.body, _notes(document), paragraphs)
    anchors = [_anchor(each, words) or _any_place(document) for each in remarks]
    for remark, (first, last) in zip(remarks, runs_around(anchors), strict=True):
        own = _within(remark, words, remark.spans[:1])
        is_exact = bool(own) and own[0].first.offset is not None
        lines = [tidy(line) for line in ([] if is_exact else [remark.about]) + list(remark.lines)]
        runs = [Run(first, document), Run(last, document)]
        document.add_comment(runs, "\n".join(lines), author, initials=author[:1])
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()


def _opened(data: bytes) -> Document:
    with open_archive(data) as archive:
        if sum(each.file_size for each in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 10**6:
            raise InputError(
                f"It unpacks to over the limit of {MAX_UNPACKED_MEGABYTES} MB: remove some pictures."
            )
    try:
        return docx.Document(io.BytesIO(data))
    except (KeyError, ValueError) as error:
        raise InputError(
            "Comments cannot be added to it: save it again in Word as a plain Word Document."
        ) from error


def _notes(document: Document) -> dict[tuple[str, str], _Element]:
    return {
        (_NOTES[link.reltype], note.get(f"{W}id")): note
        for link in document.part.rels.values()
        if link.reltype in _NOTES and not link.is_external
        for note in parse_xml(link.target_part.blob)
    }


def _within(
    remark: Remark, words: Sequence[list[FoundWord]], spans: Sequence[tuple[int, int]]
) -> list[FoundWord]:
    """The words of the first of those spans that has any."""
    own = words[remark.paragraph] if 0 <= remark.paragraph < len(words) else []
    found = ([each for each in own if each.start < end and start < each.end] for start, end in spans)
    return next(filter(None, found), [])


def _anchor(remark: Remark, words: Sequence[list[FoundWord]]) -> tuple[Place, Place] | None:
    """Failing its spans, its paragraph or else the nearest that was found."""
    nearest = sorted(range(len(words)), key=lambda at: abs(at - remark.paragraph))
    found = _within(remark, words, remark.spans) or next((words[at] for at in nearest if words[at]), [])
    if not found:
        return None
    # A box or a note is read after its paragraph, but stands inside it.
    found = [each for each in found if each.first.offset is not None] or found[:1]
    return found[0].first, found[-1].last


def _any_place(document: Document) -> tuple[Place, Place]:
    run = document.add_paragraph().add_run(" ")
    return Place(run.element[0], 0), Place(run.element[0], 0)
