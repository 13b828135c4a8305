"""Making claims and headlines searchable by their meaning."""

from teller.pipeline.findings.memory import remembering
from teller.pipeline.models import embedder
from teller.pipeline.reporting.marts import build_marts
from teller.turns import awaited
from teller.warehouse.connection import transaction
from teller.warehouse.meanings import add_meanings, indexed_ids, nearest
from teller.workspace import Workspace

_ITEMS_PER_RUN = 10_000
_LEAST_COSINE, _MOST_NEAR = 0.35, 5000

_DUE = f"""
from (
    select claim_id as item_id, claim as text, first_seen_at as dated from verdicts
    union all
    select article_id, title, first_seen_at from articles where title != '' and skip_reason is null
)
anti join indexed using (item_id)
order by dated desc limit {_ITEMS_PER_RUN}
"""


def index_meanings(workspace: Workspace) -> int:
    """Returns how many were indexed. The newest go first, so a long history is caught up over some runs."""
    build_marts(workspace)
    with remembering(workspace) as memory:
        with transaction(workspace) as db:
            db.connection.register("indexed", indexed_ids(workspace))
            due = db.rows(_DUE)
            db.connection.unregister("indexed")
        if due:
            add_meanings(workspace, [e["item_id"] for e in due], memory.embed([e["text"] for e in due]))
    return len(due)


def close_in_meaning(workspace: Workspace, words: str) -> dict[str, float]:
    """The ids of claims and articles, each with how close it is."""
    with awaited():
        (vector,) = embedder(workspace).embed([words])
    return nearest(workspace, vector, _LEAST_COSINE, _MOST_NEAR)
