"""`teller labels`, `ruling`, `retrain` and `rules`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from teller.cli.options import writing
from teller.cli.sql import show

app = typer.Typer()
labels = typer.Typer(
    name="labels", help="Claims known to be true or false, to learn from.", no_args_is_help=True
)
ruling = typer.Typer(
    name="ruling", help="Editors' decisions, which outrank the machine's.", no_args_is_help=True
)
rules = typer.Typer(name="rules", help="The rule sets that give verdicts.", no_args_is_help=True)
for group in (ruling, labels, rules):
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
    from teller.pipeline.labels import import_labels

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
    from teller.pipeline.labels import add_ruling

    with writing(context) as workspace:
        add_ruling(workspace, claim_id, decision.value, by, reason)


@ruling.command()
def undo(
    context: typer.Context,
    claim_id: str,
    by: Annotated[str | None, typer.Option(help="The editor's name.")] = None,
) -> None:
    """Leave a claim with no ruling."""
    from teller.pipeline.labels import undo_ruling

    with writing(context) as workspace:
        undo_ruling(workspace, claim_id, by)


@app.command()
def retrain(context: typer.Context) -> None:
    """Learn rules from the labels. They go live only if they beat the live ones."""
    from teller.pipeline.retraining import retrain as run_retraining

    with writing(context) as workspace:
        result = run_retraining(workspace)
    subject = f" rule set {result.rule_set_id}" if result.rule_set_id else ""
    typer.echo(f"{result.outcome.capitalize()}{subject}. {result.detail}")


@rules.command("list")
def list_rule_sets(context: typer.Context) -> None:
    """Show every rule set that has been recorded."""
    from teller.pipeline.rules import live_rules, open_panel

    with writing(context) as workspace:
        live_rules(workspace, open_panel(workspace))
    query = (
        "select rule_set_id, is_live, count(*) as rules, created_at, provenance "
        "from rules group by all order by created_at"
    )
    show(context, query)


@rules.command("show")
def show_rule_set(
    context: typer.Context, rule_set_id: Annotated[str | None, typer.Argument()] = None
) -> None:
    """Print a rule set, or the live one, as logic and as sentences."""
    from teller.explain.rule_sets import describe_rule_set
    from teller.pipeline.rules import live_rules, open_panel, stored_rules

    with writing(context) as workspace:
        live = live_rules(workspace, open_panel(workspace))
        typer.echo(describe_rule_set(stored_rules(workspace, rule_set_id) if rule_set_id else live))


@rules.command()
def promote(context: typer.Context, rule_set_id: str) -> None:
    """Make a recorded rule set live. Promoting an earlier one rolls back."""
    from teller.pipeline.rules import promote_rules

    with writing(context) as workspace:
        promote_rules(workspace, rule_set_id, "Promoted from the command line.")
