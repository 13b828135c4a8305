"""Whose claim a status is about, in the words that every page and message uses."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from teller.stories.findings import listed

_NAMED = 3


def whose_claim(claim: Mapping[str, Any]) -> str | None:
    """For a row of `verdicts`, with its sightings if they were read. None when nobody is quoted."""
    sightings = _sightings(claim)
    quoting = _quoting(sightings)
    if not (speaker := next(iter(quoting), None) or claim.get("speaker")):
        return None
    own = [each for each in sightings if not each["speaker"]]
    if quoting and (own or len(quoting) > 1):
        said = [f"{name}, according to {listed(outlets)}" for name, outlets in quoting.items()]
        speaker = "; by ".join(said[:_NAMED]) + ("; and by others" if said[_NAMED:] else "")
    note = f"Said by {speaker}. The status is about the speaker's claim, not an outlet's report of it."
    if claim.get("status") in ("contradicted", "disputed"):
        note += " Check that it was quoted rightly."
    if asserting := list(dict.fromkeys(each["publisher"] for each in own if not each.get("ended_at"))):
        others = " and others" if len(asserting) > _NAMED else ""
        return f"{note} It is also stated as fact by {', '.join(asserting[:_NAMED])}{others}."
    return note


def who_quotes(claim: Mapping[str, Any]) -> str | None:
    """Which outlets quote the claim's `speaker`. None when all that report it do, or it has no speaker."""
    if not claim.get("speaker") or not (quoting := _quoting(_sightings(claim))):
        return None
    speaker, outlets = next(iter(quoting.items()))
    if {each["publisher"] for each in claim.get("claim_outlets") or []} <= set(outlets):
        return None
    return f"Only {listed(outlets)} attributed it to {speaker}."


def speaker_in(claim: Mapping[str, Any], article_ids: Collection[str]) -> str | None:
    """The one speaker whom all of those articles quote for the claim."""
    theirs = [each for each in _sightings(claim) if each["article_id"] in article_ids]
    quoting = _quoting(theirs)
    return next(iter(quoting)) if len(quoting) == 1 and all(each["speaker"] for each in theirs) else None


def _sightings(claim: Mapping[str, Any]) -> Sequence[Mapping[str, Any]]:
    return claim.get("sighting_history") or claim.get("sightings") or []


def _quoting(sightings: Sequence[Mapping[str, Any]]) -> dict[str, list[str]]:
    """Each speaker, as first named, with the outlets that quote them."""
    names: dict[str, str] = {}
    quoting: dict[str, list[str]] = {}
    for each in sightings:
        if written := each["speaker"]:
            name = names.setdefault(each.get("speaker_id") or written, written)
            quoting.setdefault(name, []).append(each["publisher"])
    return quoting
