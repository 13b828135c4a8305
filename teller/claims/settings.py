from pydantic import Field

from teller.section import Section


class ClaimSettings(Section):
    """Picking the claims worth checking."""

    per_article: int = Field(default=3, ge=1, le=50)
    """The most claims taken from one article."""
    min_checkworthiness: float = Field(default=0.55, ge=0, le=1)
    """A sentence that scores less is not a claim."""
    paraphrase_model: str = "stance"
    """The NLI model under [models] that says whether two wordings are one claim. "" does without one."""
    extractor_model: str = ""
    """A language model under [models] that writes each article's claims. "" takes its own sentences."""
