"""A story's blocks as its writer's own paragraphs, each with the part that it plays."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from teller.documents.blocks import Block, join_lines, tidy, with_whole_words
from teller.text import copy_marks, layout
from teller.text.copy_marks import Labelled
from teller.text.note_marks import without_note_marks

# A slug, a section's name or a byline may stand above the headline.
_HEADLINE_WITHIN = 5
_HIDDEN_BRACKET = "\ufdd0"


def parts_of_copy(blocks: Sequence[Block]) -> list[tuple[Labelled, str]]:
    """Only labels, bullets and footnote marks are taken out, and no words are added."""
    whole = with_whole_words(list(_with_broken_lines_joined(blocks)), _without_marks)
    labelled = list(_labelled(whole))
    headline = None if any(label == "headline" for label, _ in labelled) else _headline_at(labelled)
    parts: list[tuple[Labelled, str]] = []
    for at, (label, block) in enumerate(labelled):
        is_last = at + 1 == len(labelled)
        parts.append(("headline" if at == headline else label or _part(block, is_last), block.text))
    return parts


def _with_broken_lines_joined(blocks: Sequence[Block]) -> Iterator[Block]:
    """Text pasted from an email or a PDF has a paragraph for each line."""
    held: list[Block] = []
    for block in filter(lambda each: each.text.strip(), blocks):
        if held and not _goes_on(held[-1], block):
            yield replace(held[0], text=join_lines(each.text for each in held))
            held = []
        held.append(block)
    if held:
        yield replace(held[0], text=join_lines(each.text for each in held))


def _goes_on(block: Block, following: Block) -> bool:
    if block.role not in ("body", "item") or following.role != "body" or layout.ends_sentence(block.text):
        return False
    if copy_marks.without_label(following.text)[0] or layout.BULLET.match(following.text):
        return False
    is_cut = layout.dangles(block.text) and not copy_marks.opens_sentence(following.text)
    return is_cut or layout.continues(following.text)


def _without_marks(text: str) -> str:
    """A bracket after a space is an editor's insertion, as in "we lost [300]," and not a footnote's mark."""
    return without_note_marks(re.sub(r"(?<= )\[", _HIDDEN_BRACKET, text)).replace(_HIDDEN_BRACKET, "[")


def _labelled(blocks: Sequence[Block]) -> Iterator[tuple[Labelled | None, Block]]:
    """A label that stands alone is that of the next paragraph."""
    waiting: Labelled | None = None
    for block in blocks:
        if bullet := layout.BULLET.match(block.text):
            block = replace(block, text=block.text[bullet.end() :], role="item")
        label, words = (None, block.text) if block.role == "row" else copy_marks.without_label(block.text)
        if words := tidy(words):
            is_caption = block.is_caption or (block.role != "row" and copy_marks.names_a_picture(words))
            yield label or waiting or ("caption" if is_caption else None), replace(block, text=words)
        waiting = None if words else label


def _headline_at(labelled: Sequence[tuple[Labelled | None, Block]]) -> int | None:
    """The first heading, unless a sentence comes before it. With none, a first line that reads as one."""
    opening = [
        (at, block)
        for at, (label, block) in enumerate(labelled[:_HEADLINE_WITHIN])
        if label != "caption" and (block.role == "heading" or not copy_marks.is_about_the_copy(block.text))
    ]
    for at, block in opening:
        if labelled[at][0]:
            break
        if block.role == "heading":
            return at
        if len(block.text.split()) > 3 or not copy_marks.may_be_subhead(block.text):
            break
    for at, block in opening[:1]:
        is_line = block.role in ("body", "aside") and not labelled[at][0] and at + 1 < len(labelled)
        if is_line and copy_marks.may_be_headline(block.text) and not layout.ITEM_NUMBER.match(block.text):
            return at
    return None


def _part(block: Block, is_last: bool) -> Labelled:
    is_bare = block.role == "body" and not is_last and not layout.ITEM_NUMBER.match(block.text)
    return (
        "heading"
        if block.role == "heading" or (is_bare and copy_marks.may_be_subhead(block.text))
        else "text"
    )
