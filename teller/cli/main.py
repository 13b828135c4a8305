"""The entry point. Commands import the pipeline inside their bodies, so that `--help` is instant."""

import io
import logging
import os
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from teller.cli import (
    checks,
    evaluation,
    evidence,
    feeds,
    findings,
    learning,
    operations,
    publishing,
    rules,
    setup,
    sql,
)
from teller.cli.options import GlobalOptions
from teller.errors import InputError, TellerError
from teller.garbage import collect_seldom

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for module in (
    setup,
    checks,
    feeds,
    evidence,
    findings,
    learning,
    rules,
    evaluation,
    publishing,
    sql,
    operations,
):
    app.add_typer(module.app)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        typer.echo(f"Teller {version('teller')}")
        raise typer.Exit


@app.callback(no_args_is_help=True)
def _before_every_command(
    context: typer.Context,
    home: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The workspace. Default: TELLER_HOME, or ~/teller-desk."),
    ] = None,
    as_of: Annotated[
        str | None, typer.Option(metavar="TIME", help="Sets the clock: ISO 8601, in UTC unless it says.")
    ] = None,
    version: Annotated[
        bool, typer.Option("--version", is_eager=True, callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """Continuous, explainable news verification for newsrooms."""
    context.obj = GlobalOptions(home, None if as_of is None else _parse_time(as_of))


def _parse_time(text: str) -> datetime:
    try:
        time = datetime.fromisoformat(text)
    except ValueError as error:
        raise InputError(f"--as-of {text!r} is not a time: write it like 2026-03-14T09:30:00Z.") from error
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def main(arguments: list[str] | None = None) -> None:
    """Exits with 0 on success, 2 when the user's input is at fault, and 1 otherwise."""
    if arguments is None:
        collect_seldom()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Cron and containers often give an ASCII locale, and news is seldom ASCII.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    log = logging.getLogger("teller")
    log.handlers = [logging.StreamHandler(sys.stderr)]
    log.setLevel(logging.INFO)
    log.propagate = False
    try:
        app(arguments, prog_name="teller")
    except (TellerError, OSError) as error:
        if os.environ.get("TELLER_DEBUG"):
            raise
        print(f"teller: {' '.join(str(error).split())}", file=sys.stderr)
        sys.exit(error.exit_status if isinstance(error, TellerError) else 1)
