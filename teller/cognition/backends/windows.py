"""Reading text that is longer than a model's window. The question is never cut."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence

from teller.cognition.protocols import Prompt

Pair = tuple[str, str]
"""A context that fits the model, and a question."""

MAX_WINDOWS = 64
# No tokenizer averages more, so longer text is refused without being tokenised.
_CHARACTERS_PER_TOKEN = 16
# Questions of about the same length get the same windows, and so can share their prefix.
_QUESTION_STEP = 64
# A window is tokenised again on its own, and its edges may then take a few more tokens.
_SLACK = 8
_OVERLAP = 64
_SENTENCE_END = re.compile(r"[.!?][\"'”’)]*(?=\s)|[。！？\n]")


class PromptError(Exception):
    """This prompt gets no answer. The message is the reason."""


def joined(context: str, question: str) -> str:
    """What a language model reads."""
    return "\n\n".join(part for part in (context, question) if part)


def check_text(text: str, limit: int) -> None:
    if len(text) > limit * MAX_WINDOWS * _CHARACTERS_PER_TOKEN:
        raise PromptError(f"the text is too long: it would take over {MAX_WINDOWS} windows of {limit} tokens")
    if not text.strip():
        raise PromptError("the prompt is empty")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise PromptError("the text is not valid Unicode") from None


def windows(
    prompt: Prompt,
    limit: int,
    count: Callable[[str, str], int],
    token_starts: Callable[[str], Sequence[int]],
) -> list[str]:
    """Overlapping parts that cover the context, each of which fits in `limit` tokens with the question.

    `count` gives the tokens in a whole prompt from its context and question; `token_starts` gives the
    character at which each token of a text begins.
    """
    context, question = prompt.context, prompt.question
    check_text(joined(context, question), limit)
    if count(context, question) <= limit:
        return [context]
    taken = count("", question) + _SLACK
    room = limit - taken - (-taken % _QUESTION_STEP)
    if room < _QUESTION_STEP:
        room = limit - taken
    starts = token_starts(context)
    while room >= 2 * _SLACK:
        parts = _split(context, starts, room)
        if all(count(part, question) <= limit for part in parts):
            return parts
        room = room * 3 // 4
    raise PromptError(f"the question leaves no room for text in the model's {limit} tokens")


def _split(text: str, starts: Sequence[int], room: int) -> list[str]:
    """Cuts between sentences where there is such a place nearby, and otherwise between tokens."""
    sentences = [bisect_left(starts, end.end()) for end in _SENTENCE_END.finditer(text)]
    edges = [0, *starts[1:], len(text)]
    overlap = min(_OVERLAP, room // 4)

    def cut(earliest: int, latest: int) -> int:
        before = bisect_left(sentences, latest + 1)
        return sentences[before - 1] if before and sentences[before - 1] >= earliest else latest

    parts: list[str] = []
    first = 0
    while first + room < len(starts):
        last = cut(first + room - overlap, first + room)
        parts.append(text[edges[first] : edges[last]].strip())
        first = cut(last - overlap - overlap // 2, last - overlap // 2)
        if len(parts) == MAX_WINDOWS:
            raise PromptError(f"the text is too long: it would take over {MAX_WINDOWS} windows")
    return [*parts, text[edges[first] :].strip()]
