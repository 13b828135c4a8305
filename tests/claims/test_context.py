from datetime import UTC, datetime, timedelta

import pytest

from teller.claims.context import context_of
from teller.claims.grouping import wording_of
from teller.claims.records import ArticleText
from teller.errors import InputError
from teller.items import ClaimContext
from teller.pipeline.news.claims import register_claims
from teller.pipeline.scoring.batches import read_batch
from teller.pipeline.scoring.checking import claims_in_file
from teller.pipeline.scoring.committing import score_claims
from teller.pipeline.scoring.planning import Request, plan_scoring

MARCH = datetime(2024, 3, 5, tzinfo=UTC)
ARRESTS = "Police arrested 2 people."


@pytest.mark.parametrize(
    ("opening", "place"),
    [
        ("DAYTON, Ohio (AP) — ", "Dayton, Ohio"),
        ("NEW YORK, March 5 (Reuters) - ", "New York"),
        ("ST. JOHN'S, N.L. (WXYZ) - ", "St. John's, N.L."),
        ("LONDON — ", "London"),
        ("(CNN) ", None),
        ("", None),
    ],
)
def test_a_context_has_the_headline_the_opening_words_and_the_dateline(opening, place):
    article = ArticleText("Watch: Bridge shut for repairs - BBC", f"{opening}Work began.\n" + "word " * 99)
    assert context_of(article, MARCH, "Ann Lee") == ClaimContext(
        "Bridge shut for repairs", "Work began." + " word" * 58, MARCH, place, "Ann Lee"
    )


def test_a_job_carries_the_context_of_its_article_or_the_one_given(newsroom):
    workspace = newsroom.workspace
    newsroom.publish("a", "LEEDS — Rents in Leeds fell 4%, Ann Lee said.", "Rents fall")
    newsroom.extract()
    given = ClaimContext(date=MARCH, place="Leeds")
    register_claims(workspace, [ARRESTS], [given])
    request = Request([row["claim_id"] for row in newsroom.claims().values()])
    (batch,) = plan_scoring(workspace, request)
    found = {job.claim: job.item.context for job in read_batch(workspace, batch).jobs}
    lead, date = "Rents in Leeds fell 4%, Ann Lee said.", workspace.now() - timedelta(hours=1)
    assert found[ARRESTS] == given
    assert abs(found["Rents in Leeds fell 4%."].date - date) < timedelta(minutes=5)
    assert vars(found["Rents in Leeds fell 4%."]) | {"date": None} == vars(
        ClaimContext("Rents fall", lead, None, "Leeds", "Ann Lee")
    )
    assert (score_claims(workspace, request), score_claims(workspace, request)) == (2, 0)


def test_the_same_words_at_another_date_or_place_or_from_another_speaker_are_another_claim(newsroom):
    contexts = [
        ClaimContext(),
        ClaimContext(date=MARCH),
        ClaimContext(date=MARCH + timedelta(days=1)),
        ClaimContext(place="Leeds"),
        ClaimContext(speaker="Leeds"),
        ClaimContext(place=" LEEDS"),
    ]
    ids = register_claims(newsroom.workspace, [ARRESTS] * 6, contexts)
    assert (ids[0], len(set(ids)), ids[3]) == (wording_of(ARRESTS).claim_id, 5, ids[5])
    assert register_claims(newsroom.workspace, [ARRESTS] * 6, contexts) == ids
    assert len(newsroom.rows("from raw.claim_contexts")) == 4


def test_no_article_takes_over_a_claim_that_was_given_a_place(newsroom):
    (asked,) = register_claims(newsroom.workspace, [ARRESTS], [ClaimContext(place="Leeds")])
    newsroom.publish("a", ARRESTS)
    newsroom.extract()
    assert [row["claim_id"] != asked for row in newsroom.rows("from live.sightings")] == [True]


def test_a_file_gives_each_claim_its_date_place_and_speaker(workspace, tmp_path):
    (tmp_path / "c.csv").write_text("Claim,Date,Location,Speaker\nA,5 March 2024,Leeds,Ann  Lee\nB,,n/a,\n")
    assert claims_in_file(workspace, tmp_path / "c.csv") == (
        ["A", "B"],
        [ClaimContext(date=MARCH, place="Leeds", speaker="Ann Lee"), ClaimContext()],
    )


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ("03/04/2024,", "may be 04 March 2024 or 03 April 2024"),
        ("last week,", "cannot be read as a date"),
        ("2199-01-01,", "yet to come"),
        ("," + "x" * 301, "`place` is over the limit"),
    ],
)
def test_a_bad_cell_is_refused_with_its_row_and_the_cause(workspace, tmp_path, cells, cause):
    (tmp_path / "c.csv").write_text(f"claim,date,place\nA,,\nB,{cells}\n")
    with pytest.raises(InputError, match=f"row 3: .*{cause}"):
        claims_in_file(workspace, tmp_path / "c.csv")


def test_a_headline_printed_again_is_no_part_of_the_lead():
    assert context_of(ArticleText("Bridge shut", "Bridge shut\n\nWork began.")).lead == "Work began."
