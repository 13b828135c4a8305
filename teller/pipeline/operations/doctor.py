"""Looking a workspace over, and saying how to mend what is wrong. It changes nothing that people wrote."""

import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout

from teller.cognition.backends import answerer
from teller.cognition.model_settings import DEFAULT_WRITER, NO_INT8, SCREEN
from teller.cognition.protocols import Prompt
from teller.decision.controls import breaches
from teller.devices import cards, pick_device, why_no_cuda
from teller.errors import TellerError
from teller.hub import is_at_hand
from teller.pipeline.evidence.indexes import damaged_indexes
from teller.pipeline.models import reader
from teller.pipeline.news.feeds import list_feeds
from teller.pipeline.operations.alerts import current_alerts
from teller.pipeline.operations.backups import unpack_whole
from teller.pipeline.scoring.rules import live_rules, open_panel
from teller.publish.dbt import run_dbt
from teller.remote.client import ask, log_file, socket_of
from teller.scheduler import MODEL_POOL, WRITER_POOL
from teller.warehouse.archives import kept_backups
from teller.warehouse.claims import count_claims
from teller.warehouse.connection import WAY_BACK, transaction, writer_lock
from teller.warehouse.integrity import damage_in, is_in_use
from teller.workspace import Workspace

Level = Literal["ok", "warning", "problem"]

_SPARE_BYTES = 10**9
_LOCK_SECONDS = 20
_NEEDING_THE_WAREHOUSE = ("warehouse", "indexes", "operation", "freshness")
_MODEL_SETTINGS = (
    "claims.paraphrase_model",
    "claims.extractor_model",
    "evidence.query_model",
    "explain.model",
    "explain.judge_model",
    "explain.guard_model",
)


@dataclass(frozen=True)
class Diagnosis:
    level: Level
    text: str


def examine(workspace: Workspace) -> Iterator[tuple[str, Diagnosis]]:
    checks: dict[str, Callable[[Workspace], Iterator[Diagnosis]]] = {
        "settings": _settings,
        "models": _models,
        "resident": _resident,
        "disk": _disk,
        "pools": _pools,
        "locks": _locks,
        "warehouse": _warehouse,
        "snapshot": _snapshot,
        "backups": _backups,
        "indexes": _indexes,
        "operation": _operation,
        "freshness": _freshness,
    }
    skipped: tuple[str, ...] = ()
    for name, check in checks.items():
        if name in skipped:
            continue
        try:
            found = list(check(workspace)) or [Diagnosis("ok", "")]
        except (TellerError, OSError) as error:
            found = [Diagnosis("problem", str(error))]
        yield from ((name, each) for each in found)
        if name in ("locks", "warehouse") and any(each.level == "problem" for each in found):
            skipped = _NEEDING_THE_WAREHOUSE


def _settings(workspace: Workspace) -> Iterator[Diagnosis]:
    open_panel(workspace)
    for setting in _MODEL_SETTINGS:
        reader(workspace, setting)
    config = workspace.config
    needed = {
        "SMTP_PASSWORD": config.delivery.smtp_user,
        "WEBHOOK_URL": config.delivery.webhook != "off",
        "ALERT_WEBHOOK_URL": config.delivery.alert_webhook != "off",
        "FINDING_WEBHOOK_URL": config.delivery.finding_webhook != "off",
    } | {each.api_key_env: True for each in config.models.values() if each.api_key_env}
    for variable in (name for name, wanted in needed.items() if wanted and not os.environ.get(name)):
        yield Diagnosis("problem", f"teller.toml needs the variable {variable}: set it wherever Teller runs.")


def _models(workspace: Workspace) -> Iterator[Diagnosis]:
    config = workspace.config
    yield from _device(workspace)
    # The default writer is large, and is fetched only when someone asks for its words.
    idle = None if config.explain.claims else DEFAULT_WRITER
    local = [
        (each.name, each.revision)
        for name, each in config.models.items()
        if each.kind != "server" and (name, each.name) != (config.explain.model, idle)
    ]
    local += [(name, None) for name in (config.compute.embedding_model, config.evidence.reranker) if name]
    stances = [each for each in config.models.values() if each.is_default_stance]
    local += [(SCREEN.name, None)] * bool(stances and config.scoring.screen)
    if any(each.precision == "int8" for each in stances):
        yield Diagnosis("warning", NO_INT8)
    for name, _ in (each for each in dict.fromkeys(local) if not is_at_hand(*each)):
        yield Diagnosis(
            "warning", f"{name} is not downloaded: the first run that needs it must reach huggingface.co."
        )
    for name, server in ((name, each) for name, each in config.models.items() if each.kind == "server"):
        (answer,) = answerer(server).answer(
            [Prompt("The sky is blue.", "Is the sky blue? Answer yes or no.")]
        )
        if answer.value is None:
            yield Diagnosis(
                "problem", f"The server of [models.{name}] gave no answer ({answer.reason}): check it."
            )


def _device(workspace: Workspace) -> Iterator[Diagnosis]:
    compute = workspace.config.compute
    if compute.on_workers:
        yield Diagnosis("ok", "Local models run on the workers.")
        return
    device = pick_device(compute.device)
    yield Diagnosis("ok", f"Local models run on {device}.")
    if device != "cuda" and (present := ", ".join(cards().values())):
        why = why_no_cuda() if compute.device == "auto" else f'compute.device is "{compute.device}"'
        yield Diagnosis("warning", f"This machine's GPU ({present}) is not used: {why}.")
    for name, model in workspace.config.models.items():
        if device == "cuda" and model.precision == "int8":
            yield Diagnosis("warning", f'[models.{name}] stays off the GPU: set its precision to "auto".')


def _resident(workspace: Workspace) -> Iterator[Diagnosis]:
    try:
        reply = ask(workspace.home, "/alive", {}, _LOCK_SECONDS)
    except TimeoutError:
        yield Diagnosis(
            "warning", f"It has not answered in {_LOCK_SECONDS} s: see {log_file(workspace.home)}."
        )
        return
    if reply:
        yield Diagnosis("ok", "It is running. Checks are quick, but for the first after an idle spell.")
    elif socket_of(workspace.home):
        yield Diagnosis(
            "ok",
            "It does not take this shell's checks: it is a worker's or another installation's, has other "
            "TELLER_ variables, or was killed.",
        )
    else:
        yield Diagnosis("ok", "None is running, so each check is slow. `teller serve` starts one.")


def _disk(workspace: Workspace) -> Iterator[Diagnosis]:
    free = shutil.disk_usage(workspace.home).free
    # A new snapshot is written whole before the old one goes.
    needed = _SPARE_BYTES + (workspace.warehouse.stat().st_size if workspace.warehouse.exists() else 0)
    if free < needed:
        yield Diagnosis(
            "problem",
            f"{free / 1e9:.1f} GB is free and {needed / 1e9:.1f} is needed: make room, "
            "or set retention.text_days.",
        )
    if not os.access(workspace.home, os.W_OK):
        yield Diagnosis("problem", f"{workspace.home} cannot be written to: run Teller as its owner.")


def _pools(workspace: Workspace) -> Iterator[Diagnosis]:
    database = workspace.state / "airflow" / "airflow.db"
    if not database.exists():
        yield Diagnosis(
            "ok", f"`teller up` makes them. Another Airflow needs {WRITER_POOL} (1 slot) and {MODEL_POOL}."
        )
        return
    try:
        with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as airflow:
            slots = dict(airflow.execute("select pool, slots from slot_pool"))
    except sqlite3.Error as error:
        raise TellerError(
            f"{database} cannot be read ({error}): delete it, and `teller up` makes another."
        ) from error
    if slots.get(WRITER_POOL) != 1:
        yield Diagnosis("problem", f"The pool {WRITER_POOL} must have one slot: set that under Admin, Pools.")
    if not slots.get(MODEL_POOL):
        yield Diagnosis(
            "problem", f"The pool {MODEL_POOL} has no slot, so nothing is scored: add one under Admin, Pools."
        )


def _locks(workspace: Workspace) -> Iterator[Diagnosis]:
    for file in sorted(workspace.state.glob("*.lock")):
        try:
            with FileLock(file, timeout=_LOCK_SECONDS if file.stem == "warehouse" else 0):
                pass
        except Timeout:
            if file.stem == "warehouse":
                yield Diagnosis(
                    "problem",
                    f"{file} has been held for {_LOCK_SECONDS} s: `fuser` names its holder. "
                    "Stopping that frees it.",
                )
            else:
                yield Diagnosis("ok", f"A running process holds {file.name}.")


def _warehouse(workspace: Workspace) -> Iterator[Diagnosis]:
    with writer_lock(workspace):
        damage = damage_in(workspace.warehouse) if workspace.warehouse.exists() else None
    if damage and not is_in_use(damage) and workspace.has_had_data():
        raise TellerError(f"{workspace.warehouse} is damaged ({damage}). {WAY_BACK}")
    with transaction(workspace) as db:
        claims = count_claims(db)
    yield Diagnosis("ok", f"It holds {claims:,} claims, and every table can be read.")
    for file in sorted((workspace.state / "inbox").rglob("*.damaged")):
        fate = (
            "Ask its author to send it again"
            if file.parent.name == "requests"
            else "Its claims were scored again"
        )
        yield Diagnosis("warning", f"{file} was damaged. {fate}; then it can be deleted.")


def _snapshot(workspace: Workspace) -> Iterator[Diagnosis]:
    damage = damage_in(workspace.snapshot)
    if damage and is_in_use(damage):
        yield Diagnosis("warning", f"Someone has {workspace.snapshot} open for writing: open it read-only.")
    elif damage:
        yield Diagnosis(
            "problem" if workspace.snapshot.exists() else "warning",
            f"{workspace.snapshot} cannot be read ({damage}): `teller report` writes it again.",
        )


def _backups(workspace: Workspace) -> Iterator[Diagnosis]:
    kept = kept_backups(workspace)
    if not workspace.config.backups.keep:
        yield Diagnosis("warning", "No daily backup is made: set backups.keep above 0.")
    elif not kept:
        yield Diagnosis("ok", f"There is none yet. Each day's first report puts one in {workspace.backups}.")
    if kept:
        with tempfile.TemporaryDirectory(dir=workspace.home, prefix=".backup") as scratch:
            unpack_whole(kept[0], Path(scratch))
        days = int((time.time() - kept[0].stat().st_mtime) // (24 * 3600))
        if days > 1 and workspace.config.backups.keep:
            yield Diagnosis(
                "warning", f"The newest is {days} days old: see that `teller up` or `teller run` runs."
            )
        yield Diagnosis("ok", f"{len(kept)} kept. The newest, {kept[0]}, is whole.")


def _indexes(workspace: Workspace) -> Iterator[Diagnosis]:
    for source in damaged_indexes(workspace):
        yield Diagnosis(
            "problem", f"The index of {source} is damaged: `teller evidence refresh` builds it again."
        )
    if workspace.advisor.exists():
        from teller.explain import advisor

        advisor.load(workspace.advisor)


def _operation(workspace: Workspace) -> Iterator[Diagnosis]:
    panel = open_panel(workspace)
    rule_set = live_rules(workspace, panel)
    if not list_feeds(workspace):
        yield Diagnosis("warning", "There are no feeds: add one with `teller feeds add URL`.")
    if not (rule_set.evidence.calibrated and rule_set.triage.calibrated):
        yield Diagnosis(
            "warning",
            "Written rules are live, so risk is uncalibrated: `teller retrain` fits rules to these models.",
        )
    for breach in breaches(rule_set, panel, workspace.config.training):
        yield Diagnosis("warning", f"In the live rules {breach}: run `teller retrain`.")
    for alert in current_alerts(workspace):
        yield Diagnosis("warning", f"{alert.name.capitalize()}. {alert.problem} {alert.remedy}")


def _freshness(workspace: Workspace) -> Iterator[Diagnosis]:
    """dbt's source freshness, which goes by the real clock."""
    for table in [] if workspace.as_of or not list_feeds(workspace) else run_dbt(workspace, "freshness"):
        yield Diagnosis(
            "warning", f"The table {table} has no recent row: see that `teller up` or `teller run` runs."
        )
