"""A citation's words, as an editor needs to see them."""

from collections.abc import Mapping
from typing import Any

from teller.evidence.passages import on_one_line
from teller.text.headlines import adds_to


def quoted(citation: Mapping[str, Any], claim: str) -> str:
    """A teaser leaves its main fact to the headline. Where the models read both, both are quoted.

    What Teller wrote from a series' cells is no source's words, so it has no quotation marks.
    """
    title, text = on_one_line(citation["title"] or ""), on_one_line(citation["quote"])
    if citation.get("is_worked_out"):
        return text
    return f"“{title}” … “{text}”" if adds_to(title, text, claim) else f"“{text}”"
