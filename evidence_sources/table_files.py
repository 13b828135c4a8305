"""A table among the desk's files, as documents."""

import json
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from teller.documents.decoding import decode
from teller.documents.tables.limits import MAX_MEGABYTES
from teller.documents.tables.reader import read_table
from teller.errors import InputError
from teller.evidence.reviews import fact_check, reviews_in
from teller.evidence.sources import Document
from teller.hashing import content_hash

TABLE_SUFFIXES = {".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".xlsx"}


@dataclass(frozen=True)
class FileContents:
    documents: list[Document]
    omissions: list[str] = field(default_factory=list)
    """A sentence for each part of the file that was not read, such as a sheet or a scanned page."""


def read_table_file(file: Path) -> FileContents:
    return FileContents(_reviews(file) or _rows(file))


def _rows(file: Path) -> list[Document]:
    documents = []
    for row in read_table(
        file, required=["text"], optional=["title", "url", "rating", "checker"], dates=["published_at"]
    ):
        text, url, date = row.text("text") or "", row.text("url"), row.time("published_at")
        if row.text("rating") or row.text("checker"):
            documents.append(fact_check(text, row.text("rating") or "", row.text("checker"), url, date))
        else:
            # A row has no name of its own, and its number changes when the table is sorted.
            fields = text, row.text("title"), url, date
            documents.append(Document(content_hash("row/1", *fields), *fields))
    return documents


def _reviews(file: Path) -> list[Document]:
    """Saved ClaimReview or Google results. The latter have a `text`, which a table would take for fact."""
    if (
        file.suffix.lower() not in {".json", ".jsonl", ".ndjson"}
        or file.stat().st_size > MAX_MEGABYTES * 2**20
    ):
        return []
    text = decode(file.read_bytes())
    if '"claimReview' not in text:
        return []
    try:
        try:
            data = json.loads(text)
        except ValueError:
            data = [json.loads(line) for line in text.split("\n") if line.strip()]
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file} holds fact-checks, but is not valid JSON: save it again.") from error
    return list(reviews_in(data, datetime.now(UTC)))
