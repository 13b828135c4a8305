"""The questions file, and the prompts that a question makes of an item."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from string import Formatter
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, ValidationError, model_validator

from teller.cognition.protocols import Prompt
from teller.errors import InputError
from teller.items import BY_A_PAIR, SLOTS_IN_A_PART, Item, Passage, Setting
from teller.section import Section, describe, read_toml

SHIPPED_QUESTIONS = Path(__file__).with_name("questions.toml")
CORRECTION_SUPPORTED = "correction_supported"

# Keeping the publisher out of evidence prompts is what stops an outlet's name from moving a status.
_INPUTS: dict[Setting, set[str]] = {
    "evidence": {"message", "statement", "background", "correction"},
    "triage": {"message", "statement", "publisher", "history"},
}


@dataclass(frozen=True)
class Slot:
    """One prompt of a question, and the passage that it is about when it is about only one."""

    prompt: Prompt
    passage_id: str | None
    number: int = 0


class Question(Section):
    setting: Setting
    model: str
    context: str
    wording: str | Annotated[tuple[str, ...], Field(min_length=1, max_length=10)]
    yes: str
    no: str
    passages: Literal["each", "strongest", "together"] = "together"
    label: str | None = None
    stance: Literal["supports", "contradicts"] | None = None
    points_to: Literal["true", "false"] | None = None

    @property
    def wordings(self) -> tuple[str, ...]:
        """Each gives its own atoms of the one predicate."""
        return (self.wording,) if isinstance(self.wording, str) else self.wording

    @property
    def inputs(self) -> set[str]:
        fields = (
            field for text in (self.context, *self.wordings) for _, field, _, _ in Formatter().parse(text)
        )
        return {field for field in fields if field is not None}

    @model_validator(mode="after")
    def _reads_only_what_it_may(self) -> Self:
        allowed = _INPUTS[self.setting]
        if stray := self.inputs - allowed:
            raise ValueError(
                f"{self.setting} questions read {', '.join(sorted(allowed))}, not {{{min(stray)}}}"
            )
        # Raises on a format, such as {message:d}, that text cannot take.
        "".join([self.context, *self.wordings]).format_map(dict.fromkeys(allowed, ""))
        if not self.inputs:
            raise ValueError("it reads nothing: put {message} or {statement} in its context or wording")
        if self.setting == "evidence" and ("{background}" not in self.context or len(self.inputs) < 2):
            raise ValueError(
                "an evidence question compares the claim with {background}, given in its context"
            )
        if self.stance and (self.setting != "evidence" or self.passages == "together"):
            raise ValueError("a stance is taken by one passage at a time, in an evidence question")
        return self

    def slots(self, item: Item) -> list[Slot]:
        """No slots when the item lacks something that the question reads.

        A stance is also asked of each fact of a claim that states two. Support needs both, so its slots for
        each are numbered apart. So are those of a pair of passages, which share one prompt.
        """
        slots, counts = [], Counter[int]()
        apart = self.setting == "evidence" and self.passages != "together"
        facts = [replace(item, message=each, statements=(each,)) for each in item.parts if self.stance]
        for number, each in enumerate([item, *facts]):
            part = number if self.stance == "supports" else 0
            for prompt, passage_id in self._prompts(each, apart):
                slots.append(Slot(prompt, passage_id, part * SLOTS_IN_A_PART + counts[part]))
                counts[part] += 1
        if item.pair and self.stance == "supports":
            prompts = (prompt for prompt, _ in self._prompts(replace(item, passages=item.pair), apart=False))
            for number, (prompt, passage) in enumerate(product(prompts, item.pair)):
                slots.append(Slot(prompt, passage.passage_id, BY_A_PAIR * SLOTS_IN_A_PART + number))
        return slots

    def _prompts(self, item: Item, apart: bool) -> Iterator[tuple[Prompt, str | None]]:
        inputs = self.inputs
        facts = tuple(passage for passage in item.heard if passage.is_prose)
        groups: list[tuple[Passage, ...]] = [(each,) for each in facts] if apart else [facts]
        for statement in item.statements if "statement" in inputs else [""]:
            for group in groups:
                values = {
                    "message": item.message,
                    "statement": statement,
                    "background": "\n".join(passage.as_read(statement or item.message) for passage in group),
                    "publisher": item.publisher,
                    "history": item.history,
                }
                for correction in _corrections(item, group) if "correction" in inputs else [""]:
                    values["correction"] = correction
                    for wording in self.wordings if all(values[name] for name in inputs) else ():
                        prompt = Prompt(self.context.format(**values), wording.format(**values), self.label)
                        yield prompt, group[0].passage_id if apart else None


def _corrections(item: Item, passages: tuple[Passage, ...]) -> list[str]:
    bearings = (item.bearings.get(passage.passage_id) for passage in passages)
    return [each.corrected for bearing in bearings if bearing for each in bearing.to_confirm]


def with_correction_question(questions: Mapping[str, Question]) -> dict[str, Question]:
    """Adds the supporting question again, asked of each correction of the claim in place of the claim."""
    supports = next((each for each in questions.values() if each.stance == "supports"), None)
    if supports is None:
        return dict(questions)
    context, wording = (
        re.sub(r"\{(?:statement|message)\b", "{correction", text)
        for text in (supports.context, supports.wordings[0])
    )
    changes = {
        "context": context,
        "wording": wording,
        "passages": "strongest",
        "stance": None,
        "points_to": "false",
        "yes": "a passage supports the claim once one point in it is corrected",
        "no": "no passage backs another version of it",
    }
    return {**questions, CORRECTION_SUPPORTED: supports.model_copy(update=changes)}


class _QuestionsFile(Section):
    version: Literal[1]
    questions: dict[Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$")], Question]

    @model_validator(mode="after")
    def _can_cite_and_rank(self) -> Self:
        stances = sorted(question.stance for question in self.questions.values() if question.stance)
        if stances != ["contradicts", "supports"]:
            raise ValueError('one question must have stance = "supports", and one stance = "contradicts"')
        if not any(each.setting == "triage" and each.points_to for each in self.questions.values()):
            raise ValueError("at least one triage question must have points_to")
        return self


def load_questions(path: Path = SHIPPED_QUESTIONS) -> dict[str, Question]:
    try:
        return _QuestionsFile.model_validate(read_toml(path)).questions
    except ValidationError as error:
        raise InputError(f"Mend {path}: {describe(error)}.") from error
