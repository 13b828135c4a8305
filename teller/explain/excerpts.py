"""The few words of a claim or a passage that an explanation quotes."""

import re

from teller.text.facts import covered, facts_of
from teller.text.sentences import sentence_spans

# A sentence that is cut often loses the words that decide, so only one that is longer than most is.
_LONGEST, _EITHER_SIDE, _NOT_WORTH_CUTTING = 60, 25, 4
_ENOUGH_OF_THE_CLAIM = 0.4


def nearest_sentence(text: str, claim: str, holding: str = "") -> str:
    """The sentence of `text` that has most of the claim's words, among those that hold the given ones.

    A question says nothing alone, so it comes with its answer, or gives way to one that is a whole sentence.
    """
    sentences = [" ".join(text[start:end].split()) for start, end in sentence_spans(text)] or [text]
    wanted = facts_of(claim)
    nearest = max(sentences, key=lambda each: (holds(each, holding), covered(wanted, facts_of(each))))
    place = sentences.index(nearest) - (not nearest.endswith("?"))
    if not (0 <= place < len(sentences) - 1 and sentences[place].endswith("?")):
        return nearest
    question, answer = sentences[place : place + 2]
    is_needed = holds(question, holding) and not holds(answer, holding)
    stands_alone = covered(wanted, facts_of(answer)) >= _ENOUGH_OF_THE_CLAIM and not is_needed
    return answer if stands_alone else f"{question} {answer}"


def excerpt(text: str, point: str = "", *, is_last: bool = False) -> str:
    """In quotation marks: the whole of a short text, or else the words around the point. Cuts are marked.

    One that `is_last` in its sentence comes with the full stop.
    """
    text = re.sub(r'^["“]([^"“”]*)["”]$', r"\1", " ".join(text.split()))
    words = list(re.finditer(r"\S+", text))
    first, last = 0, min(len(words), _LONGEST)
    if len(words) > _LONGEST and (found := _find(point, text)):
        within = [
            n for n, word in enumerate(words) if word.end() > found.start() and word.start() < found.end()
        ]
        first, last = within[0] - _EITHER_SIDE, within[-1] + 1 + _EITHER_SIDE
        first = first if first > _NOT_WORTH_CUTTING else 0
        last = last if last < len(words) - _NOT_WORTH_CUTTING else len(words)
    kept = "…" * (first > 0) + " ".join(word[0] for word in words[first:last])
    if is_last and last == len(words) and kept.endswith((".", "!", "?")):
        return f"“{kept}”"
    return f"“{kept.rstrip('.,;:')}{'…' * (last < len(words))}”{'.' * is_last}"


def holds(text: str, point: str) -> bool:
    return bool(_find(point, " ".join(text.split())))


def _find(point: str, text: str) -> re.Match[str] | None:
    point = " ".join(point.split()).rstrip(".,;:")
    return re.search(rf"(?<!\w){re.escape(point)}(?!\w)", text, re.IGNORECASE) if point else None
