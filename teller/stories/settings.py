from typing import Annotated, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from teller.delivery.settings import Email
from teller.section import Section

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


def _beat_name(name: str) -> str:
    if not (name.strip() and name.isprintable() and len(name) <= 60):
        raise ValueError("a beat's name is one line of at most 60 characters")
    return name


BeatName = Annotated[str, AfterValidator(_beat_name)]


class FindingSettings(Section):
    """Finding repeats, discrepancies and corrections."""

    look_back_days: int = Field(default=30, ge=1, le=3650)
    """A new ruling or fact-check is sought in the news of this many days."""
    model: str = "stance"
    """The NLI model under [models] that confirms a repeat. With "", only close copies are found."""


class BeatSettings(Section):
    """A beat, which gets its own section of the report and its own email."""

    about: str = Field(default="", max_length=1000)
    """What it covers, in plain words."""
    names: list[Name] = Field(default_factory=list, max_length=1000)
    """A claim that names one of these is on the beat, whatever its subject."""
    mute: list[Name] = Field(default_factory=list, max_length=1000)
    """A claim that names one of these, or is from such an outlet, is never on it."""
    recipients: list[Email] = Field(default_factory=list)
    """Who gets the beat's email."""

    @model_validator(mode="after")
    def _covers_something(self) -> Self:
        if not (self.about.strip() or self.names):
            raise ValueError("say what the beat is `about`, or give `names` to watch")
        return self
