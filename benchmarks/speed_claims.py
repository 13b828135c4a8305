"""The cost of a claim, from the paper's loop to the path that is served, one technique at a time."""

import resource
import sys
import time
from collections.abc import Callable, Sequence
from datetime import date
from typing import TypeVar

from benchmarks.real_days import real_items
from teller.cognition.backends import answerer
from teller.cognition.model_settings import SCREEN, ModelSettings
from teller.cognition.protocols import Prompt
from teller.cognition.questions import load_questions
from teller.config import DEFAULT_MODELS
from teller.decision.panel import Asker, Panel
from teller.decision.rules import starter_rules
from teller.decision.screening import judge_for_status
from teller.decision.verdicts import decide, judge, with_answers
from teller.evaluation.files import sample
from teller.evaluation.lab import Lab
from teller.evaluation.paper_atoms import INTERVENTION
from teller.evaluation.papers_loop import baseline, papers_prompts
from teller.items import Item

Result = TypeVar("Result")

# A claim in the news costs so little that it takes more of them to time.
_NEWS_MULTIPLE = 3
_PAPERS_MODEL = ModelSettings(kind="seq2seq", name="google/flan-t5-large")
_DAY = date(2026, 8, 2)


def check_covid(lab: Lab, count: int) -> None:
    _ladder("Check-COVID", [case.item for case in lab.cases("check-covid", "test", count)])


def news(lab: Lab, count: int) -> None:
    """A real day's claims that found evidence among the other outlets' items."""
    _ladder(
        "News", sample([each for each in real_items(lab, _DAY, 1) if each.passages], count * _NEWS_MULTIPLE)
    )


def _ladder(title: str, items: Sequence[Item]) -> None:
    panel, rule_set = Panel(load_questions(), DEFAULT_MODELS), starter_rules()
    answerers = {name: answerer(model, "cpu") for name, model in panel.models.items() if name != "writer"}
    screen = answerer(SCREEN, "cpu")
    for model in (*answerers.values(), screen):
        model.answer([Prompt("This loads the model.", "Is it loaded?")])
    every_atom = [(item, panel.questions.keys() - INTERVENTION) for item in items]
    unasked, serving = [panel.unasked(item) for item in items], Asker(panel.questions, answerers)

    everything, whole = _timed(Asker(panel.questions, answerers).ask, every_atom)
    _, by_hand = _timed(judge, rule_set, items, unasked, serving.ask)
    _, brief = _timed(judge_for_status, rule_set, panel, items, Asker(panel.questions, answerers).ask, None)
    served, screened = _timed(
        judge_for_status, rule_set, panel, items, Asker(panel.questions, answerers).ask, screen
    )
    _, cached = _timed(judge, rule_set, items, unasked, serving.ask)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**30 if sys.platform == "darwin" else 2**20)
    paper = _looped(_PAPERS_MODEL, papers_prompts(panel, items)["reader"])

    print(f"\n{title}: {len(items)} claims, {sum(bool(item.passages) for item in items)} with evidence")
    print(f"{'':36} s a claim  ratio to the paper's loop")
    for name, seconds in {
        "the paper's loop": paper,
        "Teller, every atom": whole,
        "  what the rules use, as by hand": by_hand,
        "  only what the status needs": brief,
        "  and screened, as from a feed": screened,
        "  answered before": cached,
    }.items():
        print(f"{name:36} {seconds / len(items):9.3f} {paper / seconds:10.1f}")
    same = sum(
        verdict.status == decide(rule_set, item, with_answers(panel.unasked(item), atoms)).status
        for item, (verdict, _), atoms in zip(items, served, everything, strict=True)
    )
    print(f"{same} of {len(items)} statuses as with every atom; peak memory {peak:.1f} GB", flush=True)


def _looped(model: ModelSettings, prompts: Sequence[Prompt]) -> float:
    loop = baseline(model)
    loop(prompts[:1])
    return _timed(loop, prompts)[1]


def _timed(work: Callable[..., Result], *arguments: object) -> tuple[Result, float]:
    started = time.perf_counter()
    return work(*arguments), time.perf_counter() - started
