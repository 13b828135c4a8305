"""How a passage bears on a claim: whether it is about the same thing, and where the two may conflict."""

from dataclasses import replace
from functools import lru_cache

from teller.evidence.corrections import corrections_of
from teller.evidence.row_cells import is_row_without_the_figure
from teller.evidence.sameness import asserts, same_place, same_subject
from teller.evidence.timeliness import same_time
from teller.items import Bearing, ClaimContext, Conflict, Passage


@lru_cache(maxsize=4096)
def bearing_of(claim: str, context: ClaimContext, passage: Passage, is_recent: bool = False) -> Bearing:
    """A wrong name, place or date does not make it another event, if the rest of the claim identifies it.

    `is_recent` says that the passage is from the weeks around the check, so that both may be the day's news.
    """
    as_written = _sameness(claim, context, passage)
    corrections = tuple(
        correction
        for correction, corrected in corrections_of(claim, context, passage, is_recent)
        if _sameness(corrected, context, passage, correction.conflict).is_heard
        and (as_written.same_time or correction.conflict.kind == "date")
    )
    if corrections:
        return Bearing(corrections=corrections)
    is_silent = is_row_without_the_figure(claim, passage.text)
    return replace(as_written, same_subject=False) if is_silent else as_written


def _sameness(
    claim: str, context: ClaimContext, passage: Passage, conflict: Conflict | None = None
) -> Bearing:
    figure = conflict.stated if conflict and conflict.kind == "figure" else None
    return Bearing(
        same_subject(claim, context, passage),
        same_place(claim, context, passage),
        same_time(claim, context.date, passage),
        asserts(claim, passage, figure),
    )
