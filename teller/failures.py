"""A failure belongs to its item: finding which one of a batch raised, so that the rest can go on."""

import logging
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from teller.errors import TellerError, cause_of

log = logging.getLogger(__name__)

Thing = TypeVar("Thing")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Subject:
    """An item as the record of failures knows it."""

    kind: Literal["article", "claim", "story", "file", "request"]
    item_id: str
    item: str
    """What people know it by."""
    content: str = ""
    """Stands for what the step was given. An item whose content changes is tried again."""


@dataclass
class Attempts(Generic[Thing]):
    """What became of the items that one step has tried."""

    subject_of: Callable[[Thing], Subject]
    outcomes: dict[Subject, str | None] = field(default_factory=dict)
    """Each item's cause of failure, or None if it worked."""

    def together(self, things: Sequence[Thing], work: Callable[[Sequence[Thing]], Result]) -> list[Result]:
        """One result for the whole batch. If that raises, one for each part of it that does not.

        The work may be repeated on smaller parts, so it must leave nothing half done.
        """
        if not things:
            return []
        try:
            result = work(things)
        except TellerError:
            raise  # a model that is down, or a mistake in the settings, would fail any item
        except Exception as error:
            if len(things) == 1:
                self._fail(things[0], error)
                return []
        else:
            for subject in map(self.subject_of, things):
                self.outcomes.setdefault(subject, None)
            return [result]
        half = len(things) // 2
        return [*self.together(things[:half], work), *self.together(things[half:], work)]

    def singly(self, things: Sequence[Thing], work: Callable[[Thing], Result]) -> list[Result]:
        """A result for each item that does not raise."""
        return [result for thing in things for result in self.together([thing], lambda one: work(one[0]))]

    @property
    def failed(self) -> dict[Subject, str]:
        return {subject: cause for subject, cause in self.outcomes.items() if cause}

    def _fail(self, thing: Thing, error: Exception) -> None:
        subject, cause = self.subject_of(thing), cause_of(error)
        self.outcomes[subject] = cause
        traceback = error if os.environ.get("TELLER_DEBUG") else None
        log.warning("Set aside the %s %r. %s", subject.kind, subject.item[:200], cause, exc_info=traceback)
