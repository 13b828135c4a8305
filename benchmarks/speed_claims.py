"""The cost of a claim, from the paper's loop to the path that is served, one technique at a time."""

import resource
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from benchmarks.real_news import news_claims
from teller.cognition.backends import answerer
from teller.cognition.model_settings import ModelSettings
from teller.cognition.protocols import Prompt
from teller.cognition.questions import load_questions
from teller.config import DEFAULT_MODELS
from teller.decision.panel import Asker, Panel
from teller.decision.rules import starter_rules
from teller.decision.verdicts import decide, judge, with_answers
from teller.evaluation.claim_sets import check_covid_corpus
from teller.evaluation.lab import Lab
from teller.evaluation.paper_atoms import INTERVENTION
from teller.evaluation.papers_loop import baseline, papers_prompts
from teller.evidence.retrieval import Query, item_of
from teller.items import Item

Result = TypeVar("Result")

# A claim in the news costs so little that it takes more of them to time.
_NEWS_MULTIPLE = 3


def check_covid(lab: Lab, count: int) -> None:
    _ladder("Check-COVID", [case.item for case in lab.cases("check-covid", "test", count)])


def news(lab: Lab, feeds: Sequence[Path], count: int) -> None:
    """Claims from captured feeds, with Check-COVID's abstracts as the evidence."""
    claims = news_claims(lab, feeds, count * _NEWS_MULTIPLE)
    found = lab.retriever("check-covid", check_covid_corpus(lab.data)).evidence(
        [Query(claim) for claim in claims]
    )
    items = [item_of(claim, hits) for claim, hits in zip(claims, found, strict=True)]
    _ladder("News", items)


def _ladder(title: str, items: Sequence[Item]) -> None:
    panel, rule_set = Panel(load_questions(), DEFAULT_MODELS), starter_rules()
    answerers = {name: answerer(model, "cpu") for name, model in panel.models.items() if name != "writer"}
    for model in answerers.values():
        model.answer([Prompt("This loads the model.", "Is it loaded?")])
    every_atom = [(item, panel.questions.keys() - INTERVENTION) for item in items]
    in_rules = [(item, rule_set.dnf(item.setting).predicates) for item in items]
    unasked, serving = [panel.unasked(item) for item in items], Asker(panel.questions, answerers)

    everything, whole = _timed(Asker(panel.questions, answerers).ask, every_atom)
    _, planned = _timed(Asker(panel.questions, answerers).ask, in_rules)
    served, lazy = _timed(judge, rule_set, items, unasked, serving.ask)
    _, cached = _timed(judge, rule_set, items, unasked, serving.ask)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**30 if sys.platform == "darwin" else 2**20)
    prompts, reader = papers_prompts(panel, items), panel.models["reader"]
    paper = _looped(reader, prompts["reader"])
    stances = _looped(panel.models["stance"], prompts["stance"])

    print(f"\n{title}: {len(items)} claims, {sum(bool(item.passages) for item in items)} with evidence")
    print(f"{'':36} s a claim  ratio to the paper's loop")
    for name, seconds in {
        "the paper's loop": paper,
        "  and NLI, the same way": paper + stances,
        "Teller, every atom": whole,
        "  only what the rules use": planned,
        "  and stopping once settled": lazy,
        "  and answered before": cached,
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
