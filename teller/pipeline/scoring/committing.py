"""The last scoring step, and all three in a row for when there is no scheduler."""

import logging
from collections.abc import Sequence
from dataclasses import replace

import pyarrow as pa

from teller.failures import Attempts
from teller.pipeline.scoring.batches import claim_subject, inbox
from teller.pipeline.scoring.planning import Request, plan_scoring
from teller.pipeline.scoring.worker import score_batch
from teller.warehouse.claims import text_of
from teller.warehouse.connection import transaction
from teller.warehouse.parts import Effort, Part, Scored, commit_part, read_part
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
        added += _commit(workspace, part)
        file.unlink(missing_ok=True)
    return added


def _commit(workspace: Workspace, part: Part) -> int:
    """A part with a claim that cannot be stored is committed in pieces, each of them exactly once."""

    def commit(claims: Sequence[Scored]) -> int:
        piece = Part(f"{part.part_id}/{claims[0].claim_id}", list(claims), Effort(0, 0, 0.0))
        with transaction(workspace) as db:
            return commit_part(db, part if len(claims) == len(part.claims) else piece)

    attempts = Attempts[Scored](lambda each: claim_subject(each.claim_id, each.claim_id, each.check))
    added = sum(attempts.together(part.claims, commit))
    if attempts.failed or not part.claims:
        with transaction(workspace) as db:
            named = {
                replace(each, item=text_of(db, each.item_id)): why for each, why in attempts.failed.items()
            }
            commit_part(db, replace(part, claims=[], failed={**part.failed, **named}))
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
