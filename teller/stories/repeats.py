"""Finding the claims in the news that repeat one which was ruled false or misleading."""

from collections.abc import Sequence

import numpy as np

from teller.cognition.protocols import Answerer, Prompt
from teller.stories.records import Embed, Ruled, Said
from teller.text.facts import facts_of
from teller.text.figures import compare
from teller.text.rumours import as_posted, rejects, without_frame


def repeats_among(
    said: Sequence[Said], ruled: Sequence[Ruled], embed: Embed, model: Answerer | None
) -> list[tuple[str, str]]:
    """The (claim_id, ruled_id) of each repeat, with a claim's best match first."""
    if not (said and ruled):
        return []
    likeness = embed([each.claim for each in said]) @ embed([each.claim for each in ruled]).T
    found = []
    for one, row in zip(said, likeness, strict=True):
        near = np.flatnonzero(row >= 0.65)
        for at in near[np.argsort(-row[near], kind="stable")][:5]:
            if _repeats(one, ruled[at], model):
                found.append((one.claim_id, ruled[at].ruled_id))
    return found


def _repeats(said: Said, ruled: Ruled, model: Answerer | None) -> bool:
    claim, gist = as_posted(said.claim[:1000]), without_frame(ruled.claim[:1000])
    if any(rejects(each[:1000]) for each in (said.claim, said.wording, said.headline)):
        return False
    if facts_of(claim).tokens == facts_of(gist).tokens:
        return True
    if model is None or not all(each.agrees for each in compare(gist, claim)):
        return False
    (answer,) = model.answer([Prompt(claim, gist, label="entailment")])
    return answer.value is not None and answer.value >= 0.6
