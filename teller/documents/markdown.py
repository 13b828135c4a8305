"""Markdown as prose."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import TYPE_CHECKING

from lxml.html import HtmlElement

from teller.documents.blocks import Prose, prose_of, tidy
from teller.documents.html.reader import blocks_in, parse_fragment, simplify
from teller.documents.html.tables import MAX_TABLE_CELLS, too_many_cells
from teller.documents.struck_text import live_markdown
from teller.documents.text_files import RunsOn
from teller.errors import InputError

if TYPE_CHECKING:
    from markdown_it.token import Token

_MAX_DEPTH = 100
_MAX_MARKS = 500_000
# Each costs the parser about a kilobyte, so they are counted before it starts.
_MARK = re.compile(r"[*`~]+|\b_+|_+\b|[\[<]|^[ \t]*+(?:[-+#>]|\d{1,9}[.)])", re.MULTILINE)
_CELL = re.compile(r"\|[^|\n]")


def read_markdown(
    text: str, *, with_pictures: bool = False, line_rule: Callable[[list[str]], RunsOn] | None = None
) -> Prose:
    """CommonMark, with tables, struck text, footnotes and front matter.

    `with_pictures` takes the words that are given with a picture for its caption. `line_rule` is given all
    the lines, and decides which line breaks end a paragraph. Without it, none does.
    """
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin
    from mdit_py_plugins.front_matter import front_matter_plugin

    if any(islice(_CELL.finditer(text), MAX_TABLE_CELLS, None)):
        raise too_many_cells()
    if any(islice(_MARK.finditer(text), _MAX_MARKS, None)):
        raise InputError(f"It has more than the limit of {_MAX_MARKS:,} marks of formatting: split it.")
    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_DEPTH}).enable(["table", "strikethrough"])
    notes: dict[str, object] = {}
    tokens = parser.use(footnote_plugin).use(front_matter_plugin).parse(live_markdown(text), notes)
    # Past its limit the parser drops the text, and says nothing.
    if any(token.level + token.nesting >= _MAX_DEPTH for token in tokens):
        raise InputError(f"Its lists or quotations are nested deeper than the limit of {_MAX_DEPTH} levels.")
    if line_rule:
        _end_paragraphs(tokens, line_rule)
    tree = parse_fragment(parser.renderer.render(tokens, parser.options, notes))
    if with_pictures:
        _write_captions(tree)
    simplify(tree)
    prose = prose_of(blocks_in(tree))
    return replace(prose, title=prose.title or _stated_title(text))


def _end_paragraphs(tokens: Sequence["Token"], line_rule: Callable[[list[str]], RunsOn]) -> None:
    """Many editors show every line break, so writers leave no blank line between paragraphs."""
    paragraphs = [_lines(each.children) for each in tokens if each.children]
    runs_on = line_rule([text for lines in paragraphs for text, _ in (*lines, ("", None))])
    for lines in paragraphs:
        for (line, end), (following, _) in pairwise(lines):
            if end and line and following and not runs_on(line, following):
                end.type = "hardbreak"


def _lines(inline: Sequence["Token"]) -> list[tuple[str, "Token | None"]]:
    """The words of each line, with the break that ends it."""
    lines: list[tuple[str, Token | None]] = []
    words = ""
    for token in inline:
        if token.type in ("softbreak", "hardbreak"):
            lines.append((words.strip(), token))
            words = ""
        elif token.type in ("text", "code_inline"):
            words += token.content
    return [*lines, (words.strip(), None)]


def _write_captions(tree: HtmlElement) -> None:
    """Each goes beside its paragraph, so that a picture cuts no sentence."""
    for picture in reversed(list(tree.iter("img"))):
        paragraph = next(picture.iterancestors("p"), picture)
        for words in dict.fromkeys(picture.get(name, "") for name in ("title", "alt")):
            if " " in (words := tidy(words)) and next(picture.iterancestors("figure"), None) is None:
                caption = tree.makeelement("figcaption")
                caption.text = words
                paragraph.addnext(caption)


def _stated_title(text: str) -> str | None:
    front_matter = text[:5_000].partition("\n---")[0].splitlines() if text.startswith("---") else []
    titles = (line.removeprefix("title:") for line in front_matter if line.startswith("title:"))
    return tidy(next(titles, "")).strip("\"'") or None
