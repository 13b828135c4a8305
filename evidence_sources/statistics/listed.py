"""Refreshing a list of tables, each by its own requests, no more often than they can change."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date

from teller.code_version import code_version
from teller.errors import InputError, TellerError
from teller.evidence.sources import Changes, Context, table_of
from teller.statistics.replies.figures import Table
from teller.web.errors import WebError

# After any other failure of a request, the service is down or wants no more of them.
_OF_ONE_TABLE = (500, 502, 504)


@dataclass(frozen=True)
class Reading:
    table: Table | None
    """None if the service says that it has not changed."""
    stamp: str | None = None
    """The service's mark of this release, which is handed back next time."""
    due: date | None = None
    """A day on which to ask at every refresh, and not just once."""


def names_in(text: str, pattern: str, example: str) -> list[str]:
    names = list(dict.fromkeys(each.strip() for each in text.split("|") if each.strip()))
    for name in names or [text]:
        if not re.fullmatch(pattern, name):
            raise InputError(f"“{name[:200]}” is not {example}. Join several with |.")
    return names


@contextmanager
def refusals(causes: Mapping[int, str]) -> Iterator[None]:
    """A request that fails with one of these statuses needs a person, who is told that cause."""
    try:
        yield
    except WebError as error:
        if error.status and error.status in causes:
            raise InputError(causes[error.status]) from error
        raise


def daily_changes(
    context: Context, names: Sequence[str], read: Callable[[str, str | None], Reading], cursor: str | None
) -> Iterator[Changes]:
    """One table's failure is raised after the others have been read. Nothing is ever withdrawn."""
    today, before = str(context.now.date()), json.loads(cursor or "{}")
    state = before["tables"] if before.get("code") == code_version() else {}
    failures: list[TellerError] = []
    for name in names:
        asked, stamp, due = state[name] if name in state and name in context.held else (None, None, None)
        if asked == today and due != today:
            continue
        try:
            reading = read(name, stamp)
            if reading.table and not reading.table[0]:
                raise InputError("It has no figures.")
        except (InputError, WebError) as error:
            if isinstance(error, InputError):
                error = InputError(f"{name}: {error}")
            elif error.status not in _OF_ONE_TABLE:
                raise
            failures.append(error)
            continue
        state[name] = (today, reading.stamp, str(reading.due))
        yield Changes(
            documents=[table_of(name, *reading.table)] if reading.table else [],
            cursor=json.dumps({"code": code_version(), "tables": state}),
        )
    if failures:
        needs_a_person = any(isinstance(each, InputError) for each in failures)
        raise (InputError if needs_a_person else WebError)(" ".join(dict.fromkeys(map(str, failures))))
