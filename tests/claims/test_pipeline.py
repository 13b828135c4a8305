import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from teller.errors import InputError
from teller.pipeline.news.claims import ClaimCounts, claims_in, extract_claims, register_claims
from teller.pipeline.reporting.marts import publish_snapshot

FORTY = "The flood destroyed 40 homes in Eastwick."
FOURTEEN = "The flood destroyed 14 homes in Eastwick."


def test_a_claim_in_thirty_outlets_is_one_claim_with_thirty_sightings(newsroom):
    wordings = [
        FORTY,
        "The flood has destroyed 40 homes in Eastwick, officials said.",
        f"EASTWICK (Wire) - {FORTY}",
    ]
    for number in range(30):
        newsroom.publish(
            f"a{number}", wordings[number % 3], publisher=f"Outlet {number}", hours_ago=30 - number
        )

    assert newsroom.extract() == ClaimCounts(articles=30, new_claims=1, sightings=30)

    claim = newsroom.claims()[FORTY]
    assert (claim["outlets"], claim["publisher"]) == (30, "Outlet 0")
    assert claim["first_seen_at"] == newsroom.workspace.now() - timedelta(hours=30)


def test_a_later_run_finds_the_claim_again_and_a_repeated_run_does_nothing(newsroom):
    newsroom.publish("a", FORTY)
    newsroom.extract()
    newsroom.publish("b", FORTY.upper(), publisher="Herald")

    assert newsroom.extract() == ClaimCounts(articles=1, sightings=1)
    assert newsroom.extract() == ClaimCounts()


def test_runs_at_the_same_time_read_each_article_once(newsroom):
    newsroom.publish("a", FORTY)
    with ThreadPoolExecutor(3) as pool:
        counts = list(pool.map(lambda _: newsroom.extract(), range(3)))

    assert sum(each.articles for each in counts) == len(newsroom.rows("from raw.sightings")) == 1


def test_a_corrected_figure_is_a_new_claim_that_replaces_the_old(newsroom):
    newsroom.publish("a", FORTY)
    newsroom.extract()
    newsroom.publish("a", FOURTEEN)
    assert not newsroom.claims()[FORTY]["withdrawn"]

    newsroom.extract()
    old, new = (newsroom.claims()[claim] for claim in (FORTY, FOURTEEN))
    assert (old["withdrawn"], old["outlets"], old["replaces"]) == (True, 0, None)
    assert (new["withdrawn"], new["replaces"]) == (False, old["claim_id"])
    assert new["first_seen_at"] == newsroom.workspace.now()

    newsroom.publish("a", FORTY)
    newsroom.extract()
    assert [claim for claim, row in newsroom.claims().items() if not row["withdrawn"]] == [FORTY]
    assert newsroom.claims()[FORTY]["claim_id"] == old["claim_id"]


def test_a_claim_stands_while_another_outlet_carries_it(newsroom):
    newsroom.publish("a", FORTY)
    newsroom.publish("b", FORTY, publisher="Herald")
    newsroom.extract()
    newsroom.publish("a", FOURTEEN)
    newsroom.extract()

    old = newsroom.claims()[FORTY]
    assert (old["withdrawn"], old["publisher"]) == (False, "Gazette")


def test_a_claim_still_in_the_article_is_not_pushed_out_by_an_edit(workspace, open_newsroom):
    newsroom = open_newsroom(workspace, per_article=1)
    newsroom.publish("a", FORTY)
    newsroom.extract()
    before = newsroom.claims()
    newsroom.publish("a", f"Repairs cost £1,250,000 last winter. {FORTY}")
    newsroom.extract()

    assert newsroom.claims() == before
    assert newsroom.rows("select start_offset from live.sightings") == [{"start_offset": 37}]


@pytest.mark.parametrize(
    ("page", "withdrawn"), [("Of the 40 gone, few were insured.", False), ("Few were hit.", True)]
)
def test_the_page_displacing_the_summary_withdraws_only_what_it_does_not_bear_out(newsroom, page, withdrawn):
    newsroom.publish("a", FORTY, text_source="summary")
    newsroom.extract()
    newsroom.publish("a", page)
    newsroom.extract()

    assert newsroom.claims()[FORTY]["withdrawn"] is withdrawn


def test_skipped_articles_give_no_claims_and_satire_gives_its_reason(newsroom):
    for reason in ("old", "language", "satire"):
        newsroom.publish(reason, FORTY, skip_reason=reason)
    newsroom.extract()

    assert newsroom.claims() == {}
    assert newsroom.rows("select article_id, reason from live.set_aside") == [
        {"article_id": "satire", "reason": "satire"}
    ]


def test_an_outlet_that_debunks_a_claim_has_no_sighting_of_it(newsroom):
    newsroom.publish("a", FORTY, publisher="Rumour Mill")
    newsroom.publish("b", f"{FORTY[:-1]}, a post says. That is false.", publisher="Herald")
    newsroom.extract()

    assert newsroom.rows("select publisher from live.sightings") == [{"publisher": "Rumour Mill"}]


def test_registered_claims_keep_their_text_and_share_an_id_only_with_the_same_text(newsroom):
    newsroom.publish("a", FORTY)
    newsroom.extract()
    texts = [FORTY.lower(), f" {FORTY}\n", "Why?", "Why?", "'; drop table raw.claims; --"]

    ids = register_claims(newsroom.workspace, texts)

    stored = {row["claim_id"]: claim for claim, row in newsroom.claims().items()}
    assert [stored[each] for each in ids] == [text.strip() for text in texts]
    assert len(stored) == 4
    assert register_claims(newsroom.workspace, texts) == ids
    assert register_claims(newsroom.workspace, []) == []


def test_a_registered_claim_gains_the_sightings_that_come_later(newsroom):
    (claim_id,) = register_claims(newsroom.workspace, [FORTY.removesuffix(".")])
    newsroom.publish("a", FORTY)
    newsroom.extract()

    assert newsroom.rows("select claim_id from live.sightings") == [{"claim_id": claim_id}]


@pytest.mark.parametrize(("text", "cause"), [(" ", "Claim 2 is empty"), ("word " * 3000, "limit of 10,000")])
def test_an_unusable_claim_is_refused_and_nothing_is_stored(newsroom, text, cause):
    with pytest.raises(InputError, match=cause):
        register_claims(newsroom.workspace, [FORTY, text])
    assert newsroom.claims() == {}


def test_an_unknown_model_is_named(workspace, open_newsroom):
    with pytest.raises(InputError, match=r"claims\.extractor_model is 'writter'"):
        open_newsroom(workspace, extractor_model="writter").extract()


def test_the_marts_give_each_sentence_with_its_place(desk, open_newsroom, teller):
    newsroom = open_newsroom(desk)
    text = f'Is the town safe? "{FORTY[:-1]}," Ann Lee said.'
    newsroom.publish("a", text)
    newsroom.extract()
    publish_snapshot(desk)

    (sighting,) = json.loads(teller("sql", "from sightings", "--format", "json").out)
    assert text[sighting["start_offset"] : sighting["end_offset"]] == sighting["wording"]
    assert (sighting["speaker"], sighting["part"], sighting["is_first"]) == ("Ann Lee", "text", True)
    aside = json.loads(teller("sql", "select wording, reason from set_aside", "--format", "json").out)
    assert aside == [{"wording": "Is the town safe?", "reason": "question"}]


def test_the_shipped_head_finds_claims_beyond_politics(newsroom):
    claims = [
        "Parish council sells allotments to supermarket chain",
        "A daily aspirin reduced strokes by a fifth in older women.",
        "The telescope has found oxygen in the most distant galaxy known.",
    ]
    chatter = "What a lovely surprise that was. Thanks for reading, and see you soon."
    newsroom.publish("a", f"{chatter} {claims[1]} {claims[2]}", title=claims[0])

    assert sorted(claims_in(newsroom.workspace, claims[0], f"{chatter} {claims[1]} {claims[2]}")) == sorted(
        claims
    )
    assert newsroom.claims() == {}
    extract_claims(newsroom.workspace)
    assert newsroom.claims().keys() == set(claims)
