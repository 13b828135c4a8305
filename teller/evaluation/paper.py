"""The TELLER paper's experiments on cached atoms: the DNF layer beside other ways to decide."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from teller.decision import layer
from teller.decision.fitting import centred
from teller.decision.pruning import prune
from teller.decision.rules import Predicate
from teller.decision.training import Guidance, Sample, Weights, train
from teller.evaluation import paper_atoms as asked
from teller.evaluation.news_sets import LIAR_LABELS
from teller.evaluation.paper_atoms import Row
from teller.evaluation.scores import with_interval
from teller.items import Atom

_BINARY = dict.fromkeys(LIAR_LABELS[:2], 0) | dict.fromkeys(LIAR_LABELS[3:], 1)
_SIX_WAY = {label: number for number, label in enumerate(LIAR_LABELS)}
_PRUNING_BUDGET = 0.005


@dataclass(frozen=True)
class Task:
    name: str
    questions: tuple[str, ...]
    """The first is "is it true?" and the second "is it false?"."""
    six_way: bool = False


def tasks(dataset: str, rows: Sequence[Row]) -> Iterator[Task]:
    closed = (*asked.CLOSED, *asked.MESSAGE)
    if dataset != "liar":
        yield Task(dataset, closed)
        if any(asked.CLASSIFIER in row.atoms for row in rows):
            yield Task(f"{dataset}, with a classifier", (*closed, asked.CLASSIFIER))
        return
    gold = (*asked.OPEN[1:], asked.OPEN[0], *asked.MESSAGE, asked.RECORD)
    yield Task("LIAR binary, gold evidence", gold)
    yield Task("LIAR binary, closed", (*closed, asked.RECORD))
    yield Task("LIAR binary, closed, leaking counts", (*closed, asked.LEAKED_RECORD))
    yield Task("LIAR six-way, gold evidence", gold, six_way=True)


def experiment(task: Task, rows: Sequence[Row]) -> dict[str, str]:
    """Accuracies on the test rows. Nothing is chosen by them."""
    training, validation, test = _samples(task, rows)
    whole, pruned = _layers(task, training, validation)
    wider = replace(task, questions=task.questions + asked.INTERVENTION)
    *learning, wider_test = _samples(wider, rows)
    both = _joined(training, validation)
    otherwise = max(
        range(len(pruned.rules)),
        key=lambda label: (pruned.printed_answers(both, label) == pruned.answers(both)).sum(),
    )
    tested = [row.atoms for row in rows if row.split == "test" and (task.six_way or row.label in _BINARY)]
    direct = np.array([each.get(task.questions[1], 0) > each.get(task.questions[0], 0) for each in tested])

    def accuracy(answers: np.ndarray) -> str:
        return f"{(answers == test.labels).mean():.3f}"

    return {
        "task": task.name,
        "learned from": str(len(both.labels)),
        "tested on": str(len(test.labels)),
        "direct": "" if task.six_way else accuracy(direct),
        "DNF": accuracy(whole.answers(test)),
        "pruned": with_interval(np.mean, pruned.answers(test) == test.labels),
        "with intervention": accuracy(_layers(wider, *learning)[1].answers(wider_test)),
        **{name: accuracy(answers) for name, answers in _other_deciders(both, test)},
        "rules": str(len(pruned.conditions)),
        "longest": str(np.count_nonzero(pruned.conditions, axis=1).max()),
        "printed rules agree": (
            f"{(pruned.printed_answers(test, otherwise) == pruned.answers(test)).mean():.3f}"
        ),
    }


def _samples(task: Task, rows: Sequence[Row]) -> list[Sample]:
    labels = _SIX_WAY if task.six_way else _BINARY
    kept = [
        (row, [Atom(name, 0, "answered", value) for name, value in row.atoms.items()])
        for row in rows
        if row.label in labels
    ]
    seen = [atom for row, atoms in kept if row.split != "test" for atom in atoms]
    plain = {name: Predicate(yes=name, no=name) for name in task.questions}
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


def _layers(task: Task, training: Sample, validation: Sample) -> tuple[Weights, Weights]:
    """As in the paper, a predicate may speak for either label: its sign is read off the training rows."""
    lean = training.summaries[..., 0].T @ (training.labels - training.labels.mean())
    guidance = Guidance(np.sign(lean), np.zeros(len(task.questions), bool))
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
