"""Trusted sources, their documents and their passages."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from teller.evidence.passages import passage_spans
from teller.evidence.sources import Changes, Document
from teller.hashing import content_hash
from teller.items import Passage, Review
from teller.warehouse.connection import Reader, Writer


@dataclass(frozen=True)
class Origin:
    """One place that a source is read from."""

    source: str
    kind: str
    options: Mapping[str, Any]

    @property
    def origin_id(self) -> str:
        return content_hash("origin/1", self.source, self.kind, self.options)


def origins(db: Reader) -> list[Origin]:
    rows = db.rows("select source, kind, options from live.origins order by all")
    return [Origin(row["source"], row["kind"], json.loads(row["options"])) for row in rows]


def record_origin(db: Writer, origin: Origin, *, removed: bool = False) -> None:
    if (origin in origins(db)) == removed:
        row = {"origin_id": origin.origin_id, "options": json.dumps(origin.options), "removed": removed}
        db.append("origin_versions", [vars(origin) | row])


def cursor(db: Reader, origin: Origin) -> str | None:
    query = "select arg_max(next_cursor, seq) from raw.source_refreshes where origin_id = ?"
    last: str | None = db.value(query, [origin.origin_id])
    return last or None


def holdings_of(db: Reader, origin: Origin) -> dict[str, str]:
    query = "select key, document_id from live.holdings where origin_id = ?"
    return dict(db.connection.execute(query, [origin.origin_id]).fetchall())


def store_changes(db: Writer, origin: Origin, changes: Changes) -> tuple[int, int]:
    """Returns how many documents are new or edited, and how many were withdrawn."""
    held = holdings_of(db, origin)
    given = {
        document.key: (_document_id(origin.source, document), document) for document in changes.documents
    }
    new = {key: id_ for key, (id_, _) in given.items() if held.get(key) != id_}
    gone = held.keys() - given.keys() if changes.complete else held.keys() & set(changes.withdrawn)
    _store_documents(db, origin.source, dict(given[key] for key in new))
    holdings = new | dict.fromkeys(sorted(gone))
    db.append(
        "holdings", [{"origin_id": origin.origin_id, "key": k, "document_id": d} for k, d in holdings.items()]
    )
    record_refresh(db, origin, added=len(new), withdrawn=len(gone), next_cursor=changes.cursor)
    return len(new), len(gone)


def record_refresh(
    db: Writer,
    origin: Origin,
    *,
    added: int = 0,
    withdrawn: int = 0,
    next_cursor: str | None = None,
    error: str | None = None,
) -> None:
    row = {"added": added, "withdrawn": withdrawn, "next_cursor": next_cursor, "error": error}
    db.append("source_refreshes", [row | {"origin_id": origin.origin_id}])


def source_contents(db: Reader) -> dict[str, str]:
    """Per source that holds anything, a digest that changes when its documents do."""
    rows = db.rows(
        "select source, md5(string_agg(distinct document_id order by document_id)) as digest "
        "from live.holdings group by source order by source"
    )
    return {row["source"]: row["digest"] for row in rows}


def passages_of(db: Reader, source: str) -> list[Passage]:
    query = (
        "select * exclude (start_offset) from live.passages "
        "where source = ? order by document_id, start_offset"
    )
    rows = db.rows(query, [source])
    return [Passage(**row | {"review": row["review"] and Review(**row["review"])}) for row in rows]


def _document_id(source: str, document: Document) -> str:
    return content_hash(
        "document/1", source, document.text, document.title, document.url, document.published_at
    )


def _store_documents(db: Writer, source: str, documents: Mapping[str, Document]) -> None:
    query = "select document_id from raw.documents where document_id in (select unnest(?::varchar[]))"
    stored = set(db.column(query, [list(documents)]))
    unseen = {id_: document for id_, document in documents.items() if id_ not in stored}
    db.append(
        "documents",
        [
            {
                "document_id": id_,
                "source": source,
                "text": d.text,
                "title": d.title,
                "url": d.url,
                "published_at": d.published_at,
                "review": d.review and vars(d.review),
            }
            for id_, d in unseen.items()
        ],
    )
    db.append("passages", [row for id_, document in unseen.items() for row in _passages(id_, document)])


def _passages(document_id: str, document: Document) -> Sequence[dict[str, Any]]:
    text = document.text
    return [
        {
            "passage_id": content_hash("passage/1", document_id, start, end),
            "document_id": document_id,
            "start_offset": start,
            "text": text[start:end],
        }
        for start, end in ([(0, len(text))] if document.review else passage_spans(text))
    ]
