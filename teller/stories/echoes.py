"""Which other outlets state a claim's fact in their own words.

Words choose the few sentences worth embedding, and rule out those with other figures, names or polarity.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from teller.stories.mentions import sentences_of
from teller.stories.records import Account, Embed, Excerpt, Said
from teller.stories.same_statement import may_state_the_same
from teller.text.terms import keys_of, terms_in

_SENTENCES_READ, _TRIED_IN_AN_ARTICLE, _TRIED_IN_ALL = 60, 2, 40
_LEAST_COVERED = 0.3
# Names make any two sentences of a story alike, so each ordinary word in common adds to the cosine.
_FOR_A_WORD, _WORDS_COUNTED, _LIKE_ENOUGH = 0.08, 5, 0.9


def echoes_of(claims: Sequence[Said], accounts: Sequence[Account], embed: Embed) -> list[tuple[str, Excerpt]]:
    """For one story's claims, each claim's id with at most one excerpt from an article of another outlet."""
    outlets = {said.outlet for said in claims}
    index = _Sentences([account for account in accounts if outlets - {account.outlet}])
    pairs = [(said, excerpt) for said in claims for excerpt in index.sharing_words_with(said)]
    if not pairs:
        return []
    texts = sorted({text for said, excerpt in pairs for text in (said.claim, excerpt.sentence)})
    vectors = dict(zip(texts, embed(texts), strict=True))
    best: dict[tuple[str, str], tuple[float, Excerpt]] = {}
    for said, excerpt in pairs:
        words = {term.key for term in terms_in(said.claim) if term.kind == "word"} & _keys(excerpt.sentence)
        likeness = float(vectors[said.claim] @ vectors[excerpt.sentence]) + _FOR_A_WORD * min(
            len(words), _WORDS_COUNTED
        )
        place = said.claim_id, excerpt.account.article_id
        if likeness > best.get(place, (_LIKE_ENOUGH,))[0] and may_state_the_same(said.claim, excerpt):
            best[place] = likeness, excerpt
    return [(claim_id, excerpt) for (claim_id, _), (_, excerpt) in best.items()]


class _Sentences:
    """A story's headlines and sentences, by the words in them."""

    def __init__(self, accounts: Sequence[Account]) -> None:
        self.excerpts = [
            Excerpt(account, each) for account in accounts for each in sentences_of(account)[:_SENTENCES_READ]
        ]
        self.holders: dict[str, list[int]] = defaultdict(list)
        for at, excerpt in enumerate(self.excerpts):
            for key in _keys(excerpt.sentence):
                self.holders[key].append(at)

    def sharing_words_with(self, said: Said) -> Iterator[Excerpt]:
        """Other outlets' sentences, those with most of the claim's words first."""
        weights = {term.key: term.weight for term in terms_in(said.claim)}
        covered = np.zeros(len(self.excerpts))
        for key, weight in weights.items():
            covered[self.holders.get(key, [])] += weight
        enough = np.flatnonzero(covered > _LEAST_COVERED * sum(weights.values()))
        tried: Counter[str] = Counter()
        for at in enough[np.argsort(-covered[enough], kind="stable")]:
            account = self.excerpts[at].account
            if account.outlet != said.outlet and tried[account.article_id] < _TRIED_IN_AN_ARTICLE:
                tried[account.article_id] += 1
                yield self.excerpts[at]
                if tried.total() == _TRIED_IN_ALL:
                    return


@lru_cache(maxsize=32_768)
def _keys(sentence: str) -> frozenset[str]:
    return keys_of(sentence)
