"""Sparing the stance model the pairs that a smaller one finds plainly neutral."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from teller.cognition.protocols import Answer, Answerer, Prompt

SURELY_NEUTRAL = 0.97
HIGHEST_SCREENED = 1 - 2 * SURELY_NEUTRAL
"""The highest atom of support or contradiction that a screen gives."""


def neutral_answers(screen: Answerer, prompts: Sequence[Prompt]) -> list[Answer | None]:
    """The screen's answer where it finds neither support nor contradiction. None for any other prompt."""
    sides = ("entailment", "contradiction")
    answers = iter(
        screen.answer(
            [asked for each in prompts for asked in (each, *(replace(each, label=s) for s in sides))]
        )
    )
    return [
        own if _is_neutral(leanings) else None
        for own, *leanings in zip(answers, answers, answers, strict=True)
    ]


def _is_neutral(leanings: Collection[Answer]) -> bool:
    chances = [1.0 if each.value is None else (each.value + 1) / 2 for each in leanings]
    return sum(chances) <= 1 - SURELY_NEUTRAL
