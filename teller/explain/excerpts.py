"""The few words of a claim or a passage that an explanation quotes."""

import re

from teller.text.facts import covered, facts_of
from teller.text.sentences import sentence_spans

_WHOLE_UP_TO, _EITHER_SIDE = 18, 6
_LONGEST = 40


def nearest_sentence(text: str, claim: str, holding: str = "") -> str:
    """The sentence of `text` that has most of the claim's words, among those that hold the given ones."""
    sentences = [" ".join(text[start:end].split()) for start, end in sentence_spans(text)] or [text]
    wanted = facts_of(claim)
    return max(sentences, key=lambda each: (bool(_find(holding, each)), covered(wanted, facts_of(each))))


def excerpt(text: str, point: str = "", *, is_last: bool = False) -> str:
    """In quotation marks: the whole of a short text, or else the words around the point. Cuts are marked.

    One that `is_last` in its sentence comes with the full stop.
    """
    text = " ".join(text.split())
    words = list(re.finditer(r"\S+", text))
    first, last = 0, min(len(words), _LONGEST)
    if len(words) > _WHOLE_UP_TO and (found := _find(point, text)):
        within = [
            n for n, word in enumerate(words) if word.end() > found.start() and word.start() < found.end()
        ]
        first, last = within[0] - _EITHER_SIDE, within[-1] + 1 + _EITHER_SIDE
        # Leaving out a word or two saves nothing, and may lose the subject.
        first, last = first if first > 2 else 0, last if last < len(words) - 2 else len(words)
    kept = "…" * (first > 0) + " ".join(word[0] for word in words[first:last])
    if is_last and last == len(words) and kept.endswith((".", "!", "?")):
        return f"“{kept}”"
    return f"“{kept.rstrip('.,;:')}{'…' * (last < len(words))}”{'.' * is_last}"


def holds(text: str, point: str) -> bool:
    return bool(_find(point, " ".join(text.split())))


def _find(point: str, text: str) -> re.Match[str] | None:
    point = " ".join(point.split()).rstrip(".,;:")
    return re.search(rf"(?<!\w){re.escape(point)}(?!\w)", text, re.IGNORECASE) if point else None
