"""`teller rules` and `teller questions`."""

import getpass
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import typer

from teller.cli.options import open_workspace, writing
from teller.cli.sql import show
from teller.publish.formats import printable, write_table

app = typer.Typer()
rules = typer.Typer(name="rules", help="The rule sets that give verdicts.", no_args_is_help=True)
questions = typer.Typer(name="questions", help="What the models are asked.", no_args_is_help=True)
for group in (rules, questions):
    app.add_typer(group)

OrLive = Annotated[str | None, typer.Argument(help="Default: the live one.")]
By = Annotated[str | None, typer.Option(help="Who does it. Default: your login name.")]
Reason = Annotated[str, typer.Option(help="Why, for the drift report.")]


@rules.command("list")
def list_rule_sets(context: typer.Context) -> None:
    """Show every rule set that has been recorded."""
    from teller.pipeline.scoring.rules import open_panel, record_live_rules

    with writing(context) as workspace:
        record_live_rules(workspace, open_panel(workspace), to_run=False)
    show(
        context,
        "select rule_set_id, state, rules, created_at, provenance, reason from rule_sets order by created_at",
    )


@rules.command("show")
def show_rule_set(context: typer.Context, rule_set_id: OrLive = None) -> None:
    """Print a rule set as logic and as sentences."""
    from teller.explain.rule_sets import describe_rule_set
    from teller.pipeline.scoring.rules import named_or_live

    typer.echo(describe_rule_set(named_or_live(open_workspace(context), rule_set_id)))


@rules.command("export")
def export_rule_set(context: typer.Context, rule_set_id: OrLive = None) -> None:
    """Print a rule set as a file to edit."""
    from teller.decision.editing import rule_file
    from teller.pipeline.scoring.rules import named_or_live

    typer.echo(rule_file(named_or_live(open_workspace(context), rule_set_id)), nl=False)


@rules.command("import")
def import_rule_set(context: typer.Context, file: Path) -> None:
    """Record an edited rule set, and print its id. It is not live until it is promoted."""
    from teller.pipeline.learning.rule_control import import_rules

    with writing(context) as workspace:
        rule_set, broken = import_rules(workspace, file)
    if not rule_set.evidence.is_exact:
        typer.echo(
            "Warning: its rules have no cuts, so a status cannot be worked out from them by hand.", err=True
        )
    for promise in broken:
        typer.echo(f"Warning: on the reference claims {promise}.", err=True)
    typer.echo(rule_set.rule_set_id)


@rules.command()
def preview(context: typer.Context, rule_set_id: str) -> None:
    """Show how a rule set differs from the live one, and which recent verdicts it would change."""
    from teller.pipeline.learning.rule_control import preview_rules
    from teller.publish.drift import edits_from_live, edits_in_words
    from teller.warehouse.connection import snapshot

    with writing(context) as workspace:
        found = preview_rules(workspace, rule_set_id)
    typer.echo(f"Of {found.compared} recent claims with evidence, it would change {len(found.flips)}.")
    if found.flips:
        write_table(list(found.flips[0]), [list(each.values()) for each in found.flips], sys.stdout)
    with snapshot(workspace) as db:
        if edits := edits_from_live(db, rule_set_id):
            typer.echo(printable(f"\n{edits_in_words(edits)}"))


@rules.command()
def promote(context: typer.Context, rule_set_id: str, by: By = None, reason: Reason = "") -> None:
    """Make a recorded rule set live."""
    from teller.pipeline.scoring.rules import promote_rules

    with writing(context) as workspace:
        promote_rules(workspace, rule_set_id, _signed("Promoted", by, reason))
    typer.echo(
        "It is live. Recent news is decided again at the next run, and a claim that was checked by hand when "
        "it is next checked.",
        err=True,
    )


@rules.command()
def rollback(context: typer.Context, by: By = None, reason: Reason = "") -> None:
    """Go back to the rule set that was live before this one, and print its id."""
    from teller.pipeline.scoring.rules import roll_back

    with writing(context) as workspace:
        typer.echo(roll_back(workspace, _signed("Rolled back", by, reason)))


def _signed(done: str, by: str | None, reason: str) -> str:
    # A container's user may have no name.
    with suppress(KeyError, OSError):
        by = by or getpass.getuser()
    return " ".join(f"{done} from the command line{f' by {by}' if by else ''}. {reason}".split())


@rules.command()
def history(context: typer.Context) -> None:
    """Show each time that the live rules changed: why, and what it has done to verdicts so far."""
    from teller.pipeline.reporting.marts import publish_snapshot

    publish_snapshot(open_workspace(context))
    query = """
        select date_trunc('second', promoted_at) as promoted_at, rule_set_id, decided_again, undecided,
            len(flips) as flipped, reason
        from promotions where previous_rule_set_id is not null order by promotion_number
    """
    show(context, query)


@rules.command()
def pin(context: typer.Context, predicate: str) -> None:
    """Make the rules use a predicate, from the next retraining on."""
    _control(context, predicate, "pin")


@rules.command()
def forbid(context: typer.Context, predicate: str) -> None:
    """Keep a predicate out of the rules, from the next retraining on."""
    _control(context, predicate, "forbid")


@rules.command()
def sign(context: typer.Context, predicate: str, label: Literal["true", "false"]) -> None:
    """Fix the label that a predicate's yes speaks for, from the next retraining on."""
    _control(context, predicate, label)


@rules.command()
def free(context: typer.Context, predicate: str) -> None:
    """Undo pin, forbid and sign for a predicate."""
    _control(context, predicate, "free")


def _control(
    context: typer.Context, predicate: str, control: Literal["pin", "forbid", "true", "false", "free"]
) -> None:
    from teller.pipeline.learning.rule_control import set_control

    set_control(open_workspace(context), predicate, control)
    typer.echo("Saved in teller.toml. `teller retrain` applies it now.")


@questions.command("list")
def list_questions(context: typer.Context) -> None:
    """Show every predicate that rules can use."""
    from teller.pipeline.scoring.rules import open_panel

    rows = [
        (name, each.setting, getattr(each, "model", "none"), each.points_to, each.yes)
        for name, each in open_panel(open_workspace(context)).predicates.items()
    ]
    write_table(["predicate", "setting", "model", "speaks for", "yes means"], rows, sys.stdout)


@questions.command()
def suggest(context: typer.Context, count: Annotated[int, typer.Option(min=1, max=10)] = 5) -> None:
    """Print new questions that a model proposes. Nothing changes until you accept one."""
    from teller.pipeline.learning.questions import suggest_questions

    found = suggest_questions(open_workspace(context), count)
    for wording in found:
        typer.echo(printable(wording))
    advice = 'Add one with `teller questions accept NAME "QUESTION"`.'
    typer.echo(
        advice if found else "The model proposed nothing usable: try a larger explain.model.", err=True
    )


@questions.command()
def accept(
    context: typer.Context,
    name: str,
    question: str,
    speaks_for: Annotated[
        Literal["true", "false"] | None, typer.Option(help="What a yes means. Default: it is learned.")
    ] = None,
) -> None:
    """Add a triage question, ask it of the labelled claims, and report its worth."""
    from teller.pipeline.learning.questions import accept_question

    with writing(context) as workspace:
        worth = accept_question(workspace, name, question, speaks_for)
    if worth is None:
        typer.echo(f"Added {name}. There are too few labels to say what it is worth.")
    else:
        typer.echo(
            f"Added {name}. On {worth.labels} labels a yes marks false claims with AUC {worth.alone:.2f}. "
            f"The triage questions together have {worth.without:.2f} without it, "
            f"and {worth.with_it:.2f} with it."
        )
