"""Seeking every ruled claim in the new claims, and each newly ruled one in the earlier news."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial

from teller.failures import Attempts, Subject
from teller.pipeline.findings.memory import Memory, remembering
from teller.stories.records import Ruled
from teller.stories.repeats import repeats_among
from teller.warehouse import repeats as stored
from teller.warehouse.connection import transaction
from teller.warehouse.failures import failures_in, record_outcomes
from teller.warehouse.findings import update_findings
from teller.warehouse.repeats import Sighted
from teller.warehouse.rulings import commit_rulings
from teller.workspace import Workspace

_SIGHTINGS_PER_BATCH = 2000


def find_repeats(workspace: Workspace) -> int:
    """Returns how many findings are new."""
    commit_rulings(workspace)
    since = workspace.now() - timedelta(days=workspace.config.findings.look_back_days)
    with remembering(workspace) as memory:
        with transaction(workspace) as db:
            mark, numbered = stored.searched_through(db), stored.ruled_claims(db)
            ruled, fresh = [each for each, _ in numbered], [each for each, seq in numbered if seq > mark]
            failures = failures_in(db, "find_repeats")
            again = {
                each for each in failures.by_id if not failures.holds(Subject("article", each, ""), db.now)
            }
            seen = stored.sighted(db, since, 0 if fresh else mark, again) if ruled else []
        tried = again | {each.article_id for each in seen if each.seq > mark}
        new = [each for each in seen if each.article_id in tried]
        earlier = [each for each in seen if each.article_id not in tried]
        attempts = Attempts[Sighted](lambda each: Subject("article", each.article_id, each.said.headline))
        for sightings, sought in ((new, ruled), (earlier if fresh else [], fresh)):
            for start in range(0, len(sightings), _SIGHTINGS_PER_BATCH):
                batch = sightings[start : start + _SIGHTINGS_PER_BATCH]
                attempts.together(batch, partial(_search, workspace, memory, sought))
        reached = max([mark, *(each.seq for each in seen), *(seq for _, seq in numbered)])
        # An article that failed against every ruling is not mended by passing against the new ones.
        outcomes = {
            each: cause for each, cause in attempts.outcomes.items() if cause or each.item_id in tried
        }
        with transaction(workspace) as db:
            record_outcomes(db, "find_repeats", outcomes)
            db.append("repeat_searches", [{"through_seq": reached}] * (reached > mark))
            return update_findings(db, stored.standing_repeats(db), "repeat")


def _search(workspace: Workspace, memory: Memory, ruled: Sequence[Ruled], batch: Sequence[Sighted]) -> None:
    """Each sighting is judged apart, since one article may assert a claim and another report it as false."""
    said = [replace(each.said, claim_id=str(at)) for at, each in enumerate(batch)]
    if found := repeats_among(said, ruled, memory.embed, memory.model):
        with transaction(workspace) as db:
            stored.add_repeats(db, [(batch[int(at)], ruled_id) for at, ruled_id in found])
