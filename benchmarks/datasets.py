"""Public labelled claims and their corpora, read in their native formats."""

import ast
import csv
import json
import random
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from teller.decision.rules import Label

Split = Literal["train", "dev", "test"]

_LABELS: dict[str, Label] = {"SUPPORT": "true", "REFUTE": "false", "CONTRADICT": "false"}
_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")


@dataclass(frozen=True)
class LabelledClaim:
    claim_id: str
    text: str
    label: Label
    sources: tuple[str, ...]
    """The documents that its labellers read."""


@dataclass(frozen=True)
class Abstract:
    title: str
    text: str


def check_covid(data: Path, split: Split) -> list[LabelledClaim]:
    """Wang et al. 2023. NOTENOUGHINFO rows repeat a labelled claim beside other evidence, and are dropped."""
    files = (data / "check_covid" / f"covidCheck_{split}_{kind}.json" for kind in ("composed", "extracted"))
    return [
        LabelledClaim(
            f"check-covid/{row['id']}", row["claim"].strip(), _LABELS[row["label"]], (row["cord_id"],)
        )
        for file in files
        for row in _json_lines(file)
        if row["label"] in _LABELS
    ]


def check_covid_corpus(data: Path) -> dict[str, Abstract]:
    rows = _json_lines(data / "check_covid" / "corpus.json")
    return {row["cord_id"]: Abstract(row["title"], _joined(row["abstract"])) for row in rows}


def scifact(data: Path, split: Split) -> list[LabelledClaim]:
    """Wadden et al. 2020. Its test labels are not public."""
    claims: dict[str, LabelledClaim] = {}
    for row in _csv(data / "scifact" / f"claims_{'validation' if split == 'dev' else split}.csv"):
        if row["evidence_label"]:
            sources = (*(claims[row["id"]].sources if row["id"] in claims else ()), row["evidence_doc_id"])
            claims[row["id"]] = LabelledClaim(
                f"scifact/{row['id']}", row["claim"], _LABELS[row["evidence_label"]], sources
            )
    return list(claims.values())


def scifact_corpus(data: Path) -> dict[str, Abstract]:
    """The abstracts that bear on a labelled claim. The file lists sentences as NumPy prints them."""
    cited = {source for claim in (*scifact(data, "train"), *scifact(data, "dev")) for source in claim.sources}
    return {
        row["doc_id"]: Abstract(
            row["title"], _joined(map(ast.literal_eval, _QUOTED.findall(row["abstract"])))
        )
        for row in _csv(data / "scifact" / "corpus_train.csv")
        if row["doc_id"] in cited
    }


def sample(claims: list[LabelledClaim], size: int) -> list[LabelledClaim]:
    """Seeded. A larger sample holds every smaller one, so cached answers carry over."""
    return random.Random(0).sample(claims, len(claims))[:size]


def write_corpus(corpus: dict[str, Abstract], path: Path) -> None:
    """As a table for `teller evidence add`."""
    path.write_text("".join(json.dumps(vars(each)) + "\n" for each in corpus.values()), encoding="utf-8")


def _joined(sentences: Iterable[str]) -> str:
    return " ".join(sentence.strip() for sentence in sentences)


def _json_lines(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def _csv(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
