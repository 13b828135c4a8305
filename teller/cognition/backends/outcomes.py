"""From prompts to answers and drafts: equal work is done once, and a failure becomes a reason."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar

from teller.cognition.backends.batches import ShortOfMemoryError
from teller.cognition.backends.windows import Pair, PromptError
from teller.cognition.protocols import Answer, Draft, Prompt

Given = TypeVar("Given")
Work = TypeVar("Work", bound=Hashable)


def answers(
    prompts: Sequence[Prompt],
    windows: Callable[[Prompt], list[str]],
    run: Callable[[list[Pair]], Sequence[Any]],
    readers: Sequence[Callable[[Any], float]],
) -> list[Answer]:
    """`run` gives an output or a `PromptError` per window, and the prompt's reader makes that an atom."""
    planned = _attempt(prompts, lambda prompt: [(part, prompt.question) for part in windows(prompt)])
    outputs = _once_each((pair for plan in planned if isinstance(plan, list) for pair in plan), run)
    return [
        _strongest([outputs[pair] for pair in plan] if isinstance(plan, list) else [plan], read)
        for plan, read in zip(planned, readers, strict=True)
    ]


def drafts(
    prompts: Sequence[str],
    prepare: Callable[[str], Work],
    write: Callable[[list[Work]], Sequence[str | PromptError]],
) -> list[Draft]:
    planned = _attempt(prompts, prepare)
    texts = _once_each((plan for plan in planned if not isinstance(plan, PromptError)), write)
    return [_draft(plan if isinstance(plan, PromptError) else texts[plan]) for plan in planned]


def _attempt(items: Sequence[Given], step: Callable[[Given], Any]) -> list[Any]:
    results = []
    for item in items:
        try:
            results.append(step(item))
        except PromptError as error:
            results.append(error)
    return results


def _once_each(work: Iterable[Work], run: Callable[[list[Work]], Sequence[Any]]) -> dict[Work, Any]:
    distinct = list(dict.fromkeys(work))
    outputs = run(distinct) if distinct else []
    if any(isinstance(each, ShortOfMemoryError) for each in outputs):
        raise MemoryError("even one prompt does not fit")
    return dict(zip(distinct, outputs, strict=True))


def _strongest(outputs: Sequence[Any], read: Callable[[Any], float]) -> Answer:
    """Does any window say yes? An unanswered one might have, so it leaves the whole unanswered."""
    for output in outputs:
        if isinstance(output, PromptError):
            return Answer(None, str(output))
    values = [read(output) for output in outputs]
    if any(math.isnan(value) for value in values):
        return Answer(None, "the model's output is not a number")
    return Answer(max(values))


def _draft(text: str | PromptError) -> Draft:
    if isinstance(text, PromptError):
        return Draft(None, str(text))
    return Draft(text.strip()) if text.strip() else Draft(None, "the model wrote nothing")
