import numpy as np

from benchmarks.paper import ATOMS
from teller.decision.training import LayerWeights, Sample
from teller.evaluation.paper import Task, across_domains, experiment, tasks
from teller.evaluation.paper_atoms import CLOSED, INTERVENTION, ScoredNews, read_rows
from teller.evaluation.sharpening import sharpen


def test_sharpening_finds_the_cuts_and_its_gates_are_its_printed_rules():
    atoms = np.random.default_rng(0).uniform(-1, 1, (400, 3))
    labels = ((atoms[:, 0] > 0.3) & (atoms[:, 1] < 0.4)).astype(np.int64)
    sample = Sample.of_atoms(atoms, labels)
    soft = LayerWeights(np.array([[1.0, -0.3, 0.0]]), np.array([[0.0], [1.0]]), np.array([0.2, 0.0]))
    sharp = sharpen(soft, sample)
    assert (sharp.answers(sample) == sharp.printed_answers(sample)).all()
    assert (sharp.answers(sample) == labels).mean() > max(0.9, (soft.answers(sample) == labels).mean())


def test_an_experiment_reruns_from_the_committed_atoms():
    rows = read_rows(ATOMS / "constraint.jsonl")
    for row in rows:
        del row.atoms[INTERVENTION[0]]
    result = experiment(list(tasks("constraint", rows))[-1], rows)
    assert (result["task"], result["tested on"]) == ("constraint, with a classifier", "300")
    assert float(result["DNF"]) > float(result["direct"]) > float(result["commoner label"])


def test_rules_cross_to_a_domain_whose_answers_are_shifted_and_whose_items_are_mostly_true():
    def domain(seed, shift, share_false):
        random = np.random.default_rng(seed)
        return [
            ScoredNews(
                str(n),
                ("train", "dev", "test")[n % 3],
                "false" if is_false else "true",
                {"seems_true": 0.0, "seems_false": float(np.tanh(shift + is_false + random.normal(0, 0.4)))},
            )
            for n, is_false in enumerate(random.random(450) < share_false)
        ]

    result = across_domains(Task("", CLOSED, ()), [domain(0, -0.5, 0.5)], domain(1, 0.6, 0.2))
    direct, corrected = (float(result[name][:5]) for name in ("direct", "pruned, at the base rate"))
    assert corrected > 0.8 > 0.4 > direct
    assert float(result["direct, at the base rate"][:5]) > 0.8
    # Calling everything true would be about as accurate, with a macro-F1 under 0.5.
    assert float(result["pruned, at the base rate"][-5:]) > 0.7
