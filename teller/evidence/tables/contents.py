"""What a table's file holds: fact-checks, documents in a `text` column, or rows with headers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, cast

from teller.documents.tables.columns import HEADER_WITHIN_ROWS, Line, Record, Sheet, is_blank
from teller.documents.tables.delimited import delimited_lines, within_header
from teller.documents.tables.json_rows import json_lines, json_values, listed_rows
from teller.documents.tables.limits import MAX_COLUMNS, MAX_PASSAGE_CELLS, TableError, check_series_cells
from teller.documents.tables.reader import faults_of, is_json, rows_of
from teller.documents.tables.workbook import workbook_sheets
from teller.evidence.reviews import reviews_in
from teller.evidence.sources import Document
from teller.evidence.tables.claim_columns import UnsureError, claims_header_at, unrated_claims
from teller.evidence.tables.heads import (
    DOCUMENTS,
    gives_passages,
    head_of,
    holds_verdicts,
    is_list,
    may_be_figures,
    text_header_at,
)
from teller.evidence.tables.passages import Describe, SheetPassages, name_of, undescribed
from teller.evidence.tables.reviews import row_document, table_reviews
from teller.evidence.tables.series import (
    document_of,
    read_long_table,
    separator_of,
    with_whole_titles,
)
from teller.evidence.trusted_prose import FACT_CHECK, trusted_part
from teller.statistics.tables.gathering import Row
from teller.statistics.tables.options import Reading, Setting
from teller.text.cells import is_amount
from teller.text.column_names import CLAIM, RATING, name_words
from teller.text.ratings import normalise_rating

TABLE_SUFFIXES = {".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".xlsx", ".xlsm"}
_NO_TABLE = (
    "and is neither a flat list of rows nor a reply of JSON-stat, SDMX, the World Bank or the ONS: "
    "save figures as CSV, or give each statement a `text`. If it describes the files beside it, "
    "name it metadata.json and make it a list of objects with `filename`, `title`, `unit` and `place`"
)


@dataclass(frozen=True)
class FileContents:
    documents: list[Document]
    omissions: list[str] = field(default_factory=list)
    """A sentence for each part of the file that was not read, such as a sheet or a scanned page."""
    is_by_anyone: bool = False
    """It is a saved Data Commons feed, whose fact-checks anyone may have written."""
    unclear: list[TableError] = field(default_factory=list)
    """Why each table of figures that `omissions` names as left out gave no series."""


def read_contents(
    file: Path, contents: bytes | str, setting: Setting, describe: Describe = undescribed
) -> FileContents:
    """`contents` is what `table_contents` gives. `file` only names the table, and is never opened.

    Raises `InputError` for a file that cannot be read, or whose rows may be claims that were rejected.
    """
    with faults_of(file):
        if isinstance(contents, bytes):
            return _workbook(file, workbook_sheets(contents), setting, describe)
        if is_json(file, contents):
            return _json(file, json_values(contents), setting, describe)
        return _delimited(file, contents, replace(setting, separator=separator_of(contents)), describe)


def named_after(setting: Setting, file: Path) -> Setting:
    return replace(setting, names=(name_of(file), *setting.names))


def _delimited(file: Path, text: str, setting: Setting, describe: Describe) -> FileContents:
    sheet = Sheet("", delimited_lines(text, "text"))
    if gives_passages(head_of(sheet), is_alone=True):
        lines = cast("Iterator[Row]", delimited_lines(text, "text"))
        if found := read_long_table(with_whole_titles(lines), named_after(setting, file), may_be_figures):
            return long_table(file, describe(found[0]), found[1])
        sheet.lines = with_whole_titles(cast("Iterator[Row]", sheet.lines))
    passages = SheetPassages(file, setting, describe)
    return _with_refusals(file, _sheet(sheet, passages, is_delimited=True), sheet.omissions, passages)


def long_table(file: Path, reading: Reading, notes: list[str]) -> FileContents:
    sheet = Sheet("", iter(()))
    passages = _without_fact_checks(SheetPassages(file).notes(notes), sheet)
    return FileContents([document_of("table 1", reading), *passages], sheet.omissions)


def _with_refusals(
    file: Path, documents: list[Document], omissions: list[str], passages: SheetPassages
) -> FileContents:
    """A table of figures that cannot be read refuses its file, unless another table in it can be."""
    if passages.refusals and not any(each.series for each in documents):
        with faults_of(file, passages.refusals[0][0]):
            raise passages.refusals[0][1]
    causes = [
        f"A table{f' on the sheet {name!r}' * bool(name)} was left out: {error}."
        for name, error in passages.refusals
    ]
    return FileContents(documents, omissions + causes, unclear=[error for _, error in passages.refusals])


def _workbook(file: Path, sheets: list[Sheet], setting: Setting, describe: Describe) -> FileContents:
    _count_sheets(file, sheets)
    passages = SheetPassages(file, setting, describe)
    read: list[tuple[Sheet, list[Document]]] = []
    unsure: list[tuple[Sheet, UnsureError]] = []
    for sheet in sheets:
        with faults_of(file, sheet.name):
            try:
                read.append((sheet, _sheet(sheet, passages, is_alone=len(sheets) == 1)))
            except UnsureError as error:
                unsure.append((sheet, error))
    has_reviews = any(document.review for _, documents in read for document in documents)
    if unsure and not has_reviews:
        with faults_of(file, unsure[0][0].name):
            raise unsure[0][1]
    for sheet, doubt in unsure:
        sheet.omissions.append(f"The sheet {sheet.name!r} was left out: {doubt}.")
    kept = []
    for sheet, documents in read:
        if has_reviews and documents and not any(document.review for document in documents):
            cause = "it has no ratings, and in a workbook of fact-checks it may repeat their claims"
            sheet.omissions.append(f"The sheet {sheet.name!r} was left out: {cause}.")
        else:
            kept += documents
    return _with_refusals(
        file, kept, [omission for sheet in sheets for omission in sheet.omissions], passages
    )


def _count_sheets(file: Path, sheets: list[Sheet]) -> None:
    """Refuses a workbook that holds too much, from only the first rows of each sheet."""
    passages = SheetPassages(file)
    for sheet in sheets:
        with faults_of(file, sheet.name):
            head = head_of(sheet)
            if not gives_passages(head, is_alone=len(sheets) == 1):
                continue
            if _may_be_long(sheet, head, passages):
                check_series_cells(sheet.size[1])
            else:
                passages.add(*sheet.size)


def _may_be_long(sheet: Sheet, head: Sequence[Line], passages: SheetPassages) -> bool:
    return len(head) == HEADER_WITHIN_ROWS and passages.opens_with_series(sheet, head)


def _count_json(file: Path, values: list[tuple[int, Any]]) -> None:
    """Refuses a list that holds too many passages, before it is searched for reviews and flattened."""
    rows = listed_rows(values, "text")
    first = rows[:HEADER_WITHIN_ROWS]
    if len(rows) * MAX_COLUMNS <= MAX_PASSAGE_CELLS or any(
        reviews_in([row for _, row in first], datetime.now(UTC))
    ):
        return
    sheet, passages = Sheet("", json_lines(first, "text")), SheetPassages(file)
    if gives_passages(head := head_of(sheet), is_alone=True) and not _may_be_long(sheet, head, passages):
        for _, row in rows:
            cells = row.values() if isinstance(row, dict) else row if isinstance(row, list) else [row]
            passages.add(1, sum(not is_blank(cell) for cell in cells))


def _json(file: Path, values: list[tuple[int, Any]], setting: Setting, describe: Describe) -> FileContents:
    _count_json(file, values)
    data = [value for _, value in values]
    reviews = list(reviews_in(data, datetime.now(UTC)))
    # A flattened export has `claimReviewed` too, but keeps the rating under another key.
    is_flattened = any("claimReviewed" in each and "reviewRating" not in each for each in _objects(data))
    if reviews and (not is_flattened or any(each.review and each.review.wording for each in reviews)):
        unread = sum(
            "text" in each and not each.get("claimReview") for each in _objects(data, "claimReviewed")
        )
        omission = f"Entries with a `text` but no review were left out: {unread:,}."
        is_feed = any(isinstance(each, dict) and "dataFeedElement" in each for each in data)
        return FileContents(reviews, [omission] if unread else [], is_feed)
    sheet = Sheet("", json_lines(values, "text"))
    passages = SheetPassages(file, setting, describe)
    documents = _sheet(sheet, passages, is_nested=True)
    if not any(document.review for document in documents):
        for name, value in (pair for each in _objects(data) for pair in each.items()):
            if _rejects(name, value):
                raise TableError(
                    f"its key `{name[:60]}` rates claims as false, but Teller cannot tell which: "
                    "save it as a list of objects with `claim` and `rating`"
                )
    return _with_refusals(file, documents, sheet.omissions, passages)


def _objects(data: Any, except_with: str | None = None) -> Iterator[dict[str, Any]]:
    if isinstance(data, dict) and except_with not in data:
        yield data
        data = list(data.values())
    for each in data if isinstance(data, list) else ():
        if isinstance(each, dict | list):
            yield from _objects(each, except_with)


def _rejects(name: str, value: Any) -> bool:
    """A rating above the rows, as in {"verdict": "False", "posts": […]} or {"false": […]}."""
    if isinstance(value, list):
        return bool(value) and normalise_rating(name) == "false"
    is_short = isinstance(value, bool) or (isinstance(value, str) and len(value) < 40)
    named = is_short and any(pattern.fullmatch(name_words(name)) for pattern in RATING)
    return named and normalise_rating(str(value)) == "false"


def _sheet(
    sheet: Sheet,
    passages: SheetPassages,
    *,
    is_alone: bool = True,
    is_delimited: bool = False,
    is_nested: bool = False,
) -> list[Document]:
    head = head_of(sheet)
    if holds_verdicts(head):
        raise TableError(
            "it holds Teller's own verdicts, which are never evidence: move it out of the source"
        )
    at, claims_at, is_listed = text_header_at(head), claims_header_at(head), is_alone and is_list(head)
    if gives_passages(head, is_alone=is_alone):
        sheet.lines = passages.count(sheet.lines, are_series=_may_be_long(sheet, head, passages))
    lines = list(sheet.lines)
    if (reviews := table_reviews(lines, is_delimited=is_delimited)) is not None:
        if (
            unread := sum(sum(not is_blank(cell) for cell in cells) > 1 for _, cells in head[:claims_at])
        ) > 1:
            sheet.omissions.append(
                f"Rows{_of(sheet)} above the header of its fact-checks were left out: {unread}."
            )
        return _without_fact_checks(reviews, sheet)
    if at is not None:
        body = within_header(lines[at], lines) if is_delimited else lines[at + 1 :]
        above = lines[:at] if sum(len(cells) > 1 for _, cells in lines[:at]) > 1 and sheet.name else []
        documents = _documents(list(DOCUMENTS.records(lines[at], body)))
        documents += passages.documents(sheet, above) if above else []
    elif is_listed and (listed := _listed(lines)) is not None:
        documents = _documents(listed)
    elif is_nested and lines and (len(lines) < 3 or any("." in str(name) for name in lines[0][1])):
        keys = list(dict.fromkeys(str(name).split(".")[0] for name in lines[0][1]))
        raise TableError(f"{str(DOCUMENTS.missing([keys])).rpartition(': ')[0]}, {_NO_TABLE}")
    else:
        documents = passages.documents(sheet, lines)
    return _without_fact_checks(documents, sheet)


def _listed(lines: Sequence[Line]) -> list[Record] | None:
    """A sentence in each row, with no header. None if a row has several cells."""
    rows = [(number, [cell for cell in cells if not is_blank(cell)]) for number, cells in lines]
    if any(len(cells) > 1 for _, cells in rows) or 2 * sum(
        is_amount(str(cells[0])) for _, cells in rows
    ) > len(rows):
        return None
    if rows and any(pattern.fullmatch(name_words(str(rows[0][1][0]))) for pattern in CLAIM):
        raise unrated_claims(str(rows[0][1][0]))
    return [(number, {"text": cells[0]}) for number, cells in rows]


def _documents(records: list[Record]) -> list[Document]:
    return [row_document(row, "text") for row in rows_of(records, ["text"], ["published_at"])]


def _of(sheet: Sheet) -> str:
    return f" of the sheet {sheet.name!r}" if sheet.name else ""


def _without_fact_checks(documents: list[Document], sheet: Sheet) -> list[Document]:
    parts = [(each, None) if each.review or each.series else trusted_part(each) for each in documents]
    others = [omission for _, omission in parts if omission not in (None, FACT_CHECK)]
    if others:
        sheet.omissions.append(f"Rows{_of(sheet)} left out in whole or in part: {len(others):,}. {others[0]}")
    if count := sum(omission == FACT_CHECK for _, omission in parts):
        sheet.omissions.append(
            f"Rows{_of(sheet)} that are fact-checks with no `rating` column were left out: {count:,}."
        )
    return [kept for kept, _ in parts if kept]
