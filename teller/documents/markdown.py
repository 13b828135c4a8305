"""Markdown as prose."""

from dataclasses import replace

from teller.documents.blocks import Prose, prose_of, tidy
from teller.documents.html.reader import blocks_in, parse_fragment, simplify
from teller.documents.struck_text import live_markdown


def read_markdown(text: str) -> Prose:
    """CommonMark, with tables, struck text, footnotes and front matter."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin
    from mdit_py_plugins.front_matter import front_matter_plugin

    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    tree = parse_fragment(parser.use(footnote_plugin).use(front_matter_plugin).render(live_markdown(text)))
    simplify(tree)
    prose = prose_of(blocks_in(tree))
    return replace(prose, title=prose.title or _stated_title(text))


def _stated_title(text: str) -> str | None:
    front_matter = text[:5_000].partition("\n---")[0].splitlines() if text.startswith("---") else []
    titles = (line.removeprefix("title:") for line in front_matter if line.startswith("title:"))
    return tidy(next(titles, "")).strip("\"'") or None
