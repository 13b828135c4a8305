"""Which sentences of a draft repeat a claim that was ruled false."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from teller.cognition.protocols import Answerer, Prompt
from teller.drafts.claims import DraftClaim
from teller.drafts.records import DraftText
from teller.stories.records import Embed, Ruled, Said
from teller.stories.repeats import repeats_among
from teller.text.rumours import only_supposes, recurs_daily, rejects
from teller.text.terms import keys_of, names_in

# Embedding every fact-check that a desk holds would take minutes, so those that share words are read.
_EMBEDDED, _FOR_A_SENTENCE = 200, 6
_LEAST_LIKENESS, _ENTAILED = 0.45, 0.9


def repeated(
    draft: DraftText,
    claims: Sequence[DraftClaim],
    ruled: Sequence[Ruled],
    now: datetime,
    embed: Embed,
    model: Answerer | None,
) -> list[tuple[int, str]]:
    """The number of each sentence that repeats a ruled claim, with that claim's id. The best comes first."""
    said = [
        Said(str(at), each.claim, sentence.text, each.context.headline or "", each.context.speaker, dated=now)
        for at, (sentence, each) in enumerate(zip(draft.sentences, claims, strict=True))
        if each.is_asserted
    ]
    near = _nearest(ruled, said)
    pairs = repeats_among(said, near, embed, model)
    found = dict(pairs)
    if model and near and (rest := [each for each in said if each.claim_id not in found]):
        pairs += _in_their_setting(draft, rest, near, embed, model)
    return [(int(at), ruled_id) for at, ruled_id in pairs]


def _in_their_setting(
    draft: DraftText, said: Sequence[Said], ruled: Sequence[Ruled], embed: Embed, model: Answerer
) -> Iterator[tuple[str, str]]:
    """Deep in a story, a sentence says "the town" for a place that the ruled claim names."""
    named = keys_of(*(each.text for each in draft.paragraphs))
    opening = " ".join(each.text.rstrip(".") + "." for each in draft.sentences[:2])
    likeness = embed([each.claim for each in said]) @ embed([each.claim for each in ruled]).T
    for one, row in zip(said, likeness, strict=True):
        old = ruled[int(row.argmax())]
        names = names_in(old.claim)
        if row.max() < _LEAST_LIKENESS or not names or any(run[-1].key not in named for run in names):
            continue
        if recurs_daily(old.claim) or rejects(one.wording, old.claim) or only_supposes(one.claim, old.claim):
            continue
        with_it, without = (
            Prompt(each, old.claim, "entailment") for each in (f"{opening} {one.claim}", opening)
        )
        if _is_entailed(model, with_it) and not _is_entailed(model, without):
            yield one.claim_id, old.ruled_id


def _is_entailed(model: Answerer, prompt: Prompt) -> bool:
    (answer,) = model.answer([prompt])
    return answer.is_yes(_ENTAILED)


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
