from typing import Annotated

from pydantic import Field, StringConstraints

from teller.section import Section


class IngestSettings(Section):
    """Polling feeds and fetching articles."""

    languages: list[Annotated[str, StringConstraints(pattern="^[a-z]{2}$")]] = Field(
        default=["en"], min_length=1
    )
    """The languages that your models read, as ISO 639-1 codes. Other articles are stored but not checked."""
    max_age_days: float = Field(default=7, gt=0, le=100_000)
    """An article older than this when it is first seen is stored but not checked."""
    page_seconds: float = Field(default=300, ge=0)
    """The time that one poll may spend on articles' pages. The rest wait for the next. 0 fetches no pages."""
    reread_hours: float = Field(default=12, ge=0, le=100_000)
    """A page is read once more after this long, to catch edits that its feed does not show. 0 is never."""
    workers: int = Field(default=16, ge=1, le=256)
    """How many downloads run at once."""
