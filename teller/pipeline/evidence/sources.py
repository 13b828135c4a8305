"""Reading trusted sources into the warehouse."""

import logging
import re
import shlex
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from urllib.parse import urlsplit

from teller import evidence
from teller.errors import InputError, cause_of
from teller.evidence.checkers import checker_hosts, with_host
from teller.evidence.sources import Changes, Context, EvidenceSource, open_source, option_names
from teller.evidence.withdrawals import mass_withdrawal, may_lose_documents
from teller.pipeline.evidence.indexes import update_indexes
from teller.pipeline.moves import follow_move
from teller.section import read_toml
from teller.statistics.summaries import Understood, understood
from teller.text.ratings import normalise_rating
from teller.warehouse import evidence as stored
from teller.warehouse.connection import Writer, transaction
from teller.warehouse.evidence import Origin
from teller.warehouse.homes import past_homes, place_now, storable_path
from teller.web.client import WebClient
from teller.workspace import Workspace

log = logging.getLogger(__name__)

_STARTER_SOURCES = Path(evidence.__file__).with_name("starter.toml")
_MINUTES_FOR_A_SITE = 0.25
_NAMES = {
    "pubmed": "PubMed",
    "litcovid": "LitCovid",
    "wikipedia": "Wikipedia",
    "data-commons": "Data Commons",
    "google-fact-checks": "Google Fact Check Tools",
    "world-bank": "World Bank",
    "owid": "Our World in Data",
    "fred": "FRED",
    "ons": "ONS",
}
# The kinds that pass on fact-checks by anyone.
_OPEN_TO_ALL = ("data-commons", "google-fact-checks")


@dataclass(frozen=True)
class Refreshed:
    added: int = 0
    withdrawn: int = 0
    failed: int = 0

    def __add__(self, other: "Refreshed") -> "Refreshed":
        return Refreshed(
            self.added + other.added, self.withdrawn + other.withdrawn, self.failed + other.failed
        )


def source_name(kind: str) -> str:
    return _NAMES.get(kind, kind)


def add_evidence(
    workspace: Workspace,
    what: Path | str,
    source: str | None = None,
    kind: str | None = None,
    options: Mapping[str, str] | None = None,
    on_table: Callable[[Understood], object] | None = None,
) -> Refreshed:
    """Trusts a source, and makes it searchable. One whose first page cannot be read is refused.

    `on_table` is told what was made of each table of figures. A path that the source already has, with other
    options, is replaced.
    """
    origin = _origin(str(what).strip(), (source or "").strip(), kind, dict(options or {}))
    follow_move(workspace)
    opened, cursor = open_origin(workspace, origin)
    with transaction(workspace) as db:
        is_new = origin not in stored.origins(db)
    pages = opened.changes(None if is_new else cursor)
    first = []
    for page in pages:
        first.append(page)
        if page.documents or page.cursor:
            break
    if origin.kind == "files" and first and not first[0].documents:
        raise InputError(f"{what} holds no text to use as evidence.")
    with transaction(workspace) as db:
        for other in stored.origins(db):
            if origin.path and other != origin and (other.source, other.path) == (origin.source, origin.path):
                _retire(db, other)
        stored.record_origin(db, origin)
    seconds = workspace.config.evidence.refresh_minutes * 60
    done = _store(workspace, origin, _noting_tables(chain(first, pages), on_table), seconds)
    update_indexes(workspace)
    return done


def _noting_tables(
    pages: Iterator[Changes], on_table: Callable[[Understood], object] | None
) -> Iterator[Changes]:
    for page in pages:
        for each in page.documents:
            if on_table and each.series:
                on_table(understood(each.key, each.text, each.series))
        yield page


def briefly(workspace: Workspace) -> Workspace:
    """For adding a site while someone waits. Its other pages are read at the next refresh."""
    brief = workspace.config.evidence.model_copy(update={"refresh_minutes": _MINUTES_FOR_A_SITE})
    return replace(workspace, config=workspace.config.model_copy(update={"evidence": brief}))


def starter_sources() -> list[Origin]:
    return [Origin(**each) for each in read_toml(_STARTER_SOURCES)["sources"]]


def add_starter_sources(workspace: Workspace) -> int:
    """Nothing is read until the first refresh."""
    listed = starter_sources()
    with transaction(workspace) as db:
        for origin in listed:
            stored.record_origin(db, origin)
    return len(listed)


def remove_source(workspace: Workspace, source: str) -> None:
    """Stops trusting a source. Earlier verdicts keep their quotes from it."""
    with transaction(workspace) as db:
        origins = stored.origins(db)
        _require_known([source], origins)
        for origin in origins:
            if origin.source == source:
                _retire(db, origin)


def withdraw_origin(workspace: Workspace, origin_id: str) -> Origin:
    """Stops trusting one file, site or query of a source. Earlier verdicts keep their quotes from it."""
    with transaction(workspace) as db:
        for origin in stored.origins(db):
            if origin.origin_id == origin_id:
                _retire(db, origin)
                return origin
    raise InputError("It is no longer trusted: someone has withdrawn or replaced it.")


def _retire(db: Writer, origin: Origin) -> None:
    # Retention may then let its documents go, so if it is added again it is read from the start.
    stored.store_changes(db, origin, Changes(documents=[], complete=True, cursor=""))
    stored.record_origin(db, origin, removed=True)


def read_sources(workspace: Workspace, accept_withdrawals: Collection[str] = ()) -> Refreshed:
    """Stores what has changed in every source. One that fails is a row, and keeps its documents.

    So does one that would lose most of them, unless its name is among `accept_withdrawals`.
    """
    follow_move(workspace)
    total = Refreshed()
    with transaction(workspace) as db:
        origins = stored.origins(db)
        _require_known(accept_withdrawals, origins)
        for origin in origins:
            _correct_ratings(db, origin)
            if origin.kind in _OPEN_TO_ALL:
                total += _keep_to_checkers(db, origin, workspace.config.evidence.fact_checkers)
    deadline = time.monotonic() + workspace.config.evidence.refresh_minutes * 60
    for number, origin in enumerate(origins):
        share = (deadline - time.monotonic()) / (len(origins) - number)
        total += _store(
            workspace, origin, _pages(workspace, origin), share, origin.source in accept_withdrawals
        )
    return total


def open_origin(workspace: Workspace, origin: Origin) -> tuple[EvidenceSource, str | None]:
    """The source, and its cursor. New code reads it from the start if the old code left something out."""
    with transaction(workspace) as db:
        held = stored.holdings_of(db, origin)
        cursor = None if stored.failed_under_other_code(db, origin) else stored.cursor(db, origin)
        # What only reads, as the doctor does, may come before a move has been followed.
        place = {"path": place_now(origin.path, past_homes(db), workspace.home)} if origin.path else {}
    web = WebClient(workspace.config.web, workspace.now, workspace.state / "visits")
    context = Context(
        web, workspace.now(), held.keys(), workspace.config.evidence.fact_checkers, origin.source
    )
    return open_source(origin.kind, {**origin.options, **place}, context), cursor


def _require_known(sources: Collection[str], origins: list[Origin]) -> None:
    names = sorted({origin.source for origin in origins})
    if unknown := [each for each in sources if each not in names]:
        raise InputError(f"There is no source named {unknown[0]}; there are: {', '.join(names) or 'none'}.")


def _keep_to_checkers(db: Writer, origin: Origin, hosts: list[str]) -> Refreshed:
    """Withdraws the stored fact-checks that are on no listed host, even if the service is down."""
    try:
        checkers = checker_hosts(hosts, origin.options.get("site", ""))
    except InputError:  # reading the source reports this
        checkers = checker_hosts(hosts)
    held = stored.held_fact_checks(db, origin)
    others = {each.key for each in held if not checkers.trusts(each.url or "")}
    credited = [shown for each in held if each.key not in others and (shown := with_host(each)) != each]
    if others:
        log.info("%s: withdrawing %d fact-checks not on evidence.fact_checkers", origin.source, len(others))
    return Refreshed(*stored.change_holdings(db, origin, Changes(documents=credited, withdrawn=list(others))))


def _correct_ratings(db: Writer, origin: Origin) -> None:
    """Sources seldom repeat a fact-check, so a rating that an earlier release misread is mended here."""
    held = stored.held_ratings(db, origin)
    if misread := [wording for wording, rating in held if normalise_rating(wording) != rating]:
        corrected = [
            replace(each, review=replace(each.review, rating=normalise_rating(each.review.wording)))
            for each in stored.fact_checks_worded(db, origin, misread)
            if each.review
        ]
        stored.change_holdings(db, origin, Changes(documents=corrected))


def _pages(workspace: Workspace, origin: Origin) -> Iterator[Changes]:
    source, cursor = open_origin(workspace, origin)
    yield from source.changes(cursor)


def _store(
    workspace: Workspace, origin: Origin, pages: Iterator[Changes], seconds: float, accepted: bool = False
) -> Refreshed:
    total = Refreshed()
    with transaction(workspace) as db:
        held = stored.holdings_of(db, origin)
    try:
        timely = _in_time(origin, held, pages, seconds)
        for page in _unless_most_would_go(origin, held, timely) if held and not accepted else timely:
            with transaction(workspace) as db:
                total += Refreshed(*stored.store_changes(db, origin, page))
    except Exception as error:  # a third party's kind may raise anything, and the other sources must be read
        cause = cause_of(error)
        log.warning("The source %s could not be read: %s", origin.source, cause)
        with transaction(workspace) as db:
            stored.record_refresh(
                db, origin, error=cause[:1000], needs_attention=isinstance(error, InputError | OSError)
            )
        return total + Refreshed(failed=1)
    return total


def _in_time(
    origin: Origin, held: Mapping[str, str], pages: Iterator[Changes], seconds: float
) -> Iterator[Changes]:
    """Stops when the time is up, but not before the next refresh would start from further on."""
    deadline, has_read = time.monotonic() + seconds, False
    for page in pages:
        if page != Changes():
            yield page
        has_read = has_read or any(page.cursor or each.key not in held for each in page.documents)
        if has_read and time.monotonic() > deadline:
            log.info("%s has had its share of the time, and goes on at the next refresh", origin.source)
            return
    # An empty page records that the source was read, so there is one only when all of it has been.
    yield Changes()


def _unless_most_would_go(
    origin: Origin, held: Mapping[str, str], pages: Iterator[Changes]
) -> Iterator[Changes]:
    """Pages wait, from the first that withdraws anything, until it is known how much they withdraw in all."""
    seen: list[Changes] = []
    waiting: list[Changes] = []
    failure = None
    try:
        for page in pages:
            seen.append(page)
            if waiting or may_lose_documents(page):
                waiting.append(page)
            else:
                yield page
    except Exception as error:
        failure = error
    if waiting and (lost := mass_withdrawal(held, seen, partial(stored.id_of_document, origin.source))):
        raise InputError(
            f"The refresh was held back, since it would withdraw {lost:,} of {len(held):,} documents. "
            "If they are really gone, run "
            f"`teller evidence refresh --accept-withdrawals {shlex.quote(origin.source)}`."
        )
    yield from waiting
    if failure:
        raise failure


def _origin(what: str, source: str, kind: str | None, options: dict[str, str]) -> Origin:
    is_address = bool(re.match(r"https?://", what, re.IGNORECASE))
    kind = kind or ("site" if is_address else "files")
    name = source_name(kind)
    if what and kind == "files":
        path = Path(what).expanduser().resolve()
        what, name = storable_path(path), path.stem
    elif is_address and kind not in _NAMES:
        try:
            name = (urlsplit(what).hostname or kind).removeprefix("www.")
        except ValueError as error:
            raise InputError(f"{what} is not a web address.") from error
    elif what and kind == "sdmx":
        name = re.sub("(?i)^(?:euro|e)stat$", "Eurostat", what.partition("/")[0].upper())
    given = dict.fromkeys(option_names(kind)[:1], what) if what else {}
    return Origin(source or name, kind, given | options)
