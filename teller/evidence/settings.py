from pydantic import Field

from teller.section import Section


class EvidenceSettings(Section):
    """Finding the passages that bear on a claim."""

    passages: int = Field(default=3, ge=1, le=10)
    """How many passages the models read for each claim, at most."""
    min_similarity: float = Field(default=0.35, ge=-1, le=1)
    """A passage whose cosine with the claim is lower is not looked at."""
    min_relevance: float = Field(default=0.5, ge=0, le=1)
    """A passage less likely than this to be on the claim's subject is not evidence."""
    reranker: str = "cross-encoder/ms-marco-MiniLM-L6-v2"
    """The cross-encoder that reads claim and passage together. "" does without one."""
    query_model: str = ""
    """A language model under [models] that writes a second query for each claim. "" does without one."""
    refresh_minutes: float = Field(default=20, gt=0)
    """How long one refresh may read, shared among the sources. Each goes on from there at the next."""
    look_ups: list[str] = Field(default_factory=list)
    """Services to search for claims with no evidence: "wikipedia", "pubmed", "google-fact-checks".
    The claims' keywords are sent to them."""
    look_ups_per_run: int = Field(default=20, ge=1, le=1000)
    """How many claims a run looks up, the most check-worthy first."""
