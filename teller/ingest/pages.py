"""An article from its web page."""

import re
import threading
from datetime import datetime
from urllib.parse import urlsplit

import lxml.html
from lxml import etree

from teller.documents.blocks import Block, text_of
from teller.documents.decoding import decode_document
from teller.documents.html.reader import simplify
from teller.documents.html.sizes import check_html
from teller.documents.html.styles import apply_styles
from teller.documents.plain import article_text, plain_line
from teller.errors import InputError
from teller.ingest.body_links import anchors_in, body_links
from teller.ingest.links import canonical_link
from teller.ingest.markup import MAX_DEPTH
from teller.ingest.page_text import article_blocks, corrections_on, metadata_of, omissions_from, report_blocks
from teller.ingest.publishers import name_of, site_of
from teller.ingest.records import Page, UnreadableError
from teller.text.boilerplate import asks_consent, asks_to_pay_or_prove, is_consent_wall
from teller.text.dates import parse_date
from teller.text.language import detect_language
from teller.text.wording import fold

# trafilatura shares lxml parsers and caches between threads.
ONE_AT_A_TIME = threading.Lock()

_MAX_ELEMENTS = 50_000
_TEASER_CHARACTERS = 1_200
_BANNER_BLOCKS = 3
_NOT_FREE = re.compile(r'"isAccessibleForFree"\s*:\s*"?false', re.I)
_PUBLISHED = (
    "//meta[@property='article:published_time' or @name='article:published_time' "
    "or @itemprop='datePublished']/@content | //time[@itemprop='datePublished']/@datetime"
)


def read_page(html: bytes, url: str, now: datetime, charset: str | None = None) -> Page:
    """Raises `UnreadableError` for what is not HTML or is past a limit. The text may be empty."""
    with ONE_AT_A_TIME:
        return _read(parse_html(html, charset), url, now, is_saved=False)


def read_saved_page(html: bytes, url: str, now: datetime) -> Page:
    """As `read_page`, for a page that was chosen as evidence: its text is kept whole, however long."""
    with ONE_AT_A_TIME:
        return _read(parse_html(html), url, now, is_saved=True)


def unread_parts(html: bytes) -> list[str]:
    """A sentence for each kind of thing that a saved page shows and `read_saved_page` leaves out."""
    tree = parse_html(html)
    apply_styles(tree)
    return omissions_from(tree)


def _read(tree: lxml.html.HtmlElement, url: str, now: datetime, is_saved: bool) -> Page:
    linked_data = " ".join(tree.xpath("//script[@type='application/ld+json']/text()"))
    stated = [*tree.xpath(_PUBLISHED), *re.findall(r'"datePublished"\s*:\s*"([^"]+)"', linked_data)]
    declared_link = canonical_link(next(iter(tree.xpath("//link[@rel='canonical']/@href")), None), url)
    # Dates are often in hidden elements, so they are looked for first.
    about = metadata_of(tree, url)
    headline_before = _first_heading(tree)
    try:
        simplify(tree, keep_captions=is_saved)
    except InputError as error:
        raise UnreadableError(str(error)) from error
    if headline_before and plain_line(about.title or "") == headline_before:
        about.title = _first_heading(tree) or about.title
    link = _own_link(canonical_link(url) or url, declared_link)
    site, site_name = site_of(link), plain_line(about.sitename or "")
    publisher = name_of(site, site_name, is_own_title=True) or site if site else site_name
    title = _headline(plain_line(about.title or ""), [site_name, publisher])
    corrections = corrections_on(tree)
    anchors = anchors_in(tree, url)
    blocks = report_blocks(tree) if is_saved else article_blocks(tree)
    is_wall = is_consent_wall([block.text for block in blocks])
    blocks = _without_trimmings(blocks, title, keep_notices=is_wall)
    if corrections and blocks:
        kept = fold(" ".join(block.text for block in blocks))
        blocks += [each for each in corrections if fold(each.text.split(": ", 1)[-1]) not in kept]
    text = text_of(blocks) if is_saved else article_text(blocks)
    is_teaser = len(text) < _TEASER_CHARACTERS and bool(
        _NOT_FREE.search(linked_data) or asks_to_pay_or_prove(text)
    )
    return Page(
        title=title,
        text=text,
        url=link,
        published_at=next(filter(None, (parse_date(date, now) for date in [*stated, about.date])), None),
        publisher=publisher or urlsplit(link).hostname or "",
        language=detect_language(f"{title}\n{text}", tree.get("lang")),
        is_walled=is_wall or is_teaser,
        links=body_links(anchors, text, link),
    )


def parse_html(html: bytes, charset: str | None = None) -> lxml.html.HtmlElement:
    text = decode_document(html, charset)
    if text.startswith("%PDF") or "\x00" in text[:1000] or "<" not in text:
        raise UnreadableError("It is not a web page.")
    html = text.encode(errors="ignore")
    # Without `huge_tree`, the page would end at a picture of over 10 MB that was saved inside it.
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        check_html(html, _MAX_ELEMENTS, MAX_DEPTH)
        return lxml.html.document_fromstring(html, parser)
    except InputError as error:
        raise UnreadableError(str(error)) from error
    except etree.LxmlError as error:
        raise UnreadableError("The page is empty.") from error


def _own_link(link: str, declared: str | None) -> str:
    """A page may name its canonical address, but not on another site, and not the front page."""
    if declared and site_of(link) and site_of(declared) == site_of(link) and urlsplit(declared).path != "/":
        return declared
    return link


def _headline(title: str, outlet_names: list[str]) -> str:
    ending = re.fullmatch(r"(.+) [-–—|] (.+)", title)
    return ending[1] if ending and fold(ending[2]) in map(fold, outlet_names) else title


def _first_heading(tree: lxml.html.HtmlElement) -> str:
    return plain_line(tree.xpath("string((//h1)[1])"))


def _without_trimmings(blocks: list[Block], title: str, keep_notices: bool) -> list[Block]:
    """Without the headline, or a banner about cookies at either end."""
    folded = fold(title)
    blocks = [
        block for block in blocks if len(block.text) > 2 * len(title) + 20 or fold(block.text) != folded
    ]
    inner = range(_BANNER_BLOCKS, len(blocks) - _BANNER_BLOCKS)
    return [
        block
        for index, block in enumerate(blocks)
        if keep_notices or index in inner or not asks_consent(block.text)
    ]
