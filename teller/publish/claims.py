"""All that the marts hold about a claim: enough for its card, or its whole dossier."""

from datetime import timedelta
from functools import partial
from typing import Any

from teller.publish.stored_words import keep_what_held
from teller.publish.sums import with_calculation
from teller.warehouse.connection import Reader

Row = dict[str, Any]

_ON_THE_CARD = {
    "sightings": "seen_at, publisher",
    "sighting_history": "seen_at, publisher, article_id",
    "citations": "stance = 'neutral', note is not null, rank",
    "explanations": "kind",
    "claim_outlets": "in_other_words, published_at, publisher",
}
_IN_THE_DOSSIER = {
    "atoms": "not used, question, slot",
    "verdict_history": "version desc",
    "rulings": "ruled_at desc",
    "explanation_drafts": "draft",
}


def add_details(db: Reader, claims: list[Row], *, whole: bool = False) -> list[Row]:
    """Gives each row of `verdicts` a list of its rows in each of the other marts."""
    if not (by_id := {claim["claim_id"]: claim for claim in claims}):
        return claims
    for mart, order in (_ON_THE_CARD | (_IN_THE_DOSSIER if whole else {})).items():
        for claim in claims:
            claim[mart] = []
        # A list is pushed down into the mart's scans, where a subquery would work out the whole mart.
        for row in db.rows(f"from {mart} where claim_id in ? order by {order}", [list(by_id)]):
            by_id[row["claim_id"]][mart].append(row)
    for claim in claims:
        for verdict in (claim, *claim.get("verdict_history", [])):
            with_calculation(verdict)
        keep_what_held(claim)
    _link_edits(db, [each for claim in claims for each in claim["sighting_history"]])
    return claims


def _link_edits(db: Reader, sightings: list[Row]) -> None:
    """Gives each the `earlier` sighting that it replaced, and says which claims have a verdict to link to."""
    replaced = list({each["replaces"] for each in sightings} - {None})
    query = "from sighting_history where claim_id in ? and replaced_by is not null order by ended_at"
    earlier = db.rows(query, [replaced]) if replaced else []
    linked = list({*replaced, *(each["replaced_by"] for each in sightings)} - {None})
    scored = set(db.column("select claim_id from verdicts where claim_id in ?", [linked]) if linked else [])
    for each in sightings:
        fitting = [
            old
            for old in earlier
            if (old["claim_id"], old["article_id"], old["replaced_by"])
            == (each["replaces"], each["article_id"], each["claim_id"])
        ]
        each["earlier"] = min(fitting, key=partial(_gap, each), default=None)
        each["scored"] = sorted(scored & {each["replaces"], each["replaced_by"]})


def _gap(sighting: Row, earlier: Row) -> timedelta:
    gap: timedelta = abs(sighting["seen_at"] - earlier["ended_at"])
    return gap


def mark_dated(db: Reader, excerpts: list[Row]) -> None:
    """Gives each `is_dated`: whether its `written_at` is its article's own date, and not when it was seen."""
    if ids := list({each["article_id"] for each in excerpts}):
        query = "select article_id, published_at from articles where article_id in ?"
        dates = {row["article_id"]: row["published_at"] for row in db.rows(query, [ids])}
        for each in excerpts:
            each["is_dated"] = each["written_at"] == dates.get(each["article_id"])


def read_dossier(db: Reader, claim_id: str) -> Row | None:
    found = db.rows("from verdicts where claim_id = ?", [claim_id])
    if not found:
        return None
    rule = [found[0][key] for key in ("rule_set_id", "setting", "rule_id")]
    test = db.value("select max(test) from rules where rule_set_id = ? and setting = ? and rule_id = ?", rule)
    return add_details(db, found, whole=True)[0] | {"rule_test": test}
