"""Algorithm 1 of the TELLER paper: a model proposes questions, and the least like the others are kept."""

from collections.abc import Sequence

from teller.cognition.protocols import Generator
from teller.embedding import Embedder
from teller.prompts import prompt
from teller.text.questions import yes_or_no_questions

# Models here write greedily, so each round needs a prompt of its own.
_ANGLES = (
    "its sources",
    "its numbers",
    "its tone",
    "what it asks readers to do",
    "its dates and places",
    "how certain it sounds",
    "the people it quotes",
    "its headline",
    "its promises",
    "who it blames",
)
MOST_SUGGESTIONS = len(_ANGLES)
_REPEAT = 0.9
_TOKENS = 70


def suggest(existing: Sequence[str], count: int, writer: Generator, embedder: Embedder) -> list[str]:
    """At most `count`, one from each round: a round with no usable question gives none."""
    drafts = writer.generate([prompt("suggest_questions", angle=angle) for angle in _ANGLES], _TOKENS)
    kept: list[str] = []
    for draft in drafts:
        proposed = yes_or_no_questions(draft.text or "")
        if not proposed or len(kept) == count:
            continue
        likeness = embedder.embed(proposed) @ embedder.embed([*existing, *kept]).T
        fresh = [
            (row.mean(), each) for row, each in zip(likeness, proposed, strict=True) if row.max() < _REPEAT
        ]
        kept += [min(fresh)[1]] if fresh else []
    return kept
