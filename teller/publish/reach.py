"""Who else reports a claim, in the words that every page and message uses."""

from collections.abc import Mapping
from typing import Any

from teller.stories.findings import listed


def who_reports(claim: Mapping[str, Any]) -> str | None:
    """For a row of `verdicts` with its details. None when no article in a story makes the claim."""
    outlets = claim.get("claim_outlets") or []
    if not any(each["story_id"] and not each["in_other_words"] for each in outlets):
        return None
    voices: dict[str, list[str]] = {}
    for each in outlets:
        voices.setdefault(each["voice"], []).append(each["publisher"])
    first, *others = voices
    copies = [
        f"{listed(carriers)} {'carry' if carriers[1:] else 'carries'} the text of {voice}."
        for voice, publishers in voices.items()
        if (carriers := [each for each in publishers if each != voice])
    ]
    if others:
        return " ".join([f"Reported independently by {listed(voices, most=5)}.", *copies])
    # Another outlet may put it in words too different to be recognised.
    rest = max(each["story_outlets"] or 0 for each in outlets) - len(outlets)
    doubt = f", but {rest} other {'outlets have' if rest > 1 else 'outlet has'} the story" if rest > 0 else ""
    return " ".join([f"In the desk's feeds, only {first} was found to report it{doubt}.", *copies])
