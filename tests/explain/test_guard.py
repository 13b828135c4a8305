import pytest

from teller.explain.guard import inventions
from teller.explain.records import Case, Quote
from tests.explain.conftest import CASE, GOOD


@pytest.mark.parametrize(
    "text",
    [
        GOOD,
        f"{GOOD} Therefore, the claim is false.",
        "The claim is not true because the ferry “carried 212,000 passengers” [1].",
        "The evidence does not support the claim. The ferry carried 212,000 passengers.",
    ],
)
def test_a_faithful_explanation_passes(guard, text):
    assert guard.faults([(CASE, text)]) == [None]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (f'{GOOD} It was "a quiet year".', "in no passage"),
        (f"{GOOD} It was 'a quiet year'.", "in no passage"),
        (f"{GOOD} It was “a quiet year.", "quotation open"),
        (f"{GOOD} [3]", "no such passage"),
        (f"{GOOD} See evil.example/x.", "The link"),
        (GOOD.replace("212", "213"), "The figure 213000"),
        (GOOD.replace("Skerry", "Orkney"), "The name Orkney"),
        (f"{GOOD} So the claim is true.", "not the verdict"),
        (f"{GOOD} The claim isn't false.", "not the verdict"),
        (f"{GOOD} This supports the claim.", "not the verdict"),
        (GOOD.replace("212", "512"), "does not entail"),
        (f"{GOOD} The boat sank in a storm.", "does not entail"),
        ("The claim is false.", "no fact"),
    ],
)
def test_an_invention_is_caught_and_named(guard, text, fault):
    assert fault in guard.faults([(CASE, text)])[0]


@pytest.mark.parametrize(
    ("written", "invented"),
    [
        ("It lent $3.6 billion to 48,500 farms, one of them large.", []),
        ("It lent $3.6 to 500 farms.", ["3.6", "500"]),
        ("It lent money to one hundred farms.", ["100"]),
    ],
)
def test_a_figure_is_known_by_its_value_and_not_its_spelling(written, invented):
    case = Case("It lent money.", "supported", (Quote("It lent $3.6 bln to 48 500 farms.", "supports"),))
    assert [fault.split()[2] for fault in inventions(case, written, "true")] == invented
