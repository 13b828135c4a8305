"""The links that an article's own text makes, as against those of the page around it."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import islice

from lxml.html import HtmlElement

from teller.documents.html.elements import BLOCKS
from teller.documents.html.reader import parse_fragment
from teller.documents.plain import MAX_TEXT_CHARACTERS
from teller.errors import InputError
from teller.ingest.links import canonical_link, link_key
from teller.ingest.publishers import site_of
from teller.text.page_kinds import names_a_document

_MOST_LINKS = 200
_MOST_ANCHORS = 2_000
_NEARBY_LETTERS = 30
_NEARBY_LINES = 20
_FEWEST_LETTERS = 12
_ANCHORS = "//a[@href][not(ancestor::nav or ancestor::form or ancestor::*[@role='navigation'])]"
_WRITTEN_OUT = re.compile(r"""(https?://|\bdoi: ?(?=10\.\d{4,9}/))([^\s<>"“”]{4,500})""", re.IGNORECASE)


@dataclass(frozen=True)
class Anchor:
    """A link, and the wording around it by which it is found again in the article's text."""

    link: str
    wordings: list[str]
    neighbours: list[str]
    """For a link on a line of its own, the openings of the paragraphs on each side."""


def anchors_in(tree: HtmlElement, base: str | None) -> list[Anchor]:
    linked = (
        (link, each)
        for each in tree.xpath(_ANCHORS)
        if each.text_content().strip() and (link := canonical_link(each.get("href"), base))
    )
    # Many links may stand beside one long paragraph.
    letters_in = cache(lambda element: _letters(element.text_content()))
    return [_anchor(link, each, letters_in) for link, each in islice(linked, _MOST_ANCHORS)]


def body_links(anchors: list[Anchor], text: str, own: str | None) -> tuple[str, ...]:
    """In order, once each, the documents that `text` links to or whose address or DOI it writes out."""
    letters = _letters(text) if anchors else ""
    linked = [
        each.link
        for each in anchors
        if any(wording in letters for wording in each.wordings)
        # An outlet puts its other stories between paragraphs.
        or (any(opening in letters for opening in each.neighbours) and not _is_same_site(each.link, own))
    ]
    found: dict[str, str] = {}
    for link in filter(names_a_document, [*linked, *islice(_written_out(text), _MOST_LINKS)]):
        found.setdefault(link_key(link), link.partition("#")[0])
    found.pop(link_key(own or ""), None)
    return tuple(found.values())[:_MOST_LINKS]


def links_in_markup(markups: Iterable[str], text: str, own: str | None) -> tuple[str, ...]:
    """As `body_links`, for a feed entry's content and summary. `text` is what was read from them."""
    anchors = []
    for markup in dict.fromkeys(each[: 10 * MAX_TEXT_CHARACTERS] for each in markups):
        if "href" in markup.lower():
            with suppress(InputError):
                anchors += anchors_in(parse_fragment(markup if "<" in markup else html.unescape(markup)), own)
    return body_links(anchors, text, own)


def _anchor(link: str, element: HtmlElement, letters_in: Callable[[HtmlElement], str]) -> Anchor:
    own = letters_in(element)
    # Out through emphasis that wraps only the link, and through a paragraph or list that holds nothing else.
    while (parent := element.getparent()) is not None and _holds_only(parent, element):
        element = parent
    if element.tag in BLOCKS:
        # Other links may come between, each on its own line.
        sides = (islice(element.itersiblings("p", preceding=back), _NEARBY_LINES) for back in (True, False))
        prose = (next((each for each in side if not _is_link(each, letters_in)), None) for side in sides)
        openings = [letters_in(each)[: 2 * _NEARBY_LETTERS] for each in prose if each is not None]
        return Anchor(link, [], [each for each in openings if len(each) >= _NEARBY_LETTERS])
    previous = element.getprevious()
    before = (parent.text or "") if previous is None else previous.text_content() + (previous.tail or "")
    following = element.getnext()
    after = (element.tail or "") + ("" if following is None else following.text_content())
    wordings = [_letters(before)[-_NEARBY_LETTERS:] + own, own + _letters(after)[:_NEARBY_LETTERS]]
    return Anchor(link, [each for each in wordings if len(each) > max(len(own), _FEWEST_LETTERS)], [])


def _is_link(paragraph: HtmlElement, letters_in: Callable[[HtmlElement], str]) -> bool:
    anchor = paragraph.find(".//a")
    return len(letters_in(paragraph)) == (0 if anchor is None else len(letters_in(anchor)))


def _holds_only(parent: HtmlElement, child: HtmlElement) -> bool:
    if parent.tag in ("ul", "ol"):
        return True
    is_alone = len(parent) == 1 and not _letters(f"{parent.text or ''}{child.tail or ''}")
    return is_alone and parent.tag not in ("body", "html")


def _written_out(text: str) -> Iterator[str]:
    for opening, rest in (each.groups() for each in _WRITTEN_OUT.finditer(text)):
        # An address that was shortened for display leads nowhere.
        if "…" in rest or "..." in rest:
            continue
        rest = rest.rstrip(".,;:!?'’]")
        rest = rest.removesuffix(")").rstrip(".") if rest.count(")") > rest.count("(") else rest
        if link := canonical_link(f"{opening if '/' in opening else 'https://doi.org/'}{rest}"):
            yield link


def _is_same_site(link: str, own: str | None) -> bool:
    return site_of(link) is not None and site_of(link) == site_of(own)


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text).casefold()
