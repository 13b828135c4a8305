"""All that the marts hold about a claim: enough for its card, or its whole dossier."""

from typing import Any

from teller.publish.sums import with_calculation
from teller.warehouse.connection import Reader

Row = dict[str, Any]

_ON_THE_CARD = {
    "sightings": "seen_at, publisher",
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
    return claims


def read_dossier(db: Reader, claim_id: str) -> Row | None:
    found = db.rows("from verdicts where claim_id = ?", [claim_id])
    if not found:
        return None
    rule = [found[0][key] for key in ("rule_set_id", "setting", "rule_id")]
    test = db.value("select max(test) from rules where rule_set_id = ? and setting = ? and rule_id = ?", rule)
    return add_details(db, found, whole=True)[0] | {"rule_test": test}
