"""Trying each outside service, and saying what came back. Nothing is stored, and nobody gets a message."""

import os
import re
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from itertools import islice
from urllib.parse import urlsplit

from teller.cognition.backends import answerer
from teller.cognition.model_settings import ModelSettings
from teller.cognition.protocols import Prompt
from teller.delivery.mail import try_recipients
from teller.delivery.settings import DeliverySettings
from teller.delivery.webhooks import try_webhook
from teller.errors import cause_of
from teller.evidence.sources import Changes, EvidenceSource, Searchable, option_names
from teller.ingest.records import FailedEntry
from teller.pipeline.evidence.sources import open_origin, source_name
from teller.pipeline.news.feeds import list_feeds
from teller.pipeline.news.polling import poll_feed
from teller.pipeline.operations.doctor import Diagnosis, Level
from teller.publish.page import counted
from teller.warehouse.connection import transaction
from teller.warehouse.evidence import Origin, origins
from teller.warehouse.feeds import Feed, FeedState
from teller.web.client import WebClient
from teller.web.errors import OfflineError
from teller.web.offline import is_offline
from teller.web.settings import WebSettings
from teller.workspace import Workspace

_SECONDS = 120
_ABANDONED_AFTER = timedelta(days=90)
_SITE_KINDS, _SITE_PAGES = ("site", "fact-checker"), 5
# Every service that can be searched has something on this.
_CLAIM = "Vaccines cause autism."
_QUESTION = Prompt("The sky is blue.", "Is the sky blue? Answer yes or no.")
_SECRET_VARIABLE = re.compile(r"KEY|TOKEN|PASSWORD|SECRET|WEBHOOK")
_SHORTEST_SECRET = 6
_PRIVATE_PART = re.compile(r"(https?://)(?:[^\s/]*@)?([^\s?]*)(?:\?\S*[^\s.,:])?")


@dataclass(frozen=True)
class _Trial:
    name: str
    run: Callable[[], Diagnosis]
    if_slow: Level = "problem"


def examine_online(workspace: Workspace) -> Iterator[tuple[str, Diagnosis]]:
    if is_offline():
        notice = "TELLER_OFFLINE is set, so only files and addresses on this machine are tried."
        yield "online", Diagnosis("warning", notice)
    # Sources go one at a time: some share a service's rate limit, and the PDF reader takes one thread.
    for group, list_trials, at_once in (
        ("feed", _feeds, workspace.config.ingest.workers),
        ("source", _sources, 1),
        ("server", _servers, 1),
        ("delivery", _channels, 1),
    ):
        try:
            trials = list(list_trials(workspace))
        except Exception as error:  # the warehouse may be what is broken, and the rest do not need it
            yield group, _without_secrets(_failure(error), workspace)
            continue
        for start in range(0, len(trials), at_once):
            for found in _outcomes(trials[start : start + at_once]):
                yield group, _without_secrets(found, workspace)


def _outcomes(trials: Sequence[_Trial]) -> Iterator[Diagnosis]:
    """A thread cannot be stopped, so one that overruns is left behind, and ends with the process."""
    found: dict[_Trial, Diagnosis] = {}

    def run(trial: _Trial) -> None:
        try:
            found[trial] = trial.run()
        except Exception as error:
            found[trial] = _failure(error)

    deadline = time.monotonic() + _SECONDS
    threads = [threading.Thread(target=run, args=[trial], daemon=True) for trial in trials]
    for thread in threads:
        thread.start()
    for trial, thread in zip(trials, threads, strict=True):
        thread.join(deadline - time.monotonic())
        outcome = found.get(trial, Diagnosis(trial.if_slow, f"It had not finished after {_SECONDS:g} s."))
        yield replace(outcome, text=f"{trial.name}: {outcome.text}")


def _failure(error: Exception) -> Diagnosis:
    is_untried = isinstance(error, OfflineError) or isinstance(error.__cause__, OfflineError)
    return Diagnosis("warning" if is_untried else "problem", cause_of(error))


def _without_secrets(found: Diagnosis, workspace: Workspace) -> Diagnosis:
    """A service may repeat a key in its complaint, and an address may hold one in its query."""
    keys = {each.api_key_env for each in workspace.config.models.values()}
    text = found.text
    for variable, value in os.environ.items():
        if (variable in keys or _SECRET_VARIABLE.search(variable)) and len(value.strip()) >= _SHORTEST_SECRET:
            text = text.replace(value.strip(), f"[{variable}]")
    return replace(found, text=_PRIVATE_PART.sub(r"\1\2", text))


def _feeds(workspace: Workspace) -> Iterator[_Trial]:
    client = WebClient(workspace.config.web, workspace.now)
    for feed, state in list_feeds(workspace):
        name = feed.title or (feed.url if feed.is_file else urlsplit(feed.url).hostname)
        # Without these, the server must send the whole feed.
        unseen = replace(state, etag=None, last_modified=None, body_hash=None)
        yield _Trial(f"{name} ({feed.feed_id})", partial(_feed, client, feed, unseen, workspace.now()))


def _feed(client: WebClient, feed: Feed, state: FeedState, now: datetime) -> Diagnosis:
    poll = poll_feed(client, feed, state, now)
    if poll.error:
        return _failure(poll.error)
    entries = poll.document.entries if poll.document else ()
    dates = [each.published_at for each in entries if not (each.is_blank or isinstance(each, FailedEntry))]
    status = f"HTTP {poll.http_status}, " if poll.http_status else ""
    if not dates:
        return Diagnosis("problem", f"{status}no entry that can be read.")
    is_alive = any(each and now - each < _ABANDONED_AFTER for each in dates)
    count = f"{len(dates):,} {'entry' if len(dates) == 1 else 'entries'}"
    return Diagnosis("ok" if is_alive else "warning", f"{status}{count}, {_newest(dates)}.")


def _sources(workspace: Workspace) -> Iterator[_Trial]:
    with transaction(workspace) as db:
        listed = origins(db)
    unused = [kind for kind in workspace.config.evidence.look_ups if kind not in {o.kind for o in listed}]
    for origin in [*listed, *(Origin(source_name(kind), kind, {}) for kind in unused)]:
        # A bulk file, a large folder or a long Crawl-delay can rightly take longer.
        yield _Trial(f"{origin.source} ({origin.kind})", partial(_source, workspace, origin), "warning")


def _source(workspace: Workspace, origin: Origin) -> Diagnosis:
    """Reads it as a source that has just been added, up to its first documents."""
    is_site = origin.kind in _SITE_KINDS
    options = {**origin.options, **({"pages": _SITE_PAGES} if is_site else {})}
    # Under another name it holds nothing, so it skips nothing.
    source, _ = open_origin(workspace, Origin(f"{origin.source} (tried)", origin.kind, options))
    if isinstance(source, Searchable) and not any(map(options.get, option_names(origin.kind)[:1])):
        return _yield_of([Changes(documents=source.look_up(_CLAIM))], f"A search for “{_CLAIM}”")
    if is_site:
        # A site says only at the end that its pages gave nothing.
        return _yield_of(list(source.changes(None)), f"Reading up to {_SITE_PAGES} pages")
    return _yield_of(_first_page(source), "Its first reading")


def _first_page(source: EvidenceSource) -> list[Changes]:
    return list(islice((page for page in source.changes(None) if page.documents), 1))


def _yield_of(pages: Sequence[Changes], what: str) -> Diagnosis:
    documents = [each for page in pages for each in page.documents]
    left_out = [f"{name}: {cause}" for page in pages for name, cause in page.left_out.items()]
    gaps = f" It left out all or part of {len(left_out):,}, such as {left_out[0]}" if left_out else ""
    if not documents:
        return Diagnosis("problem", f"{what} gave no documents, though it answered.{gaps}")
    count = counted(len(documents), "fact-check" if all(each.review for each in documents) else "document")
    newest = _newest(each.published_at for each in documents)
    return Diagnosis("warning" if gaps else "ok", f"{what} gave {count}, {newest}.{gaps}")


def _newest(dates: Iterable[datetime | None]) -> str:
    newest = max(filter(None, dates), default=None)
    return f"the newest of {newest:%Y-%m-%d}" if newest else "with no date"


def _servers(workspace: Workspace) -> Iterator[_Trial]:
    for name, model in workspace.config.models.items():
        if model.kind == "server":
            yield _Trial(f"[models.{name}] {model.name}", partial(_server, model))


def _server(model: ModelSettings) -> Diagnosis:
    (answer,) = answerer(model).answer([_QUESTION])
    if answer.value is None:
        return Diagnosis("problem", f"It gave no answer: {answer.reason}.")
    said = f"Told that the sky is blue and asked whether it is, it gave yes {(answer.value + 1) / 2:.0%}."
    return Diagnosis("ok" if answer.value > 0 else "problem", said)


def _channels(workspace: Workspace) -> Iterator[_Trial]:
    settings = workspace.config.delivery
    everyone = [*settings.recipients, *settings.alert_recipients, *settings.finding_recipients]
    everyone += [to for beat in workspace.config.beats.values() for to in beat.recipients]
    if recipients := list(dict.fromkeys(everyone)):
        yield _Trial(f"{settings.smtp_host}:{settings.smtp_port}", partial(_mail, recipients, settings))
    for variable, form in (
        ("WEBHOOK_URL", settings.webhook),
        ("ALERT_WEBHOOK_URL", settings.alert_webhook),
        ("FINDING_WEBHOOK_URL", settings.finding_webhook),
    ):
        if form != "off":
            yield _Trial(variable, partial(_webhook, form, variable, workspace.config.web))


def _mail(recipients: Sequence[str], settings: DeliverySettings) -> Diagnosis:
    refusals = {to: each for to, each in try_recipients(recipients, settings).items() if each}
    taken = f"{len(recipients) - len(refusals)} of {counted(len(recipients), 'recipient')}"
    said = [
        f"It accepted {'the login, ' * bool(settings.smtp_user)}the sender and {taken}.",
        *(f"For {to}: {each.detail}" for to, each in refusals.items()),
    ]
    return Diagnosis("problem" if refusals else "ok", " ".join([*said, "Nothing was sent."]))


def _webhook(form: str, variable: str, settings: WebSettings) -> Diagnosis:
    status, answer = try_webhook(form, variable, settings)
    if form == "slack":
        if status == 400 or 200 <= status < 300:
            return Diagnosis("ok", f"{answer} The message was empty, so nothing was posted.")
        return Diagnosis("problem", answer)
    # 405 and 501 refuse only the method. Some receivers answer any but POST with another 4xx.
    is_there = 200 <= status < 300 or status in (405, 501)
    level: Level = "ok" if is_there else "warning" if 400 <= status < 500 else "problem"
    return Diagnosis(level, f"{answer} It was asked only for its OPTIONS, so nothing was posted.")
