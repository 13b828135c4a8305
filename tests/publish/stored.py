"""News and verdicts that are written straight to the warehouse, with no model."""

from dataclasses import asdict
from datetime import timedelta

from teller.explain.conflicts import conflict_in_words
from teller.items import Conflict

FORTY = Conflict("figure", "40", "14")


def store_news(db, claim_id, text=None, outlets=(("Gazette", None),), hours_ago=1, worth=0.8):
    """Each outlet is a publisher, and the speaker whom it quotes."""
    seen_at, text = db.now - timedelta(hours=hours_ago), text or f"The claim called {claim_id}."
    db.append("claims", [{"claim_id": claim_id, "claim": text, "checkworthiness": worth}])
    for number, (publisher, speaker) in enumerate(outlets):
        key = {"article_id": f"{claim_id}/{number}"}
        article = {"feed_id": "f", "publisher": publisher, "title": f"Headline of {claim_id}", "text": text}
        sighting = {"claim_id": claim_id, "statement": text, "wording": text, "part": "text"}
        when = {"seen_at": seen_at + timedelta(seconds=number), "reading": 1}
        db.append("article_versions", [key | article | {"version_id": "v", "published_at": when["seen_at"]}])
        db.append("extractions", [key | {"reading": 1, "version_id": "v"}])
        db.append("sightings", [key | sighting | when | {"speaker": speaker}])
    check = {"inputs_hash": "", "every_atom": False, "audit": False, "missing_atoms": 0}
    context = {"headline": f"Headline of {claim_id}", "said_at": seen_at, "speaker": outlets[0][1]}
    db.append("checks", [{"claim_id": claim_id} | check | context])


def store_verdict(db, claim_id, status="unverified", conflict=None, stance=None, rating=None, **columns):
    """With a `stance`, it cites one passage, which with a `rating` is a fact-check."""
    key = {"verdict_id": f"{claim_id}/{db.value('select count(*) from raw.verdicts')}"}
    verdict = {
        "claim_id": claim_id,
        "status": status,
        "setting": "evidence" if stance else "triage",
        "conflict": conflict and asdict(conflict),
        "conflict_in_words": conflict and conflict_in_words(conflict),
        **{"risk": 0.15, "rule_risk": 0.9, "base_rate": 0.02, "margin": 0.0},
        **dict.fromkeys(["rule_set_id", "rule", "evidence_hash", "outcome_hash"], ""),
    }
    db.append("verdicts", [key | verdict | columns])
    db.append("explanations", [key | {"kind": "rule", "explanation": f"{status.capitalize()}."}])
    if stance:
        review = rating and {"claim": "It is so.", "checker": "Checks", "wording": rating, "rating": rating}
        quote = {"document_id": key["verdict_id"], "text": "The council runs 14 electric buses."}
        cited = {"passage_id": key["verdict_id"]}
        db.append("documents", [quote | {"source": "Council", "review": review}])
        db.append("passages", [quote | cited | {"start_offset": 0}])
        db.append("citations", [key | cited | {"rank": 1, "stance": stance, "similarity": 0.9}])
