"""The same words are one claim only when they tell of one event."""

from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from teller.claims import extraction
from teller.claims.context import context_of
from teller.claims.events import same_event
from teller.claims.grouping import wording_of
from teller.claims.records import ArticleText, Sentence, Statement
from teller.pipeline.news.claims import register_claims

ARRESTS = "Police arrested 2 people."
STOCK = (
    "Police arrested two men on suspicion of drug offences after raiding a house early on Tuesday morning."
)
RAID = ("Jeweller raided in Leeds", "Masked robbers smashed into a jeweller's shop on Briggate.")
RAID_AGAIN = ("Leeds jeweller hit by masked robbers", "A shop on Briggate was raided.")
OTHER_RAID = ("Jeweller raided in York", "Masked robbers smashed into a jeweller's shop on Stonegate.")
MARCH = ("Crowds march against a dam", "Thousands walked to the town hall.")
FAIR = ("Scuffles mar a fair", "Stalls shut early.")


def context(story, days=0):
    return context_of(ArticleText(*story), datetime(2024, 12, 1, 9, tzinfo=UTC) + timedelta(days=days))


@pytest.mark.parametrize(
    ("claim", "one", "other", "days", "is_same"),
    [
        (ARRESTS, RAID, RAID_AGAIN, 1, True),
        (ARRESTS, RAID, OTHER_RAID, 0, False),
        (ARRESTS, MARCH, FAIR, 0, False),
        (ARRESTS, ("Leeds jeweller raided by gang", ""), ("Paris jeweller raided by gang", ""), 0, False),
        ("Police arrested ፪ people.", MARCH, FAIR, 0, False),
        (STOCK, MARCH, FAIR, 0, False),
        (STOCK, RAID, RAID_AGAIN, 0, True),
        (ARRESTS, RAID, RAID_AGAIN, 30, False),
        ("Police arrested two people in Yorkshire.", RAID, OTHER_RAID, 0, False),
        ("The company cut 2,000 jobs.", ("Losses at Acme", ""), ("Losses at Bolt", ""), 0, False),
        ("The ferry carried 212,000 passengers last year.", MARCH, FAIR, 10, True),
        ("The ferry carried 212,000 passengers last year.", MARCH, MARCH, 45, False),
        ("Floods hit 400 homes in Eastwick on Tuesday.", MARCH, MARCH, 7, False),
        ("Floods hit 400 homes in Eastwick.", RAID, OTHER_RAID, 20, True),
        ("Air strikes in Gaza kill eight, including two children", MARCH, MARCH, 14, False),
        ("Vaccines cause autism.", RAID, OTHER_RAID, 400, True),
        ("Ann Lee was born in Kenya.", RAID, OTHER_RAID, 400, True),
        ("Rents in Leeds fell 4% in 2023.", MARCH, OTHER_RAID, 400, True),
        ("The drug causes cancer.", RAID, OTHER_RAID, 0, False),
    ],
)
def test_the_articles_decide_where_the_words_could_be_of_two_events(claim, one, other, days, is_same):
    assert same_event(claim, context(one), context(other, days)) is is_same


@settings(max_examples=50, derandomize=True)
@given(st.text(max_size=60) | st.just(ARRESTS), *[st.sampled_from([RAID, RAID_AGAIN, OTHER_RAID, MARCH])] * 2)
def test_the_order_of_two_articles_does_not_matter(claim, one, other):
    assert same_event(claim, context(one), context(other)) == same_event(claim, context(other), context(one))


def publish(newsroom, article_id, story, sentence=ARRESTS):
    newsroom.publish(article_id, f"{story[1]} {sentence}", story[0], publisher=article_id)


def sighted(newsroom):
    return {row["article_id"]: row["claim_id"] for row in newsroom.rows("from live.sightings")}


@pytest.mark.parametrize("at_once", [True, False])
def test_each_event_has_its_own_claim_and_the_first_has_the_id_of_the_words(newsroom, at_once):
    for article_id, story in zip("abcde", [MARCH, RAID, OTHER_RAID, RAID_AGAIN, MARCH], strict=True):
        publish(newsroom, article_id, story)
        if not at_once:
            newsroom.extract()
    newsroom.extract()

    ids = sighted(newsroom)
    assert (ids["a"], ids["e"], ids["d"]) == (wording_of(ARRESTS).claim_id, ids["a"], ids["b"])
    assert sorted(row["outlets"] for row in newsroom.rows("from live.claims")) == [1, 2, 2]


def test_an_article_checked_at_its_address_finds_the_claim_of_its_own_event(newsroom):
    publish(newsroom, "a", MARCH)
    publish(newsroom, "b", RAID)
    newsroom.extract()
    contexts = [context_of(ArticleText(*story)) for story in (RAID_AGAIN, OTHER_RAID)]

    known, new = register_claims(newsroom.workspace, [ARRESTS] * 2, contexts)
    assert (known, new in sighted(newsroom).values()) == (sighted(newsroom)["b"], False)
    publish(newsroom, "c", OTHER_RAID)
    newsroom.extract()
    assert sighted(newsroom)["c"] == new


def test_a_withdrawn_claim_is_still_of_its_event(newsroom):
    publish(newsroom, "a", RAID)
    newsroom.extract()
    publish(newsroom, "a", RAID, "")
    newsroom.extract()
    publish(newsroom, "b", MARCH)
    newsroom.extract()
    assert sighted(newsroom)["b"] != wording_of(ARRESTS).claim_id


def test_an_edit_keeps_a_claim_that_an_earlier_release_merged(newsroom, monkeypatch):
    publish(newsroom, "a", RAID)
    publish(newsroom, "b", MARCH)
    with monkeypatch.context() as earlier:
        earlier.setattr("teller.claims.events.same_event", lambda *_: True)
        newsroom.extract()
    before = sighted(newsroom)
    publish(newsroom, "b", FAIR)

    assert (newsroom.extract().new_claims, sighted(newsroom)) == (0, before)


@pytest.mark.parametrize(
    ("wording", "claim"),
    [
        ("The company cut 40 jobs.", "The company cut 40 jobs."),
        ("Rents fell 4%, he said.", "Rents fell 4%."),
        ("Watch: Acme cuts 40 jobs at its plant", "Watch: Acme cuts 40 jobs at its plant"),
        ("NPR's Ann Lee speaks with 3 workers.", "NPR's Ann Lee speaks with 3 workers."),
    ],
)
def test_an_edit_elsewhere_keeps_a_claim_that_an_earlier_release_worded(
    newsroom, monkeypatch, wording, claim
):
    text = f"Acme Ltd is shrinking.\n{wording}"
    statement = Statement(Sentence(wording, "text", text.index(wording), len(text)), claim)
    newsroom.publish("a", text)
    with monkeypatch.context() as earlier:
        earlier.setattr(extraction, "statements_in", lambda _: [statement])
        newsroom.extract()
    before = newsroom.claims()
    newsroom.publish("a", f"{text}\nMore follows soon.")
    newsroom.extract()

    assert (list(before), newsroom.claims()) == ([claim], before)


def test_a_name_corrected_in_another_sentence_makes_a_new_claim(newsroom):
    for name in ("Tom Ray", "Tom Rae"):
        newsroom.publish("a", f"Mr {name} resigned. He left 40 jobs unfilled.")
        newsroom.extract()
    old, new = (newsroom.claims()[f"Tom {name} left 40 jobs unfilled."] for name in ("Ray", "Rae"))
    assert (old["withdrawn"], new["replaces"]) == (True, old["claim_id"])


def test_a_denial_added_by_an_edit_still_withdraws_the_claim(newsroom):
    for text in ("The flood hit 40 homes.", "The flood hit 40 homes. That is false."):
        newsroom.publish("a", text)
        newsroom.extract()
    assert newsroom.claims()["The flood hit 40 homes."]["withdrawn"]
