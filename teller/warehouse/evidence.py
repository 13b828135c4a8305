"""Trusted sources, their documents and their passages."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from teller.evidence.passages import passage_spans
from teller.evidence.retrieval import Hit
from teller.evidence.sources import Changes, Document
from teller.failures import Attempts, Subject
from teller.hashing import content_hash
from teller.items import Passage, Review
from teller.statistics.series import digest_of
from teller.warehouse.connection import Reader, Writer
from teller.warehouse.failures import Failure, attempt_of, failures_in, record_outcomes
from teller.warehouse.series import store_tables

_Rows = Sequence[dict[str, Any]]
# Those that `reviews.fact_check` made. A third party's source may have rated its own in another way.
_FACT_CHECKS = """
from live.holdings inner join raw.documents using (document_id)
where origin_id = ? and title = 'Fact-check by ' || review.checker
"""


@dataclass(frozen=True)
class Origin:
    """One place that a source is read from."""

    source: str
    kind: str
    options: Mapping[str, Any]

    @property
    def origin_id(self) -> str:
        return content_hash("origin/1", self.source, self.kind, self.options)

    @property
    def path(self) -> str | None:
        """The file or folder, for the desk's own files."""
        return self.options.get("path") if self.kind == "files" else None


def origins(db: Reader) -> list[Origin]:
    rows = db.rows("select source, kind, options from live.origins order by all")
    return [Origin(row["source"], row["kind"], json.loads(row["options"])) for row in rows]


def record_origin(db: Writer, origin: Origin, *, removed: bool = False) -> None:
    if (origin in origins(db)) == removed:
        row = {"origin_id": origin.origin_id, "options": json.dumps(origin.options), "removed": removed}
        db.append("origin_versions", [vars(origin) | row])


def move_origin(db: Writer, origin: Origin, path: str) -> None:
    """Hands its documents to an origin at the new path, under keys that name their files there."""
    moved, old = Origin(origin.source, origin.kind, {**origin.options, "path": path}), str(origin.path)
    if moved not in origins(db):
        record_origin(db, moved)
        rows = [
            {"key": path + key.removeprefix(old) if key.startswith(old) else key, "document_id": id_}
            for key, id_ in holdings_of(db, origin).items()
        ]
        db.append("holdings", [row | {"origin_id": moved.origin_id} for row in rows])
    change_holdings(db, origin, Changes(complete=True))
    # Without a cursor it is read afresh, should the workspace be moved back.
    store_changes(db, origin, Changes(complete=True, cursor=""))
    record_origin(db, origin, removed=True)


def cursor(db: Reader, origin: Origin) -> str | None:
    query = "select arg_max(next_cursor, seq) from raw.source_refreshes where origin_id = ?"
    last: str | None = db.value(query, [origin.origin_id])
    return last or None


def holdings_of(db: Reader, origin: Origin) -> dict[str, str]:
    query = "select key, document_id from live.holdings where origin_id = ?"
    return dict(db.connection.execute(query, [origin.origin_id]).fetchall())


def holds_figures(db: Reader, origin: Origin) -> bool:
    query = """
        select count(*) from live.holdings semi join raw.table_series using (document_id)
        where origin_id = ?
    """
    return bool(db.value(query, [origin.origin_id]))


def store_changes(db: Writer, origin: Origin, changes: Changes) -> tuple[int, int]:
    """A page that the origin gave. Returns how many documents are new or edited, and how many withdrawn."""
    # What was left out before is forgotten when the origin gives all it holds, or new code reads it afresh.
    ended = [each for each in _left_out(db, origin) if changes.complete or each.attempt != attempt_of("")]
    again = {_file(origin, name).item_id for name in changes.left_out}
    mended = [Subject("file", each.item_id, each.item) for each in ended if each.item_id not in again]
    record_outcomes(db, "read", dict.fromkeys(mended))
    added, withdrawn = change_holdings(db, origin, changes)
    record_refresh(db, origin, added=added, withdrawn=withdrawn, next_cursor=changes.cursor)
    return added, withdrawn


def change_holdings(db: Writer, origin: Origin, changes: Changes) -> tuple[int, int]:
    """Stores the changes, without counting as a reading of the origin."""
    held = holdings_of(db, origin)
    listed = {each.key: (id_of_document(origin.source, each), each) for each in changes.documents}
    changed = [(key, id_, each) for key, (id_, each) in listed.items() if held.get(key) != id_]
    attempts = Attempts[tuple[str, str, Document]](lambda each: _file(origin, each[0]))
    cut = attempts.singly(changed, lambda each: (*each, _passages(*each[1:])))
    new = {key: id_ for key, id_, _, _ in cut}
    gone = held.keys() - listed.keys() if changes.complete else held.keys() & set(changes.withdrawn)
    _store_documents(db, {id_: (origin.source, each, passages) for _, id_, each, passages in cut})
    left_out = {_file(origin, name): cause for name, cause in changes.left_out.items()}
    record_outcomes(db, "read", {**attempts.outcomes, **left_out})
    holdings = new | dict.fromkeys(sorted(gone))
    db.append(
        "holdings", [{"origin_id": origin.origin_id, "key": k, "document_id": d} for k, d in holdings.items()]
    )
    store_tables(db, origin.source, {id_: each for _, id_, each, _ in cut if each.series})
    return len(new), len(gone)


def failed_under_other_code(db: Reader, origin: Origin) -> bool:
    """Whether a later Teller might read something that an earlier one left out of this origin."""
    return any(each.attempt != attempt_of("") for each in _left_out(db, origin))


def holders_of(db: Reader, document_id: str) -> list[tuple[Origin, str]]:
    """Each origin that holds the document, with its key for it."""
    query = "select origin_id, key from live.holdings where document_id = ?"
    by_id = {origin.origin_id: origin for origin in origins(db)}
    return [(by_id[row["origin_id"]], row["key"]) for row in db.rows(query, [document_id])]


def _file(origin: Origin, name: str) -> Subject:
    return Subject("file", f"{origin.origin_id}/{content_hash('file/1', name)}", name)


def _left_out(db: Reader, origin: Origin) -> list[Failure]:
    return [each for key, each in failures_in(db, "read").by_id.items() if key.startswith(origin.origin_id)]


def record_refresh(
    db: Writer,
    origin: Origin,
    *,
    added: int = 0,
    withdrawn: int = 0,
    next_cursor: str | None = None,
    error: str | None = None,
    needs_attention: bool = False,
) -> None:
    row = {"added": added, "withdrawn": withdrawn, "next_cursor": next_cursor, "error": error}
    db.append("source_refreshes", [row | {"origin_id": origin.origin_id, "needs_attention": needs_attention}])


def source_contents(db: Reader) -> dict[str, str]:
    """Per source that holds any text, a digest that changes when its documents do."""
    rows = db.rows(
        """
        select source, md5(string_agg(distinct document_id order by document_id)) as digest
        from live.holdings anti join raw.table_series using (document_id)
        group by source order by source
        """
    )
    return {row["source"]: row["digest"] for row in rows}


def passages_of(db: Reader, source: str) -> list[Passage]:
    query = (
        "select * exclude (start_offset) from live.passages "
        "where source = ? order by document_id, start_offset"
    )
    return [_passage(row) for row in db.rows(query, [source])]


def passages_in(db: Reader, document_id: str) -> list[Passage]:
    query = """
        select passage_id, document_id, source, passages.text, title, url, published_at, review
        from raw.passages as passages inner join raw.documents using (document_id)
        where document_id = ?
        order by start_offset
    """
    return [_passage(row) for row in db.rows(query, [document_id])]


def cited_hits(db: Reader, claim_id: str) -> list[Hit] | None:
    """The passages of a claim's verdict, as they were found. None if too little is stored for that."""
    query = """
        select
            passage_id, document_id, source, passages.text, title, url, published_at, review,
            similarity, reranked, note, relevance, is_worked_out
        from raw.citations
        inner join raw.passages as passages using (passage_id)
        inner join raw.documents using (document_id)
        where verdict_id = (
            select verdict_id from raw.verdicts
            where seq = (select verdict_seq from live.claims where claim_id = ?)
        )
        order by rank
    """
    hits = []
    for row in db.rows(query, [claim_id]):
        found = {name: row.pop(name) for name in ("similarity", "reranked", "note")}
        relevance, is_worked_out = row.pop("relevance"), row.pop("is_worked_out")
        hits.append(hit := Hit(_passage(row), score=0.0, **found))
        if is_worked_out or hit.relevance != relevance:
            return None
    return hits


def _passage(row: dict[str, Any]) -> Passage:
    return Passage(**row | {"review": row["review"] and Review(**row["review"])})


def store_loose_documents(db: Writer, source: str, documents: Sequence[Document]) -> list[str]:
    """Documents that no origin holds, so that they are found only by their ids, which are returned."""
    by_id = {id_of_document(source, each): each for each in documents}
    _store_documents(db, {id_: (source, each, _passages(id_, each)) for id_, each in by_id.items()})
    return list(by_id)


def store_worked_out(db: Writer, passages: Sequence[Passage]) -> None:
    """A calculation's text, as a document of one passage that no origin holds."""
    _store_documents(
        db,
        {
            each.document_id: (
                each.source,
                Document("", each.text, each.title, each.url, each.published_at),
                [
                    {
                        "passage_id": each.passage_id,
                        "document_id": each.document_id,
                        "start_offset": 0,
                        "text": each.text,
                    }
                ],
            )
            for each in passages
        },
    )


def held_ratings(db: Reader, origin: Origin) -> list[tuple[str, str]]:
    """Each wording among the origin's fact-checks, with the rating that it was read as."""
    query = f"select distinct review.wording, review.rating {_FACT_CHECKS}"
    return db.connection.execute(query, [origin.origin_id]).fetchall()


def held_fact_checks(db: Reader, origin: Origin) -> list[Document]:
    query = f"select key, text, title, url, published_at, review {_FACT_CHECKS}"
    return [
        Document(**row | {"review": Review(**row["review"])}) for row in db.rows(query, [origin.origin_id])
    ]


def fact_checks_worded(db: Reader, origin: Origin, wordings: Sequence[str]) -> list[Document]:
    return [each for each in held_fact_checks(db, origin) if each.review and each.review.wording in wordings]


def id_of_document(source: str, document: Document) -> str:
    content = source, document.text, document.title, document.url, document.published_at
    if document.review:
        return content_hash("fact-check/1", *content, document.review.rating)
    if document.series:
        return content_hash("table/1", *content, digest_of(document.series))
    return content_hash("document/1", *content)


def _store_documents(db: Writer, documents: Mapping[str, tuple[str, Document, _Rows]]) -> None:
    """By id, each with its source and its passages."""
    query = "select document_id from raw.documents where document_id in (select unnest(?::varchar[]))"
    stored = set(db.column(query, [list(documents)]))
    unseen = {id_: pair for id_, pair in documents.items() if id_ not in stored}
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
            for id_, (source, d, _) in unseen.items()
        ],
    )
    db.append("passages", [row for _, _, passages in unseen.values() for row in passages])


def _passages(document_id: str, document: Document) -> _Rows:
    text = document.text
    # Half of a character cannot be stored. Raising here fails this document, and not its whole page.
    f"{document.key}{text}{document.title}{document.url}".encode()
    if document.series:
        names = (
            f"{each.name}{each.place}{each.unit}{each.url}{''.join(each.headings)}"
            for each in document.series
        )
        "".join(names).encode()
        return []
    return [
        {
            "passage_id": content_hash("passage/1", document_id, start, end),
            "document_id": document_id,
            "start_offset": start,
            "text": text[start:end],
        }
        for start, end in ([(0, len(text))] if document.review else passage_spans(text))
    ]
