"""`teller sql`."""

import sys
from collections.abc import Callable
from enum import StrEnum
from typing import Annotated

import typer

from teller.cli.options import open_workspace
from teller.publish.formats import write_csv, write_json, write_table

app = typer.Typer()


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


_WRITERS: dict[Format, Callable[..., None]] = {
    Format.TABLE: write_table,
    Format.CSV: write_csv,
    Format.JSON: write_json,
}


@app.command()
def sql(
    context: typer.Context,
    query: Annotated[str, typer.Argument(help="DuckDB SQL. The marts go by their bare names.")],
    form: Annotated[Format, typer.Option("--format", help="json is one array of objects.")] = Format.TABLE,
) -> None:
    """Query the read-only snapshot."""
    show(context, query, form)


def show(context: typer.Context, query: str, form: Format = Format.TABLE) -> None:
    from teller.library.queries import run_query

    _WRITERS[form](*run_query(open_workspace(context), query), sys.stdout)
