"""The batch file: all that a scoring worker needs, so that it never opens the warehouse."""

import gzip
import logging
import time
import uuid
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import TypeAdapter

from teller.decision.base_rates import RiskScale
from teller.decision.panel import Panel
from teller.decision.rules import RuleSet
from teller.evidence.retrieval import Hit, item_of
from teller.failures import Subject
from teller.files import replacing
from teller.items import ClaimContext, Item
from teller.workspace import Workspace

log = logging.getLogger(__name__)

_ABANDONED_AFTER_SECONDS = 2 * 24 * 3600


def claim_subject(claim_id: str, claim: str, check: Mapping[str, str]) -> Subject:
    """A claim that failed is tried again when its rules, settings or evidence change."""
    return Subject("claim", claim_id, claim, f"{check['inputs_hash']} {check['evidence_version']}")


@dataclass(frozen=True)
class Job:
    claim_id: str
    claim: str
    publisher: str | None
    history: str | None
    hits: list[Hit]
    check: dict[str, str]
    """What this look at the claim rested on, to be stored with it."""
    every_atom: bool
    audit: bool
    evidence_changed: bool = False
    advice: float | None = None
    context: ClaimContext = field(default_factory=ClaimContext)
    fills_in: bool = False
    """Every evidence question is asked, needed or not."""
    needs_risk: bool = True
    """If not, it is asked only what could change its status. With no evidence, its risk is the base rate."""

    @property
    def subject(self) -> Subject:
        return claim_subject(self.claim_id, self.claim, self.check)

    @property
    def item(self) -> Item:
        item = item_of(self.claim, self.hits, self.context)
        return replace(item, publisher=self.publisher, history=self.history, advice=self.advice)


@dataclass(frozen=True)
class Batch:
    jobs: list[Job]
    panel: Panel
    rule_set: RuleSet
    known: list[tuple[str, str, float]]
    deadline: float | None
    """Seconds since the epoch, after which the batch is left for a later run."""
    scale: RiskScale = field(default_factory=RiskScale)


_FORMAT = TypeAdapter(Batch)


def batch_path(workspace: Workspace, batch_id: str) -> Path:
    return workspace.state / "batches" / f"{batch_id}.json.gz"


def inbox(workspace: Workspace) -> Path:
    return workspace.state / "inbox"


def write_batch(workspace: Workspace, batch: Batch) -> str:
    # Ids sort by time, so that parts are committed in the order in which they were planned.
    batch_id = f"{time.time_ns()}-{uuid.uuid4().hex[:6]}"
    with replacing(batch_path(workspace, batch_id)) as draft:
        draft.write_bytes(gzip.compress(_FORMAT.dump_json(batch), 1))  # for gzip's checksum
    return batch_id


def read_batch(workspace: Workspace, batch_id: str) -> Batch | None:
    """None once it has been scored, or if it is damaged."""
    try:
        return _FORMAT.validate_json(gzip.decompress(batch_path(workspace, batch_id).read_bytes()))
    except FileNotFoundError:
        return None
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError):
        log.warning("The batch %s is damaged. Its claims will be planned again.", batch_id)
        return None


def remove_abandoned(workspace: Workspace) -> None:
    """A killed run leaves batch files. Their claims are simply planned again."""
    for file in (workspace.state / "batches").glob("[0-9]*"):
        if time.time() - int(file.stem.split("-")[0]) / 1e9 > _ABANDONED_AFTER_SECONDS:
            file.unlink(missing_ok=True)
