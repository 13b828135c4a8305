"""`teller init`, `demo`, `up` and `serve`."""

import logging
import sys
from contextlib import ExitStack, suppress
from functools import partial
from typing import Annotated

import typer

from teller.cli.options import open_workspace, writing
from teller.errors import InputError
from teller.workspace import CONFIG_FILE, Workspace, find_home

log = logging.getLogger(__name__)
app = typer.Typer()


@app.command()
def demo(context: typer.Context) -> None:
    """Check an invented town's news with the real models, and print the report's path.

    Its workspace is ~/teller-demo unless you name another.
    """
    from teller.pipeline.operations.demo import run_demo

    typer.echo(run_demo(find_home(context.obj.home, default="teller-demo"), context.obj.as_of))


@app.command()
def init(
    context: typer.Context,
    starter: Annotated[
        bool, typer.Option("--starter", help="Add real news feeds and trusted sources.")
    ] = False,
) -> None:
    """Make a workspace with a commented teller.toml. An existing one keeps what it has."""
    from teller.pipeline.evidence.sources import add_starter_sources
    from teller.pipeline.news.feeds import add_starter_feeds
    from teller.pipeline.operations.setup import create_workspace

    create_workspace(find_home(context.obj.home), context.obj.as_of)
    with writing(context) as workspace:
        if starter:
            log.info("Added %d feeds", len(add_starter_feeds(workspace).added))
            log.info("Added %d trusted sources, which the first run reads", add_starter_sources(workspace))
    typer.echo(workspace.home)


@app.command()
def up(
    context: typer.Context,
    port: Annotated[int, typer.Option(min=1, max=65535, help="Airflow's port on 127.0.0.1.")] = 8080,
) -> None:
    """Run the DAGs under Airflow until Ctrl-C. Prints its address once it is ready.

    Where there is no workspace it makes one, to be set up in the browser.
    """
    from teller.pipeline.operations.setup import create_workspace
    from teller.resident.keeper import AlreadyKeptError, keeping
    from teller.scheduler import serve

    if context.obj.as_of:
        raise InputError("Airflow keeps the real time: leave out --as-of, or replay with `teller run`.")
    home = find_home(context.obj.home)
    # A workspace that has lost its settings is not new.
    if is_new := not ((home / CONFIG_FILE).exists() or (home / "state" / "warehouse.duckdb").exists()):
        log.info("Making a new workspace at %s", create_workspace(home).home)
    workspace = open_workspace(context)
    with writing(context):
        pass  # after an upgrade, this brings the snapshot that the desk's pages read up to date
    with ExitStack() as held:
        with suppress(AlreadyKeptError):  # `teller serve` is running, and serves as well
            held.enter_context(keeping(workspace))
        serve(workspace, port, partial(_welcome, workspace) if is_new else typer.echo)


def _welcome(workspace: Workspace, address: str) -> None:
    from teller.scheduler import admin_password

    # Shown only to a person at a terminal, so that no log keeps it.
    if sys.stderr.isatty() and (password := admin_password(workspace)):
        typer.echo(f"The password of admin is {password}", err=True)
    log.info("Set the desk up at %s/teller/start", address.rstrip("/"))
    typer.echo(address)


@app.command("serve")
def keep_models(
    context: typer.Context,
    worker: Annotated[
        bool, typer.Option("--worker", help="On a scoring worker: also take the desk's other model work.")
    ] = False,
) -> None:
    """Keep the models loaded until Ctrl-C, so that checks are quick. `teller up` does this too.

    Prints the path of its socket.
    """
    from teller.resident.keeper import keeping
    from teller.signals import stop_requests

    with stop_requests() as stop, keeping(open_workspace(context), is_worker=worker) as path:
        typer.echo(path)
        log.info("Loading the models: state/resident.log says when they are ready. Ctrl-C stops it.")
        while not stop.wait(1):
            pass
