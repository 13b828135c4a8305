"""`teller evaluate` and `try-gpu`."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import typer

from teller.cli.options import open_workspace, writing
from teller.errors import InputError, TellerError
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


@app.command("try-gpu")
def try_gpu(
    context: typer.Context,
    device: Annotated[Literal["cuda", "mps", "cpu"], typer.Option(help="The device to try.")] = "cuda",
    claims: Annotated[int, typer.Option(min=1, max=100_000, help="How many claims to time.")] = 2048,
    paper: Annotated[str, typer.Option(help="The model of the paper's loop.")] = "google/flan-t5-large",
) -> None:
    """Compare each local model's answers on a GPU with the processor's, and time the scoring of claims."""
    from teller.devices import pick_device

    workspace = open_workspace(context)
    pick_device(device, remedy="run this on one that has, or try `--device cpu`")
    from teller.evaluation.gpu import LARGEST_ERROR, MEAN_ERROR, agreements, claims_a_second

    found = list(agreements(workspace, device))
    rows = [
        (each.model, each.answers, f"{each.mean_error:.4f}", f"{each.largest_error:.4f}", each.holds)
        for each in found
    ]
    write_table(["model", "answers", "mean error", "largest", "agrees"], rows, sys.stdout)
    ours, papers = claims_a_second(workspace, device, claims, paper)
    typer.echo(
        f"Claims with evidence a second on {device}: {ours:.2f}. "
        f"The paper's loop: {papers:.2f}. That is {ours / papers:.1f} times as fast."
    )
    if apart := [each.model for each in found if not each.holds]:
        raise TellerError(
            f"On {device}, {apart[0]} is out by over {MEAN_ERROR} on average or {LARGEST_ERROR} at most: "
            'set its precision to "float32", and try again.'
        )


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
