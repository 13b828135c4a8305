"""What a kind of trusted source must do, and how kinds are found."""

import inspect
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from importlib.metadata import entry_points
from typing import Any, Protocol, runtime_checkable

from pydantic import TypeAdapter, ValidationError

from teller.errors import InputError
from teller.evidence.settings import EvidenceSettings
from teller.items import Review
from teller.section import describe
from teller.statistics.series import Series
from teller.statistics.summaries import summary_of
from teller.web.client import WebClient

ENTRY_POINT_GROUP = "teller.evidence_sources"


@dataclass(frozen=True)
class Document:
    key: str
    """The source's own name for it. A later document with the same key replaces it."""
    text: str
    title: str | None = None
    url: str | None = None
    published_at: datetime | None = None
    review: Review | None = None
    """Set for a fact-check, whose text is then never read as fact. `reviews.fact_check` makes one."""
    series: Sequence[Series] = ()
    """Set for a table of figures, whose text only describes it. `table_of` makes one."""


def table_of(key: str, series: Sequence[Series], published_at: datetime | None = None) -> Document:
    """All that the source now gives of these series. Each figure that has changed is a new vintage."""
    return Document(key, summary_of(series), series[0].title, series[0].url, published_at, series=series)


@dataclass(frozen=True, kw_only=True)
class Changes:
    """One page of a source's news, stored in one transaction. A refresh may stop after any page."""

    documents: Sequence[Document] = ()
    withdrawn: Sequence[str] = ()
    """Keys of documents that must no longer be cited."""
    confirmed: Sequence[str] = ()
    """Those of `withdrawn` that were seen to be retracted or edited away, and are not merely missing.
    A refresh is held back if the others are most of the source."""
    cursor: str | None = None
    """Handed back at the next refresh. None leaves it as it was."""
    complete: bool = False
    """`documents` is everything that the source holds, so any other is withdrawn."""
    left_out: Mapping[str, str] = field(default_factory=dict)
    """Why each of these files or pages, or a part of it, could not be read. The report names them."""


@dataclass(frozen=True)
class Context:
    """A kind's first argument. The others are its options, and the first of those is what to read."""

    web: WebClient
    now: datetime
    held: Collection[str] = ()
    """The keys of the documents that it has given and not withdrawn."""
    fact_checkers: Sequence[str] = tuple(EvidenceSettings().fact_checkers)
    """The hosts whose fact-checks the desk trusts, for a kind that passes on other people's."""
    source: str = ""
    """The name that the desk has given it."""


class EvidenceSource(Protocol):
    def changes(self, cursor: str | None) -> Iterator[Changes]:
        """What has changed since `cursor`, or everything.

        A `TellerError` withdraws nothing. An `InputError` says that a person must act, and alerts at once.
        """


@runtime_checkable
class Searchable(Protocol):
    def look_up(self, claim: str) -> Sequence[Document]:
        """A few documents that may bear on the claim."""


def option_names(kind: str) -> list[str]:
    return list(_parameters(kind))


def open_source(kind: str, options: Mapping[str, Any], context: Context) -> EvidenceSource:
    """Options may be text, as typed: each is converted to the type that the kind declares for it."""
    parameters = _parameters(kind)
    if unknown := sorted(options.keys() - parameters.keys()):
        raise InputError(f"A {kind} source has no option {unknown[0]}; it has: {', '.join(parameters)}.")
    typed = {}
    for name, parameter in parameters.items():
        declared = Any if parameter.annotation is parameter.empty else parameter.annotation
        if name in options:
            try:
                typed[name] = TypeAdapter(declared).validate_python(options[name])
            except ValidationError as error:
                raise InputError(f"Mend the option {name}: {describe(error)}.") from error
        elif parameter.default is parameter.empty:
            raise InputError(f"A {kind} source needs its {name}.")
    source: EvidenceSource = _load(kind)(context, **typed)
    return source


def _parameters(kind: str) -> dict[str, inspect.Parameter]:
    return dict(list(inspect.signature(_load(kind), eval_str=True).parameters.items())[1:])


def _load(kind: str) -> Any:
    kinds = entry_points(group=ENTRY_POINT_GROUP)
    if kind not in kinds.names:
        names = ", ".join(sorted(kinds.names))
        raise InputError(f"No installed package reads {kind} sources; there are: {names}.")
    return kinds[kind].load()
