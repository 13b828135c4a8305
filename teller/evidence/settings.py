from pydantic import Field

from teller.section import Section


class EvidenceSettings(Section):
    """Finding the passages that bear on a claim."""

    passages: int = Field(default=3, ge=1, le=10)
    """How many passages the models read for each claim, at most."""
    min_similarity: float = Field(default=0.5, ge=-1, le=1)
    """The relevance gate: a passage whose cosine with the claim is lower is not evidence."""
