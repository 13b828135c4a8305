"""Labelled atoms to learn from, and the file of them that ships with Teller."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from teller.decision.layer import Array
from teller.decision.rules import STARTER_RULES, Label
from teller.items import SLOTS_IN_A_PART, Atom, Item, Passage

STARTER_ATOMS = STARTER_RULES.with_name("atoms.jsonl")


@dataclass(frozen=True)
class Example:
    example_id: str
    label: Label
    documents: dict[str, str]
    """The document of each of its passages, by passage id."""
    atoms: tuple[Atom, ...]
    validation: bool = False
    silent: bool = False
    """Its own source was withheld, so the passages are on its topic but do not decide it."""
    copy_of: str | None = None
    """The oldest example that makes nearly the same claim."""
    is_shipped: bool = False

    @property
    def group(self) -> str:
        return self.copy_of or self.example_id

    @property
    def item(self) -> Item:
        """The item less its text, which decisions never read."""
        return Item("", (), tuple(Passage(id_, document, "", "") for id_, document in self.documents.items()))


def false_flags(examples: Sequence[Example]) -> Array:
    return np.array([example.label == "false" for example in examples], dtype=np.float64)


def dump_examples(examples: Iterable[Example], versions: Mapping[str, str]) -> str:
    """JSON Lines of ids and numbers, with no text. The first line says which questions gave them."""
    lines: list[object] = [{"format": 1, "versions": versions}]
    for example in examples:
        passages, documents = list(example.documents), list(example.documents.values())
        atoms = defaultdict(list)
        for atom in example.atoms:
            if atom.value is not None:
                passage = passages.index(atom.passage_id) if atom.passage_id else None
                part = [atom.part] if atom.part else []
                atoms[atom.question].append([passage, round(atom.value, 5), *part])
        lines.append(
            {
                "id": example.example_id,
                "label": example.label,
                "validation": example.validation,
                "silent": example.silent,
                "documents": [documents.index(document) for document in documents],
                "atoms": atoms,
            }
        )
    return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)


def load_examples(path: Path = STARTER_ATOMS) -> tuple[Sequence[Example], dict[str, str]]:
    """The examples, and the version of each question that answered them."""
    head, *rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    examples = [
        Example(
            row["id"],
            row["label"],
            {str(passage): str(document) for passage, document in enumerate(row["documents"])},
            tuple(
                _atom(name, slot, *answer)
                for name, answers in row["atoms"].items()
                for slot, answer in enumerate(answers)
            ),
            row["validation"],
            row["silent"],
            is_shipped=path == STARTER_ATOMS,
        )
        for row in rows
    ]
    return examples, head["versions"]


def _atom(name: str, slot: int, passage: int | None, value: float, part: int = 0) -> Atom:
    passage_id = None if passage is None else str(passage)
    return Atom(name, part * SLOTS_IN_A_PART + slot, "answered", value, passage_id=passage_id)
