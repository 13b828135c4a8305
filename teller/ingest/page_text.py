"""Which of a web page's text is its own: an article's body, or all of a report."""

import re
import warnings
from copy import deepcopy
from typing import Any

from lxml import etree
from lxml.html import HtmlElement

from teller.documents.blocks import Block
from teller.documents.html.reader import blocks_in, parse_fragment
from teller.documents.html.styles import remove
from teller.text import layout
from teller.text.wording import fold

with warnings.catch_warnings():
    # The warning concerns trafilatura's downloader, which is unused.
    warnings.filterwarnings("ignore", "SOCKS support")
    import trafilatura

_HTML_TAGS = {
    "head": "h2",
    "item": "li",
    "list": "ul",
    "lb": "br",
    "quote": "blockquote",
    "row": "p",
    "cell": "p",
}
_IS_ARTICLE = re.compile(r'"@type"\s*:\s*\[?\s*"(?:\w*Article|BlogPosting)"')
_FURNITURE = """
    //nav | //dialog
    | //*[self::header or self::footer or self::aside][not(ancestor::main or ancestor::article)]
    | //*[@role='navigation' or @role='banner' or @role='contentinfo' or @role='search' or @role='dialog']
"""
_FURNITURE_NAME = re.compile(
    r"""
    (?:^|\s) (?: comments | comment-?list | comments-area | breadcrumbs? | navbar | menu | site-footer
               | cookies?[-_]*(?:banner|notice|bar|consent) | onetrust-[\w-]+ ) (?:\s|$)
    """,
    re.VERBOSE | re.IGNORECASE,
)


def metadata_of(tree: HtmlElement, url: str) -> Any:
    return trafilatura.extract_metadata(
        tree, url, date_config={"extensive_search": False, "original_date": True}
    )


def article_blocks(tree: HtmlElement) -> list[Block]:
    # On a very short article trafilatura falls back on all the page's text, its menus included.
    found = trafilatura.bare_extraction(tree, include_comments=False, prune_xpath="//nav")
    if found is None or isinstance(found, dict):
        return []
    for element in found.body.iter(*_HTML_TAGS):
        element.tag = _HTML_TAGS[element.tag]
    return blocks_in(parse_fragment(etree.tostring(found.body, encoding="unicode", method="html")))


def report_blocks(tree: HtmlElement) -> list[Block]:
    """Everything but menus and the like. Where the page says that it is an article, only that stretch."""
    linked_data = " ".join(tree.xpath("//script[@type='application/ld+json']/text()"))
    is_article = _IS_ARTICLE.search(linked_data) or tree.xpath(
        "//meta[@property='og:type'][@content='article']"
    )
    blocks = _own_blocks(deepcopy(tree))
    if not is_article or not (article := article_blocks(tree)):
        return blocks
    wanted = {fold(block.text) for block in article if layout.ends_sentence(block.text)}
    places = [index for index, block in enumerate(blocks) if fold(block.text) in wanted]
    if not places or len(places) < 0.8 * len(wanted):
        return article
    start, end = places[0], places[-1] + 1
    while end < len(blocks) and blocks[end].role in ("item", "row"):
        end += 1
    outside = [block for block in (*blocks[:start], *blocks[end:]) if block.role == "row"]
    known = {fold(block.text) for block in (*blocks[start:end], *outside)}
    return [*blocks[start:end], *outside, *(block for block in article if fold(block.text) not in known)]


def _own_blocks(tree: HtmlElement) -> list[Block]:
    named = [
        each for each in tree.iter("*") if _FURNITURE_NAME.search(f"{each.get('class')} {each.get('id')}")
    ]
    links = [each for each in tree.iter("li", "p", "div", "h2", "h3", "h4") if _is_only_links(each)]
    found = dict.fromkeys([*tree.xpath(_FURNITURE), *named, *links])
    is_page = "self::html | self::body | .//main | .//h1[not(.//a)]"
    remove(tree, [each for each in found if not each.xpath(is_page)])
    return blocks_in(tree)


def _is_only_links(element: HtmlElement) -> bool:
    """A menu entry, or the headline of another page."""
    return element.find("a[@href]") is not None and not element.xpath(
        "boolean(.//text()[not(ancestor::a[@href])][string-length(normalize-space()) > 1])"
    )
