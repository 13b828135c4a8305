"""Doing beforehand what would slow a resident's first check: imports, models, indexes and word lists."""

from teller.cognition.protocols import Prompt
from teller.items import Passage
from teller.workspace import Workspace

_CLAIM = "The ferry to Norway carried 40,000 passengers on Monday 3 March."
_PASSAGE = "The ferry carried 14,000 passengers in March, the harbour office in Oslo said."


def warm_up(workspace: Workspace, is_worker: bool) -> None:
    """It stores nothing but an index that was due. A worker never opens the warehouse."""
    from teller.evidence.retrieval import Hit, item_of
    from teller.pipeline import models
    from teller.pipeline.evidence.indexes import update_indexes
    from teller.pipeline.scoring import checking  # noqa: F401
    from teller.pipeline.scoring.rules import open_panel

    if not is_worker:
        item_of(_CLAIM, [Hit(Passage("", "", "", _PASSAGE, title="Ferry numbers rise"), 1.0, 1.0)])
        if workspace.config.compute.on_workers:
            return
    panel = open_panel(workspace)
    for name, model in models.answerers(workspace, panel).items():
        label = next(each.label for each in panel.questions.values() if each.model == name)
        if panel.models[name].kind != "server":
            model.answer([Prompt(_PASSAGE, _CLAIM, label)])
    if reranker := models.reranker(workspace):
        reranker.answer([Prompt(_CLAIM, _PASSAGE)])
    models.embedder(workspace).embed([_CLAIM])
    if not is_worker:
        update_indexes(workspace)
