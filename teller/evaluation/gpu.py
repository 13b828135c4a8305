"""Trying a device: each local model's answers there against the processor's, and the speed of scoring."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

import numpy as np

from teller import sample
from teller.claims.worthiness import Worthiness
from teller.cognition.backends import answerer, generator
from teller.cognition.model_settings import SCREEN, ModelSettings
from teller.cognition.protocols import Prompt
from teller.decision.panel import Asker, Panel
from teller.decision.plain import usable
from teller.decision.rules import starter_rules
from teller.decision.screening import judge_for_status
from teller.embedding import Embedder
from teller.errors import ModelError
from teller.evaluation.papers_loop import baseline, papers_prompts
from teller.evidence.retrieval import Hit, item_of
from teller.hub import is_at_hand
from teller.items import Item, Passage
from teller.pipeline.models import answerers, screen
from teller.pipeline.scoring.rules import open_panel
from teller.workspace import Workspace

MEAN_ERROR, LARGEST_ERROR = 0.02, 0.15
"""The most by which a device's answers, on a scale from −1 to 1, may differ from the processor's."""

_COMPARED_CLAIMS, _LOOPED_CLAIMS, _PASSAGES = 6, 4, 3


@dataclass(frozen=True)
class Agreement:
    model: str
    answers: int
    mean_error: float
    largest_error: float

    @property
    def holds(self) -> bool:
        return self.mean_error <= MEAN_ERROR and self.largest_error <= LARGEST_ERROR


def agreements(workspace: Workspace, device: str) -> Iterator[Agreement]:
    """The processor answers in float32. The writer is left out unless it has been downloaded."""
    config, panel, items = workspace.config, open_panel(workspace), sample_items(workspace, _COMPARED_CLAIMS)
    claims = [item.message for item in items]
    asked: dict[ModelSettings, list[Prompt]] = {}
    for question in panel.questions.values():
        prompts = [slot.prompt for item in items for slot in question.slots(item)]
        asked.setdefault(panel.models[question.model], []).extend(prompts)
    if screen(workspace, panel, is_own=True):
        asked[SCREEN] = next(prompts for model, prompts in asked.items() if model.is_default_stance)
    if config.evidence.reranker:
        reranker = ModelSettings(kind="classifier", name=config.evidence.reranker)
        asked[reranker] = [Prompt(item.message, each.text) for item in items for each in item.passages]
    writer = config.models.get(config.explain.model)
    if writer and writer.kind != "server" and is_at_hand(writer.name, writer.revision):
        asked.setdefault(writer, [Prompt(each, "Is this about a town? Answer yes or no.") for each in claims])
        if (draft := generator(writer, device).generate([f"Say in other words: {claims[0]}"], 8)[0]).reason:
            raise ModelError(f"{writer.name} wrote nothing on {device}: {draft.reason}.")
    for model, prompts in ((model, each) for model, each in asked.items() if model.kind != "server"):
        exact = answerer(model.model_copy(update={"precision": "float32"}), "cpu")
        here, there = (each.answer(prompts) for each in (exact, answerer(model, device)))
        yield _agreement(model.name, *([each.value for each in answers] for answers in (here, there)))
    name = config.compute.embedding_model
    cosines = (Embedder(name, "cpu").embed(claims) * Embedder(name, device).embed(claims)).sum(1)
    yield _agreement(name, cosines.tolist(), [1.0] * len(claims))
    worths = ([2 * each.checkworthy - 1 for each in Worthiness(on).score(claims)] for on in ("cpu", device))
    yield _agreement("Check-worthiness", *worths)


def _agreement(model: str, here: Sequence[float | None], there: Sequence[float | None]) -> Agreement:
    """A missing answer is as wrong as an answer can be."""
    errors = np.nan_to_num(np.abs(np.array(here, float) - np.array(there, float)), nan=2.0)
    return Agreement(model, len(errors), float(errors.mean()), float(errors.max()))


def claims_a_second(workspace: Workspace, device: str, count: int, papers_model: str) -> tuple[float, float]:
    """Teller's on news, and the paper's loop's, both on that device. Loading and retrieval are left out."""
    compute = workspace.config.compute.model_copy(update={"device": device, "on_workers": False})
    here = replace(workspace, config=workspace.config.model_copy(update={"compute": compute}))
    panel = open_panel(workspace)
    warming, *items = sample_items(workspace, count + 1)
    models, small = answerers(here, panel, is_own=True), screen(here, panel, is_own=True)

    def score(some: Sequence[Item]) -> object:
        ask = Asker(panel.questions, models).ask
        return judge_for_status(usable(starter_rules(), panel), panel, some, ask, small)

    loop = baseline(ModelSettings(kind="seq2seq", name=papers_model), device=device)
    return (
        _rate(score, warming, items),
        _rate(lambda some: loop(_asked_by_the_paper(panel, some)), warming, items[:_LOOPED_CLAIMS]),
    )


def _asked_by_the_paper(panel: Panel, items: Sequence[Item]) -> list[Prompt]:
    return papers_prompts(panel, items)["reader"]


def _rate(work: Callable[[Sequence[Item]], object], warming: Item, items: Sequence[Item]) -> float:
    work([warming])
    started = time.perf_counter()
    work(items)
    return len(items) / (time.perf_counter() - started)


def sample_items(workspace: Workspace, count: int) -> list[Item]:
    """The sample desk's sentences, each with three near passages, numbered so that no prompt recurs."""
    claims, texts = sample.sentences_and_passages(workspace.now())
    embedder = Embedder(workspace.config.compute.embedding_model, "cpu")
    nearest = np.argsort(-embedder.embed(claims) @ embedder.embed(texts).T)[:, :_PASSAGES]
    items = []
    for number, (claim, rows) in enumerate(islice(cycle(zip(claims, nearest, strict=True)), count)):
        passages = [
            Passage(f"{number}/{row}", str(row), "", f"{texts[row]} Filed as {number}.") for row in rows
        ]
        items.append(replace(item_of(claim, [Hit(each, 1.0, 1.0) for each in passages]), bearings={}))
    return items
