"""Seeking the claims that were ruled false in a draft, without the cache that the news is searched with."""

from collections.abc import Sequence

from teller.drafts.claims import DraftClaim
from teller.drafts.records import DraftText
from teller.pipeline import models
from teller.stories.findings import Judgement
from teller.stories.records import Ruled, Said
from teller.stories.repeats import repeats_among
from teller.warehouse import repeats as stored
from teller.warehouse.connection import transaction
from teller.workspace import Workspace

# Embedding every fact-check that a desk holds would take minutes, so those that share words are read.
_EMBEDDED, _FOR_A_SENTENCE = 200, 6


def repeats_in(workspace: Workspace, draft: DraftText, claims: Sequence[DraftClaim]) -> dict[int, Judgement]:
    """By the number of the sentence."""
    now = workspace.now()
    with transaction(workspace) as db:
        ruled = [each for each, _ in stored.ruled_claims(db)]
    said = [
        Said(
            str(number),
            each.claim,
            sentence.text,
            each.context.headline or "",
            each.context.speaker,
            dated=now,
        )
        for number, (sentence, each) in enumerate(zip(draft.sentences, claims, strict=True))
        if each.is_asserted
    ]
    model, embed = models.reader(workspace, "findings.model"), models.embedder(workspace).embed
    if not (pairs := repeats_among(said, _nearest(ruled, said), embed, model)):
        return {}
    with transaction(workspace) as db:
        judged = stored.judgements(db, [ruled_id for _, ruled_id in pairs], workspace.as_of)
    return {int(number): judged[ruled_id] for number, ruled_id in reversed(pairs) if ruled_id in judged}


def _nearest(ruled: Sequence[Ruled], said: Sequence[Said]) -> Sequence[Ruled]:
    if len(ruled) <= _EMBEDDED or not said:
        return ruled
    import bm25s
    from Stemmer import Stemmer

    def tokens(texts: list[str]) -> object:
        return bm25s.tokenize(texts, stemmer=Stemmer("english"), show_progress=False)

    index = bm25s.BM25()
    index.index(tokens([each.claim for each in ruled]), show_progress=False)
    rows, _ = index.retrieve(tokens([each.claim for each in said]), k=_FOR_A_SENTENCE, show_progress=False)
    return [ruled[row] for row in sorted(set(rows.ravel().tolist()))]
