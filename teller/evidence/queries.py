"""What to search for: the claim's own words, its keywords, or a query that a model has written."""

import re
from collections.abc import Sequence

from teller.cognition.protocols import Generator
from teller.embedding import Embedder
from teller.prompts import prompt
from teller.text.posts import without_list_mark, without_post_marks
from teller.text.vocabulary import FUNCTION_WORDS

_QUERY_TOKENS = 40


def searchable_claim(claim: str) -> str:
    """A post's links are noise, and its hashtags are words."""
    return without_post_marks(claim) or claim


def keywords(claim: str, count: int) -> list[str]:
    """Names first, then the longest words, in the claim's order. None can be a search engine's operator."""
    words = re.findall(r"[^\W\d_](?:[\w-]*\w)?", searchable_claim(claim))
    kept = list(dict.fromkeys(word for word in words if word.lower() not in FUNCTION_WORDS and len(word) > 2))
    best = sorted(kept, key=lambda word: (word.islower() or word == words[0], -len(word)))[:count]
    return [word for word in kept if word in best]


def generated_queries(claims: Sequence[str], writer: Generator, embedder: Embedder) -> list[str]:
    """Generalises each claim, writes questions about it, and keeps the one nearest to the claim."""

    def written(template: str, texts: Sequence[str]) -> list[str]:
        drafts = writer.generate([prompt(template, claim=text) for text in texts], _QUERY_TOKENS)
        return [draft.text or text for draft, text in zip(drafts, texts, strict=True)]

    general = written("generalise", claims)
    chosen = []
    for claim, *texts in zip(
        claims, general, written("query", claims), written("query", general), strict=True
    ):
        options = [without_list_mark(line) or claim for text in texts for line in text.splitlines()]
        vectors = embedder.embed([claim, *options])
        chosen.append(options[int((vectors[1:] @ vectors[0]).argmax())])
    return chosen
