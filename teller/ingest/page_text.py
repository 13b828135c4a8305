"""Which of a web page's text is its own: an article's body, or all of a report."""

import re
import warnings
from copy import deepcopy
from itertools import islice
from typing import Any

from lxml import etree
from lxml.html import HtmlElement

from teller.documents.blocks import Block, tidy
from teller.documents.html.elements import BLOCKS, HEADINGS, ROLE
from teller.documents.html.reader import blocks_in, parse_fragment
from teller.documents.html.styles import remove
from teller.text import layout, notices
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
_READER_SIGNS = """
    .//form | .//textarea | .//time
    | .//*[contains(@class, 'comment') or contains(@class, 'author') or contains(@class, 'reply')]
"""
_NO_TEXT_FRAME = re.compile(
    r"youtu|vimeo|player|video|googletagmanager|doubleclick|captcha|facebook|twitter|\bads?\b|^about:|^javascript:"
)
_PAGE_PIXELS = 700
_SHORT_CHARACTERS = 2_000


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
    blocks = blocks_in(parse_fragment(etree.tostring(found.body, encoding="unicode", method="html")))
    # It also runs a very short article's headline and paragraphs together.
    if len(blocks) == 1 and len(blocks[0].text) < _SHORT_CHARACTERS:
        for element in tree.xpath("(//article | //main)[position() < 10]"):
            apart = blocks_in(deepcopy(element))
            if _unspaced(apart) == _unspaced(blocks):
                return apart
    return blocks


def _unspaced(blocks: list[Block]) -> str:
    return "".join(word for block in blocks for word in block.text.split())


def report_blocks(tree: HtmlElement) -> list[Block]:
    """Everything but menus and the like. Where the page says that it is an article, only that stretch."""
    linked_data = " ".join(tree.xpath("//script[@type='application/ld+json']/text()"))
    is_article = _IS_ARTICLE.search(linked_data) or tree.xpath(
        "//meta[@property='og:type'][@content='article']"
    )
    blocks = own_blocks(deepcopy(tree))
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


def corrections_on(tree: HtmlElement) -> list[Block]:
    """The page's notices of correction or withdrawal, which often stand outside its article."""
    found = []
    for element in tree.iter("p", "div", "li", "aside", "footer", "header", "section", *HEADINGS):
        if any(child.tag in BLOCKS and child.tag != "br" for child in element):
            continue
        text, following = " ".join(element.text_content().split()), element.getnext()
        if notices.heads_correction(text) and following is not None and following.tag == "p":
            text = f"{text.rstrip(':')}: {following.text_content()}"
        if notices.is_correction(text) and not _is_only_links(element):
            around = (element, *element.iterancestors())
            if not any(each.tag in ("a", "nav", "noscript") or _is_named_furniture(each) for each in around):
                found.append(Block(tidy(text), "aside"))
    return list(dict.fromkeys(found))


def omissions_from(tree: HtmlElement) -> list[str]:
    """What a saved page shows that is not read. The tree is used up."""
    comments = [
        each
        for each in tree.iter("*")
        if "comment" in _name(each).lower() and _is_named_furniture(each) and not each.xpath(_READER_SIGNS)
    ]
    has_comments = any(layout.ends_sentence(each.text_content().strip()) for each in comments)
    _remove_furniture(tree)
    frames = [
        each
        for each in tree.xpath("(//iframe | //frame | //embed | //object)[not(ancestor::noscript)]")
        if (address := each.get("src") or each.get("data") or each.get("srcdoc"))
        and not _NO_TEXT_FRAME.search(address[:300])
        and _pixels(each, "height") not in range(1, 100)
        and each.get("height") != "0"
    ]
    pictures = [
        each
        for each in tree.iter("img")
        if _pixels(each, "height") > 1.2 * _pixels(each, "width") >= _PAGE_PIXELS
    ]
    counts = {
        "Embedded pages or files": len(frames),
        "Pictures large enough to be scanned pages": len(pictures),
    }
    omissions = [f"{kind} were not read: it has {number}." for kind, number in counts.items() if number]
    return omissions + ["A section of comments was taken for readers' comments, and left out."] * has_comments


def _pixels(element: HtmlElement, side: str) -> int:
    """0 where the page does not say."""
    written = f"{element.get('style', '')};{side}:{element.get(side, '')};"
    stated = re.search(rf"(?<![\w-]){side}: ?(\d{{1,5}})(?:px)? ?;", written)
    return int(stated[1]) if stated else 0


def own_blocks(tree: HtmlElement) -> list[Block]:
    """Everything but menus and the like. The tree is used up."""
    _remove_furniture(tree)
    return blocks_in(tree)


def _remove_furniture(tree: HtmlElement) -> None:
    named = filter(_is_named_furniture, tree.iter("*"))
    links = [each for each in tree.iter("li", "p", "div", "h2", "h3", "h4") if _is_only_links(each)]
    found = dict.fromkeys([*tree.xpath(_FURNITURE), *named, *links])
    is_page = "self::html | self::body | .//main | .//h1[not(.//a)]"
    remove(tree, [each for each in found if not each.xpath(is_page)])


def _name(element: HtmlElement) -> str:
    return f"{element.get('class')} {element.get('id')}"


def _is_named_furniture(element: HtmlElement) -> bool:
    """Officers write comments too, and a menu without links is a list of dishes."""
    if not (name := _FURNITURE_NAME.search(_name(element))) or element.tag in ("html", "body"):
        return False
    if "comment" in name[0].lower():
        before = islice(element.itersiblings("*", preceding=True), 1)
        headings = [*before, *element.xpath("*[1] | (.//h2 | .//h3 | .//h4)[1]")]
        is_official = any(notices.heads_official_comments(tidy(each.text_content())) for each in headings)
        return not is_official and element.find(f"p[@{ROLE}='row']") is None
    return name[0].strip().lower() != "menu" or bool(element.xpath("descendant-or-self::a | .//button"))


def _is_only_links(element: HtmlElement) -> bool:
    """A menu entry, or the headline of another page."""
    return element.find("a[@href]") is not None and not element.xpath(
        "boolean(.//text()[not(ancestor::a[@href])][string-length(normalize-space()) > 1])"
    )
