"""What an earlier release stored under a reading that has since been mended."""

from dataclasses import replace

from teller.evidence.reviews import fact_check
from teller.evidence.sources import Changes
from teller.pipeline.evidence.sources import read_sources
from teller.warehouse.connection import transaction
from teller.warehouse.evidence import Origin, record_origin, store_changes
from tests.claims.conftest import Newsroom
from tests.conftest import NOW, column


def test_stored_claims_are_still_recognised_and_a_wrong_merge_is_undone(workspace):
    claim, paraphrase, other = "Fares rose 9% in May.", "In May, fares went up 9%.", "Fares rose 19% in May."
    with transaction(workspace) as db:
        db.append("claims", [{"claim_id": "old", "claim": claim, "checkworthiness": 1.0}])
        earlier = {"claim_id": "old", "wording_key": "by an earlier recipe", "buckets": [1]}
        db.append("wordings", [earlier | {"wording": each} for each in (claim, paraphrase, other)])
    newsroom = Newsroom(workspace)
    for number, text in enumerate(["Fares rose 9 per cent in May.", paraphrase, other]):
        newsroom.publish(str(number), text)
    assert newsroom.extract().new_claims == 1
    assert column(workspace, "select claim_id = 'old' from live.sightings order by article_id") == [
        True,
        True,
        False,
    ]


def test_a_stored_fact_check_gets_the_rating_that_its_words_are_read_as_today(workspace, tmp_path):
    check = fact_check("The bridge is shut.", "Half true", "Example Checks", None, NOW)
    origin = Origin("Checks", "files", {"path": str(tmp_path / "unmounted")})
    with transaction(workspace) as db:
        record_origin(db, origin)
        store_changes(
            db, origin, Changes(documents=[replace(check, review=replace(check.review, rating="true"))])
        )
    for _ in range(2):
        read_sources(workspace)
    assert column(workspace, "select review.rating from live.passages") == ["mixed"]
    assert column(workspace, "select review.rating from raw.documents order by seq") == ["true", "mixed"]
