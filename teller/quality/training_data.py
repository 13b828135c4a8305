"""The checks that stand between labels and training."""

from collections.abc import Collection, Sequence

from teller.cognition.scorers import at_full_precision
from teller.decision.examples import Example
from teller.quality.expectations import Suite, expectations

_RAREST_LABEL_SHARE = 0.05
_ANSWERED_SHARE = 0.95
_AGREEING_SHARE = 0.95


def training_suites(
    learning: Sequence[Example], held_out: Sequence[Example], questions: Collection[str], min_labels: int
) -> list[Suite]:
    """`questions` are those that every example must have been asked."""
    expect, examples = expectations(), [*learning, *held_out]
    learned = {each.group for each in learning}
    labelled = {(each.group, each.label) for each in examples}
    rows = [
        {
            "claim_id": each.example_id,
            "is_false": int(each.label == "false"),
            "is_in_both_splits": number >= len(learning) and each.group in learned,
            "copies_disagree": {(each.group, "true"), (each.group, "false")} <= labelled,
        }
        for number, each in enumerate(examples)
    ]
    checks = {
        f"there are fewer than {min_labels} scored labels": expect.ExpectTableRowCountToBeBetween(
            min_value=min_labels
        ),
        "a claim is labelled twice": expect.ExpectColumnValuesToBeUnique(column="claim_id"),
        f"one label's share is under {_RAREST_LABEL_SHARE:.0%}": expect.ExpectColumnMeanToBeBetween(
            column="is_false", min_value=_RAREST_LABEL_SHARE, max_value=1 - _RAREST_LABEL_SHARE
        ),
        "a claim is both learned from and held out": expect.ExpectColumnValuesToBeInSet(
            column="is_in_both_splits", value_set=[False]
        ),
        "copies of one claim often have opposite labels": expect.ExpectColumnValuesToBeInSet(
            column="copies_disagree", value_set=[False], mostly=_AGREEING_SHARE
        ),
    }
    columns = ["claim_id", "is_false", "is_in_both_splits", "copies_disagree"]
    suites = [Suite("labels", columns, rows, checks)]
    atoms = [atom for example in examples for atom in example.atoms]
    for question in sorted({*questions, *(atom.question for atom in atoms)}):
        checks = {
            f"{question} has atoms outside [-1, 1]": expect.ExpectColumnValuesToBeBetween(
                column="value", min_value=-1, max_value=1
            ),
            f"{question} is unanswered too often": expect.ExpectColumnValuesToNotBeNull(
                column="value", mostly=_ANSWERED_SHARE
            ),
            f"{question} was answered by more than one model": expect.ExpectColumnUniqueValueCountToBeBetween(
                column="scorer", max_value=1
            ),
        }
        if question in questions:
            # An empty or constant column passes the checks above.
            checks[f"{question} never varies"] = expect.ExpectColumnUniqueValueCountToBeBetween(
                column="value", min_value=2
            )
        answers = [
            {"value": atom.value, "scorer": atom.scorer and at_full_precision(atom.scorer)}
            for atom in atoms
            if atom.question == question
        ]
        suites.append(Suite(f"atoms of {question}", ["value", "scorer"], answers, checks))
    return suites
