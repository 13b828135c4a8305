"""Marts, rulings and dossiers as files."""

import io
import json
import logging
from collections.abc import Iterator
from contextlib import AbstractContextManager
from datetime import date, datetime
from typing import IO, Any

import pyarrow.parquet as pq

from teller.errors import InputError
from teller.pipeline.reporting.reports import at_end_of
from teller.publish.claim_review import claim_reviews
from teller.publish.claims import Row, read_dossier
from teller.publish.dbt import dbt_docs
from teller.publish.formats import plain, write_csv, write_json
from teller.publish.page import render
from teller.warehouse.connection import Reader, snapshot
from teller.warehouse.past import as_it_stood
from teller.workspace import Workspace

log = logging.getLogger(__name__)

# What can be exported besides a mart, and in which formats. The first is the default.
_FORMATS = {"claimreview": ("json",), "dossier": ("html", "json"), "docs": ("html",)}
_MART_FORMATS = ("csv", "parquet", "json")
_ROWS_AT_ONCE = 10_000
_EXCEL_ROWS, _EXCEL_CHARACTERS = 1_048_575, 32_767
_NO_URL = (
    "These reviews have no url, and Google requires one. On the Settings page, or as desk.fact_check_url in "
    'teller.toml, say where you publish them, such as "https://example.org/checks/{claim_id}".'
)


def export(
    workspace: Workspace, what: str, form: str | None, claim_id: str | None, day: date | None, out: IO[bytes]
) -> None:
    formats = _FORMATS.get(what, _MART_FORMATS)
    if (form := form or formats[0]) not in formats:
        raise InputError(f"{what} cannot be exported as {form}: choose {' or '.join(formats)}.")
    if what == "dossier" and claim_id is None:
        raise InputError("Give the claim's id: `teller export dossier CLAIM_ID`.")
    if what != "dossier" and claim_id is not None:
        raise InputError("Only a dossier takes a claim's id: `teller export dossier CLAIM_ID`.")
    if what == "docs":
        out.write(dbt_docs(workspace))
        return
    then = at_end_of(workspace, day) if day else workspace
    opened: AbstractContextManager[Reader] = as_it_stood(then, then.now()) if day else snapshot(workspace)
    with opened as db:
        if what == "claimreview":
            out.write(_json(claim_reviews(db, workspace.config)))
            if not workspace.config.desk.fact_check_url:
                log.warning(_NO_URL)
        elif claim_id is None:
            _export_mart(db, what, form, out)
        elif (claim := read_dossier(db, claim_id)) is None:
            raise InputError(f"No claim with the id {claim_id} had a verdict by {then.today()}.")
        elif form == "json":
            out.write(_json(claim))
        else:
            out.write(dossier_page(then, claim))


def dossier_page(workspace: Workspace, claim: Row) -> bytes:
    desk, desk_url = workspace.config.desk, workspace.config.delivery.desk_url or None
    return render("dossier.html", desk, desk_url=desk_url, claim=claim, known_at=workspace.now()).encode()


def _export_mart(db: Reader, mart: str, form: str, out: IO[bytes]) -> None:
    marts = db.column(
        "select distinct view_name from duckdb_views() where schema_name = 'main' and not internal order by 1"
    )
    if mart not in marts:
        raise InputError(
            f"There is nothing named {mart} to export; there are: {', '.join([*marts, *_FORMATS])}."
        )
    relation = db.connection.sql(f"from {mart}")
    is_json = [str(each) == "JSON" for each in relation.types]
    batches: Any = relation.to_arrow_reader(_ROWS_AT_ONCE)
    if form == "parquet":
        with pq.ParquetWriter(out, batches.schema) as parquet:
            for batch in batches:
                parquet.write_batch(batch)
        return
    rows = (list(row.values()) for batch in batches for row in batch.to_pylist())
    # Without the byte-order mark, Excel reads UTF-8 as the system's own code page.
    text = io.TextIOWrapper(out, encoding="utf-8", newline="")
    if form == "csv":
        text.write("\ufeff")
        write_csv(batches.schema.names, _for_excel(rows), text, "\r\n")
    else:
        parsed = (
            [json.loads(cell) if cell and it else cell for cell, it in zip(row, is_json, strict=True)]
            for row in rows
        )
        write_json(batches.schema.names, parsed, text)
    text.detach()


def _for_excel(rows: Iterator[list[Any]]) -> Iterator[list[Any]]:
    """Nothing is cut. Excel shows a time with a fraction of a second as minutes and seconds, so those go."""
    too_much = False
    for number, row in enumerate(rows, start=1):
        too_much |= number > _EXCEL_ROWS or any(
            isinstance(cell, str) and len(cell) > _EXCEL_CHARACTERS for cell in row
        )
        yield [cell.replace(microsecond=0) if isinstance(cell, datetime) else cell for cell in row]
    if too_much:
        log.warning("The file is whole, but has more rows or longer cells than Excel can hold: use Parquet.")


def _json(value: object) -> bytes:
    """With "<" escaped, it is safe to paste into a page's script element."""
    return (json.dumps(plain(value), ensure_ascii=False, indent=1).replace("<", "\\u003c") + "\n").encode()
