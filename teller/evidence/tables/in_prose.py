"""The tables of figures inside a document or a page, as series beside its text."""

import re
from collections.abc import Sequence
from dataclasses import replace

from teller.documents.rows import WrittenTable
from teller.documents.tables.limits import TableError
from teller.evidence.sources import Document
from teller.evidence.tables.series import document_of
from teller.statistics.tables.options import Setting
from teller.statistics.tables.reader import read_grid
from teller.text.notices import is_withdrawal

_ROWS_LOOKED_FOR = 3


def tables_in(
    prose: Document, met: Sequence[WrittenTable], setting: Setting
) -> tuple[list[Document], list[str]]:
    """With why any table of figures gave no series. One that is not in the trusted text is passed over."""
    if not met or is_withdrawal(prose.text.partition("\n")[0]):
        return [], []
    text = _letters(prose.text)
    kept = [each for each in met if any(_letters(row) in text for row in each.rows[:_ROWS_LOOKED_FOR])]
    setting = replace(setting, names=(*filter(None, [prose.title]), *setting.names))
    documents, omissions = [], []
    for number, table in enumerate(kept, start=1):
        try:
            reading = read_grid([[table.caption], *table.grid], setting)
        except TableError as error:
            omissions.append(f"Its table {number} is quoted, but is not read as series: {error}.")
            continue
        if reading:
            series = [replace(each, url=each.url or prose.url) for each in reading.series]
            reading = replace(reading, series=series, published_at=reading.published_at or prose.published_at)
            documents.append(document_of(f"table {number}", reading))
    return documents, omissions


def _letters(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9]+", "", text)
