"""Who else reports a claim, in the words that every page and message uses."""

from collections.abc import Mapping
from typing import Any

from teller.publish.speakers import who_quotes
from teller.stories.findings import listed

_ENDINGS = {"corrected": "corrected", "replaced": "changed", "dropped": "dropped"}


def who_reports(claim: Mapping[str, Any]) -> str | None:
    """For a row of `verdicts` with its details: who reports it, who quotes its speaker, and who has stopped.

    None when there is nothing to say but its outlet.
    """
    if not (said := [who_carries(claim), who_quotes(claim), *_who_stopped(claim)])[0] and any(said):
        carriers = [each["publisher"] for each in claim.get("claim_outlets") or []]
        said[0] = f"Reported by {listed(carriers, most=5)}." if carriers else None
    return " ".join(filter(None, said)) or None


def who_carries(claim: Mapping[str, Any]) -> str | None:
    """The independent voices that report it now. None when no article in a story makes the claim."""
    outlets = claim.get("claim_outlets") or []
    if not any(each["story_id"] and not each["in_other_words"] for each in outlets):
        return None
    stopped = _stopped(claim)
    voices: dict[str, list[str]] = {}
    for each in outlets:
        voices.setdefault(each["voice"], []).append(each["publisher"])
    # An outlet that has edited the claim away does not report it, though others still have its text.
    first, *others = (publishers[0] if voice in stopped else voice for voice, publishers in voices.items())
    copies = [
        f"{listed(carriers)} {'carry' if carriers[1:] else 'carries'} "
        f"the {'earlier text' if voice in stopped else 'text'} of {voice}."
        for voice, publishers in voices.items()
        if (carriers := [each for each in publishers if each != voice])
    ]
    if others:
        return " ".join([f"Reported independently by {listed([first, *others], most=5)}.", *copies])
    if next(iter(voices)) in stopped:
        return " ".join(copies)
    # Another outlet may put it in words too different to be recognised.
    rest = max(each["story_outlets"] or 0 for each in outlets) - len(outlets) - len(stopped)
    doubt = f", but {rest} other {'outlets have' if rest > 1 else 'outlet has'} the story" if rest > 0 else ""
    found = "was found to report it still" if stopped else "was found to report it"
    found += " in its own words" if copies else ""
    return " ".join([f"In the desk's feeds, only {first} {found}{doubt}.", *copies])


def _stopped(claim: Mapping[str, Any]) -> dict[str, str]:
    """The outlets that reported it and no longer do, each with the state of its last sighting."""
    carriers = {each["publisher"] for each in claim.get("claim_outlets") or []}
    history = claim.get("sighting_history") or []
    return {each["publisher"]: each["state"] for each in history if each["publisher"] not in carriers}


def _who_stopped(claim: Mapping[str, Any]) -> list[str]:
    stopped = _stopped(claim)
    return [
        f"{listed(outlets)} had it, and {'have' if outlets[1:] else 'has'} since {ending} it."
        for state, ending in _ENDINGS.items()
        if (outlets := [outlet for outlet, its in stopped.items() if its == state])
    ]
