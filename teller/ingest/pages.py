"""An article from its web page."""

import re
import threading
import warnings
from datetime import datetime
from urllib.parse import urlsplit

import lxml.html
from lxml import etree

from teller.documents.decoding import decode_document
from teller.documents.plain import paragraphs, plain_line
from teller.ingest.links import canonical_link
from teller.ingest.markup import MAX_DEPTH
from teller.ingest.publishers import name_of, site_of
from teller.ingest.records import Page, UnreadableError
from teller.text.dates import parse_date
from teller.text.language import detect_language
from teller.text.wording import fold

with warnings.catch_warnings():
    warnings.filterwarnings(
        "ignore", "SOCKS support"
    )  # It concerns trafilatura's downloader, which is unused.
    import trafilatura

# trafilatura shares lxml parsers and caches between threads.
_ONE_AT_A_TIME = threading.Lock()

_MAX_ELEMENTS = 50_000
_TEASER_CHARACTERS = 1_200
_NOT_FREE = re.compile(r'"isAccessibleForFree"\s*:\s*"?false', re.I)
_WALL = re.compile(
    r"(subscribe|sign in|log in|register)( now| today)? to (continue|keep reading|read|unlock)"
    r"|to (continue reading|read the full (story|article))|already (a subscriber|have an account)"
    r"|(for|to) (paid |paying )?subscribers only|(enable|turn on) (javascript|js|cookies)"
    r"|checking your browser|(verify|confirm) (that )?you are (a )?human|are you a robot",
    re.I,
)
_PUBLISHED = (
    "//meta[@property='article:published_time' or @name='article:published_time' "
    "or @itemprop='datePublished']/@content | //time[@itemprop='datePublished']/@datetime"
)


def read_page(html: bytes, url: str, now: datetime, charset: str | None = None) -> Page:
    """Raises `UnreadableError` for what is not HTML or is past a limit. The text may be empty."""
    with _ONE_AT_A_TIME:
        return _read(parse_html(html, charset), url, now)


def _read(tree: lxml.html.HtmlElement, url: str, now: datetime) -> Page:
    linked_data = " ".join(tree.xpath("//script[@type='application/ld+json']/text()"))
    stated = [*tree.xpath(_PUBLISHED), *re.findall(r'"datePublished"\s*:\s*"([^"]+)"', linked_data)]
    declared_link = canonical_link(next(iter(tree.xpath("//link[@rel='canonical']/@href")), None), url)
    about = trafilatura.extract_metadata(
        tree, url, date_config={"extensive_search": False, "original_date": True}
    )
    link = _own_link(canonical_link(url) or url, declared_link)
    site, site_name = site_of(link), plain_line(about.sitename or "")
    publisher = name_of(site, site_name, is_own_title=True) or site if site else site_name
    title = _headline(plain_line(about.title or ""), [site_name, publisher])
    text = _body(tree, title)
    return Page(
        title=title,
        text=text,
        url=link,
        published_at=next(filter(None, (parse_date(date, now) for date in [*stated, about.date])), None),
        publisher=publisher or urlsplit(link).hostname or "",
        language=detect_language(f"{title}\n{text}", tree.get("lang")),
        is_walled=len(text) < _TEASER_CHARACTERS
        and bool(_NOT_FREE.search(linked_data) or _WALL.search(text)),
    )


def parse_html(html: bytes, charset: str | None = None) -> lxml.html.HtmlElement:
    text = decode_document(html, charset)
    if text.startswith("%PDF") or "\x00" in text[:1000] or "<" not in text:
        raise UnreadableError("It is not a web page.")
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        tree = lxml.html.document_fromstring(text.encode(errors="ignore"), parser)
    except etree.LxmlError as error:
        raise UnreadableError("The page is empty.") from error
    depth = 0
    for count, (event, _) in enumerate(etree.iterwalk(tree, events=("start", "end"))):
        depth += 1 if event == "start" else -1
        if depth > MAX_DEPTH:
            raise UnreadableError(f"It is nested deeper than the limit of {MAX_DEPTH} levels.")
        if count > 2 * _MAX_ELEMENTS:
            raise UnreadableError(f"It has more than the limit of {_MAX_ELEMENTS:,} elements.")
    return tree


def _own_link(link: str, declared: str | None) -> str:
    """A page may name its canonical address, but not on another site, and not the front page."""
    if declared and site_of(link) and site_of(declared) == site_of(link) and urlsplit(declared).path != "/":
        return declared
    return link


def _headline(title: str, outlet_names: list[str]) -> str:
    ending = re.fullmatch(r"(.+) [-–—|] (.+)", title)
    return ending[1] if ending and fold(ending[2]) in map(fold, outlet_names) else title


def _body(tree: lxml.html.HtmlElement, title: str) -> str:
    # On a very short article trafilatura falls back on all the page's text, its menus included.
    text = trafilatura.extract(tree, include_comments=False, prune_xpath="//nav") or ""
    lines = text.splitlines()
    return paragraphs([line for line in lines if fold(line) != fold(title)])
