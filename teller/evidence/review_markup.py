"""ClaimReview that is written into a page's own elements, as microdata or RDFa, in the shape of JSON-LD."""

import re
from collections.abc import Iterator
from typing import Any

_SCOPES = "//*[contains(@itemtype, 'ClaimReview') or contains(@typeof, 'ClaimReview')]"
_LIVE_TEXT = (
    ".//text()[not(ancestor::s or ancestor::del or ancestor::strike or ancestor::script or ancestor::style)]"
)
_MOST_REVIEWS = 200
_MOST_REFERENCES = 10
_NAMES = {
    "claimReviewed",
    "reviewRating",
    "alternateName",
    "name",
    "author",
    "publisher",
    "url",
    "datePublished",
}


def marked_reviews(tree: Any) -> Iterator[dict[str, Any]]:
    for scope in tree.xpath(_SCOPES)[:_MOST_REVIEWS]:
        # Microdata may keep some of an item's properties elsewhere in the page.
        ids = scope.get("itemref", "").split()[:_MOST_REFERENCES]
        yield _item(scope, [each for id_ in ids for each in tree.xpath("//*[@id=$id]", id=id_)[:1]])


def _item(scope: Any, referred: list[Any]) -> dict[str, Any]:
    item: dict[str, Any] = {"@type": _term(scope.get("itemtype") or scope.get("typeof") or "")}
    waiting = [*scope, *referred][::-1]
    while waiting:
        element = waiting.pop()
        is_scope = element.get("itemscope") is not None or element.get("typeof") is not None
        for name in map(_term, (element.get("itemprop") or element.get("property") or "").split()):
            if name in _NAMES and name not in item:
                item[name] = _value(element, name, is_scope)
        if not is_scope:
            waiting += element[::-1]
    return item


def _value(element: Any, name: str, is_scope: bool) -> Any:
    if name == "url":
        return element.get("href") or element.get("content")
    if is_scope and name in ("reviewRating", "author", "publisher"):
        return _item(element, [])
    text = element.get("content") or element.get("datetime") or element.get("alt")
    text = text or "".join(element.xpath(_LIVE_TEXT))
    return {"name": text} if name in ("author", "publisher") else text


def _term(name: str) -> str:
    """The name without its vocabulary, which may be written "schema:" or "https://schema.org/"."""
    return re.split(r"[:/#]", name.strip())[-1]
