"""The panel: every predicate, and the model that answers it."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from teller.cognition.model_settings import ModelSettings
from teller.cognition.protocols import Answer, Answerer, Prompt
from teller.cognition.questions import Question, with_correction_question
from teller.cognition.scorers import serves_for
from teller.decision.rules import Predicate
from teller.errors import InputError
from teller.evidence.measures import MEASURED, MEASURES, Measure, measured
from teller.hashing import content_hash
from teller.items import Atom, Item


def prompt_hash(prompt: Prompt) -> str:
    return content_hash("prompt/1", prompt.context, prompt.question, prompt.label)


@dataclass(frozen=True)
class Panel:
    questions: dict[str, Question]
    models: dict[str, ModelSettings]

    def __post_init__(self) -> None:
        object.__setattr__(self, "questions", with_correction_question(self.questions))
        for name, question in self.questions.items():
            if name in MEASURES:
                raise InputError(f"The question {name} has the name of a built-in predicate: rename it.")
            if question.model not in self.models:
                raise InputError(
                    f"The question {name} goes to the model {question.model}, which teller.toml lacks: "
                    f"add [models.{question.model}], or use one of {', '.join(self.models)}."
                )

    @cached_property
    def predicates(self) -> dict[str, Question | Measure]:
        return {**self.questions, **MEASURES}

    def predicate(self, name: str) -> Predicate:
        each = self.predicates[name]
        return Predicate(
            version=self.versions[name], yes=each.yes, no=each.no, strongest=each.passages == "strongest"
        )

    @cached_property
    def versions(self) -> dict[str, str]:
        """Per question, what a rule's weights were fitted to: its wording and its model, at any precision."""
        return {
            name: content_hash(
                "question/1",
                each.context,
                each.wording,
                each.label,
                each.passages,
                self.models[each.model].name,
            )
            for name, each in self.questions.items()
        } | {name: content_hash("measure/1", name, MEASURED) for name in MEASURES}

    def prompt_hashes(self, item: Item) -> set[str]:
        return {
            prompt_hash(slot.prompt) for question in self.questions.values() for slot in question.slots(item)
        }

    def unasked(self, item: Item) -> list[Atom]:
        """Every atom that the item could have. Those that need no model have their values already."""
        return [*measured(item)] + [
            Atom(name, slot.number, "not_asked", passage_id=slot.passage_id)
            for name, question in self.questions.items()
            for slot in question.slots(item)
        ]


class Asker:
    """Puts questions to the models, never the same one twice.

    `known` maps (scorer, prompt hash) to a value. A scorer is a back end's fingerprint, so it covers the
    model, its revision and its precision; the prompt hash covers wording and inputs. A known answer is
    reused wherever its scorer serves for the model's, and its atom still names the scorer that gave it.
    """

    def __init__(
        self,
        questions: Mapping[str, Question],
        answerers: Mapping[str, Answerer],
        known: Mapping[tuple[str, str], float] | None = None,
    ) -> None:
        self._questions = with_correction_question(questions)
        self._answerers = answerers
        self._answers = {key: Answer(value) for key, value in (known or {}).items()}
        self._known_scorers = sorted({scorer for scorer, _ in self._answers})
        self.asked = 0
        self.reused = 0

    def ask(self, requests: Sequence[tuple[Item, Collection[str]]]) -> list[list[Atom]]:
        """Per request, the atoms of the questions named. Each model gets all its prompts in one call."""
        wanted = [
            [
                (name, slot.number, slot, self._key(name, slot.prompt))
                for name in names
                if name not in MEASURES
                for slot in self._questions[name].slots(item)
            ]
            for item, names in requests
        ]
        new: dict[str, dict[tuple[str, str], Prompt]] = defaultdict(dict)
        for slots in wanted:
            for name, _, slot, key in slots:
                if key not in self._answers:
                    new[self._questions[name].model][key] = slot.prompt
        for model, prompts in new.items():
            answers = self._answerers[model].answer(list(prompts.values()))
            self._answers.update(zip(prompts, answers, strict=True))
        asked = sum(map(len, new.values()))
        self.asked += asked
        self.reused += sum(map(len, wanted)) - asked
        return [[self._atom(name, n, slot.passage_id, key) for name, n, slot, key in each] for each in wanted]

    def _key(self, name: str, prompt: Prompt) -> tuple[str, str]:
        wanted, hashed = self._answerers[self._questions[name].model].fingerprint, prompt_hash(prompt)
        serving = (each for each in self._known_scorers if (each, hashed) in self._answers)
        return next((each for each in serving if serves_for(each, wanted)), wanted), hashed

    def _atom(self, name: str, slot: int, passage_id: str | None, key: tuple[str, str]) -> Atom:
        answer = self._answers[key]
        scorer, prompt = key
        if answer.value is None:
            return Atom(name, slot, "missing", None, answer.reason, passage_id, prompt, scorer)
        return Atom(name, slot, "answered", answer.value, None, passage_id, prompt, scorer)
