"""From markup to blocks of text."""

import re

import html_text
import lxml.html
from lxml.html import HtmlElement

from teller.documents.blocks import Block, Role
from teller.documents.html.elements import (
    BLOCKS,
    NOT_TEXT,
    UNWRITABLE,
    is_picture_caption,
    replace_with_paragraphs,
    role_of,
    strip_tags,
)
from teller.documents.html.marks import settle_marks
from teller.documents.html.sizes import MAX_ATTRIBUTES, check_html
from teller.documents.html.styles import apply_styles, remove
from teller.documents.html.tables import write_rows
from teller.documents.text_files import read_text

_MAX_ELEMENTS = 1_000_000
_MAX_DEPTH = 2_048

# Roles pass through the renderer as characters that Unicode reserves for a program's own use.
_OPENS: dict[str, Role] = {"\ufdd0": "heading", "\ufdd1": "item", "\ufdd2": "aside", "\ufdd3": "row"}
_OPENER = {role: character for character, role in _OPENS.items()}
_CLOSE = "\ufdd4"
_LINE_END = "\ufdd5"
_CAPTION = "\ufdd6"
_BROKEN_WORD = re.compile(r"(?<=\w)-\r?\n[ \t]*+(?=\w)")
_PIECES = re.compile("([\ufdd0-\ufdd4\ufdd6])|\n")


def parse_fragment(markup: str) -> HtmlElement:
    html = f"<html><body>{markup}".encode(errors="ignore")
    # Most fragments are too short to pass any limit. Past its own, the parser stops and gives what it has.
    if len(markup) > 2 * MAX_ATTRIBUTES:
        check_html(html, _MAX_ELEMENTS, _MAX_DEPTH)
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    return lxml.html.document_fromstring(html, parser)


def simplify(tree: HtmlElement, *, keep_captions: bool = True) -> None:
    """Leaves only live text, with raised text spelled out and each row of a table as a paragraph."""
    for element in tree.iter():
        for part in ("text", "tail"):
            if (text := getattr(element, part)) and UNWRITABLE.search(text):
                setattr(element, part, UNWRITABLE.sub(" ", text))
    apply_styles(tree)
    settle_marks(tree)
    for element in tree.xpath("//pre[not(.//code)]"):
        replace_with_paragraphs(element, read_text(element.text_content()).text.split("\n\n"), {})
    write_rows(tree)
    if not keep_captions:
        remove(tree, [each for each in tree.iter("*") if is_picture_caption(each)])


def blocks_in(tree: HtmlElement) -> list[Block]:
    """The blocks of a tree that `simplify` has been through. The tree is used up."""
    remove(tree, list(tree.iter(*NOT_TEXT)))
    for term in [each for each in tree.iter("dt") if getattr(each.getnext(), "tag", None) == "dd"]:
        term.text = f"{term.text_content().strip().rstrip(':')}: "
        del term[:]
        term.getnext().insert(0, term)
        term.tag, term.tail, term.getparent().text = "span", term.getparent().text, None
    # The renderer would put a space on each side of an inline element, even in the middle of a word.
    for element in tree.iterdescendants():
        element.tag = element.tag if element.tag in BLOCKS else "span"
    strip_tags(tree, "span")
    for element in tree.iterdescendants():
        if element.text:
            element.text = _BROKEN_WORD.sub(_LINE_END, element.text)
        if role := role_of(element):
            opener = _CAPTION if role == "aside" and is_picture_caption(element) else _OPENER[role]
            element.text = opener + (element.text or "")
            element.tail = _CLOSE + (element.tail or "")
    blocks: list[Block] = []
    roles: list[Role] = ["body"]
    in_caption = [False]
    for piece in filter(None, _PIECES.split(html_text.etree_to_text(tree, newline_tags=BLOCKS))):
        if piece in _OPENS or piece == _CAPTION:
            roles.append("aside" if roles[-1] == "aside" else _OPENS.get(piece, "aside"))
            in_caption.append(in_caption[-1] or piece == _CAPTION)
        elif piece == _CLOSE:
            roles.pop()
            in_caption.pop()
        elif piece.strip():
            # Only the first line of an item opens it. The others may go on with its sentence.
            blocks.append(
                Block(piece.strip().replace(_LINE_END, "-\n"), roles[-1], is_caption=in_caption[-1])
            )
            roles[-1] = "body" if roles[-1] == "item" else roles[-1]
    return blocks
