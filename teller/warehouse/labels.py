"""Claims with their stored atoms, as examples to learn from or to replay."""

import dataclasses
from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from teller.claims.grouping import copies_of
from teller.decision.examples import Example
from teller.decision.rules import Label
from teller.evidence.measures import SERIES_DIFFERS
from teller.items import Atom
from teller.warehouse.connection import Reader

_LATEST = "(select claim_id, verdict_id from live.verdicts where claim_id in (select unnest(?::varchar[])))"


def labelled_claim_ids(db: Reader) -> list[str]:
    return db.column("select claim_id from live.labels order by claim_id")


def imported_labels(db: Reader) -> dict[str, str]:
    """The latest label that a file or a fact-check gave each claim, by claim id."""
    query = "select claim_id, arg_max(label, seq) from raw.imported_labels group by claim_id"
    return dict(db.connection.execute(query).fetchall())


def fact_check_labels(db: Reader) -> dict[str, datetime]:
    """When each label that came from a fact-check was taken, by claim id."""
    query = "select claim_id, recorded_at from raw.imported_labels where evidence_before is not null"
    return dict(db.connection.execute(query).fetchall())


def rated_claims(db: Reader, start: datetime, end: datetime) -> list[dict[str, Any]]:
    """Claims fact-checked in the period, on which all fact-checks agree. The newest come first."""
    query = """
        select
            claim, label, min(published_at) as reviewed_at, any_value(review.checker) as checker
        from live.passages inner join live.rated_claims on review.claim = claim
        where published_at between ? and ?
        group by all
        order by reviewed_at desc, claim
    """
    return db.rows(query, [start, end])


def labelled_examples(db: Reader, versions: Mapping[str, str]) -> list[Example]:
    """Oldest label first. A fact-check of the claim would give its label away, so those are left out."""
    rows = db.rows(
        "select claim_id, claim, label from live.labels inner join raw.claims using (claim_id) "
        "where claim_id in (select claim_id from raw.verdicts) order by labelled_at, claim_id"
    )
    originals = copies_of([row["claim"] for row in rows])
    examples = scored_examples(db, {row["claim_id"]: row["label"] for row in rows}, versions)
    return [
        dataclasses.replace(_without_fact_checks(example), copy_of=rows[original]["claim_id"])
        for example, original in zip(examples, originals, strict=True)
    ]


def scored_examples(db: Reader, labels: Mapping[str, Label], versions: Mapping[str, str]) -> list[Example]:
    """In the order of `labels`. Atoms of a question's earlier wordings or models are left out."""
    atoms = defaultdict(list)
    for row in db.rows(
        "select claim_id, question_version, question, slot, state, value, reason, passage_id, scorer "
        f"from {_LATEST} inner join live.atoms using (verdict_id) order by all",
        [list(labels)],
    ):
        claim_id, version = row.pop("claim_id"), row.pop("question_version")
        if versions.get(row["question"]) == version:
            atoms[claim_id].append(Atom(**row))
    documents: dict[str, dict[str, str]] = defaultdict(dict)
    for row in db.rows(
        f"""
        select claim_id, passage_id, document_id
        from {_LATEST}
        inner join raw.citations using (verdict_id)
        inner join raw.passages using (passage_id)
        where note is null order by rank
        """,
        [list(labels)],
    ):
        documents[row["claim_id"]][row["passage_id"]] = row["document_id"]
    return [Example(id_, label, documents[id_], tuple(atoms[id_])) for id_, label in labels.items()]


def _without_fact_checks(example: Example) -> Example:
    reviews = {atom.passage_id for atom in example.atoms if atom.question in ("rated_false", SERIES_DIFFERS)}
    return dataclasses.replace(
        example,
        documents={passage: each for passage, each in example.documents.items() if passage not in reviews},
        atoms=tuple(atom for atom in example.atoms if atom.passage_id not in reviews),
    )
