"""Stand-ins for local models. They use the resident's, or else the workers', or else load their own."""

import base64
from collections.abc import Sequence
from dataclasses import astuple, dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from teller.claims.worthiness import Worth
from teller.cognition.model_settings import ModelSettings
from teller.cognition.protocols import Answer, Draft, Prompt
from teller.embedding import Embedder, Vectors
from teller.remote.calls import Call
from teller.remote.client import post, socket_of
from teller.remote.replies import result_of
from teller.remote.workers import outputs_from_workers
from teller.workspace import Workspace

_role: str | None = None


def become_resident(*, is_worker: bool) -> None:
    """From now on this process never calls itself, and a worker never hands work on."""
    global _role
    _role = "worker" if is_worker else "desk"


def are_elsewhere(workspace: Workspace) -> bool:
    """Whether another process may hold the workspace's models."""
    return _uses_workers(workspace) or (_role is None and socket_of(workspace.home) is not None)


def outputs_of(workspace: Workspace, call: Call, device: str | None = None) -> list[Any]:
    device = device or workspace.config.compute.device
    if _role is None and (reply := post(workspace.home, "/call", {"call": vars(call), "device": device})):
        return list(result_of(reply))
    if _uses_workers(workspace) and not call.is_private:
        return outputs_from_workers(workspace, call)
    return call.outputs_on(device)


def _uses_workers(workspace: Workspace) -> bool:
    return workspace.config.compute.on_workers and _role != "worker"


@dataclass
class RemoteModel:
    """An `Answerer`, or if it `is_writer` a `Generator`."""

    workspace: Workspace
    settings: ModelSettings
    is_writer: bool = False

    @cached_property
    def fingerprint(self) -> str:
        call = Call("name_writer" if self.is_writer else "name_answerer", self._model)
        return str(outputs_of(self.workspace, call)[0])

    def answer(self, prompts: Sequence[Prompt]) -> list[Answer]:
        call = Call("answer", self._model, [astuple(each) for each in prompts])
        return [Answer(*each) for each in outputs_of(self.workspace, call)] if prompts else []

    def generate(self, prompts: Sequence[str], max_tokens: int) -> list[Draft]:
        call = Call("write", self._model, list(prompts), max_tokens)
        return [Draft(*each) for each in outputs_of(self.workspace, call)] if prompts else []

    @property
    def _model(self) -> dict[str, Any]:
        return self.settings.model_dump(exclude_unset=True)


@dataclass(frozen=True)
class RemoteEmbedder(Embedder):
    workspace: Workspace = field(kw_only=True, compare=False)

    def embed(self, texts: Sequence[str]) -> Vectors:
        rows = outputs_of(self.workspace, Call("embed", {"name": self.name}, list(texts))) if texts else []
        return np.array([np.frombuffer(base64.b64decode(each), "<f4") for each in rows], np.float32)


@dataclass(frozen=True)
class RemoteWorthiness:
    workspace: Workspace

    def score(self, sentences: Sequence[str]) -> list[Worth]:
        call = Call("weigh", {}, list(sentences))
        return [Worth(*each) for each in outputs_of(self.workspace, call)] if sentences else []
