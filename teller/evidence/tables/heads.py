"""What a table's first rows show it to hold: statements, claims, a list, or rows with headers."""

import re
from collections.abc import Sequence
from itertools import chain, islice

from teller.documents.tables.columns import HEADER_WITHIN_ROWS, Columns, Line, Sheet, is_blank
from teller.evidence.tables.claim_columns import claims_header_at, review_columns
from teller.text.cells import is_amount, is_period, is_prose
from teller.text.column_names import name_words

_VERDICT_COLUMNS = {"verdict_id", "rule_set_id", "risk"}
_WORD = re.compile(r"[^\W\d]{2}")
DOCUMENTS = Columns(["text"], ["title", "url", "published_at"])


def holds_verdicts(head: Sequence[Line]) -> bool:
    return any(
        {"claim_id", "status"} <= (names := set(map(str, cells))) and names & _VERDICT_COLUMNS
        for _, cells in head
    )


def may_be_figures(lines: Sequence[Line]) -> bool:
    head = lines[:HEADER_WITHIN_ROWS]
    return (
        gives_passages(head, is_alone=True)
        and not holds_verdicts(head)
        and (_is_wordless(lines) or review_columns(lines) is None)
    )


def head_of(sheet: Sheet) -> list[Line]:
    """Its first lines that hold anything. `sheet.lines` gives them again, and then all others that do."""
    filled = (line for line in sheet.lines if not all(map(is_blank, line[1])))
    head = list(islice(filled, HEADER_WITHIN_ROWS))
    sheet.lines = chain(head, filled)
    return head


def is_list(head: Sequence[Line]) -> bool:
    return all(sum(not is_blank(cell) for cell in cells) == 1 for _, cells in head)


def gives_passages(head: Sequence[Line], *, is_alone: bool) -> bool:
    return not (is_alone and is_list(head)) and (
        _is_wordless(head) or (text_header_at(head) is None and claims_header_at(head) is None)
    )


def _is_wordless(head: Sequence[Line]) -> bool:
    """Whether it is all numbers below its header, and so need not be searched for statements or claims."""
    return len(head) > 1 and not any(_WORD.search(" ".join(map(str, cells))) for _, cells in head[1:])


def text_header_at(head: Sequence[Line]) -> int | None:
    """Beside other columns, "Body" or "Content" must hold prose, since it may hold names."""
    at = DOCUMENTS.header_at(head)
    if at is None:
        return None
    header, places = head[at][1], DOCUMENTS.places(head[at][1])
    place = places["text"][0]
    unread = sum(not is_blank(cell) for cell in header) - len(places)
    texts = [str(cells[place]).strip() for _, cells in head[at + 1 :] if place < len(cells)]
    if 2 * sum(is_amount(text) or is_period(text) for text in texts) > len(texts):
        return None
    if name_words(str(header[place])) == "text" or not unread:
        return at
    return at if 2 * sum(map(is_prose, texts)) >= len(texts) else None
