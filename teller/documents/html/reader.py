"""From markup to blocks of text."""

import re

import html_text
import lxml.html
from lxml import etree
from lxml.html import HtmlElement

from teller.documents.blocks import Block, Role
from teller.documents.html.elements import (
    BLOCKS,
    NOT_TEXT,
    is_picture_caption,
    replace_with_paragraphs,
    role_of,
)
from teller.documents.html.marks import settle_marks
from teller.documents.html.styles import apply_styles, remove
from teller.documents.html.tables import write_rows
from teller.documents.text_files import read_text
from teller.errors import InputError

# Roles pass through the renderer as characters that Unicode reserves for a program's own use.
_OPENS: dict[str, Role] = {"\ufdd0": "heading", "\ufdd1": "item", "\ufdd2": "aside", "\ufdd3": "row"}
_OPENER = {role: character for character, role in _OPENS.items()}
_CLOSE = "\ufdd4"
_LINE_END = "\ufdd5"
_BROKEN_WORD = re.compile(r"(?<=\w)-\r?\n[ \t]*+(?=\w)")
_PIECES = re.compile("([\ufdd0-\ufdd4])|\n")
# lxml parses these characters, but refuses to be given them.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufdd0-\ufdd5\ufffe\uffff]")


def parse_fragment(markup: str) -> HtmlElement:
    parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True)
    tree = lxml.html.document_fromstring(f"<html><body>{markup}".encode(errors="ignore"), parser)
    # Past its own limit the parser stops, and gives what it has.
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise InputError("Its markup is nested deeper than the limit of 2,048 levels.")
    return tree


def simplify(tree: HtmlElement, *, keep_captions: bool = True) -> None:
    """Leaves only live text, with raised text spelled out and each row of a table as a paragraph."""
    for element in tree.iter():
        for part in ("text", "tail"):
            if (text := getattr(element, part)) and _UNWRITABLE.search(text):
                setattr(element, part, _UNWRITABLE.sub(" ", text))
    apply_styles(tree)
    settle_marks(tree)
    for element in tree.xpath("//pre[not(.//code)]"):
        replace_with_paragraphs(element, read_text(element.text_content()).text.split("\n\n"), {})
    write_rows(tree)
    if not keep_captions:
        remove(tree, [each for each in tree.iter("*") if is_picture_caption(each)])


def blocks_in(tree: HtmlElement) -> list[Block]:
    """The blocks of a tree that `simplify` has been through. The tree is used up."""
    etree.strip_elements(tree, *NOT_TEXT, with_tail=False)
    for term in tree.xpath("//dt[following-sibling::*[1][self::dd]]"):
        term.text = f"{term.text_content().strip().rstrip(':')}: "
        del term[:]
        term.getnext().insert(0, term)
        term.tag, term.tail, term.getparent().text = "span", term.getparent().text, None
    # The renderer would put a space on each side of an inline element, even in the middle of a word.
    for element in tree.iterdescendants():
        element.tag = element.tag if element.tag in BLOCKS else "span"
    etree.strip_tags(tree, "span")
    for element in tree.iterdescendants():
        if element.text:
            element.text = _BROKEN_WORD.sub(_LINE_END, element.text)
        if role := role_of(element):
            element.text = _OPENER[role] + (element.text or "")
            element.tail = _CLOSE + (element.tail or "")
    blocks: list[Block] = []
    roles: list[Role] = ["body"]
    for piece in filter(None, _PIECES.split(html_text.etree_to_text(tree, newline_tags=BLOCKS))):
        if piece in _OPENS:
            roles.append("aside" if roles[-1] == "aside" else _OPENS[piece])
        elif piece == _CLOSE:
            roles.pop()
        elif piece.strip():
            # Only the first line of an item opens it. The others may go on with its sentence.
            blocks.append(Block(piece.strip().replace(_LINE_END, "-\n"), roles[-1]))
            roles[-1] = "body" if roles[-1] == "item" else roles[-1]
    return blocks
