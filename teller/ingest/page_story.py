"""A story from its HTML, whole: headline, standfirst, captions and all, without the site around it."""

from collections.abc import Sequence
from copy import deepcopy

from lxml import etree
from lxml.html import HtmlElement

from teller.documents.blocks import Block, tidy
from teller.documents.html.reader import blocks_in, parse_fragment, simplify
from teller.documents.html.styles import remove
from teller.documents.text_files import text_in
from teller.ingest.page_text import article_blocks, own_blocks
from teller.ingest.pages import ONE_AT_A_TIME, parse_html
from teller.text import layout
from teller.text.boilerplate import asks_consent
from teller.text.copy_marks import is_site_prompt, is_stamp
from teller.text.wording import fold

_MENUS = "//nav | //*[@role='navigation']"
_LINKS_ALONE = (
    "//li[a[@href]][not(text()[normalize-space()])] | //div[a[@href]][not(text()[normalize-space()])]"
)
_FEW_LINKS = 8
_FEWEST_WORDS = 5
_MOST_OF_THE_STORY = 0.8


def story_blocks(html: bytes) -> list[Block]:
    """Of a writer's own HTML, everything. Of a page saved from a site, its article."""
    tree = _tree(html)
    if not _is_of_a_site(tree):
        return _all_blocks(tree)
    with ONE_AT_A_TIME:
        article = article_blocks(deepcopy(tree))
    found = {fold(each.text) for each in article}
    sentences = {fold(each.text) for each in article if _is_sentence(each)}
    # A paragraph that is all one link would be taken for a menu's entry.
    for paragraph in [each for each in tree.iter("p") if fold(each.text_content()) in sentences]:
        etree.strip_tags(paragraph, "a")
    headline, blocks = _headline(tree), own_blocks(deepcopy(tree))
    places = _first_places(blocks, sentences)
    if not article:
        story = blocks
    elif not places or len(places) < _MOST_OF_THE_STORY * len(sentences):
        story = article
    else:
        start, end = _stretch(blocks, places, headline, _container_text(tree, sentences))
        story = [each for each in blocks[start:end] if fold(each.text) in found or _is_copy(each)]
        story = _with_missing(story, article)
    story = [each for each in story if fold(each.text) != fold(headline) and not _is_the_sites(each.text)]
    while story and story[-1].role == "heading":
        story.pop()
    return [*([Block(headline, "heading")] if headline else []), *_without_repeated_captions(story)]


def document_blocks(html: bytes) -> list[Block]:
    """Everything but a site's menus, for a page that may be a report and no story."""
    tree = _tree(html)
    if not _is_of_a_site(tree):
        return _all_blocks(tree)
    with ONE_AT_A_TIME:
        article = article_blocks(deepcopy(tree))
    return _with_missing(own_blocks(tree), article)


def _tree(html: bytes) -> HtmlElement:
    tree = parse_html(html) if b"<" in html else parse_fragment(text_in(html))
    simplify(tree)
    return tree


def _is_of_a_site(tree: HtmlElement) -> bool:
    has_outer_parts = tree.xpath("//script[@src] | //body/header | //body/footer")
    is_published = tree.xpath(
        "//meta[@property='og:type' or @property='og:title'] | //link[@rel='canonical']"
    )
    return bool(
        tree.xpath(_MENUS) or has_outer_parts or is_published or len(tree.xpath(_LINKS_ALONE)) > _FEW_LINKS
    )


def _all_blocks(tree: HtmlElement) -> list[Block]:
    remove(tree, list(tree.iter("title")))
    return blocks_in(tree)


def _headline(tree: HtmlElement) -> str:
    """A site's name may be a first-level heading too, so one that the page's title repeats is best."""
    titles = [
        tidy(each) for each in tree.xpath("//meta[@property='og:title']/@content | //head/title/text()")
    ]
    headings = [text for each in tree.iter("h1") if (text := tidy(" ".join(each.text_content().split())))]
    repeated = [each for each in headings if any(fold(each) in fold(title) for title in titles)]
    return max(
        [each for each in repeated if len(each.split()) > 3] or headings or titles[:1], key=len, default=""
    )


def _first_places(blocks: Sequence[Block], wanted: set[str]) -> list[int]:
    places: dict[str, int] = {}
    for at, block in enumerate(blocks):
        if (text := fold(block.text)) in wanted:
            places.setdefault(text, at)
    return list(places.values())


def _container_text(tree: HtmlElement, sentences: set[str]) -> str:
    """That of the smallest element that holds all of the article's paragraphs."""
    lines = [list(each.iterancestors()) for each in tree.iter("p") if fold(each.text_content()) in sentences]
    shared = set.intersection(*map(set, lines)) if lines else set()
    container = next((each for each in lines[0] if each in shared), None) if lines else None
    return "" if container is None else _letters(container.text_content())


def _stretch(blocks: Sequence[Block], places: Sequence[int], headline: str, inside: str) -> tuple[int, int]:
    """From the headline to the last block that is in the same element as the article's paragraphs."""
    start, end = places[0], places[-1] + 1
    headlines = [
        at for at in range(start) if blocks[at].role == "heading" and fold(blocks[at].text) == fold(headline)
    ]
    while start and _letters(blocks[start - 1].text) in inside and _is_copy(blocks[start - 1]):
        start -= 1
    while end < len(blocks) and _letters(blocks[end].text) in inside and _is_copy(blocks[end]):
        end += 1
    return min([start, *headlines[-1:]]), end


def _with_missing(blocks: Sequence[Block], article: Sequence[Block]) -> list[Block]:
    """Puts back each sentence of the article that was taken for a menu, such as one that is all a link."""
    kept, at = list(blocks), 0
    texts = [_letters(each.text) for each in kept]
    whole = "".join(texts)
    for block in article:
        if (text := _letters(block.text)) in texts[at:]:
            at = texts.index(text, at) + 1
        elif text not in whole and _is_sentence(block):
            kept.insert(at, block)
            texts.insert(at, text)
            at += 1
    return kept


def _without_repeated_captions(blocks: Sequence[Block]) -> list[Block]:
    """A page gives a caption again for the enlarged picture."""
    first = {each.text: each for each in reversed(blocks) if each.is_caption}
    return [each for each in blocks if not each.is_caption or first[each.text] is each]


def _is_the_sites(text: str) -> bool:
    return asks_consent(text) or is_site_prompt(tidy(text)) or is_stamp(tidy(text)) or not _letters(text)


def _is_sentence(block: Block) -> bool:
    return layout.ends_sentence(block.text) and len(block.text) > 2 * _FEWEST_WORDS


def _is_copy(block: Block) -> bool:
    """As against a button or a label, such as "Advertisement" or "Share this"."""
    is_long = len(block.text.split()) >= _FEWEST_WORDS
    return is_long or _is_sentence(block) or block.role in ("heading", "row")


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
