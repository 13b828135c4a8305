"""The TELLER paper's tables, from the atoms in `benchmarks/atoms`: `python -m benchmarks.paper`.

`teller evaluate --dataset NAME --data DATA --atoms benchmarks/atoms/NAME.jsonl` makes those files.
"""

import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from teller.decision.pruning import prune
from teller.decision.training import Guidance, Sample, train
from teller.evaluation.news_sets import NEWS_SETS
from teller.evaluation.paper import across_domains, experiment, tasks
from teller.evaluation.paper_atoms import read_rows

ATOMS = Path(__file__).with_name("atoms")
_DOMAINS = ("constraint", "politifact", "gossipcop")


def main() -> None:
    sets = {name: read_rows(ATOMS / f"{name}.jsonl") for name in NEWS_SETS}
    results = [experiment(task, rows) for name, rows in sets.items() for task in tasks(name, rows)]
    _print_table(results)
    # A post has no statements of its own to extract, so no rule that crosses domains reads any.
    shared = next(tasks("constraint", sets["constraint"]))
    _print_table(
        [
            across_domains(
                replace(shared, name=f"the other two, tested on {target}"),
                [sets[name] for name in _DOMAINS if name != target],
                sets[target],
            )
            for target in _DOMAINS
        ]
    )
    print(f"Training and pruning on 10,000 generated items of 13 predicates: {_timed_training():.0f} s")


def _print_table(results: list[dict[str, str]]) -> None:
    for line in (results[0].keys(), ["---"] * len(results[0]), *(each.values() for each in results)):
        print("|", " | ".join(line), "|")
    print(flush=True)


def _timed_training() -> float:
    random = np.random.default_rng(0)
    labels = random.integers(2, size=10_000)
    atoms = np.tanh(random.normal(size=(10_000, 13)) + (labels[:, None] - 0.5) * np.linspace(0, 1, 13))
    training, validation, both = (
        Sample.of_atoms(atoms[rows], labels[rows]) for rows in (slice(8000), slice(8000, None), slice(None))
    )
    guidance, started = Guidance(np.zeros(13), np.zeros(13, bool)), time.perf_counter()
    whole = train(training, validation, guidance)
    prune(whole, both, 0.005, guidance)
    return time.perf_counter() - started


if __name__ == "__main__":
    main()
