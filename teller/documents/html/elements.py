"""What each HTML element is to the text: a block, a heading, a caption, or no text at all."""

import re
from itertools import groupby, islice

from lxml import etree
from lxml.html import HtmlElement

from teller.documents.blocks import Role

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = frozenset(
    """
    address article aside blockquote body br caption center dd details div dl dt fieldset figcaption figure
    footer form h1 h2 h3 h4 h5 h6 header hr html legend li main nav ol p pre section summary table td th tr ul
    """.split()  # noqa: SIM905
)
NOT_TEXT = (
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
NOTE_CLASS = re.compile(r"(?:foot|end|side|margin)-?note|tooltip-?(?:text|content)|\bnote\b", re.IGNORECASE)
_LONGEST_CAPTION = 600
# lxml parses these characters, but refuses to be given them.
UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufdd0-\ufdd6\ufffe\uffff]")
_FEW_TAGS = 100
ROLE = "data-teller-role"
# The tag that each of ARIA's roles stands for.
TABLE_ROLES = {
    "table": "table",
    "grid": "table",
    "treegrid": "table",
    "row": "tr",
    "cell": "td",
    "gridcell": "td",
    "columnheader": "th",
    "rowheader": "th",
}


def role_of(element: HtmlElement) -> Role | None:
    if role := element.get(ROLE):
        return "row" if role == "row" else "aside"
    if element.tag in HEADINGS:
        return "heading"
    is_note = NOTE_CLASS.search(f"{element.get('class', '')} {element.get('id', '')}")
    if is_note or element.tag in ("aside", "figure", "figcaption", "pre") or is_picture_caption(element):
        return "aside"
    return "item" if element.tag == "li" else None


def is_picture_caption(element: HtmlElement) -> bool:
    if element.tag == "figcaption":
        return True
    is_named = _CAPTION_CLASS.search(element.get("class", ""))
    return bool(is_named) and element.tag != "body" and len(element.text_content()) < _LONGEST_CAPTION


def strip_tags(tree: HtmlElement, tag: str) -> None:
    """Keeps their text. lxml alone leaves it in pieces, which it joins in quadratic time at every reading."""

    def is_only_text(element: HtmlElement) -> bool:
        return all(each.tag == tag for each in element.iter())

    parents = [tree] if list(islice(tree.iter(tag), _FEW_TAGS, _FEW_TAGS + 1)) else []
    while parents:
        parent = parents.pop()
        for is_text, group in groupby(list(parent), key=is_only_text):
            first, *others = run = list(group)
            if not is_text:
                parents += run
                continue
            text = "".join(each.text_content() + (each.tail or "") for each in run)
            first.clear()
            first.text = UNWRITABLE.sub(" ", text)
            for each in others:
                parent.remove(each)
    etree.strip_tags(tree, tag)


def replace_with_paragraphs(element: HtmlElement, paragraphs: list[str], attributes: dict[str, str]) -> None:
    if any(paragraphs):
        element.clear(keep_tail=True)
        element.tag = "div"
        for paragraph in paragraphs:
            etree.SubElement(element, "p", attributes).text = paragraph
