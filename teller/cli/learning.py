"""`teller labels`, `ruling`, `retrain` and `train-advisor`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from teller.cli.options import open_workspace, writing

app = typer.Typer()
labels = typer.Typer(
    name="labels", help="Claims known to be true or false, to learn from.", no_args_is_help=True
)
ruling = typer.Typer(
    name="ruling", help="Editors' decisions, which outrank the machine's.", no_args_is_help=True
)
for group in (ruling, labels):
    app.add_typer(group)


class Ruling(StrEnum):
    TRUE = "true"
    FALSE = "false"
    MISLEADING = "misleading"
    DISMISSED = "dismissed"


@labels.command("import")
def import_file(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A table with claim, label and optionally labelled_at.")],
) -> None:
    """Add labels from a file. They are scored at the next retraining."""
    from teller.pipeline.learning.labels import import_labels

    with writing(context) as workspace:
        given, new = import_labels(workspace, file)
    typer.echo(f"Labels: {given} read, {new} new.")


@ruling.command()
def add(
    context: typer.Context,
    claim_id: str,
    decision: Annotated[Ruling, typer.Argument(case_sensitive=False)],
    by: Annotated[str, typer.Option(help="The editor's name.")],
    reason: Annotated[str, typer.Option()],
) -> None:
    """Rule on a claim. Only true and false become labels."""
    from teller.library.rulings import rule_on

    rule_on(open_workspace(context), claim_id, decision.value, by, reason)


@ruling.command()
def undo(
    context: typer.Context,
    claim_id: str,
    by: Annotated[str | None, typer.Option(help="The editor's name.")] = None,
) -> None:
    """Leave a claim with no ruling."""
    from teller.pipeline.learning.labels import undo_ruling

    with writing(context) as workspace:
        undo_ruling(workspace, claim_id, by)


@app.command("train-advisor")
def train_the_advisor(context: typer.Context) -> None:
    """Train the model that advises the choice of explanation. It first writes rationales for every label."""
    from teller.pipeline.learning.advising import train_advisor

    with writing(context) as workspace:
        done = train_advisor(workspace)
    typer.echo(
        f"Trained on {done.labels} labels. Out of fold: AUC {done.auc:.2f}, accuracy {done.accuracy:.2f}."
    )


@app.command()
def retrain(context: typer.Context) -> None:
    """Learn rules from the labels. They go live only if they beat the live ones."""
    from teller.pipeline.learning.retraining import retrain as run_retraining

    with writing(context) as workspace:
        result = run_retraining(workspace)
    subject = f" rule set {result.rule_set_id}" if result.rule_set_id else ""
    outcome = "Waiting for approval:" if result.outcome == "waiting" else result.outcome.capitalize()
    typer.echo(f"{outcome}{subject}. {result.detail}")
