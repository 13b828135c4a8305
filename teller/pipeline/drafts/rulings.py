"""Seeking the claims that were ruled false in a draft, without the cache that the news is searched with."""

from collections.abc import Sequence

from teller.drafts.claims import DraftClaim
from teller.drafts.records import DraftText
from teller.drafts.repeats import repeated
from teller.pipeline import models
from teller.stories.findings import Judgement
from teller.warehouse import repeats as stored
from teller.warehouse.connection import transaction
from teller.workspace import Workspace


def repeats_in(workspace: Workspace, draft: DraftText, claims: Sequence[DraftClaim]) -> dict[int, Judgement]:
    """By the number of the sentence."""
    with transaction(workspace) as db:
        ruled = [each for each, _ in stored.ruled_claims(db)]
    model, embed = models.reader(workspace, "findings.model"), models.embedder(workspace).embed
    if not (pairs := repeated(draft, claims, ruled, workspace.now(), embed, model)):
        return {}
    with transaction(workspace) as db:
        judged = stored.judgements(db, [ruled_id for _, ruled_id in pairs], workspace.as_of)
    return {number: judged[ruled_id] for number, ruled_id in reversed(pairs) if ruled_id in judged}
