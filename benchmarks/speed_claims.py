"""The cost of a claim, from the paper's loop to the path that is served, one technique at a time."""

import random
import resource
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.backends_baseline import baseline
from benchmarks.lab import Lab
from teller.cognition.backends import answerer
from teller.cognition.panel import Asker, Panel
from teller.cognition.protocols import Prompt
from teller.cognition.questions import load_questions
from teller.config import DEFAULT_MODELS
from teller.decision.rules import starter_rules
from teller.decision.verdicts import decide, judge
from teller.evidence.retrieval import Query
from teller.items import Atom, Item
from teller.pipeline.claims import extract_claims
from teller.pipeline.feeds import add_feeds
from teller.pipeline.ingest import ingest_feeds
from teller.pipeline.setup import create_workspace
from teller.warehouse.connection import transaction
from teller.workspace import CONFIG_FILE

# A claim in the news costs so little that it takes more of them to time.
_NEWS_MULTIPLE = 3


def check_covid(lab: Lab, count: int) -> None:
    _ladder("Check-COVID", [case.item for case in lab.cases("check-covid", "test", count)])


def news(lab: Lab, feeds: Sequence[Path], count: int) -> None:
    """Claims from captured feeds, with Check-COVID's abstracts as the evidence."""
    home = create_workspace(lab.cache / "news").home
    (home / CONFIG_FILE).write_text(
        'ingest = { page_seconds = 0, max_age_days = 9999 }\nclaims.paraphrase_model = ""'
    )
    workspace = create_workspace(home)
    for feed in feeds:
        add_feeds(workspace, str(feed))
    ingest_feeds(workspace)
    extract_claims(workspace)
    with transaction(workspace) as db:
        claims = db.column("select claim from live.claims order by claim_id")
    claims = random.Random(0).sample(claims, min(len(claims), count * _NEWS_MULTIPLE))
    found = lab.retriever("check-covid").evidence([Query(claim) for claim in claims])
    items = [
        Item(claim, (claim,), tuple(hit.passage for hit in hits))
        for claim, hits in zip(claims, found, strict=True)
    ]
    _ladder("News", items)


def _ladder(title: str, items: Sequence[Item]) -> None:
    panel, rule_set = Panel(load_questions(), DEFAULT_MODELS), starter_rules()
    answerers = {name: answerer(model, "cpu") for name, model in panel.models.items()}
    for model in answerers.values():
        model.answer([Prompt("This loads the model.", "Is it loaded?")])
    seconds: dict[str, float] = {}

    def timed(name: str, work: Callable[[], list]) -> list:
        started = time.perf_counter()
        result = work()
        seconds[name] = (time.perf_counter() - started) / len(items)
        return result

    def asking(names: Callable[[Item], Collection[str]]) -> Callable[[], list[list[Atom]]]:
        return lambda: Asker(panel.questions, answerers).ask([(item, names(item)) for item in items])

    asker = Asker(panel.questions, answerers)

    def serve() -> list:
        return judge(rule_set, items, [panel.unasked(item) for item in items], asker.ask)

    timed("  and answered before", lambda: [])  # holds its place at the foot of the table
    served = timed("  and stopping once settled", serve)
    timed("  and answered before", serve)
    timed("  only what the rules use", asking(lambda item: rule_set.dnf(item.setting).predicates))
    everything = timed("Teller, every atom", asking(lambda _: panel.questions))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**30 if sys.platform == "darwin" else 2**20)

    prompts = _papers_prompts(panel, items)
    loops = {role: baseline(panel.models[role]) for role in prompts}
    for role, loop in loops.items():
        loop(prompts[role][:1])
    timed("  and NLI, the same way", lambda: loops["stance"](prompts["stance"]) if "stance" in loops else [])
    timed("the paper's loop", lambda: loops["reader"](prompts["reader"]))
    seconds["  and NLI, the same way"] += seconds["the paper's loop"]

    print(f"\n{title}: {len(items)} claims, {sum(bool(item.passages) for item in items)} with evidence")
    print(f"{'':28} s a claim  ratio to the first row  to the second")
    first, second = list(seconds.values())[:-3:-1]
    for name, each in reversed(seconds.items()):
        print(f"{name:28} {each:9.3f} {first / each:23.1f} {second / each:14.1f}")
    same = sum(
        verdict.status == decide(rule_set, item, atoms).status
        for item, (verdict, _), atoms in zip(items, served, everything, strict=True)
    )
    print(f"{same} of {len(items)} statuses as with every atom; peak memory {peak:.1f} GB", flush=True)


def _papers_prompts(panel: Panel, items: Sequence[Item]) -> dict[str, list[Prompt]]:
    """All eight questions go to the reader, with or without evidence or a record of the publisher."""
    prompts = defaultdict(list)
    for item in items:
        for question in panel.questions.values():
            if question.stance:
                prompts["stance"] += [
                    slot.prompt for slot in question.slots(item) if question.stance == "supports"
                ]
            elif slots := question.slots(
                replace(item, publisher="A newspaper", history="No rulings so far.")
            ):
                prompts["reader"] += [slot.prompt for slot in slots]
            else:
                prompts["reader"].append(
                    Prompt("", question.wording.format(message=item.message, statement=item.message))
                )
    return {role: each for role, each in prompts.items() if each}
