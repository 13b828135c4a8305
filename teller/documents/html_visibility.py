"""Removing from HTML what its reader would see struck out, or would not see at all."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from lxml import etree
from lxml.html import HtmlElement

_STRUCK = frozenset({"s", "del", "strike"})
# Sites hide the whole page until a script has run.
_NEVER_HIDDEN = frozenset({"html", "body", "head", "script", "meta"})
# React sends the finished parts of a page hidden, and a script moves them into place.
_STREAMED = re.compile(r"S:\w+")
_DECLARATION = re.compile(
    r"(?<![\w-])(display|visibility|text-decoration)(?:-line)?\s*+:([^;]*+)", re.IGNORECASE
)
_HIDING = {"display": "none", "visibility": "hidden", "text-decoration": "line-through"}
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_UP_TO_BRACE = re.compile(r"([^{}]*+)([{}]|\Z)")
_SIMPLE_SELECTOR = re.compile(r"([a-zA-Z][a-zA-Z0-9]*+)?((?:[.#](?:[\w-]|\\.)++)++)")
_NAME = re.compile(r"[.#](?:[\w-]|\\.)++")


@dataclass(frozen=True)
class _Rule:
    precedence: tuple[int, int]
    tag: str
    names: frozenset[str]
    hides: dict[str, bool]
    """For each property that the rule sets, whether its value hides or strikes out."""


def remove_dead_text(tree: HtmlElement) -> None:
    """Goes by tags, attributes, inline styles, and the page's own rules for a class or an id."""
    etree.strip_elements(tree, etree.Comment, etree.ProcessingInstruction, "template", with_tail=False)
    rules = _rules(tree)
    for element in [each for each in tree.iter("*") if _is_dead(each, rules)]:
        remove(element)


def remove(element: HtmlElement) -> None:
    """Keeps the text that follows it. A cell is only emptied, so that the next stay under their headers."""
    if element.tag in ("td", "th") or element.getparent() is None:
        element.text = None
        del element[:]
    else:
        element.drop_tree()


def _is_dead(element: HtmlElement, rules: dict[str, list[_Rule]]) -> bool:
    if element.tag in _STRUCK or element.get("role") == "deletion":
        return True
    if not element.attrib or element.tag in _NEVER_HIDDEN or _STREAMED.fullmatch(element.get("id", "")):
        return False
    names = {f".{name}" for name in element.get("class", "").split()} | {f"#{element.get('id')}"}
    matching = [
        rule
        for name in names
        for rule in rules.get(name, [])
        if rule.names <= names and rule.tag in ("", element.tag)
    ]
    hides = {"display": element.get("hidden") not in (None, "until-found")}
    for rule in sorted(matching, key=lambda rule: rule.precedence):
        hides |= rule.hides
    if not any((hides | _declared(element.get("style", ""))).values()):
        return False
    # What holds the page's only headline is the page itself, waiting for a script to show it.
    return not (element.find(".//h1") is not None and element.xpath("count(//h1) = count(.//h1)"))


def _declared(style: str) -> dict[str, bool]:
    return {name: _HIDING[name] in value for name, value in _DECLARATION.findall(style.lower())}


def _rules(tree: HtmlElement) -> dict[str, list[_Rule]]:
    """Each rule is filed under one of its classes or ids."""
    rules: dict[str, dict[tuple[str, bool], _Rule]] = defaultdict(dict)
    sheets = tree.xpath("//style[not(@media='print') and not(ancestor::noscript)]/text()")
    for order, (selector, hides, is_conditional) in enumerate(_selectors(" ".join(sheets))):
        *ancestors, subject = re.split(r"[\s>+~]+", selector)
        if not (simple := _SIMPLE_SELECTOR.fullmatch(subject)):
            continue
        names = frozenset(name.replace("\\", "") for name in _NAME.findall(simple[2]))
        weight = sum(100 if name[0] == "#" else 10 for name in names) + bool(simple[1])
        if is_conditional := is_conditional or bool(ancestors):
            # Text that shows on some screens, or in some places, is kept.
            hides, weight = {name: False for name, is_hidden in hides.items() if not is_hidden}, 1_000
        earlier = rules[min(names)].get((subject, is_conditional))
        rules[min(names)][subject, is_conditional] = _Rule(
            (weight, order), (simple[1] or "").lower(), names, (earlier.hides if earlier else {}) | hides
        )
    return {name: list(filed.values()) for name, filed in rules.items()}


def _selectors(css: str) -> Iterator[tuple[str, dict[str, bool], bool]]:
    """Each selector, what it sets, and whether it is inside another rule, such as `@media`."""
    opened: list[str] = []
    for text, brace in _UP_TO_BRACE.findall(_COMMENT.sub("", css)):
        if brace == "{":
            opened.append(text.rpartition(";")[2].strip())
        elif opened:
            selectors = opened.pop()
            if (hides := _declared(text)) and not (opened and "print" in opened[-1]):
                yield from ((selector.strip(), hides, bool(opened)) for selector in selectors.split(","))
