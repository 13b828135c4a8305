"""Whose claim a status is about, in the words that every page and message uses."""

from collections.abc import Mapping
from typing import Any

_NAMED = 3


def whose_claim(claim: Mapping[str, Any]) -> str | None:
    """For a row of `verdicts`, with its sightings if they were read. None when nobody is quoted."""
    sightings = claim.get("sightings") or []
    quoted = [each["speaker"] for each in sightings if each["speaker"]]
    if not (speaker := claim.get("speaker") or next(iter(quoted), None)):
        return None
    note = f"Said by {speaker}. The status is about the speaker's claim, not an outlet's report of it."
    if claim.get("status") in ("contradicted", "disputed"):
        note += " Check that it was quoted rightly."
    if asserting := list(dict.fromkeys(each["publisher"] for each in sightings if not each["speaker"])):
        others = " and others" if len(asserting) > _NAMED else ""
        return f"{note} It is also stated as fact by {', '.join(asserting[:_NAMED])}{others}."
    return note
