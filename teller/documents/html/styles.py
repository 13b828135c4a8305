"""Applying an HTML page's styles, as far as they strike text out, hide it or raise it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from lxml import etree
from lxml.html import HtmlElement

_REMOVED = "teller-removed"
_MOST_RULES = 200
_STRUCK = frozenset({"s", "del", "strike"})
# Sites hide the whole page until a script has run.
_NEVER_HIDDEN = frozenset({"html", "body", "head", "script", "meta"})
# React sends the finished parts of a page hidden, and a script moves them into place.
_STREAMED = re.compile(r"S:\w+")
_DECLARATION = re.compile(
    r"(?<![\w-]) (display | visibility | text-decoration | vertical-align) (?:-line)? \s*+ : ([^;]*+)",
    re.VERBOSE,
)
_EFFECTS = {
    "display": "none",
    "visibility": "hidden",
    "text-decoration": "line-through",
    "vertical-align": "super",
}
_NO_SIZE = re.compile(r"font-size\s*:\s*0(?:px|pt|em)?\s*(?:;|\Z)")
_SHIFTED_UP = re.compile(r"(?<![\w-])top\s*:\s*-[\d.]+e[mx]")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_UP_TO_BRACE = re.compile(r"([^{}]*+)([{}]|\Z)")
_SIMPLE_SELECTOR = re.compile(r"([a-zA-Z][a-zA-Z0-9]*+)?((?:[.#](?:[\w-]|\\.)++)*+)")
_NAME = re.compile(r"[.#](?:[\w-]|\\.)++")


@dataclass(frozen=True)
class _Selector:
    """Such as `p.old`."""

    tag: str
    names: frozenset[str]

    def matches(self, element: HtmlElement) -> bool:
        return self.tag in ("", element.tag) and self.names <= _names(element)


@dataclass(frozen=True)
class _Rule:
    precedence: tuple[int, int]
    subject: _Selector
    ancestors: tuple[_Selector, ...]
    effects: dict[str, bool]
    """For each property that the rule sets, whether its value hides, strikes out or raises."""


def apply_styles(tree: HtmlElement) -> None:
    """Removes dead text, and makes raised text `sup`. Only the page's own simple rules are known."""
    etree.strip_elements(tree, etree.Comment, etree.ProcessingInstruction, "template", with_tail=False)
    rules, headlines, dead = _rules(tree), tree.findall(".//h1"), []
    # What holds the page's only headline is the page itself, waiting for a script to show it.
    whole_page = set(headlines[0].iterancestors()) if len(headlines) == 1 else set()
    for element in tree.iter("*"):
        effects = _effects(element, rules)
        if effects.pop("vertical-align", False) and element.tag in ("span", "font", "small", "i", "em"):
            element.tag = "sup"
        if any(effects.values()) and element not in whole_page:
            dead.append(element)
    remove(tree, dead)


def remove(tree: HtmlElement, elements: list[HtmlElement]) -> None:
    """Keeps the text that follows each. A cell is only emptied, so that the next stay under their headers."""
    for element in elements:
        element.text = None
        del element[:]
        if element.tag not in ("td", "th") and element is not tree:
            element.tag = _REMOVED
    etree.strip_tags(tree, _REMOVED)


def _names(element: HtmlElement) -> set[str]:
    return {f".{name}" for name in element.get("class", "").split()} | {f"#{element.get('id')}"}


def _effects(element: HtmlElement, rules: dict[str, list[_Rule]]) -> dict[str, bool]:
    if element.tag in _STRUCK or element.get("role") == "deletion":
        return {"text-decoration": True}
    if element.tag in _NEVER_HIDDEN or _STREAMED.fullmatch(element.get("id", "")):
        return {}
    matching = [
        rule
        for name in (element.tag, *_names(element))
        for rule in rules.get(name, [])
        if rule.subject.matches(element)
        and all(any(map(outer.matches, element.iterancestors())) for outer in rule.ancestors)
    ]
    effects = {"display": element.get("hidden") not in (None, "until-found")}
    for rule in sorted(matching, key=lambda rule: rule.precedence):
        effects |= rule.effects
    if style := element.get("style", "").lower():
        effects |= _declared(style) | {"font-size": len(element) == 0 and bool(_NO_SIZE.search(style))}
        if _SHIFTED_UP.search(style) and len(element.text or "") < 4:
            effects["vertical-align"] = True
    return effects


def _declared(style: str) -> dict[str, bool]:
    return {name: _EFFECTS[name] in value for name, value in _DECLARATION.findall(style.lower())}


def _rules(tree: HtmlElement) -> dict[str, list[_Rule]]:
    """Each rule is filed under one of its classes or ids, or else under its tag."""
    rules: dict[str, list[_Rule]] = defaultdict(list)
    sheets = tree.xpath("//style[not(@media='print') and not(ancestor::noscript)]/text()")
    for order, (written, effects, is_conditional) in enumerate(_selectors(" ".join(sheets))):
        parts = [_selector(part) for part in re.split(r"[\s>]+", written)]
        if not (subject := parts[-1]):
            continue
        ancestors = tuple(filter(None, parts[:-1]))
        weight = sum(100 if name[0] == "#" else 10 for part in (*ancestors, subject) for name in part.names)
        filed = rules[min(subject.names, default=subject.tag)]
        if is_conditional or len(parts) > 1 or not subject.names:
            # Scripts and screens decide whether such a rule hides anything, so it may only show text.
            shows = {name: False for name in ("display", "visibility") if effects.get(name) is False}
            if shows and subject.names:
                filed.append(_Rule((1_000, order), subject, (), shows))
            is_certain = not is_conditional and len(ancestors) == len(parts) - 1
            effects = {
                name: True
                for name in ("text-decoration", "vertical-align")
                if is_certain and effects.get(name)
            }
        if effects:
            filed.append(_Rule((weight + bool(subject.tag), order), subject, ancestors, effects))
    return {name: filed[-_MOST_RULES:] for name, filed in rules.items()}


def _selector(written: str) -> _Selector | None:
    if not (written and (simple := _SIMPLE_SELECTOR.fullmatch(written))):
        return None
    names = frozenset(name.replace("\\", "") for name in _NAME.findall(simple[2]))
    return _Selector((simple[1] or "").lower(), names)


def _selectors(css: str) -> Iterator[tuple[str, dict[str, bool], bool]]:
    """Each selector, what it sets, and whether it is inside another rule, such as `@media`."""
    opened: list[str] = []
    for text, brace in _UP_TO_BRACE.findall(_COMMENT.sub("", css)):
        if brace == "{":
            opened.append(text.rpartition(";")[2].strip())
        elif opened:
            selectors = opened.pop()
            if (effects := _declared(text)) and not (opened and "print" in opened[-1]):
                yield from ((selector.strip(), effects, bool(opened)) for selector in selectors.split(","))
