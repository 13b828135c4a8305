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
    "SUPPORTS": "true",
    "REFUTES": "false",
    "supports": "true",
    "refutes": "false",
}
_CARVED = 500
_FM2_OTHERS = 3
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


def fool_me_twice(data: Path, split: Split) -> ClaimSet:
    """Eisenschlos et al. 2021. Here "train" and "dev" halve its dev file by page.

    The corpus has a document for each claim's gold sentences, and one for each other sentence retrieved.
    """
    rows = json_lines(data / "fm2" / ("test.jsonl" if split == "test" else "dev.jsonl"))
    pages = _half(sorted({row["wikipedia_page"] for row in rows}), split)
    claims: list[LabelledClaim] = []
    corpus: dict[str, Abstract] = {}
    for row in rows:
        if (page := row["wikipedia_page"]) in pages:
            gold = [each["text"] for each in row["gold_evidence"]]
            others = [each["text"] for each in row["retrieved_evidence"] if each["text"] not in gold]
            corpus |= {text: Abstract(page, text) for text in (_joined(gold), *others[:_FM2_OTHERS])}
            claims.append(
                LabelledClaim(f"fm2/{row['id']}", row["text"], _LABELS[row["label"]], (_joined(gold),))
            )
    return claims, corpus


def factcheck_bench(data: Path, split: Split) -> ClaimSet:
    """Wang et al. 2024. A claim is true or false when its labelled passages take that side and not the other.

    It has no splits: "test" is the second half of its claims, and "train" and "dev" halve the first.
    """
    rows = json_lines(data / "factcheck_bench" / "subtask3_claim_evidence_stance.jsonl")
    texts = list(dict.fromkeys(row["claim"] for row in rows))
    chosen = set(texts[len(texts) // 2 :]) if split == "test" else _half(texts[: len(texts) // 2], split)
    claims = []
    for number, text in enumerate(texts):
        backing, opposing = (
            tuple(row["evidence"] for row in rows if (row["claim"], row["stance"]) == (text, stance))
            for stance in ("completely-support", "refute")
        )
        if text in chosen and bool(backing) != bool(opposing):
            label: Label = "true" if backing else "false"
            claims.append(LabelledClaim(f"factcheck-bench/{number}", text, label, backing + opposing))
    return claims, {row["evidence"]: Abstract("", row["evidence"]) for row in rows if row["claim"] in chosen}


def vitaminc(data: Path, split: Split) -> ClaimSet:
    """A sample of Schuster et al. 2021. Its text is spaced as tokens, which is undone."""
    names = {"train": [f"train_{n}" for n in range(3)], "dev": ["train_3", "train_4"], "test": ["test"]}[
        split
    ]
    rows = {
        row["claim"]: row for name in names for row in json_lines(data / "vitaminc_sample" / f"{name}.jsonl")
    }
    claims = [
        LabelledClaim(f"vitaminc/{row['id']}", untokenised(text), _LABELS[row["label"]], (row["evidence"],))
        for text, row in rows.items()
        if row["label"] in _LABELS
    ]
    return claims, {row["evidence"]: Abstract("", untokenised(row["evidence"])) for row in rows.values()}


def wice(data: Path, split: Split) -> ClaimSet:
    """Kamoi et al. 2023. It has no false claims, so only those that their page wholly supports are taken."""
    rows = json_lines(data / "wice" / ("test.jsonl" if split == "test" else "dev.jsonl"))
    supported = {row["meta"]["id"]: row for row in rows if row["label"] == "supported"}
    claims, corpus = [], {}
    for id_ in sorted(_half(sorted(supported), split)):
        row = supported[id_]
        text = _joined(row["evidence"][at] for at in sorted(map(int, row["supporting_sentences"][0])))
        corpus[id_] = Abstract(row["meta"]["claim_title"], text)
        claims.append(LabelledClaim(f"wice/{id_}", row["claim"], "true", (id_,)))
    return claims, corpus


def untokenised(text: str) -> str:
    text = text.replace("-LRB-", "(").replace("-RRB-", ")").replace("`` ", '"').replace(" ''", '"')
    return re.sub(r" (?=[,.;:!?%)]|['’]s\b|n['’]t\b)|(?<=[($£]) ", "", text)


def _half(keys: list[str], split: Split) -> set[str]:
    middle = len(keys) // 2
    return set({"train": keys[:middle], "dev": keys[middle:], "test": keys}[split])


CLAIM_SETS: dict[str, Callable[[Path, Split], ClaimSet]] = {
    "check-covid": lambda data, split: (check_covid(data, split), check_covid_corpus(data)),
    "scifact": lambda data, split: (scifact(data, split), scifact_corpus(data)),
    "averitec": averitec,
    "fm2": fool_me_twice,
    "factcheck-bench": factcheck_bench,
    "vitaminc": vitaminc,
    "wice": wice,
}
SHARED_CORPORA = ("check-covid", "scifact")
"""The sets whose splits all have one corpus."""


def _joined(sentences: Iterable[str]) -> str:
    return " ".join(sentence.strip() for sentence in sentences)
