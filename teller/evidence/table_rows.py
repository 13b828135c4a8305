"""Keeping the other rows of a table from being read against a claim about one of them."""

from collections.abc import Sequence

from teller.evidence.passages import is_table_row
from teller.items import Passage
from teller.text.wording import fold


def other_rows(claim: str, passages: Sequence[Passage]) -> set[str]:
    """The ids of rows that the claim does not name, where it names another row of the same table.

    Rows are so alike that a model finds Eastry's figure to contradict a claim about Ivel.
    """
    claimed = set(fold(claim).split())
    labels = [
        (passage, fold(passage.text.rpartition("\n")[2].partition("; ")[0]).split())
        for passage in passages
        if is_table_row(passage.text)
    ]
    return {
        row.passage_id
        for row, label in labels
        for named, other in labels
        # Rows of one table open with the same caption or header, if with any.
        if row.document_id == named.document_id and (label[:1] == other[:1] or len(label) < 4)
        if (set(other) - set(label)) & claimed and not (set(label) - set(other)) & claimed
    }
