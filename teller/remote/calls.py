"""One use of a local model, in a form that any process can carry out."""

import base64
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import astuple, dataclass, field
from typing import Any, Literal

from teller.claims.worthiness import Worthiness
from teller.cognition.backends import answerer, generator
from teller.cognition.model_settings import ModelSettings
from teller.cognition.protocols import Prompt
from teller.embedding import Embedder
from teller.turns import awaited, is_awaited

Task = Literal["answer", "write", "embed", "weigh", "name_answerer", "name_writer"]

_is_private: ContextVar[bool] = ContextVar("is_private", default=False)


@contextmanager
def privately() -> Iterator[None]:
    """Calls that are made within stay on this machine, since the workers' queue is a folder of files."""
    token = _is_private.set(True)
    try:
        yield
    finally:
        _is_private.reset(token)


@dataclass(frozen=True)
class Call:
    """Its fields are JSON. It has an output for each input, or the model's fingerprint as its only one."""

    task: Task
    model: dict[str, Any]
    inputs: list[Any] = field(default_factory=list)
    max_tokens: int = 0
    is_awaited: bool = field(default_factory=is_awaited)
    is_private: bool = field(default_factory=_is_private.get)

    def outputs_on(self, device: str) -> list[Any]:
        """Carries it out in this process."""
        with awaited(self.is_awaited):
            if self.task == "embed":
                vectors = Embedder(self.model["name"], device).embed(self.inputs)
                return [base64.b64encode(each.astype("<f4").tobytes()).decode() for each in vectors]
            if self.task == "weigh":
                return [astuple(each) for each in Worthiness(device).score(self.inputs)]
            settings = ModelSettings(**self.model)
            if self.task == "answer":
                answers = answerer(settings, device).answer([Prompt(*each) for each in self.inputs])
                return [astuple(each) for each in answers]
            if self.task == "write":
                drafts = generator(settings, device).generate(self.inputs, self.max_tokens)
                return [astuple(each) for each in drafts]
            return [(generator if self.task == "name_writer" else answerer)(settings, device).fingerprint]
