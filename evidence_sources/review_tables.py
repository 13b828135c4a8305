"""Knowing a table of fact-checks, whatever its columns are called, and reading its rows as reviews."""

import ast
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from teller.documents.plain import MAX_TEXT_CHARACTERS, plain_body
from teller.documents.tables.columns import HEADER_WITHIN_ROWS, STRUCK, Line, Record, is_blank
from teller.documents.tables.delimited import within_header
from teller.documents.tables.limits import TableError
from teller.documents.tables.reader import Row, rows_of
from teller.evidence.reviews import fact_check, reviews_in
from teller.evidence.sources import Document
from teller.hashing import content_hash
from teller.text import column_names as names
from teller.text.cells import is_worded
from teller.text.ratings import is_verdict, normalise_rating

_LONGEST_NESTED_CELL = 100_000
_FLAGS = {"true", "false"}
_CODES = {"0", "1", "-1", "2", "3", "4", "5", "yes", "no", "y", "n", "t", "f"}
_CURE = (
    "For fact-checks, name the columns `claim` and `rating`, and rate in words such as True and False. "
    "For statements that you trust, use a `text` column and rename this one"
)


class UnsureError(TableError):
    """The rows may be claims that somebody has rejected, and Teller cannot tell which."""


@dataclass(frozen=True)
class _Column:
    place: int
    heading: str
    name: str
    """The heading as `name_words` writes it."""
    values: list[str]
    """What it holds, without the empty cells."""

    def is_one_of(self, patterns: Sequence[re.Pattern[str]]) -> bool:
        return any(pattern.fullmatch(self.name) for pattern in patterns)

    @property
    def is_worded(self) -> bool:
        return 2 * sum(map(is_worded, self.values[:100])) > len(self.values[:100])

    @property
    def distinct(self) -> set[str]:
        return {value.casefold() for value in self.values}


def names_claims(head: Sequence[Line]) -> bool:
    """Whether a header among these lines has a column that could hold claims."""
    return _header_at(head) is not None


def table_reviews(lines: Sequence[Line], *, is_delimited: bool = False) -> list[Document] | None:
    """The table's reviews, or None if it is no table of claims. Raises `UnsureError` if it may be one."""
    at = _header_at(lines)
    header, body = (lines[at], lines[at + 1 :]) if at is not None else ((0, ()), lines)
    columns = _columns(header, body)
    claims = _named(columns, names.CLAIM)
    if claims and not body:
        return []
    claims = [column for column in claims if column.is_worded] or (claims if _verdicts(columns) else [])
    texts = claims or _named(columns, names.TEXT)
    if not texts:
        _refuse_verdicts(lines)
        return None
    others = [column for column in columns if column not in texts]
    ratings = _verdicts(others) or _unnamed_verdicts(others)
    if not ratings and not _is_checked(others):
        if claims or texts[0].is_worded:
            _refuse_unrated(claims, others)
        return None
    body = list(within_header(header, body)) if is_delimited else body
    return _reviews(header, body, texts, ratings or _named(others, names.RATING), others)


def row_document(row: Row, column: str) -> Document:
    """Its key is a hash, since a row has no name, and its number changes when the table is sorted."""
    text = row.text(column) or ""
    # A website's export holds HTML, in which some text may be struck out or hidden.
    if len(text) <= MAX_TEXT_CHARACTERS and re.search(r"</[a-z]{1,10}>", text):
        text = plain_body(text)
    fields = text, row.text("title"), row.text("url"), row.time("published_at")
    return Document(content_hash("row/1", *fields), *fields)


def _header_at(lines: Sequence[Line]) -> int | None:
    """The header that names most of a fact-check's columns, among the first to name a claim or a text."""
    found: dict[int, int] = {}
    for at, (_, cells) in enumerate(lines[:HEADER_WITHIN_ROWS]):
        if found and at > min(found) + 5:
            break
        columns = _columns((0, cells), [])
        if len({column.name for column in columns}) > 1 and _named(columns, names.CLAIM + names.TEXT):
            found[at] = sum(column.is_one_of(names.CLAIM + names.TEXT + names.RATING) for column in columns)
    return max(found, key=lambda at: found[at], default=None)


def _columns(header: Line, body: Sequence[Line]) -> list[_Column]:
    return [
        _Column(place, str(heading).strip()[:80], names.name_words(str(heading)), _values(body, place))
        for place, heading in enumerate(header[1])
        if not is_blank(heading)
    ]


def _values(lines: Sequence[Line], place: int) -> list[str]:
    cells = (cells[place] for _, cells in lines if place < len(cells))
    return [str(cell).strip() for cell in cells if not is_blank(cell) and cell != []]


def _named(columns: Sequence[_Column], patterns: Sequence[re.Pattern[str]]) -> list[_Column]:
    """The columns that match the best pattern that any matches."""
    found = ([column for column in columns if pattern.fullmatch(column.name)] for pattern in patterns)
    return next(filter(None, found), [])


def _verdicts(columns: Sequence[_Column]) -> list[_Column]:
    """The columns that are named as a rating and hold one. Only a fact-check has a `textualRating`."""
    sure = [each for each in columns if each.is_one_of(names.REVIEW_RATING) or "claim_review" in each.name]
    rated = (each for each in columns if each.is_one_of(names.RATING) and each.values)
    return _named(
        [each for each in rated if each in sure or any(map(is_verdict, each.distinct))], names.RATING
    )


def _unnamed_verdicts(columns: Sequence[_Column]) -> list[_Column]:
    """A column of any name that is mostly ratings. True and false alone may be a flag, such as `archived`."""
    worded = [each for each in columns if each.is_one_of(names.OUTCOME) or not each.distinct <= _FLAGS]
    return [each for each in worded if _is_mostly_verdicts(each.values)][:1]


def _is_mostly_verdicts(values: Sequence[str]) -> bool:
    """With some false or misleading among them, since "Confirmed" and "Mixed" describe other things too."""
    sample = [value for value in values[:1000] if is_verdict(value)]
    rejects = any(normalise_rating(value) == "false" or "mislead" in value.lower() for value in sample)
    return rejects and 2 * len(sample) >= len(values[:1000]) - 1


def _is_checked(columns: Sequence[_Column]) -> bool:
    return any(column.values for column in _named(columns, names.FACT_CHECKER))


def _refuse_unrated(claims: Sequence[_Column], others: Sequence[_Column]) -> None:
    for column in others:
        if column.is_one_of(names.FALSITY) and column.values:
            raise UnsureError(f"its `{column.heading}` column may mark its rows as false. {_CURE}")
        if not (column.is_one_of(names.RATING) and column.values) or all(
            map(names.is_grade, column.distinct)
        ):
            continue
        # A label is a topic as often as a rating, unless it is a code.
        if not column.is_one_of(names.LABEL) or column.distinct <= _CODES:
            raise UnsureError(
                f"its `{column.heading}` column holds {column.values[0][:40]!r}, which may rate a claim, "
                f"but not in words that Teller knows. {_CURE}"
            )
    if said := claims or _named(others, names.CLAIMANT):
        raise UnsureError(
            f"its `{said[0].heading}` column shows that it lists claims, but it has no ratings, "
            f"and no `text` column of facts. {_CURE}"
        )


def _refuse_verdicts(lines: Sequence[Line]) -> None:
    """Sentences beside ratings, under no header that says which of them was rated."""
    sample = lines[:1000]
    width = max((len(cells) for _, cells in sample), default=0)
    rows = [line for line in sample if len({str(cell) for cell in line[1] if not is_blank(cell)}) > 1]
    columns = [_values(rows, place) for place in range(width)]
    if not any(2 * sum(map(is_worded, values)) >= len(values) > 0 for values in columns):
        return
    for place, values in enumerate(columns):
        if not _is_mostly_verdicts(values):
            continue
        has_header = not is_verdict(values[0])
        column = _Column(place, values[0][:80], names.name_words(values[0]), values[1:])
        is_flag = column.distinct <= _FLAGS and not column.is_one_of(
            names.RATING + names.OUTCOME + names.FALSITY
        )
        if not (has_header and is_flag):
            named = f"its `{column.heading}` column" if has_header else f"its column {place + 1}"
            raise UnsureError(f"{named} holds ratings, but it has no `claim` or `text` column. {_CURE}")


def _reviews(
    header: Line, body: Sequence[Line], texts: list[_Column], ratings: list[_Column], others: list[_Column]
) -> list[Document]:
    """In Teller's own form, `text` and `rating`, a row with no rating and no checker is a plain document."""
    is_own_form = [each.name for each in texts + ratings] in (["text", "rating"], ["text"])
    is_own_form = is_own_form and not _named(others, names.CLAIMANT)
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
    header: Line, body: Sequence[Line], texts: list[_Column], ratings: list[_Column], others: list[_Column]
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


def _fields(rating: _Column | None, columns: list[_Column]) -> dict[str, list[_Column]]:
    """The columns that describe the same review as `rating`."""

    def review_number(column: _Column) -> str | None:
        return found[1] if (found := re.search(r"(?:reviews?|checks?)_(\d+)_", column.name)) else None

    own = [
        column
        for column in columns
        if review_number(column) in (None, rating and review_number(rating))
        and "item_reviewed" not in column.name
    ]
    return {
        "rating": [rating] if rating else [],
        "checker": [each for pattern in names.CHECKER for each in _named(own, [pattern])],
        "title": _named(own, names.TITLE),
        "url": _named(own, names.REVIEW_URL),
        "published_at": _named(own, names.REVIEW_DATE),
    }


def _first(cells: Sequence[object], columns: Sequence[_Column]) -> object:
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
