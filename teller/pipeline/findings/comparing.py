"""Comparing the accounts of each story that has changed, and working out who its speakers are."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import timedelta
from functools import partial

from teller.failures import Attempts, Subject
from teller.pipeline.findings.memory import Memory, remembering
from teller.stories.comparison import Story, compare
from teller.stories.speakers import Speaker, identify, surnames_in
from teller.warehouse import stories as stored
from teller.warehouse.connection import transaction
from teller.warehouse.failures import failures_in, record_outcomes
from teller.warehouse.findings import update_findings
from teller.workspace import Workspace

_STORIES_PER_BATCH = 300


def compare_stories(workspace: Workspace) -> int:
    """Returns how many discrepancies and corrections are new."""
    since, found = workspace.now() - timedelta(days=workspace.config.ingest.max_age_days), 0
    with remembering(workspace) as memory:
        with transaction(workspace) as db:
            due, failures = stored.uncompared(db, since), failures_in(db, "compare")
        for start in range(0, len(due), _STORIES_PER_BATCH):
            with transaction(workspace) as db:
                stories = stored.read_stories(db, list(due)[start : start + _STORIES_PER_BATCH])
            attempts = Attempts(_subject)
            stories = [each for each in stories if not failures.holds(_subject(each), db.now)]
            found += sum(attempts.together(stories, partial(_compare, workspace, memory, due)))
            with transaction(workspace) as db:
                record_outcomes(db, "compare", attempts.outcomes)
    return found


def _subject(story: Story) -> Subject:
    content = " ".join(each.version_id for each in story.versions)
    return Subject("story", story.story_id, story.versions[0].account.title, content)


def _compare(workspace: Workspace, memory: Memory, due: Mapping[str, int], stories: Sequence[Story]) -> int:
    compared = [compare(story, memory.embed) for story in stories]
    speakers, story_ids = _speakers(workspace, stories), [story.story_id for story in stories]
    version_ids = {each.account.article_id: each.version_id for story in stories for each in story.versions}
    with transaction(workspace) as db:
        stored.add_identities(db, speakers)
        stored.add_echoes(db, (echo for each in compared for echo in each.echoes), version_ids)
        stored.add_tallies(db, (tally for each in compared for tally in each.tallies))
        db.append("comparisons", [{"story_id": each, "through_seq": due[each]} for each in story_ids])
        findings = [finding for each in compared for finding in each.findings]
        return update_findings(db, findings, "discrepancy", story_ids)


def _speakers(workspace: Workspace, stories: Sequence[Story]) -> dict[tuple[str, str], Speaker]:
    """Each story knows the speakers of those before it."""
    quoting = [
        (story, surnames_in((name for _, name in story.quoted), story.accounts))
        for story in stories
        if story.quoted
    ]
    with transaction(workspace) as db:
        met = stored.speakers_called(db, {each for _, surnames in quoting for each in surnames})
    known: dict[str, list[Speaker]] = defaultdict(list)
    speakers: dict[tuple[str, str], Speaker] = {}
    for story, surnames in quoting:
        for speaker in met:
            known[speaker.name.rpartition(" ")[2].lower()].append(speaker)
        found = identify(story.quoted, story.accounts, [e for name in sorted(surnames) for e in known[name]])
        met, speakers = list(dict.fromkeys(found.values())), speakers | found
    return speakers
