"""The panel: every predicate, and the model that answers it."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from teller.cognition.model_settings import ModelSettings
from teller.cognition.protocols import Answer, Answerer, Prompt
from teller.cognition.questions import CORRECTION_SUPPORTED, Question, with_correction_question
from teller.cognition.scorers import screened, serves_for
from teller.cognition.screening import neutral_answers
from teller.decision.rules import Predicate
from teller.errors import InputError
from teller.evidence.measures import MEASURED, MEASURES, Measure, measured
from teller.hashing import content_hash
from teller.items import Atom, Item

Requests = Sequence[tuple[Item, Collection[str]]]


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
    `screens` has, under a model's name, a smaller one that `ask_screened` tries first on a stance.
    """

    def __init__(
        self,
        questions: Mapping[str, Question],
        answerers: Mapping[str, Answerer],
        known: Mapping[tuple[str, str], float] | None = None,
        screens: Mapping[str, Answerer] | None = None,
    ) -> None:
        self._questions = with_correction_question(questions)
        self._answerers, self._screens = answerers, screens or {}
        self._answers = {key: Answer(value) for key, value in (known or {}).items()}
        self._scorers = {scorer for scorer, _ in self._answers}
        self.asked = 0
        self.reused = 0

    def ask(self, requests: Requests) -> list[list[Atom]]:
        """Per request, the atoms of the questions named. Each model gets all its prompts in one call."""
        return self._ask(requests, ())

    def ask_screened(self, requests: Requests) -> list[list[Atom]]:
        """As `ask`, but a pair that the model's screen finds neutral has the screen's answer."""
        stances = [
            name
            for name, each in self._questions.items()
            if (each.stance or name == CORRECTION_SUPPORTED) and each.model in self._screens
        ]
        return self._ask(requests, stances)

    def _ask(self, requests: Requests, to_screen: Collection[str]) -> list[list[Atom]]:
        wanted = [
            [
                (name, slot)
                for name in names
                if name not in MEASURES
                for slot in self._questions[name].slots(item)
            ]
            for item, names in requests
        ]
        new: dict[tuple[str, bool], dict[Prompt, None]] = defaultdict(dict)
        for name, slot in chain.from_iterable(wanted):
            route = self._questions[name].model, name in to_screen
            if self._key(*route, slot.prompt) not in self._answers:
                new[route][slot.prompt] = None
        asked = sum(self._put(*route, list(prompts)) for route, prompts in new.items())
        self.asked += asked
        self.reused += sum(map(len, wanted)) - asked
        return [
            [
                self._atom(
                    name,
                    slot.number,
                    slot.passage_id,
                    self._key(self._questions[name].model, name in to_screen, slot.prompt),
                )
                for name, slot in each
            ]
            for each in wanted
        ]

    def _put(self, model: str, is_screened: bool, prompts: Sequence[Prompt]) -> int:
        """Returns how many were new: two names under [models] can be one model."""
        left = new = [each for each in prompts if self._key(model, is_screened, each) not in self._answers]
        if is_screened and new:
            found = dict(zip(new, neutral_answers(self._screens[model], new), strict=True))
            self._keep(self._scorer(model, True), {each: answer for each, answer in found.items() if answer})
            left = [each for each in new if found[each] is None]
        if left:
            answers = self._answerers[model].answer(left)
            self._keep(self._scorer(model, False), dict(zip(left, answers, strict=True)))
        return len(new)

    def _keep(self, scorer: str, answers: Mapping[Prompt, Answer]) -> None:
        self._scorers.add(scorer)
        self._answers |= {(scorer, prompt_hash(prompt)): answer for prompt, answer in answers.items()}

    def _scorer(self, model: str, is_screened: bool) -> str:
        own = self._answerers[model].fingerprint
        return screened(own, self._screens[model].fingerprint) if is_screened else own

    def _key(self, model: str, is_screened: bool, prompt: Prompt) -> tuple[str, str]:
        """A model's own answer is preferred to its screen's, whose scorer is the longer."""
        wanted, hashed = self._scorer(model, is_screened), prompt_hash(prompt)
        serving = (
            each for each in self._scorers if (each, hashed) in self._answers and serves_for(each, wanted)
        )
        return min(serving, key=lambda each: (len(each), each), default=wanted), hashed

    def _atom(self, name: str, slot: int, passage_id: str | None, key: tuple[str, str]) -> Atom:
        answer = self._answers[key]
        scorer, prompt = key
        if answer.value is None:
            return Atom(name, slot, "missing", None, answer.reason, passage_id, prompt, scorer)
        return Atom(name, slot, "answered", answer.value, None, passage_id, prompt, scorer)
