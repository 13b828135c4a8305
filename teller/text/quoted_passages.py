"""The stretches of a quotation that claim to be word for word, and the marks that stand for other words."""

import re
from collections.abc import Iterator

from teller.text.name_forms import is_title_case
from teller.text.prose import Span

# An ellipsis, or what an editor or a transcriber has put in.
EDITORS_MARK = re.compile(
    r"""\.\s?\.\s?\.(?:\s?\.)? | … | \[[^\[\]]{0,200}\]
      | \((?:(?:[\w'’.-]+\ ){0,3}[\w'’.-]+|\d\d?:\d\d(?::\d\d)?)\) | \b\w++(?:[*]+|-{3,})\w*""",
    re.VERBOSE,
)
_NAMES_A_WORK = re.compile(
    r"""\b(?: so-called | (?:en)?titled | headlined | dubbed | known\ as | named | hashtag
        | book | novel | memoir | film | movie | documentary | song | single | album | play | poem
        | show | series | episode | essay
        | (?:report|paper|study|article|exhibition|campaign|programme|program)(?:\ called)?
    ),?\ \Z""",
    re.VERBOSE | re.IGNORECASE,
)


def is_title_of_a_work(text: str, quotation: Span) -> bool:
    start, end = max(0, quotation[0]), quotation[1]
    inside = text[start:end].strip("\"“”‘’'.,")
    is_shouted = inside.isupper() or is_title_case(text)
    is_capitalised = is_title_case(inside) and not is_shouted and len(inside.split()) < 16
    return is_capitalised or bool(_NAMES_A_WORK.search(text, max(0, start - 30), start))


def verbatim_spans(text: str, quotation: Span) -> Iterator[Span]:
    """The stretches between the quotation's ellipses and bracketed words."""
    start, end = max(0, quotation[0]), min(len(text), quotation[1])
    for mark in EDITORS_MARK.finditer(text, start, end):
        yield start, mark.start()
        start = mark.end()
    yield start, end
