"""Plain text from what feeds really hold: markup, entities escaped twice, and mojibake."""

import html
import html.entities
import re
import unicodedata

from ftfy import fix_encoding
from lxml import etree

MAX_TITLE_CHARACTERS = 1_000
MAX_TEXT_CHARACTERS = 200_000

_BLOCKS = frozenset(
    """
    address article aside blockquote body br center dd div dl dt figure footer h1 h2 h3 h4 h5 h6 header hr
    html li main ol p pre section table tbody thead tr ul
    """.split()  # noqa: SIM905
)
_HIDDEN = frozenset(
    """
    audio button figcaption head iframe noscript script style svg template video
    """.split()  # noqa: SIM905
)
_INLINE = frozenset(
    """
    a abbr b big cite code del em font i img ins mark nobr q s small span strike strong sub sup td th time u
    wbr
    """.split()  # noqa: SIM905
)
# Only a known element with proper attributes counts as a tag, so that "a<b and c>d" stays as it is.
_TAG = re.compile(
    rf"""</?({"|".join(sorted(_BLOCKS | _HIDDEN | _INLINE))})"""
    r"""(?:\s++[\w:-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++))*+\s*+/?>""",
    re.I,
)
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u2060\ufeff\ufffd-\uffff\ud800-\udfff]")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")


def plain_line(text: str) -> str:
    """A title or a name."""
    text = text.strip()[: 10 * MAX_TITLE_CHARACTERS]
    if text.startswith("<![CDATA["):
        text = text.removeprefix("<![CDATA[").removesuffix("]]>")
    text = _TAG.sub(lambda tag: " " if tag[1].lower() in _BLOCKS else "", _unescape(text))
    return _tidy(text)[:MAX_TITLE_CHARACTERS]


def plain_body(text: str) -> str:
    """Paragraphs separated by blank lines, from HTML or from text that only claims to be."""
    text = text[: 10 * MAX_TEXT_CHARACTERS]
    for _ in range(2):
        if "<" in text and (_TAG.search(text) or re.search(r"</\w+>|<!--|<img\s", text)):
            text = _render(text)
            if "</" not in text:
                break
        else:
            text = _unescape(text)
    return paragraphs(_BLANK_LINE.split(_unescape(text)))


def paragraphs(parts: list[str]) -> str:
    kept, length = [], 0
    for paragraph in filter(None, map(_tidy, parts)):
        kept.append(paragraph)
        length += len(paragraph) + 2
        if length > MAX_TEXT_CHARACTERS:
            break
    return "\n\n".join(kept)[:MAX_TEXT_CHARACTERS].rstrip()


def _unescape(text: str) -> str:
    for _ in range(3):
        if "&" in text:
            text = _ENTITY.sub(_character, text)
    return text


def _character(entity: re.Match[str]) -> str:
    if entity[0][1] == "#":
        return html.unescape(entity[0])
    return html.entities.html5.get(entity[0][1:], entity[0])


def _tidy(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFC", fix_encoding(text))
    return " ".join(_INVISIBLE.sub("", text).split())


def _render(markup: str) -> str:
    parser = etree.HTMLParser(target=_Renderer(), huge_tree=True, encoding="utf-8")
    parser.feed(markup.encode(errors="ignore"))
    text: str = parser.close()
    return text


class _Renderer:
    """An lxml parser target. It builds no tree, so depth costs nothing."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._hidden = 0

    def start(self, tag: str, attributes: object) -> None:
        self._hidden += tag in _HIDDEN
        self._separate(tag)

    def end(self, tag: str) -> None:
        self._hidden -= tag in _HIDDEN
        self._separate(tag)

    def data(self, text: str) -> None:
        if not self._hidden:
            self._parts.append(text)

    def close(self) -> str:
        return "".join(self._parts)

    def _separate(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._parts.append("\n\n")
        elif tag in ("td", "th"):
            self._parts.append(" ")
