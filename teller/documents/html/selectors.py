"""The simple CSS selectors: a tag with classes, ids and attributes."""

import re
from dataclasses import dataclass

from lxml.html import HtmlElement

_NAME = r"[.#](?:[\w-]|\\.)++"
_ATTRIBUTE = r"""\[[\w-]++(?:=(?:[\w-]++|"[\w-]*+"|'[\w-]*+'))?\]"""
_PART = re.compile(f"{_NAME}|{_ATTRIBUTE}")
_SIMPLE = re.compile(rf"([a-zA-Z][a-zA-Z0-9]*+)?((?:{_PART.pattern})*+)")


@dataclass(frozen=True)
class Selector:
    """Such as `p.old` or `[data-state=repealed]`."""

    tag: str
    names: frozenset[str]

    def matches(self, element: HtmlElement) -> bool:
        return self.tag in ("", element.tag) and self.names <= names_of(element)


def selector_of(written: str) -> Selector | None:
    """None for one that is not simple, or that hides a page only until its script has run (`[v-cloak]`)."""
    if not (written and (simple := _SIMPLE.fullmatch(written))) or "cloak" in written:
        return None
    names = frozenset(re.sub(r"""[\\"']""", "", name) for name in _PART.findall(simple[2]))
    return Selector((simple[1] or "").lower(), names)


def names_of(element: HtmlElement) -> set[str]:
    """Each part of a selector, other than a tag, that matches the element."""
    names = {f".{name}" for name in element.get("class", "").split()} | {f"#{element.get('id')}"}
    return names.union(*({f"[{name}]", f"[{name}={value}]"} for name, value in element.items()))
