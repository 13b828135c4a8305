"""Plain text from what feeds really hold: markup, entities escaped twice, and mojibake."""

import html
import html.entities
import re
from dataclasses import replace

from teller.documents.blocks import Block, text_of, tidy
from teller.documents.html.reader import blocks_in, parse_fragment, simplify
from teller.text.note_marks import without_note_marks

MAX_TITLE_CHARACTERS = 1_000
MAX_TEXT_CHARACTERS = 200_000

_BLOCK_TAGS = """
    address article aside blockquote body br center dd div dl dt figure footer h1 h2 h3 h4 h5 h6 header hr
    html li main ol p pre section table tbody thead tr ul
    """.split()  # noqa: SIM905
_OTHER_TAGS = """
    a abbr audio b big button cite code del em figcaption font head i iframe img ins mark nobr noscript q s
    script small span strike strong style sub sup svg td template th time u video wbr
    """.split()  # noqa: SIM905
# Only a known element with proper attributes counts as a tag, so that "a<b and c>d" stays as it is.
_TAG = re.compile(
    rf"""
    </? ({"|".join(_BLOCK_TAGS + _OTHER_TAGS)})
    (?: \s++ [\w:-]++ \s*+ = \s*+ (?: "[^"<]*+" | '[^'<]*+' | [^\s<>]++ ) )*+
    \s*+ /? >
    """,
    re.VERBOSE | re.IGNORECASE,
)
_STRAY_BRACKET = re.compile(rf"(?!{_TAG.pattern})<", _TAG.flags)
_CAPTION_SHORTCODE = re.compile(r"\[caption\b[^\[]*+\[/caption\]")
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
_BLANK_LINE_IN_TEXT = re.compile(rf"{_BLANK_LINE.pattern}(?![^<>{{]{{0,500}}+[>{{])")


def plain_line(text: str) -> str:
    """A title or a name."""
    text = text.strip()[: 10 * MAX_TITLE_CHARACTERS]
    if text.startswith("<![CDATA["):
        text = text.removeprefix("<![CDATA[").removesuffix("]]>")
    text = _unescape(text)
    if "</" in text and _TAG.search(text):
        text = " ".join(block.text for block in _blocks(_STRAY_BRACKET.sub("&lt;", text)))
    else:
        # A tag that is never closed strikes out and hides nothing.
        text = _TAG.sub(lambda tag: " " if tag[1].lower() in _BLOCK_TAGS else "", text)
    return without_note_marks(tidy(text)).strip()[:MAX_TITLE_CHARACTERS]


def plain_body(text: str) -> str:
    """Paragraphs separated by blank lines, from HTML or from text that only claims to be."""
    text = _CAPTION_SHORTCODE.sub("", text[: 10 * MAX_TEXT_CHARACTERS])
    if not _is_html(text):
        text = _unescape(text)
    if not _is_html(text):
        return article_text(list(map(Block, _BLANK_LINE.split(text))))
    # Publishing systems end a paragraph with a blank line, even among tags.
    blocks = _blocks(_BLANK_LINE_IN_TEXT.sub("\n<br>\n", text))
    if any("</" in block.text for block in blocks):
        # Escaped HTML inside HTML.
        blocks = _blocks("<br>".join(block.text for block in blocks))
    return article_text([replace(block, text=_unescape(block.text)) for block in blocks])


def article_text(blocks: list[Block]) -> str:
    return text_of(blocks)[:MAX_TEXT_CHARACTERS].rstrip()


def paragraphs(parts: list[str]) -> str:
    return "\n\n".join(filter(None, map(tidy, parts)))[:MAX_TEXT_CHARACTERS].rstrip()


def _is_html(text: str) -> bool:
    return "<" in text and bool(_TAG.search(text) or re.search(r"</\w+>|<!--|<img\s", text))


def _unescape(text: str) -> str:
    for _ in range(3):
        if "&" in text:
            text = _ENTITY.sub(_character, text)
    return text


def _character(entity: re.Match[str]) -> str:
    if entity[0][1] == "#":
        return html.unescape(entity[0])
    return html.entities.html5.get(entity[0][1:], entity[0])


def _blocks(markup: str) -> list[Block]:
    tree = parse_fragment(markup)
    simplify(tree, keep_captions=False)
    return blocks_in(tree)
