"""What Teller asks of a model. Making a back end loads nothing: weights load at the first call."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Prompt:
    """One question about some text.

    A language model reads `context`, a blank line, then `question`, and answers yes or no. A classifier
    reads the pair (premise and hypothesis, for NLI), or `context` alone when `question` is empty, and
    "yes" is the probability of its class `label`. Only `context` is ever windowed.
    """

    context: str
    question: str
    label: str | None = None


@dataclass(frozen=True)
class Answer:
    """2·P(yes) − 1, or no value and the reason why."""

    value: float | None
    reason: str | None = None

    def is_yes(self, least: float) -> bool:
        """Whether a yes is at least that likely. False when there is no value."""
        return self.value is not None and (self.value + 1) / 2 >= least


class Answerer(Protocol):
    @property
    def fingerprint(self) -> str:
        """All that decides an answer besides the prompt: model, revision, precision and method."""

    def answer(self, prompts: Sequence[Prompt]) -> list[Answer]:
        """An answer per prompt, in order. A bad prompt costs only its own; an unusable model raises."""


@dataclass(frozen=True)
class Draft:
    """Generated text, or none and the reason why."""

    text: str | None
    reason: str | None = None


class Generator(Protocol):
    @property
    def fingerprint(self) -> str:
        """As for `Answerer`."""

    def generate(self, prompts: Sequence[str], max_tokens: int) -> list[Draft]:
        """A greedy continuation per prompt, in order."""
