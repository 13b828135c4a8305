"""`teller run`, `check` and `explain`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from teller.cli.options import open_workspace, writing
from teller.errors import InputError, TellerError
from teller.library.checks import check_here, checked
from teller.publish.formats import printable
from teller.turns import awaited
from teller.workspace import find_home

app = typer.Typer()

_Shown = list[tuple[dict[str, Any], str]]
"""Results, each with its text for the terminal."""

AsJson = Annotated[bool, typer.Option("--json", help="One JSON object a line, for each claim in order.")]


@app.command()
def run(context: typer.Context) -> None:
    """Do one whole cycle with no scheduler, and print the report's path."""
    from teller.pipeline.cycle import run_cycle
    from teller.pipeline.operations.alerts import alerting_without_warehouse

    with alerting_without_warehouse(open_workspace(context)), writing(context, replays=True) as workspace:
        path = run_cycle(workspace)
    typer.echo(path)


@app.command(context_settings={"allow_extra_args": True})
def check(
    context: typer.Context,
    text: Annotated[str | None, typer.Argument(help="A claim.")] = None,
    file: Annotated[
        Path | None,
        typer.Option(help="A claim a line, or a table of claim and, if known, date, place and speaker."),
    ] = None,
    url: Annotated[str | None, typer.Option(help="An article, whose main claims are checked.")] = None,
    as_json: AsJson = False,
    draft: Annotated[
        Path | None, typer.Option(help="Your own copy. Every sentence is checked, and nothing is stored.")
    ] = None,
    against: Annotated[
        list[Path] | None, typer.Option(help="The documents and tables that the draft was written from.")
    ] = None,
    comments: Annotated[
        Path | None, typer.Option(help="Where to write a Word draft's copy, with its problems as comments.")
    ] = None,
) -> None:
    """Check claims against the trusted sources, or a draft against its own, at once."""
    if against and draft:
        # "--against a.pdf b.pdf" leaves the later files as arguments.
        against, text = [*against, *map(Path, filter(None, [text, *context.args]))], None
    elif context.args:
        context.fail(f"Got unexpected extra arguments ({' '.join(context.args)}): put a claim in quotes.")
    if (against or comments) and not draft:
        raise InputError("--against and --comments go with --draft.")
    if [text, file, url, draft].count(None) != 3:
        raise InputError("Give one thing to check: a claim in quotes, --file, --url or --draft.")
    if draft:
        from teller.cli.drafts import check_a_draft

        check_a_draft(open_workspace(context), draft, against or [], comments, as_json)
        return
    if text is not None:
        found = checked(find_home(context.obj.home), context.obj.as_of, [{"claim": text}])
    else:
        found = _with_texts(_in_file(context, file) if file else _in_article(context, url or ""))
    _show(found, as_json)
    if failed := sum(bool(each["failure"]) for each, _ in found):
        raise TellerError(f"{failed} of {len(found)} claims could not be checked: each one's line says why.")


def _in_file(context: typer.Context, file: Path) -> list[dict[str, Any]]:
    from teller.pipeline.scoring.checking import claims_in_file

    workspace = open_workspace(context)
    return check_here(workspace, *claims_in_file(workspace, file))


def _in_article(context: typer.Context, url: str) -> list[dict[str, Any]]:
    from teller.pipeline.scoring.checking import check_article

    with writing(context, replays=True) as workspace, awaited():
        return check_article(workspace, url)


@app.command()
def explain(
    context: typer.Context,
    claim_id: str,
    ask: Annotated[str | None, typer.Option(help="A question to look up in the trusted sources.")] = None,
    by: Annotated[str, typer.Option(help="Who asks.")] = "An editor",
    write: Annotated[bool, typer.Option("--write", help="Have the model write its explanation now.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show a claim's verdict and its explanation, or refine that explanation."""
    from teller.pipeline.reporting.explaining import ask_about, explain_claims, why_unpublished
    from teller.pipeline.scoring.checking import results

    found = results(open_workspace(context), [claim_id])
    if write or ask is not None:
        with writing(context) as workspace, awaited():
            if write:
                explain_claims(workspace, [claim_id], is_asked=True)
                if fault := why_unpublished(workspace, claim_id):
                    typer.echo(printable(f"The model's draft was not published. {fault}"), err=True)
            if ask is not None and (fault := ask_about(workspace, claim_id, ask, by)):
                typer.echo(printable(f"{fault} The explanation stays as it was."), err=True)
            found = results(workspace, [claim_id])
    _show(_with_texts(found), as_json)


def _with_texts(results: list[dict[str, Any]]) -> _Shown:
    from teller.publish.results import as_text

    return [(each, as_text(each)) for each in results]


def _show(found: _Shown, as_json: bool) -> None:
    for result, text in found:
        typer.echo(json.dumps(result) if as_json else text)
