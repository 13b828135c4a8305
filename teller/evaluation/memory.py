"""Models that keep what they have said in a file, so that a long job can resume."""

import json
from collections.abc import Sequence
from pathlib import Path

from teller.cognition.protocols import Answer, Answerer, Draft, Generator, Prompt
from teller.decision.panel import prompt_hash
from teller.evaluation.files import json_lines
from teller.hashing import content_hash


class Remembering:
    """A model whose answers are kept in a file."""

    def __init__(self, model: Answerer, path: Path, known: dict[tuple[str, str], float]) -> None:
        self._model, self._path, self._known = model, path, known

    @property
    def fingerprint(self) -> str:
        return self._model.fingerprint

    def answer(self, prompts: Sequence[Prompt]) -> list[Answer]:
        keys = [(self.fingerprint, prompt_hash(prompt)) for prompt in prompts]
        new = {key: prompt for key, prompt in zip(keys, prompts, strict=True) if key not in self._known}
        answers = dict(zip(new, self._model.answer(list(new.values())) if new else [], strict=True))
        values = {key: answer.value for key, answer in answers.items() if answer.value is not None}
        with self._path.open("a", encoding="utf-8") as file:
            file.write("".join(json.dumps([*key, value]) + "\n" for key, value in values.items()))
        self._known |= values
        return [answers.get(key) or Answer(self._known[key]) for key in keys]


class RememberingWriter:
    """A model whose drafts are kept in a file."""

    def __init__(self, model: Generator, path: Path) -> None:
        self._model, self._path = model, path
        self._known = {row["key"]: row["text"] for row in json_lines(path)} if path.exists() else {}

    @property
    def fingerprint(self) -> str:
        return self._model.fingerprint

    def generate(self, prompts: Sequence[str], max_tokens: int) -> list[Draft]:
        keys = [content_hash("draft/1", self.fingerprint, prompt, max_tokens) for prompt in prompts]
        new = {key: prompt for key, prompt in zip(keys, prompts, strict=True) if key not in self._known}
        drafts = self._model.generate(list(new.values()), max_tokens) if new else []
        with self._path.open("a", encoding="utf-8") as file:
            for key, draft in zip(new, drafts, strict=True):
                self._known[key] = draft.text
                file.write(json.dumps({"key": key, "text": draft.text}) + "\n")
        return [Draft(self._known[key]) for key in keys]
