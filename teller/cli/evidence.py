"""`teller evidence`."""

import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from teller.cli.options import open_workspace, writing
from teller.errors import InputError, TellerError

if TYPE_CHECKING:
    from teller.statistics.summaries import Understood

_TABLES_SHOWN = 20

app = typer.Typer(
    name="evidence", help="The trusted sources that claims are checked against.", no_args_is_help=True
)


@app.command()
def add(
    context: typer.Context,
    what: Annotated[
        str,
        typer.Argument(help="A document, table or folder; a site's feed or sitemap; or what --kind reads."),
    ] = "",
    source: Annotated[
        str | None, typer.Option(help="The name shown beside its quotes. Default: its own.")
    ] = None,
    kind: Annotated[
        str | None,
        typer.Option(
            help="pubmed, litcovid, wikipedia, fact-checker, data-commons, google-fact-checks, "
            "world-bank, owid, fred, ons or sdmx."
        ),
    ] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=VALUE",
            help="An option of that kind. For a table of figures: title, unit, place and others.",
        ),
    ] = None,
) -> None:
    """Trust a source. It is searchable when this returns, and is read again at every refresh."""
    from teller.library.evidence import trust

    if not (what.strip() or kind):
        raise InputError("Give a file, a folder or an address to trust, or a --kind.")
    if bare := [each for each in option or () if "=" not in each]:
        raise InputError(f"Write the option {bare[0]} as NAME=VALUE.")
    options = dict(each.split("=", 1) for each in option or ())
    trusted = trust(open_workspace(context), what, source, kind, options)
    changed, tables = trusted.changed, trusted.tables
    is_folder = os.path.isdir(what)  # noqa: PTH112 (an address may be too long for Path.is_dir)
    _describe(tables, has_options=kind in (None, "files") and "://" not in what, is_folder=is_folder)
    _report(changed.added, changed.withdrawn, changed.failed)


def _describe(tables: "Sequence[Understood]", *, has_options: bool, is_folder: bool) -> None:
    for table in tables[:_TABLES_SHOWN]:
        name = table.key.rpartition(os.sep)[2] if has_options else table.key
        typer.echo(f"{name.replace('#', ', ')}: {table.summary}")
    if rest := tables[_TABLES_SHOWN:]:
        typer.echo(
            f"Tables not shown: {len(rest):,}, with {sum(each.series for each in rest):,} series. "
            'To see them all: teller sql "from series"'
        )
    for name in ("place", "unit") if has_options else ():
        if count := sum(name in each.lacks for each in tables):
            where = f" in {count:,} of the tables" * (len(tables) > 1)
            cure = (
                f'list each file in a metadata.json beside it: [{{"filename": "…", "{name}": "…"}}]'
                if is_folder
                else f"add it again with --option {name}=…"
            )
            typer.echo(f"No {name} is stated{where}. To give one, {cure}")


@app.command()
def refresh(
    context: typer.Context,
    accept_withdrawals: Annotated[
        list[str] | None,
        typer.Option(metavar="SOURCE", help="Let this source lose most of its documents, this once."),
    ] = None,
) -> None:
    """Read every source again, and bring the indexes up to date."""
    from teller.pipeline.evidence.indexes import update_indexes
    from teller.pipeline.evidence.sources import read_sources

    with writing(context) as workspace:
        changed = read_sources(workspace, accept_withdrawals or ())
        update_indexes(workspace)
    _report(changed.added, changed.withdrawn, changed.failed)


def _report(added: int, withdrawn: int, failed: int) -> None:
    typer.echo(f"Documents: {added} added, {withdrawn} withdrawn.")
    if failed:
        raise TellerError(
            "Not every source could be read. Its documents are kept; `teller evidence list` says why."
        )


@app.command("list")
def list_sources(context: typer.Context) -> None:
    """Show the sources and their health."""
    from teller.cli.sql import show

    query = """
        select source, documents, passages, last_success_at, is_healthy, last_error, series
        from evidence_health order by source
    """
    show(context, query)


@app.command()
def remove(context: typer.Context, source: str) -> None:
    """Stop trusting a source. Recent claims that cite it are checked again at the next run."""
    from teller.pipeline.evidence.sources import remove_source

    with writing(context) as workspace:
        remove_source(workspace, source)


@app.command()
def search(
    context: typer.Context,
    text: str,
    limit: Annotated[int, typer.Option(min=1, max=100, help="How many passages.")] = 5,
) -> None:
    """Show the passages nearest to some text, and whether each is relevant enough to be evidence."""
    from teller.evidence.passages import on_one_line
    from teller.evidence.retrieval import Query
    from teller.pipeline.evidence.indexes import open_retriever
    from teller.pipeline.replays import replaying
    from teller.publish.formats import write_table

    if not text.strip():
        raise InputError("Give some words to search for.")
    with replaying(open_workspace(context)) as workspace:
        retriever = open_retriever(workspace)
    if not retriever.indexes:
        raise InputError("There is no evidence to search: add some with `teller evidence add FILE`.")
    hits = retriever.search(Query(text, as_of=workspace.as_of), limit)
    least = workspace.config.evidence
    rows = [
        (
            f"{hit.similarity:.2f}",
            "yes"
            if hit.similarity >= least.min_similarity and hit.relevance >= least.min_relevance
            else "no",
            hit.passage.source,
            hit.passage.title,
            on_one_line(hit.passage.text),
            hit.passage.url,
        )
        for hit in hits
    ]
    write_table(["similarity", "relevant", "source", "title", "passage", "url"], rows, sys.stdout)
