"""The articles that carry a claim, and which documents are only their own words over again."""

from collections.abc import Sequence
from dataclasses import dataclass

from teller.evidence import copies
from teller.evidence.copied_claims import is_copied_claim
from teller.evidence.index import SourceIndex
from teller.ingest.links import link_key
from teller.items import Passage


@dataclass(frozen=True)
class Carrier:
    """An article that carries the claim."""

    url: str | None
    title: str
    text: str
    links: tuple[str, ...] = ()
    """For an article that is checked on request, the documents that it links to."""


@dataclass(frozen=True)
class WithheldDocument(Carrier):
    """No copy of it is evidence, whatever the claim says. A measurement hides a claim's source this way."""


def is_own_evidence(claim: str, carriers: Sequence[Carrier], passage: Passage, index: SourceIndex) -> bool:
    """Whether the passage is from an article that carries the claim, or from where it copied the claim."""
    if passage.url and any(
        carrier.url and link_key(carrier.url) == link_key(passage.url) for carrier in carriers
    ):
        return True
    # A fact-check repeats the words that it reviews, without being a copy of them.
    if passage.review or not carriers:
        return False
    title, text = passage.title or "", index.document_text(passage.document_id)
    document = copies.shingles(text)
    return any(
        isinstance(carrier, WithheldDocument)
        or is_copied_claim(claim, f"{carrier.title}\n\n{carrier.text}", f"{title}\n\n{text}")
        for carrier in carriers
        if copies.same_headline(carrier.title, title)
        or copies.is_copy(copies.shingles(carrier.text or carrier.title), document)
    )
