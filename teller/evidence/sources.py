"""What a kind of trusted source must do, and how kinds are found."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from importlib.metadata import entry_points
from typing import Any, Protocol

from teller.errors import InputError

ENTRY_POINT_GROUP = "teller.evidence_sources"


@dataclass(frozen=True)
class Document:
    key: str
    """The source's own name for it. A later document with the same key replaces it."""
    text: str
    title: str | None = None
    url: str | None = None
    published_at: datetime | None = None


@dataclass(frozen=True, kw_only=True)
class Changes:
    """One page of a source's news, stored in one transaction."""

    documents: Sequence[Document] = ()
    withdrawn: Sequence[str] = ()
    """Keys of documents that must no longer be cited."""
    cursor: str | None = None
    """Handed back at the next refresh."""
    complete: bool = False
    """`documents` is everything that the source holds, so any other is withdrawn."""


class EvidenceSource(Protocol):
    def changes(self, cursor: str | None) -> Iterator[Changes]:
        """What has changed since `cursor`, or everything. A `TellerError` withdraws nothing."""


def open_source(kind: str, options: Mapping[str, Any]) -> EvidenceSource:
    """Calls the kind's entry point with `options` as keywords."""
    kinds = entry_points(group=ENTRY_POINT_GROUP)
    if kind not in kinds.names:
        raise InputError(f"No installed package reads {kind} sources; there are: {', '.join(kinds.names)}.")
    source: EvidenceSource = kinds[kind].load()(**options)
    return source
