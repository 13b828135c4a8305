"""Sorting recent claims and findings into the desk's beats, and again when a beat is changed."""

from datetime import timedelta

from teller.hashing import content_hash
from teller.pipeline.findings.memory import remembering
from teller.stories.beats import BEAT_RECIPE, beats_of
from teller.warehouse.beats import add_marks, unsorted
from teller.warehouse.connection import transaction
from teller.workspace import Workspace

_SORTED_AGAIN = timedelta(days=7)
_ITEMS_PER_BATCH = 2000


def sort_into_beats(workspace: Workspace) -> int:
    """Returns how many were sorted."""
    config = workspace.config
    described = {name: beat.model_dump(exclude={"recipients"}) for name, beat in config.beats.items()}
    recipe = content_hash(BEAT_RECIPE, described, config.compute.embedding_model) if described else ""
    with remembering(workspace) as memory:
        with transaction(workspace) as db:
            due = unsorted(db, db.now - _SORTED_AGAIN, recipe)
        for start in range(0, len(due), _ITEMS_PER_BATCH):
            items = due[start : start + _ITEMS_PER_BATCH]
            beats = beats_of(items, config.beats, memory.embed) if described else [{} for _ in items]
            with transaction(workspace) as db:
                add_marks(db, items, beats, recipe)
    return len(due)
