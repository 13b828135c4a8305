"""Public labelled claims and their corpora, read in their native formats."""

import ast
import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from teller.decision.rules import Label
from teller.evaluation.files import Split, csv_rows, json_lines, sample, text_of

_LABELS: dict[str, Label] = {
    "SUPPORT": "true",
    "REFUTE": "false",
    "CONTRADICT": "false",
    "Supported": "true",
    "Refuted": "false",
}
_CARVED = 500
_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")


@dataclass(frozen=True)
class LabelledClaim:
    claim_id: str
    text: str
    label: Label | None
    """None where its labellers found evidence both ways."""
    sources: tuple[str, ...]
    """The documents that its labellers read."""
    justification: str = ""


@dataclass(frozen=True)
class Abstract:
    title: str
    text: str
    published_at: str | None = None


ClaimSet = tuple[list[LabelledClaim], dict[str, Abstract]]


def check_covid(data: Path, split: Split) -> list[LabelledClaim]:
    """Wang et al. 2023. NOTENOUGHINFO rows repeat a labelled claim beside other evidence, and are dropped."""
    files = (data / "check_covid" / f"covidCheck_{split}_{kind}.json" for kind in ("composed", "extracted"))
    return [
        LabelledClaim(
            f"check-covid/{row['id']}", row["claim"].strip(), _LABELS[row["label"]], (row["cord_id"],)
        )
        for file in files
        for row in json_lines(file)
        if row["label"] in _LABELS
    ]


def check_covid_corpus(data: Path) -> dict[str, Abstract]:
    rows = json_lines(data / "check_covid" / "corpus.json")
    return {row["cord_id"]: Abstract(row["title"], _joined(row["abstract"])) for row in rows}


def scifact(data: Path, split: Split) -> list[LabelledClaim]:
    """Wadden et al. 2020. Its test labels are not public."""
    claims: dict[str, LabelledClaim] = {}
    for row in csv_rows(data / "scifact" / f"claims_{'validation' if split == 'dev' else split}.csv"):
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
        for row in csv_rows(data / "scifact" / "corpus_train.csv")
        if row["doc_id"] in cited
    }


def averitec(data: Path, split: Split) -> ClaimSet:
    """Schlichtkrull et al. 2023. The corpus is every question and answer of the split, and no justification.

    Its test labels are not public, so "test" is its dev file. "dev" is 500 claims carved from its train file.
    """
    held_out = json.loads(text_of(data / "averitec" / "dev.json"))
    rows = list(enumerate(held_out))
    if split != "test":
        taken = {row["claim"] for row in held_out}
        train = enumerate(json.loads(text_of(data / "averitec" / "train.json")))
        rows = sample([(n, row) for n, row in train if row["claim"] not in taken], 10**6)
        rows = rows[:_CARVED] if split == "dev" else rows[_CARVED:]
    claims = []
    corpus: dict[str, Abstract] = {}
    for number, row in rows:
        answers = [
            f"{question['question']} {answer['answer']} {answer.get('boolean_explanation') or ''}".strip()
            for question in row["questions"]
            for answer in question["answers"]
            if answer["answer_type"] != "Unanswerable"
        ]
        own = {f"{number}/{n}": Abstract("", text) for n, text in enumerate(answers)}
        corpus |= own
        if row["label"] != "Not Enough Evidence" and row["claim"].strip():
            label = _LABELS.get(row["label"])
            claims.append(
                LabelledClaim(
                    f"averitec/{number}", row["claim"].strip(), label, tuple(own), row["justification"]
                )
            )
    return claims, corpus


CLAIM_SETS: dict[str, Callable[[Path, Split], ClaimSet]] = {
    "check-covid": lambda data, split: (check_covid(data, split), check_covid_corpus(data)),
    "scifact": lambda data, split: (scifact(data, split), scifact_corpus(data)),
    "averitec": averitec,
}


def _joined(sentences: Iterable[str]) -> str:
    return " ".join(sentence.strip() for sentence in sentences)
