"""The last scoring step, and all three in a row for when there is no scheduler."""

import logging

import pyarrow as pa

from teller.pipeline.scoring.batches import inbox
from teller.pipeline.scoring.planning import Request, plan_scoring
from teller.pipeline.scoring.worker import score_batch
from teller.warehouse.connection import transaction
from teller.warehouse.parts import commit_part, read_part
from teller.workspace import Workspace

log = logging.getLogger(__name__)


def commit_parts(workspace: Workspace) -> int:
    """Commits every part in the inbox, whichever run left it. Returns how many verdicts were added."""
    added = 0
    for file in sorted(inbox(workspace).glob("*.parquet")):
        try:
            part = read_part(file)
        except FileNotFoundError:
            continue  # another run has just committed it
        except (pa.ArrowException, OSError) as error:
            log.warning("%s is damaged (%s). Its claims will be scored again.", file, error)
            file.replace(file.with_suffix(".damaged"))
            continue
        with transaction(workspace) as db:
            added += commit_part(db, part)
        file.unlink(missing_ok=True)
    return added


def plan_batches(workspace: Workspace, request: Request | None = None) -> list[str]:
    """What a killed run left is committed first, so that it is not scored again."""
    commit_parts(workspace)
    return plan_scoring(workspace, request)


def score_claims(workspace: Workspace, request: Request | None = None) -> int:
    """Plans, scores and commits, a batch at a time. Returns how many claims were looked at."""
    planned = plan_batches(workspace, request)
    scored = 0
    for number, batch_id in enumerate(planned, start=1):
        log.info("Scoring batch %d of %d", number, len(planned))
        scored += score_batch(workspace, batch_id)
        commit_parts(workspace)
    return scored
