"""`teller evaluate`."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import typer

from teller.cli.options import writing
from teller.errors import InputError
from teller.hashing import content_hash
from teller.publish.formats import write_table
from teller.workspace import Workspace

app = typer.Typer()


class Dataset(StrEnum):
    CHECK_COVID = "check-covid"
    SCIFACT = "scifact"
    AVERITEC = "averitec"
    FM2 = "fm2"
    FACTCHECK_BENCH = "factcheck-bench"
    VITAMINC = "vitaminc"
    WICE = "wice"
    LIAR = "liar"
    CONSTRAINT = "constraint"
    POLITIFACT = "politifact"
    GOSSIPCOP = "gossipcop"


@app.command()
def evaluate(
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(help="A table with claim and label.")] = None,
    dataset: Annotated[Dataset | None, typer.Option(help="A public data set, in place of a file.")] = None,
    data: Annotated[Path | None, typer.Option(help="The folder that holds each data set's own.")] = None,
    split: Annotated[
        Literal["train", "dev", "test"], typer.Option(help="For all but the last four sets.")
    ] = "test",
    claims: Annotated[int, typer.Option(min=20, help="The size of the seeded sample.")] = 300,
    silent: Annotated[
        int, typer.Option(min=0, help="True claims to try again without their own source.")
    ] = 0,
    atoms: Annotated[
        Path | None, typer.Option(help="For the last four sets: where their atoms are kept.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="One JSON object a line, for each experiment.")
    ] = False,
) -> None:
    """Measure Teller on labelled claims, with 95% intervals. A stopped run resumes."""
    if (file is None) == (dataset is None) or (dataset is None) != (data is None):
        raise InputError("Give a file of labelled claims, or else both --dataset and --data.")
    from teller.evaluation.claim_sets import CLAIM_SETS
    from teller.evaluation.lab import Lab
    from teller.evaluation.paper import experiment, tasks
    from teller.evaluation.paper_atoms import score_news
    from teller.evaluation.verdicts import evaluate_claim_set, evaluate_file

    with writing(context) as workspace:
        if not (dataset and data):
            results = [evaluate_file(workspace, file or Path(), claims)]
        elif dataset in CLAIM_SETS:
            results = [evaluate_claim_set(Lab(data, workspace), dataset, split, claims, silent)]
        else:
            rows = score_news(Lab(data, workspace), dataset, claims, atoms or _atoms_file(workspace, dataset))
            results = [experiment(task, rows) for task in tasks(dataset, rows)]
    for result in results:
        if as_json:
            typer.echo(json.dumps(result))
        else:
            write_table(["measure", "result"], [each for each in result.items() if each[1]], sys.stdout)


def _atoms_file(workspace: Workspace, dataset: str) -> Path:
    models = {name: each.model_dump(mode="json") for name, each in workspace.config.models.items()}
    return workspace.state / "evaluation" / f"{dataset}-{content_hash('atoms-file/1', models)[:8]}.jsonl"
