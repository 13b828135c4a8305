"""The articles that carry a claim, which are never its evidence."""

from collections.abc import Sequence
from dataclasses import dataclass

from teller.evidence import copies
from teller.evidence.index import SourceIndex
from teller.ingest.links import link_key
from teller.items import Passage


@dataclass(frozen=True)
class Carrier:
    """An article that carries the claim."""

    url: str | None
    title: str
    text: str


def is_own_evidence(claim: str, carriers: Sequence[Carrier], passage: Passage, index: SourceIndex) -> bool:
    if passage.url and any(
        carrier.url and link_key(carrier.url) == link_key(passage.url) for carrier in carriers
    ):
        return True
    # A fact-check repeats the words that it reviews, without being a copy of them.
    if passage.review or not carriers:
        return False
    document = copies.shingles(index.document_text(passage.document_id))
    return any(
        copies.same_headline(carrier.title, passage.title or "")
        or copies.is_copy(copies.shingles(carrier.text or carrier.title), document)
        for carrier in carriers
    )
