import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from teller.decision import gates


def conjunction(atoms, weight=1.0):
    summaries = np.array([gates.summarise([atom]) for atom in atoms])
    return gates.conjunctions(summaries, np.full((1, len(atoms)), weight))[0]


@given(st.lists(st.sampled_from([-1.0, 1.0]), min_size=1, max_size=9), st.floats(0.1, 6))
def test_on_sure_answers_and_equal_weights_the_gates_are_and_and_or(atoms, weight):
    assert (conjunction(atoms, weight) > 0) == all(atom > 0 for atom in atoms)
    either = gates.disjunctions(np.array(atoms), np.full((1, len(atoms)), weight))[0]
    assert (either > 0) == any(atom > 0 for atom in atoms)


@given(st.lists(st.floats(-1, 1), min_size=1, max_size=6), st.floats(-3, 3))
def test_a_shared_weight_is_that_weight_on_each_atom(atoms, weight):
    shared = gates.conjunctions(np.array([gates.summarise(atoms)]), np.array([[weight]]))[0]
    assert shared == pytest.approx(conjunction(atoms, weight))


def test_the_gates_are_soft_and_a_missing_atom_counts_as_zero():
    assert conjunction([0.9, -0.3]) == pytest.approx(np.tanh(0.3))
    assert conjunction([0.9, 0.0]) == conjunction([0.9])


def test_the_layer_that_trains_is_the_layer_that_serves():
    random = np.random.default_rng(0)
    summaries = np.apply_along_axis(gates.summarise, -1, random.uniform(-1, 1, (20, 5, 3)))
    arrays = summaries, random.normal(size=(4, 5)), random.uniform(size=(2, 4))
    assert gates.outputs(*map(torch.tensor, arrays), 1.0, torch).numpy() == pytest.approx(
        gates.outputs(*arrays)
    )
