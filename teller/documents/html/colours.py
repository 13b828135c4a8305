"""Text that a page's inline styles make transparent, or the colour of its background."""

import re

from lxml.html import HtmlElement

from teller.documents.html.elements import BLOCKS

_DECLARATION = re.compile(r"(?<![\w-])([a-z-]++)\s*+:([^;!]*+)")
_PLAIN_COLOURS = {
    **dict.fromkeys(("white", "#fff", "#ffffff", "rgb(255,255,255)"), "white"),
    **dict.fromkeys(("black", "#000", "#000000", "rgb(0,0,0)"), "black"),
}


def is_plain_page(tree: HtmlElement) -> bool:
    """Whether it is a whole page, and no style sheet could give its text a colour or a background."""
    sheets = " ".join(tree.xpath("//style/text()")).lower()
    has_others = tree.xpath("//link[contains(@rel, 'stylesheet')] | //script[@src] | //*[@background]")
    return (
        tree.find("head") is not None and not has_others and not re.search("background|color|@import", sheets)
    )


def is_unseen(element: HtmlElement, on_plain_page: bool) -> bool:
    own = _style(element)
    if not own or any(each.tag in BLOCKS - {"br"} or _style(each) for each in element.iterdescendants()):
        return False
    if re.fullmatch(r"0(?:\.0+)?%?", own.get("opacity", "")):
        # Text that a script will fade in starts transparent too.
        fades = any(name.startswith(("transform", "transition", "animation", "will-change")) for name in own)
        return not fades and not any(name.startswith("data-") for name in element.attrib)
    if not own.keys() & {"color", "background"}:
        return False
    shown = {"color": "black", "background": "white"} if on_plain_page else {}
    for each in (*reversed(list(element.iterancestors())), element) if on_plain_page else (element,):
        shown |= _style(each)
    is_placed = shown.keys() & {"position", "text-shadow", "background-image"}
    return not is_placed and shown.get("color", "") == shown.get("background") in ("white", "black")


def _style(element: HtmlElement) -> dict[str, str]:
    written = [("color", element.get("color") or element.get("text")), ("background", element.get("bgcolor"))]
    written += _DECLARATION.findall(element.get("style", "").lower())
    values = {name.replace("background-color", "background"): value for name, value in written if value}
    values = {name: "".join(value.lower().split()) for name, value in values.items()}
    return {name: _PLAIN_COLOURS.get(value, value) for name, value in values.items()}
