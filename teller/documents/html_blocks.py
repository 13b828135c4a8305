"""HTML as blocks of live text. Markdown and Word files are read by way of it."""

import re

import html_text
import lxml.html
from lxml import etree
from lxml.html import HtmlElement

from teller.documents.blocks import Block, Role, caption_among, tidy
from teller.documents.html_visibility import remove, remove_dead_text
from teller.documents.rows import rows_as_sentences
from teller.documents.text_files import read_text
from teller.errors import InputError
from teller.text import layout
from teller.text.note_marks import is_note_mark, lowered, raised

MAX_TABLE_CELLS = 500_000

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = frozenset(
    """
    address article aside blockquote body br caption center dd details div dl dt fieldset figcaption figure
    footer form h1 h2 h3 h4 h5 h6 header hr html legend li main nav ol p pre section summary table td th tr ul
    """.split()  # noqa: SIM905
)
_NOT_TEXT = (
    "audio",
    "button",
    "head",
    "iframe",
    "noscript",
    "rt",
    "script",
    "select",
    "style",
    "svg",
    "video",
)
_CAPTION_CLASS = re.compile(r"(?:^|[\s_-])(?:caption|credits?)(?:-text)?(?:\s|$)|[a-z]Caption\b")
_MARK_CLASS = re.compile(r"(?:foot|end|side)note|\bfn-?ref|noteref|\breference\b|citation", re.IGNORECASE)
_NOTE_CLASS = re.compile(r"(?:foot|end|side|margin)-?note|tooltip-?(?:text|content)|\bnote\b", re.IGNORECASE)
_RAISED_STYLE = re.compile(r"vertical-align\s*:\s*super", re.IGNORECASE)
_LONGEST_CAPTION = 600
_LONGEST_CELL = 1_000
_ROLE = "data-teller-role"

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
    return lxml.html.document_fromstring(f"<html><body>{markup}".encode(errors="ignore"), parser)


def simplify(tree: HtmlElement, *, keep_captions: bool = True) -> None:
    """Leaves only live text, with raised text spelled out and each row of a table as a paragraph."""
    for element in tree.iter():
        for part in ("text", "tail"):
            if (text := getattr(element, part)) and _UNWRITABLE.search(text):
                setattr(element, part, _UNWRITABLE.sub(" ", text))
    remove_dead_text(tree)
    for element in list(tree.iter("a", "span", "small", "label", "sup", "sub")):
        _settle_mark(element)
    for element in tree.xpath("//pre[not(.//code)]"):
        _replace(element, read_text(element.text_content()).text.split("\n\n"), {})
    heading: list[Block] = []
    for element in list(tree.iter("table", *_HEADINGS)):
        if element.tag != "table":
            heading = [Block(element.text_content(), "heading")]
        elif _holds_data(element):
            _write_rows(element, heading)
    if not keep_captions:
        for element in [each for each in tree.iter("*") if _is_picture_caption(each)]:
            remove(element)


def blocks_in(tree: HtmlElement) -> list[Block]:
    """The blocks of a tree that `simplify` has been through. The tree is used up."""
    etree.strip_elements(tree, *_NOT_TEXT, with_tail=False)
    # The renderer would put a space on each side of an inline element, even in the middle of a word.
    for element in tree.iterdescendants():
        element.tag = element.tag if element.tag in _BLOCKS else "span"
    etree.strip_tags(tree, "span")
    for element in tree.iterdescendants():
        if element.text:
            element.text = _BROKEN_WORD.sub(_LINE_END, element.text)
        if role := _role(element):
            element.text = _OPENER[role] + (element.text or "")
            element.tail = _CLOSE + (element.tail or "")
    blocks: list[Block] = []
    roles: list[Role] = ["body"]
    for piece in filter(None, _PIECES.split(html_text.etree_to_text(tree, newline_tags=_BLOCKS))):
        if piece in _OPENS:
            roles.append("aside" if roles[-1] == "aside" else _OPENS[piece])
        elif piece == _CLOSE:
            roles.pop()
        elif piece.strip():
            # Only the first line of an item opens it. The others may go on with its sentence.
            blocks.append(Block(piece.strip().replace(_LINE_END, "-\n"), roles[-1]))
            roles[-1] = "body" if roles[-1] == "item" else roles[-1]
    return blocks


def _role(element: HtmlElement) -> Role | None:
    if role := element.get(_ROLE):
        return "row" if role == "row" else "aside"
    if element.tag in _HEADINGS:
        return "heading"
    is_note = _NOTE_CLASS.search(f"{element.get('class', '')} {element.get('id', '')}")
    if is_note or element.tag in ("aside", "figure", "figcaption", "pre") or _is_picture_caption(element):
        return "aside"
    return "item" if element.tag == "li" else None


def _is_picture_caption(element: HtmlElement) -> bool:
    if element.tag == "figcaption":
        return True
    is_named = _CAPTION_CLASS.search(element.get("class", ""))
    return bool(is_named) and element.tag != "body" and len(element.text_content()) < _LONGEST_CAPTION


def _settle_mark(element: HtmlElement) -> None:
    """Removes a link to a note, spells out raised or lowered text, and takes a note out of its sentence."""
    is_raised = element.tag == "sup" or _RAISED_STYLE.search(element.get("style", ""))
    names = f"{element.get('class', '')} {element.get('role', '')}"
    is_link = element.tag == "a" and "#" in element.get("href", "")
    is_named = _MARK_CLASS.search(names) or _NOTE_CLASS.search(names)
    if element.getparent() is None or not (is_raised or is_link or is_named or element.tag == "sub"):
        return
    text, before = str(element.text_content()), _text_before(element)
    if is_link and not _MARK_CLASS.search(f"{names} {element.get('href')}"):
        # "See section <a href="#s2">2</a>" is no mark.
        is_mark = bool(before[-1:].strip() or text.startswith("[") or element.find("sup") is not None)
    else:
        is_mark = bool(
            is_link or _MARK_CLASS.search(names) or (is_raised and element.find(".//a") is not None)
        )
    if is_mark and (is_note_mark(text) or text.startswith("↩")):
        written = " " if text[-1].isspace() else ""
    elif is_raised:
        written = raised(text, before, element.tail or "")
    elif element.tag == "sub":
        written = lowered(text, before)
    elif _NOTE_CLASS.search(names) and before.strip() and not is_link:
        _move_after_paragraph(element, text)
        return
    else:
        return
    element.clear(keep_tail=True)
    element.text = written
    element.drop_tag()


def _text_before(element: HtmlElement) -> str:
    """The text just before it, in the same block."""
    while (parent := element.getparent()) is not None and element.tag not in _BLOCKS:
        previous = element.getprevious()
        if previous is None:
            text = parent.text
        else:
            text = previous.tail or (" " if previous.tag in _BLOCKS else previous.text_content())
        if text:
            return str(text[-40:])
        element = parent if previous is None else previous
    return ""


def _move_after_paragraph(note: HtmlElement, text: str) -> None:
    paragraph = next(note.iterancestors("p", "li", "div", "td"), None)
    if paragraph is not None and (layout.ends_sentence(text.strip()) or note.get("class") != "note"):
        note.drop_tree()
        moved = paragraph.makeelement("p", {_ROLE: "aside"})
        moved.text = text
        (paragraph.addnext if paragraph.tag == "p" else paragraph.append)(moved)


def _holds_data(table: HtmlElement) -> bool:
    """Others only lay out a page or an email."""
    if table.get("role") in ("presentation", "none") or table.find(".//table") is not None:
        return False
    widths = [len(row.xpath("td|th")) for row in table.iter("tr")]
    if len(widths) < 2 or max(widths) < 2:
        return False
    has_headers = table.find(".//th") is not None
    return has_headers or all(len(cell.text_content()) < _LONGEST_CELL for cell in table.iter("td"))


def _write_rows(table: HtmlElement, heading: list[Block]) -> None:
    own = table.xpath("caption | parent::figure/figcaption")
    outer = table
    while (parent := outer.getparent()) is not None and parent.tag in ("div", "figure") and len(parent) == 1:
        outer = parent
    before = [*heading, *_neighbours(outer, "preceding-sibling::*[position() < 3]")]
    caption = _line(own[0]) if own else caption_among(before, _neighbours(outer, "following-sibling::*[1]"))
    _replace(table, rows_as_sentences(_grid(table), caption), {_ROLE: "row"})


def _replace(element: HtmlElement, paragraphs: list[str], attributes: dict[str, str]) -> None:
    if any(paragraphs):
        element.clear(keep_tail=True)
        element.tag = "div"
        for paragraph in paragraphs:
            etree.SubElement(element, "p", attributes).text = paragraph


def _neighbours(element: HtmlElement, path: str) -> list[Block]:
    return [
        Block(_line(each), "row" if each.find(f".//*[@{_ROLE}='row']") is not None else _role(each) or "body")
        for each in element.xpath(path)
        if each.tag in ("p", "div", *_HEADINGS) and each.find(".//table") is None
    ]


def _line(element: HtmlElement) -> str:
    parts = []
    for event, each in etree.iterwalk(element, events=("start", "end")):
        text = each.text if event == "start" else each.tail if each is not element else ""
        parts += [" " * (each.tag in _BLOCKS), "" if each.tag in _NOT_TEXT[2:] and event == "start" else text]
    return tidy("".join(filter(None, parts)))


def _grid(table: HtmlElement) -> list[list[str]]:
    """A merged cell is repeated in each position that it spans."""
    rows = table.xpath(".//tr[not(parent::tfoot)]") + table.xpath("tfoot/tr")
    grid: list[dict[int, str]] = [{} for _ in rows]
    cells = 0
    for top, row in enumerate(rows):
        left = 0
        for cell in row.xpath("td|th"):
            while left in grid[top]:
                left += 1
            width, spanned = _span(cell, "colspan"), grid[top : top + _span(cell, "rowspan")]
            cells += width * len(spanned)
            if max(cells, (left + width) * len(rows)) > MAX_TABLE_CELLS:
                raise InputError(f"A table has more than the limit of {MAX_TABLE_CELLS:,} cells.")
            positions = dict.fromkeys(range(left, left + width), _line(cell))
            for each in spanned:
                each |= positions
    columns = range(max((max(row) + 1 for row in grid if row), default=0))
    return [[row.get(column, "") for column in columns] for row in grid]


def _span(cell: HtmlElement, attribute: str) -> int:
    stated = cell.get(attribute, "").strip()
    return min(max(1, int(stated[:4])), 1_000) if stated.isdecimal() else 1
