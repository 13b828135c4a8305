"""Placing each new or edited article in a story."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from teller.failures import Attempts, Subject
from teller.pipeline.findings.memory import Memory, remembering
from teller.stories.comparison import Version
from teller.stories.grouping import WINDOW, place
from teller.warehouse import stories as stored
from teller.warehouse.connection import transaction
from teller.warehouse.failures import failures_in, record_outcomes
from teller.workspace import Workspace

_ARTICLES_PER_BATCH = 1000


def group_articles(workspace: Workspace) -> int:
    """Returns how many were placed. Each batch is stored whole, so a stopped run resumes."""
    since, placed = workspace.now() - timedelta(days=workspace.config.findings.look_back_days), 0
    with remembering(workspace) as memory:
        with transaction(workspace) as db:
            due, failures = stored.unplaced_ids(db, since), failures_in(db, "group")
        for start in range(0, len(due), _ARTICLES_PER_BATCH):
            with transaction(workspace) as db:
                versions = stored.read_versions(db, due[start : start + _ARTICLES_PER_BATCH])
            attempts = Attempts(_subject)
            versions = [each for each in versions if not failures.holds(_subject(each), db.now)]
            placed += sum(attempts.together(versions, partial(_place, workspace, memory)))
            with transaction(workspace) as db:
                record_outcomes(db, "group", attempts.outcomes)
    return placed


def _subject(version: Version) -> Subject:
    account = version.account
    return Subject("article", account.article_id, account.title or account.url or "", version.version_id)


def _place(workspace: Workspace, memory: Memory, versions: Sequence[Version]) -> int:
    new, version_ids = (
        [each.account for each in versions],
        {e.account.article_id: e.version_id for e in versions},
    )
    with transaction(workspace) as db:
        start, end = new[0].published_at - WINDOW, new[-1].published_at + WINDOW
        earlier = stored.placed_accounts(db, start, end, list(version_ids))
    placed = place(new, earlier, memory.embed)
    with transaction(workspace) as db:
        stored.add_placements(db, placed, version_ids)
    return len(placed)
