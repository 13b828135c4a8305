"""The Great Expectations checks that stand between labels and training."""

import os
from collections.abc import Collection, Sequence
from typing import Any

from teller.decision.examples import Example

_RAREST_LABEL_SHARE = 0.1
_ANSWERED_SHARE = 0.95


def failed_checks(examples: Sequence[Example], questions: Collection[str], min_labels: int) -> list[str]:
    """What is wrong, in words. `questions` are those that every example must have been asked."""
    os.environ["GX_ANALYTICS_ENABLED"] = "false"
    import great_expectations.expectations as expect

    labels = [{"claim_id": each.example_id, "is_false": int(each.label == "false")} for each in examples]
    failures = _validate(
        labels,
        {
            f"there are fewer than {min_labels} scored labels": expect.ExpectTableRowCountToBeBetween(
                min_value=min_labels
            ),
            "a claim is labelled twice": expect.ExpectColumnValuesToBeUnique(column="claim_id"),
            f"one label's share is under {_RAREST_LABEL_SHARE:.0%}": expect.ExpectColumnMeanToBeBetween(
                column="is_false", min_value=_RAREST_LABEL_SHARE, max_value=1 - _RAREST_LABEL_SHARE
            ),
        },
        ["claim_id", "is_false"],
    )
    atoms = [atom for example in examples for atom in example.atoms]
    for question in sorted({*questions, *(atom.question for atom in atoms)}):
        rows = [{"value": a.value, "scorer": a.scorer} for a in atoms if a.question == question]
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
        failures += _validate(rows, checks, ["value", "scorer"])
    return failures


def _validate(rows: Sequence[dict[str, Any]], checks: dict[str, Any], columns: list[str]) -> list[str]:
    import great_expectations as gx
    import pandas as pd
    from great_expectations.data_context.types.base import ProgressBarsConfig

    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    frame = context.data_sources.add_pandas("teller").add_dataframe_asset("training")
    batch = frame.add_batch_definition_whole_dataframe("all").get_batch(
        {"dataframe": pd.DataFrame(rows, columns=columns)}
    )
    return [fault for fault, expectation in checks.items() if not batch.validate(expectation).success]
