"""A table's rows as reviews, or as plain documents."""

import ast
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime

from teller.documents.plain import MAX_TEXT_CHARACTERS, plain_body
from teller.documents.tables.columns import STRUCK, Line, Record, is_blank
from teller.documents.tables.delimited import within_header
from teller.documents.tables.reader import Row, rows_of
from teller.evidence.reviews import fact_check, reviews_in
from teller.evidence.sources import Document
from teller.evidence.tables.claim_columns import SampledColumn, named, review_columns
from teller.hashing import content_hash
from teller.text import column_names as names

_LONGEST_NESTED_CELL = 100_000


def row_document(row: Row, column: str) -> Document:
    """Its key is a hash, since a row has no name, and its number changes when the table is sorted."""
    text = row.text(column) or ""
    # A website's export holds HTML, in which some text may be struck out or hidden.
    if len(text) <= MAX_TEXT_CHARACTERS and re.search(r"</[a-z]{1,10}>", text):
        text = plain_body(text)
    fields = text, row.text("title"), row.text("url"), row.time("published_at")
    return Document(content_hash("row/1", *fields), *fields)


def table_reviews(lines: Sequence[Line], *, is_delimited: bool = False) -> list[Document] | None:
    """None if this is no table of claims. Raises `UnsureError` if it may be one that cannot be read."""
    if (found := review_columns(lines)) is None:
        return None
    header, body = lines[found.header_at], lines[found.header_at + 1 :]
    body = list(within_header(header, body)) if is_delimited else body
    texts, ratings, others = found.claims, found.ratings, found.others
    # In Teller's own form, `text` and `rating`, a row with no rating and no checker is a plain document.
    is_own_form = [each.name for each in texts + ratings] in (["text", "rating"], ["text"])
    is_own_form = is_own_form and not named(others, names.CLAIMANT)
    records = list(_records(header, body, texts, ratings, others))
    struck = {number for number, record in records if record["rating"] is STRUCK}
    documents = []
    for row in rows_of(records, [texts[0].heading], ["published_at"]):
        claim, wording, checker = (
            row.text(texts[0].heading) or "",
            row.text("rating") or "",
            row.text("checker"),
        )
        if is_own_form and not (wording or checker or row.number in struck):
            documents.append(row_document(row, texts[0].heading))
        else:
            review = fact_check(claim, wording, checker, row.text("url"), row.time("published_at"))
            documents += _nested_reviews(claim, wording) or [review]
    return documents


def _records(
    header: Line,
    body: Sequence[Line],
    texts: list[SampledColumn],
    ratings: list[SampledColumn],
    others: list[SampledColumn],
) -> Iterator[Record]:
    """A record for each review. A flattened export has several in a row, numbered in their columns' names."""
    groups = [_fields(rating, others) for rating in ratings] or [_fields(None, others)]
    for number, cells in body:
        padded = [*cells, *[None] * (len(header[1]) - len(cells))]
        claim = _first(padded, texts)
        is_repeated_header = str(claim).strip() == texts[0].heading
        is_note = is_blank(claim) and all(map(is_blank, cells[1:]))
        if is_note or claim is STRUCK or is_repeated_header:
            continue
        reviews = [{name: _first(padded, found) for name, found in group.items()} for group in groups]
        for review in [each for each in reviews if not is_blank(each["rating"])] or reviews[:1]:
            yield number, {texts[0].heading: claim} | review


def _fields(rating: SampledColumn | None, columns: list[SampledColumn]) -> dict[str, list[SampledColumn]]:
    """The columns that describe the same review as `rating`."""

    def review_number(column: SampledColumn) -> str | None:
        return found[1] if (found := re.search(r"(?:reviews?|checks?)_(\d+)_", column.name)) else None

    own = [
        column
        for column in columns
        if review_number(column) in (None, rating and review_number(rating))
        and "item_reviewed" not in column.name
    ]
    return {
        "rating": [rating] if rating else [],
        "checker": [each for pattern in names.CHECKER for each in named(own, [pattern])],
        "title": named(own, names.TITLE),
        "url": named(own, names.REVIEW_URL),
        "published_at": named(own, names.REVIEW_DATE),
    }


def _first(cells: Sequence[object], columns: Sequence[SampledColumn]) -> object:
    own = [cells[column.place] for column in columns]
    return next((cell for cell in own if not is_blank(cell)), own[0] if own else None)


def _nested_reviews(claim: str, cell: str) -> list[Document]:
    """A data frame saved as CSV keeps a claim's list of reviews in one cell, as JSON or as Python."""
    if cell.startswith(("[{", "{")) and len(cell) <= _LONGEST_NESTED_CELL:
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, RecursionError, TypeError, MemoryError):
                nested = parse(cell)
                shape = {"text": claim, "claimReview": nested} if "textualRating" in cell else None
                return list(
                    reviews_in(shape or {"claimReviewed": claim, "reviewRating": nested}, datetime.now(UTC))
                )
    return []
