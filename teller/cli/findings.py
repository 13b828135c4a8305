"""`teller findings`."""

import sys
from typing import Annotated, Literal

import typer

from teller.cli.options import open_workspace, writing

app = typer.Typer()
findings = typer.Typer(name="findings", help="What an editor can act on.", no_args_is_help=True)
app.add_typer(findings)

By = Annotated[str, typer.Option(help="The editor's name.")]


@findings.command("list")
def list_open(
    context: typer.Context,
    days: Annotated[int, typer.Option(min=1, max=36_500, help="Found in this many days.")] = 7,
) -> None:
    """The open findings, by priority."""
    from datetime import timedelta

    from teller.pipeline.reporting.marts import build_marts
    from teller.publish.formats import write_table
    from teller.publish.proof import BY_PRIORITY
    from teller.warehouse.connection import transaction

    workspace, columns = open_workspace(context), ("finding_id", "kind", "summary")
    query = f"""
        select {", ".join(columns)} from findings where state = 'open' and found_at >= ?
        order by {BY_PRIORITY}
    """
    build_marts(workspace)
    with transaction(workspace) as db:
        rows = db.rows(query, [(workspace.now() - timedelta(days=days)).replace(tzinfo=None)])
    if rows:
        write_table(columns, (list(row.values()) for row in rows), sys.stdout)
    else:
        typer.echo("No finding is open.")


@findings.command()
def dismiss(context: typer.Context, finding_id: str, by: By, reason: str = "") -> None:
    """Put a finding away. It is not raised again unless its facts change."""
    _decide(context, finding_id, "dismissed", by, reason)


@findings.command("not-the-same")
def not_the_same(context: typer.Context, finding_id: str, by: By, reason: str = "") -> None:
    """Say that a repeat is not the claim that was ruled on. That holds wherever it appears again."""
    _decide(context, finding_id, "not_the_same", by, reason)


@findings.command()
def restore(context: typer.Context, finding_id: str, by: By) -> None:
    """Undo either of those."""
    _decide(context, finding_id, None, by, "")


def _decide(
    context: typer.Context,
    finding_id: str,
    decision: Literal["dismissed", "not_the_same"] | None,
    by: str,
    reason: str,
) -> None:
    from teller.pipeline.findings.dismissals import dismiss_finding

    with writing(context) as workspace:
        dismiss_finding(workspace, finding_id, decision, by, reason)
