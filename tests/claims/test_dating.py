from datetime import timedelta

from tests.conftest import NOW, later

FARES, RENTS, WAGES = (
    "Fares rose 9% in Leeds.",
    "Rents fell by 4,250 pounds in York.",
    "Wages grew 3% in Hull.",
)


def seen(newsroom):
    found = newsroom.rows("select wording, seen_at from live.sightings")
    return {each["wording"]: (each["seen_at"] - NOW) / timedelta(hours=1) for each in found}


def test_a_sentence_from_an_edit_before_the_first_reading_is_dated_at_the_edit(newsroom, open_newsroom):
    newsroom.publish("a", FARES)
    afterwards = open_newsroom(later(newsroom.workspace, hours=2))
    afterwards.publish("a", f"{FARES} {RENTS}", hours_ago=3)
    afterwards.extract()
    assert seen(afterwards) == {FARES: -1, RENTS: 2}


def test_an_old_sentence_that_is_chosen_only_after_an_edit_keeps_the_articles_date(workspace, open_newsroom):
    newsroom = open_newsroom(workspace, per_article=1)
    newsroom.publish("a", f"{RENTS} {FARES}")
    newsroom.extract()
    afterwards = open_newsroom(later(workspace, hours=2), per_article=2)
    afterwards.publish("a", FARES, hours_ago=3)
    afterwards.extract()
    assert seen(afterwards) == {FARES: -1}


def test_a_claim_that_is_dropped_and_taken_up_again_has_both_sightings(workspace, open_newsroom):
    for hours, text in enumerate([f"{FARES} {WAGES}", FARES, f"{FARES} {WAGES}"]):
        newsroom = open_newsroom(later(workspace, hours=hours))
        newsroom.publish("a", text, hours_ago=hours + 1)
        newsroom.extract()
    spells = newsroom.rows(f"from live.sighting_history where wording = '{WAGES}' order by seen_at")
    hour = timedelta(hours=1)
    assert [(e["seen_at"], e["ended_at"]) for e in spells] == [
        (NOW - hour, NOW + hour),
        (NOW + 2 * hour, None),
    ]
    assert (newsroom.claims()[WAGES]["first_seen_at"], newsroom.claims()[WAGES]["outlets"]) == (NOW - hour, 1)


def test_reading_the_page_in_place_of_its_teaser_is_no_edit(newsroom):
    newsroom.publish("a", RENTS, text_source="summary")
    newsroom.extract()
    newsroom.publish("a", RENTS.replace("4,250", "4,257"))
    newsroom.extract()
    query = "select is_edited, new_wording from live.sighting_history where ended_at is not null"
    assert newsroom.rows(query) == [{"is_edited": False, "new_wording": RENTS.replace("4,250", "4,257")}]
