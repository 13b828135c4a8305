"""`teller init`."""

import typer

from teller.workspace import find_home

app = typer.Typer()


@app.command()
def init(context: typer.Context) -> None:
    """Make a workspace with a commented teller.toml. An existing one is left as it is."""
    from teller.pipeline.marts import publish_snapshot
    from teller.pipeline.setup import create_workspace

    workspace = create_workspace(find_home(context.obj.home), context.obj.as_of)
    publish_snapshot(workspace)
    typer.echo(workspace.home)
