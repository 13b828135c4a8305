"""Placing each new or edited article in a story."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial

from teller.failures import Attempts, Subject
from teller.pipeline.findings.memory import Memory, remembering
from teller.stories.comparison import Version
from teller.stories.grouping import WINDOW, with_stories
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
    new = [each.account for each in versions]
    with transaction(workspace) as db:
        start, end = new[0].published_at - WINDOW, new[-1].published_at + WINDOW
        earlier = stored.placed_versions(db, start, end, [each.article_id for each in new])
    placed = with_stories(new, [each.account for each in earlier], memory.embed)
    changed = [
        replace(was, account=now)
        for was, now in zip([*earlier, *versions], placed, strict=True)
        if now != was.account
    ]
    with transaction(workspace) as db:
        stored.add_placements(db, changed)
    return len(new)
