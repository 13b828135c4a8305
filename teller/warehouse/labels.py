"""Labelled claims, with their atoms."""

from collections import defaultdict
from collections.abc import Mapping

from teller.decision.examples import Example
from teller.items import Atom
from teller.warehouse.connection import Reader


def labelled_claim_ids(db: Reader) -> list[str]:
    return db.column("select claim_id from live.labels order by claim_id")


def labelled_examples(db: Reader, versions: Mapping[str, str]) -> list[Example]:
    """Oldest label first. Atoms of a question's earlier wordings or models are left out."""
    labelled = "live.labels inner join live.verdicts using (claim_id)"
    atoms = defaultdict(list)
    for row in db.rows(
        "select claim_id, question_version, question, slot, state, value, passage_id, scorer "
        f"from {labelled} inner join live.atoms using (verdict_id) order by all"
    ):
        claim_id, version = row.pop("claim_id"), row.pop("question_version")
        if versions.get(row["question"]) == version:
            atoms[claim_id].append(Atom(**row))
    documents: dict[str, dict[str, str]] = defaultdict(dict)
    for row in db.rows(
        f"select claim_id, passage_id, document_id from {labelled} "
        "inner join raw.citations using (verdict_id) inner join raw.passages using (passage_id) order by rank"
    ):
        documents[row["claim_id"]][row["passage_id"]] = row["document_id"]
    return [
        Example(row["claim_id"], row["label"], documents[row["claim_id"]], tuple(atoms[row["claim_id"]]))
        for row in db.rows(f"select claim_id, label from {labelled} order by labelled_at, claim_id")
    ]
