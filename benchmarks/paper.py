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
from teller.evaluation.paper import experiment, tasks
from teller.evaluation.paper_atoms import read_rows

ATOMS = Path(__file__).with_name("atoms")
_DOMAINS = ("constraint", "politifact", "gossipcop")


def main() -> None:
    sets = {name: read_rows(ATOMS / f"{name}.jsonl") for name in NEWS_SETS}
    results = [experiment(task, rows) for name, rows in sets.items() for task in tasks(name, rows)]
    # Rules carry over only between answers of one model, and the articles' are all from the smaller.
    sets["constraint"] = read_rows(ATOMS / "constraint-base.jsonl")
    for target in _DOMAINS:
        rows = [row for name in _DOMAINS for row in sets[name] if (row.split == "test") == (name == target)]
        task = next(tasks(target, rows))
        results.append(experiment(replace(task, name=f"the other two, tested on {target}"), rows))
    for line in (results[0].keys(), ["---"] * len(results[0]), *(each.values() for each in results)):
        print("|", " | ".join(line), "|")
    print(f"\nTraining and pruning on 10,000 generated items of 13 predicates: {_timed_training():.0f} s")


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
