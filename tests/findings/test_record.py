"""What the marts, pages and exports say of claims whose articles were edited, or quote different people."""

import io
import json
import re
import shutil
from datetime import timedelta
from html import unescape

import pytest

from teller.config import load_config
from teller.errors import InputError
from teller.pipeline.news.feeds import add_feeds
from teller.pipeline.reporting.exporting import export
from teller.pipeline.reporting.marts import publish_snapshot
from teller.publish.claims import read_dossier
from teller.publish.reach import who_reports
from teller.publish.speakers import speaker_in, whose_claim
from teller.publish.stories import read_speaker
from teller.stories.speakers import is_a_person
from teller.warehouse.connection import snapshot, transaction
from teller.workspace import Workspace
from tests.conftest import NOW, column, configured, rows
from tests.findings.newsroom import Newsroom

FERRY = "The Skerry Island ferry carried {} passengers last year"
TOLL = "At least {} people have died in the floods in Marrow Valley since Monday."
BRIDGE = "The Tarn Bridge in Quillhaven cost £{} million to rebuild in 2024."
CANNERY = "The Saltmarsh cannery laid off 85 workers in Quillhaven in 2024"
LIBRARY = "Quillhaven library lent 91,000 books to 4,200 readers in 2024."
ROOF = "The new roof at Heron Lane School in Quillhaven cost £590,000."
START = NOW.replace(tzinfo=None)
PUBLISHED, EDITED = START - timedelta(minutes=5), START + timedelta(days=1, hours=1)


@pytest.fixture(scope="module")
def room(initialised_home, tmp_path_factory):
    """The Courier publishes, the Wire follows an hour later, and next day the Courier edits."""
    desk = Workspace.open(shutil.copytree(initialised_home, tmp_path_factory.mktemp("record") / "desk"), NOW)
    settings = {"min_checkworthiness": 0, "paraphrase_model": ""}
    room = Newsroom(configured(desk, claims=settings, ingest={"page_seconds": 0}))
    room.publish("Courier", "ferry", "Ferry news", f"{FERRY.format('512,000')}, Mayor Ann Lee said.")
    room.publish("Courier", "floods", "Flood news", TOLL.format(12))
    room.publish("Courier", "library", "Library news", LIBRARY)
    room.publish("Courier", "bridge", "Bridge news", BRIDGE.format(14))
    room.publish("Radio", "cannery", "Cannery news", f"{CANNERY}.")
    room.run()
    room.publish("Wire", "ferry", "Ferry news", f"{FERRY.format('512,000')}.")
    room.publish("Wire", "bridge", "Bridge news", BRIDGE.format(41))
    room.publish("Wire", "cannery", "Cannery news", f"{CANNERY}, Mayor Bob Ray said.")
    undated = f"<item><title>Roof news</title><link>https://post.example/1</link><description>{ROOF}</description></item>"
    feed = room.desk.home / "undated.xml"
    feed.write_text(
        f'<rss version="2.0"><channel><title>Post</title>{undated}</channel></rss>', encoding="utf-8"
    )
    add_feeds(room.desk, str(feed))
    room.run(days=1)
    room.publish("Courier", "ferry", "Ferry news", f"{FERRY.format('212,000')}, the Treasury said.")
    room.publish("Courier", "floods", "Flood news", TOLL.format(19))
    room.publish("Courier", "library", "Library news", "It opens at nine.")
    room.publish("Courier", "bridge", "Bridge news", BRIDGE.format(41))
    room.run()
    with transaction(room.desk) as db:
        ruled = db.column("select claim_id from verdicts where regexp_matches(claim, 'Skerry|laid off|590')")
        db.append(
            "rulings",
            [{"claim_id": each, "ruling": "false", "editor": "Jo", "reason": "No."} for each in ruled],
        )
    publish_snapshot(room.desk)
    return room


def details(room, words):
    with snapshot(room.desk) as db:
        return read_dossier(db, room.claim_id(words))


def exported(desk, what, claim_id=None, day=None):
    out = io.BytesIO()
    export(desk, what, None, claim_id, day, out)
    return out.getvalue().decode()


def dossier(room, words, day=None):
    page = exported(room.desk, "dossier", room.claim_id(words), day)
    return " ".join(unescape(re.sub(r"<style>.*</style>|<[^>]+>", "", page, flags=re.S)).split())


def test_a_corrected_claim_keeps_its_first_outlet_speaker_and_time(room):
    old, new = details(room, "512,000"), details(room, "212,000")
    assert (old["publisher"], old["speaker"], old["first_seen_at"]) == ("Courier", "Mayor Ann Lee", PUBLISHED)
    assert (old["outlets"], old["is_withdrawn"], old["replaced_by"]) == (1, False, new["claim_id"])
    assert (new["first_seen_at"], new["replaces"]) == (EDITED, old["claim_id"])
    assert [(each["publisher"], each["is_first"]) for each in old["sightings"]] == [("Wire", False)]
    assert [(e["url"], e["state"], e["ended_at"], e["is_first"]) for e in old["sighting_history"]] == [
        ("https://courier.example/ferry", "corrected", EDITED, True),
        ("https://wire.example/ferry", "standing", None, False),
    ]
    assert who_reports(old) == (
        "In the desk's feeds, only Wire was found to report it still. "
        "Only Courier attributed it to Mayor Ann Lee. "
        "Courier had it, and has since corrected it."
    )


def test_only_a_changed_fact_is_called_a_correction(room):
    states = [details(room, each)["sighting_history"][0]["state"] for each in ("£14", "least 12", "91,000")]
    assert states == ["corrected", "replaced", "dropped"]
    assert "orrect" not in dossier(room, "least 12") + dossier(room, "least 19") + dossier(room, "91,000")
    library = details(room, "91,000")
    assert (library["publisher"], library["first_seen_at"], library["outlets"]) == ("Courier", PUBLISHED, 0)


def test_dossiers_link_the_old_claim_and_the_new_and_give_years(room):
    old, new = dossier(room, "512,000"), dossier(room, "212,000")
    assert "Courier, 15 July 2025, under the headline “Ferry news”. Still in 1 outlet: Wire." in old
    assert f"Corrected by Courier, as first seen on {EDITED:%d Jul 2025 %H:%M}. It became “The Skerry" in old
    assert "Courier, first seen 16 July 2025" in new
    assert (
        f"A correction by Courier, first seen on {EDITED:%d Jul 2025 %H:%M}. It had said “The Skerry" in new
    )
    for one, other in (("512,000", "212,000"), ("212,000", "512,000")):
        assert f'data-desk="/claims/{room.claim_id(other)}"' in exported(
            room.desk, "dossier", room.claim_id(one)
        )
    assert not re.search(r"Jul \d\d:", old + new)


def test_a_past_day_knows_nothing_of_a_later_correction(room):
    then = dossier(room, "512,000", NOW.date())
    assert ("In 2 outlets: also Wire." in then, "orrect" in then) == (True, False)


def test_an_edit_to_a_claim_that_another_outlet_had_is_dated_at_the_edit(room):
    query = "select changed_at from verdict_changes where cause = 'article' and claim_id = ?"
    assert column(room.desk, query, room.claim_id("£41")) == [EDITED]
    assert details(room, "£41")["publisher"] == "Wire"


def test_a_speaker_is_credited_only_where_quoted(room):
    cannery = details(room, "laid off")
    assert (cannery["publisher"], cannery["speaker"], cannery["status_is_about"]) == ("Radio", None, "outlet")
    assert whose_claim(cannery).startswith("Said by Mayor Bob Ray, according to Wire. ")
    assert whose_claim(cannery).endswith("It is also stated as fact by Radio.")
    assert [speaker_in(cannery, [each["article_id"]]) for each in cannery["sightings"]] == [
        None,
        "Mayor Bob Ray",
    ]
    assert rows(room.desk, "select publisher from speakers where speaker = 'Bob Ray'") == [
        {"publisher": "Wire"}
    ]


def test_a_speakers_page_keeps_a_corrected_quote_and_marks_it(room):
    speaker_id = details(room, "512,000")["sighting_history"][0]["speaker_id"]
    with snapshot(room.desk) as db:
        (claim,) = read_speaker(db, speaker_id, 10, 0)
    assert [(each["publisher"], each["state"]) for each in claim["sightings"]] == [("Courier", "corrected")]


def test_an_undated_item_is_only_said_to_be_first_seen(room):
    assert "Post, first seen 15 July 2025, under the headline “Roof news”." in dossier(room, "590,000")
    assert column(room.desk, "select distinct publisher from story_articles where not is_dated") == ["Post"]


def test_claim_reviews_have_a_public_url_and_typed_authors(room, caplog):
    desk = configured(room.desk, desk={"fact_check_url": "https://news.example/checks#{claim_id}"})
    reviews = {each["identifier"]: each for each in json.loads(exported(desk, "claimreview"))}
    old, new, cannery, roof = (reviews[room.claim_id(each)] for each in ("512,", "212,", "laid off", "590,"))
    assert (old["url"], caplog.messages) == (f"https://news.example/checks#{old['identifier']}", [])
    assert old["itemReviewed"]["author"] == {"@type": "Person", "name": "Mayor Ann Lee"}
    (appearance,) = old["itemReviewed"]["appearance"]
    assert (appearance["url"], appearance["dateModified"]) == ("https://courier.example/ferry", "2025-07-16")
    assert "212,000" in appearance["correction"]
    assert new["itemReviewed"]["author"]["@type"] == "Organization"
    assert ("author" in cannery["itemReviewed"], len(cannery["itemReviewed"]["appearance"])) == (False, 2)
    assert "datePublished" not in json.dumps(roof["itemReviewed"])


def test_without_the_setting_a_claim_review_has_no_url_and_says_so(room, caplog):
    desk = configured(room.desk, delivery={"desk_url": "https://airflow.example/teller"})
    assert "airflow.example" not in exported(desk, "claimreview")
    assert "desk.fact_check_url in teller.toml" in caplog.text


@pytest.mark.parametrize(
    "url",
    ["https://news.example/checks", "news.example/{claim_id}", "https://a.example/teller/claims/{claim_id}"],
)
def test_a_fact_check_address_must_be_public_and_name_the_claim(tmp_path, url):
    (file := tmp_path / "teller.toml").write_text(
        f'[desk]\nfact_check_url = "{url}"\n[delivery]\ndesk_url = "https://a.example/teller/"'
    )
    with pytest.raises(InputError, match="fact_check_url"):
        load_config(file)


def test_people_are_told_from_organisations():
    people = [
        "Ann Lee",
        "Ms Quill",
        "The mayor",
        "a witness",
        "a source",
        "Trump",
        "a spokesman for Mayor Lee",
    ]
    bodies = ["the Treasury", "officials", "Police", "World Health Organization", "Russia", "NASA"]
    assert [each for each in people + bodies if is_a_person(each, None)] == people
