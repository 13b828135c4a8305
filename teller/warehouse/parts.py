"""Parts: a scored batch as an immutable Parquet file, which the writer commits exactly once."""

import dataclasses
import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from teller.failures import Subject
from teller.files import replacing
from teller.hashing import content_hash
from teller.warehouse.connection import Writer
from teller.warehouse.failures import record_outcomes

_ANSWER = ("prompt_hash", "scorer", "state", "value")


@dataclass(frozen=True)
class Scored:
    """One claim's rows for the tables of the same names."""

    claim_id: str
    check: dict[str, Any]
    verdict: dict[str, Any]
    explanation: dict[str, Any]
    atoms: list[dict[str, Any]]
    citations: list[dict[str, Any]]


@dataclass(frozen=True)
class Effort:
    prompts_asked: int
    prompts_reused: int
    seconds: float

    def __add__(self, other: "Effort") -> "Effort":
        return Effort(
            self.prompts_asked + other.prompts_asked,
            self.prompts_reused + other.prompts_reused,
            self.seconds + other.seconds,
        )


@dataclass(frozen=True)
class Part:
    part_id: str
    claims: list[Scored]
    effort: Effort
    failed: Mapping[Subject, str] = field(default_factory=dict)
    """The batch's claims that could not be scored, each with its cause."""


def write_part(
    path: Path, claims: list[Scored], effort: Effort, failed: Mapping[Subject, str] | None = None
) -> None:
    table = pa.Table.from_pylist([dataclasses.asdict(claim) for claim in claims])
    with replacing(path) as draft:
        about = {
            "effort": vars(effort),
            "failed": [(vars(each), why) for each, why in (failed or {}).items()],
        }
        table = table.replace_schema_metadata({key: json.dumps(value) for key, value in about.items()})
        pq.write_table(table, draft, write_page_checksum=True)


def read_part(path: Path) -> Part:
    """Raises `pyarrow.ArrowException` or `OSError` on a damaged file."""
    table = pq.read_table(path, page_checksum_verification=True)
    effort = Effort(**json.loads(table.schema.metadata[b"effort"]))
    failed = {Subject(**each): why for each, why in json.loads(table.schema.metadata.get(b"failed", "[]"))}
    return Part(path.stem, [Scored(**row) for row in table.to_pylist()], effort, failed)


def commit_part(db: Writer, part: Part) -> int:
    """Returns how many verdicts it added. A claim whose outcome is as before gains only newly asked atoms."""
    if db.value("select count(*) from raw.parts where part_id = ?", [part.part_id]):
        return 0
    scored = {Subject("claim", claim.claim_id, ""): None for claim in part.claims}
    record_outcomes(db, "score", {**scored, **part.failed})
    query = """
        select claim_id, verdict_id, outcome_hash from live.verdicts
        where claim_id in (select unnest(?::varchar[]))
    """
    before = {row["claim_id"]: row for row in db.rows(query, [[claim.claim_id for claim in part.claims]])}
    held = {
        (row["verdict_id"], row["question"], row["slot"]): row
        for row in db.rows(
            "select seq, verdict_id, question, slot, prompt_hash, scorer, state, value from live.atoms "
            "where verdict_id in (select unnest(?::varchar[]))",
            [[row["verdict_id"] for row in before.values()]],
        )
    }
    rows: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for claim in part.claims:
        last = before.get(claim.claim_id, {})
        if last.get("outcome_hash") == claim.verdict["outcome_hash"]:
            key = {"verdict_id": last["verdict_id"]}
            atoms = []
            for atom in claim.atoms:
                old = held.get((last["verdict_id"], atom["question"], atom["slot"]), {})
                if atom["state"] != "not_asked" and any(atom[c] != old.get(c) for c in _ANSWER):
                    atoms.append(atom)
                    rows["replaced_atoms"] += [{"atom_seq": old["seq"]}] if old else []
        else:
            identity = claim.claim_id, claim.verdict["outcome_hash"], last.get("verdict_id")
            key = {"verdict_id": content_hash("verdict/1", *identity)}
            atoms = claim.atoms
            rows["verdicts"].append(claim.verdict | key | {"claim_id": claim.claim_id})
            rows["explanations"].append(claim.explanation | key)
            rows["citations"] += [citation | key for citation in claim.citations]
        rows["atoms"] += [atom | key for atom in atoms]
    for table, new in rows.items():
        db.append(table, new)
    db.append("checks", [claim.check | {"claim_id": claim.claim_id} for claim in part.claims])
    db.append(
        "parts", [{"part_id": part.part_id, "claims": len(part.claims), **dataclasses.asdict(part.effort)}]
    )
    return len(rows["verdicts"])
