"""The TELLER paper's experiments on cached atoms: the DNF layer beside other ways to decide."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from teller.decision import layer
from teller.decision.calibration import platt
from teller.decision.fitting import centred
from teller.decision.pruning import prune
from teller.decision.rules import ATOM_LIMIT, Predicate
from teller.decision.training import Guidance, LayerWeights, Sample, train
from teller.evaluation import paper_atoms as asked
from teller.evaluation.news_sets import LIAR_LABELS
from teller.evaluation.paper_atoms import ScoredNews
from teller.evaluation.scores import macro_f1, with_interval
from teller.evaluation.sharpening import sharpen
from teller.items import Atom

_BINARY = dict.fromkeys(LIAR_LABELS[:2], 0) | dict.fromkeys(LIAR_LABELS[3:], 1)
_SIX_WAY = {label: number for number, label in enumerate(LIAR_LABELS)}
_PRUNING_BUDGET = 0.005
# A small model's answer to "is it false?" mostly follows its answer to "is it true?". What it knows is in the
# difference, which no rule over the two can state, so that is a predicate of its own.
_LEAN = "more_false_than_true"


@dataclass(frozen=True)
class Task:
    name: str
    direct: tuple[str, str]
    """The questions "is it true?" and "is it false?"."""
    others: tuple[str, ...]
    six_way: bool = False

    @property
    def predicates(self) -> tuple[str, ...]:
        return (_LEAN, self.direct[0], *self.others)


def tasks(dataset: str, rows: Sequence[ScoredNews]) -> Iterator[Task]:
    if dataset != "liar":
        has_statements = any(f"{asked.EXTRACTED}/0" in row.atoms for row in rows)
        yield Task(dataset, asked.CLOSED, (*asked.MESSAGE, *[asked.EXTRACTED] * has_statements))
        if any(asked.CLASSIFIER in row.atoms for row in rows):
            yield Task(f"{dataset}, with a classifier", asked.CLOSED, (*asked.MESSAGE, asked.CLASSIFIER))
        return
    for counts, record in (
        ("", (*asked.MESSAGE, asked.RECORD, asked.SHARE)),
        (", leaking counts", (*asked.MESSAGE, asked.LEAKED_RECORD, asked.LEAKED_SHARE)),
    ):
        gold = (asked.STATEMENT, *record)
        yield Task(f"LIAR binary, gold evidence{counts}", asked.OPEN, gold)
        yield Task(f"LIAR binary, closed{counts}", asked.CLOSED, record)
        yield Task(f"LIAR six-way, gold evidence{counts}", asked.OPEN, gold, six_way=True)


def experiment(task: Task, rows: Sequence[ScoredNews]) -> dict[str, str]:
    """Accuracies on the test rows. Nothing is chosen by them."""
    training, validation, test = _samples(task, rows)
    whole, pruned = _layers(task, training, validation)
    both = _joined(training, validation)
    sharp = sharpen(pruned, both)
    otherwise = max(
        range(len(pruned.rules)),
        key=lambda label: (pruned.printed_answers(both, label) == pruned.answers(both)).sum(),
    )
    direct = _direct(task, rows)

    def accuracy(answers: np.ndarray, wanted: np.ndarray = test.labels) -> str:
        return f"{(answers == wanted).mean():.3f}"

    intervened = ""
    if all(asked.INTERVENTION[0] in row.atoms for row in rows):
        wider = replace(task, others=task.others + asked.INTERVENTION)
        *learning, wider_test = _samples(wider, rows)
        intervened = accuracy(_layers(wider, *learning)[1].answers(wider_test))
    return {
        "task": task.name,
        "learned from": str(len(both.labels)),
        "tested on": str(len(test.labels)),
        "commoner label": accuracy(np.array([np.bincount(both.labels).argmax()])),
        "direct": "" if task.six_way else accuracy(direct),
        "DNF": accuracy(whole.answers(test)),
        "pruned": with_interval(np.mean, pruned.answers(test) == test.labels),
        "with intervention": intervened,
        "direct: macro-F1": "" if task.six_way else f"{macro_f1(direct, test.labels):.3f}",
        "pruned: macro-F1": f"{macro_f1(pruned.answers(test), test.labels):.3f}",
        **{name: accuracy(answers) for name, answers in _other_deciders(both, test)},
        "rules": _size(pruned),
        "printed rules agree": accuracy(pruned.printed_answers(test, otherwise), pruned.answers(test)),
        "sharpened": accuracy(sharp.answers(test)),
        "sharpened rules": _size(sharp.weights),
        "sharpened rules agree": accuracy(sharp.printed_answers(test), sharp.answers(test)),
    }


def across_domains(
    task: Task, sources: Sequence[Sequence[ScoredNews]], target: Sequence[ScoredNews]
) -> dict[str, str]:
    """Learns from the sources alone. Of the target it uses no label, but only how common false items are.

    Each domain's atoms are centred on its own usual answers, and its two labels count alike.
    """
    parts = [[_balanced(each) for each in _samples(task, rows)[:2]] for rows in sources]
    training, validation = (reduce(_joined, each) for each in zip(*parts, strict=True))
    pruned, both = _layers(task, training, validation)[1], _joined(training, validation)
    *known, test = _samples(task, target)
    calibration = platt(pruned.margins(both), both.labels.astype(float), np.ones(len(both.labels)))
    risks = np.array([calibration.risk(margin) for margin in pruned.margins(test)])
    usual = _joined(*known)
    lean_cut = np.quantile(usual.summaries[:, 0, 0], 1 - usual.labels.mean())
    answers = {
        "direct": _direct(task, target),
        "pruned, at even odds": risks > 0.5,
        "pruned, at the base rate": risks > 1 - usual.labels.mean(),
        "direct, at the base rate": test.summaries[:, 0, 0] > lean_cut,
    }
    return {"task": task.name} | {
        name: f"{(given == test.labels).mean():.3f}, macro-F1 {macro_f1(given, test.labels):.3f}"
        for name, given in answers.items()
    }


def _balanced(sample: Sample) -> Sample:
    """The rarer label's items are repeated until there are as many as of the other."""
    sides = [np.flatnonzero(sample.labels == label) for label in (0, 1)]
    rows = np.concatenate([np.resize(each, max(map(len, sides))) for each in sides])
    return Sample(sample.summaries[rows], sample.labels[rows])


def _direct(task: Task, rows: Sequence[ScoredNews]) -> np.ndarray:
    return np.array([_lean(task, row) > 0 for row in rows if row.split == "test" and row.label in _BINARY])


def _size(weights: LayerWeights) -> str:
    return f"{len(weights.conditions)} of up to {np.count_nonzero(weights.conditions, axis=1).max()}"


def _lean(task: Task, row: ScoredNews) -> float:
    true, false = np.arctanh(
        np.clip([row.atoms.get(name, 0) for name in task.direct], -ATOM_LIMIT, ATOM_LIMIT)
    )
    return float(np.tanh(false - true))


def _samples(task: Task, rows: Sequence[ScoredNews]) -> list[Sample]:
    labels = _SIX_WAY if task.six_way else _BINARY
    kept = [
        (row, [Atom(name.partition("/")[0], 0, "answered", value) for name, value in atoms.items()])
        for row in rows
        if row.label in labels and (atoms := row.atoms | {_LEAN: _lean(task, row)})
    ]
    seen = [atom for row, atoms in kept if row.split != "test" for atom in atoms]
    plain = {name: Predicate(yes=name, no=name) for name in task.predicates}
    # A classifier trained on these labels leans to neither.
    predicates = plain | centred(
        {name: each for name, each in plain.items() if name != asked.CLASSIFIER}, seen
    )
    return [
        Sample(
            np.array([layer.summaries(predicates, atoms) for row, atoms in kept if row.split == split]),
            np.array([labels[row.label] for row, _ in kept if row.split == split]),
        )
        for split in ("train", "dev", "test")
    ]


def _layers(task: Task, training: Sample, validation: Sample) -> tuple[LayerWeights, LayerWeights]:
    """As in the paper, a predicate may speak for either label: its sign is read off the training rows."""
    lean = training.summaries[..., 0].T @ (training.labels - training.labels.mean())
    guidance = Guidance(np.sign(lean), np.zeros(len(task.predicates), bool))
    whole = train(training, validation, guidance, len(_SIX_WAY) if task.six_way else 2)
    return whole, prune(whole, _joined(training, validation), _PRUNING_BUDGET, guidance)


def _joined(one: Sample, other: Sample) -> Sample:
    return Sample(
        np.concatenate([one.summaries, other.summaries]), np.concatenate([one.labels, other.labels])
    )


def _other_deciders(learning: Sample, test: Sample) -> Iterator[tuple[str, np.ndarray]]:
    from sklearn.linear_model import LogisticRegression
    from sklearn.naive_bayes import GaussianNB
    from sklearn.neural_network import MLPClassifier
    from sklearn.tree import DecisionTreeClassifier

    for name, model in {
        "logistic": LogisticRegression(),
        "tree": DecisionTreeClassifier(max_depth=4, min_samples_leaf=10, random_state=0),
        "naive Bayes": GaussianNB(),
        "MLP": MLPClassifier((32,), alpha=1.0, max_iter=2000, random_state=0),
    }.items():
        yield name, model.fit(learning.summaries[..., 0], learning.labels).predict(test.summaries[..., 0])
