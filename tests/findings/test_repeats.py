import json
from datetime import timedelta

import pytest

from teller.desk.view import open_view
from teller.errors import InputError, TellerError
from teller.pipeline.evidence.sources import add_evidence
from teller.pipeline.findings.dismissals import dismiss_finding
from teller.pipeline.learning.labels import add_ruling, undo_ruling
from teller.pipeline.reporting.marts import publish_snapshot
from teller.publish.daily import read_daily
from teller.publish.proof import urgent_findings
from teller.warehouse.connection import transaction
from tests.conftest import configured
from tests.mail_server import serving_mail
from tests.publish.stored import FORTY, store_news, store_verdict

SOLD = "Quillhaven council has sold the Gull Point lighthouse to a hotel chain."
BOUGHT = "A hotel chain has bought the Gull Point lighthouse from Quillhaven council."
DENIED = "Quillhaven council has not sold the Gull Point lighthouse to a hotel chain."
EDITOR = "editor@desk.example"


def rule_false(room):
    room.publish("Whisper", "sold", "Gone for a song", SOLD)
    room.run()
    add_ruling(room.desk, room.claim_id("has sold"), "false", "An editor", "The council still owns it.")


def test_a_ruling_finds_earlier_and_later_sightings_and_lapses_when_it_is_undone(room):
    room.publish("Radio", "bought", "Fury on the phones", BOUGHT)
    room.publish("Courier", "denied", "Town hall answers", DENIED)
    rule_false(room)
    room.run(days=20)
    (found,) = room.findings(kind="repeat")
    assert found["summary"] == f"Radio carries a claim that the desk ruled false: “{SOLD}”"
    assert found["ruled"]["reason"] == "The council still owns it."

    room.publish("Post", "again", "The things that councils do", SOLD)
    room.run()
    assert [[each["outlet"] for each in finding["proof"]] for finding in room.findings(kind="repeat")] == [
        ["Radio"],
        ["Post"],
    ]
    undo_ruling(room.desk, found["ruled"]["claim_id"])
    assert (room.findings(kind="repeat"), len(room.findings("lapsed"))) == ([], 2)


def test_not_the_same_claim_holds_when_it_appears_again_but_a_dismissal_is_for_one_story(room):
    rule_false(room)
    room.publish("Radio", "bought", "Fury on the phones", BOUGHT)
    room.run(days=20)
    dismiss_finding(room.desk, room.findings()[0]["finding_id"], "dismissed", "An editor")
    room.publish("Post", "bought", "Fury on the phones", BOUGHT)
    room.run(days=20)
    (found,) = room.findings()
    dismiss_finding(room.desk, found["finding_id"], "not_the_same", "An editor", "Another lighthouse.")
    room.publish("Courier", "bought", "Fury on the phones", BOUGHT)
    room.run()
    assert [each["state"] for each in room.findings("%")] == ["dismissed", "not_the_same"]
    with pytest.raises(InputError, match="no finding nothing"):
        dismiss_finding(room.desk, "nothing", "dismissed", "An editor")


def test_a_fact_checkers_false_is_repeated_and_each_urgent_finding_is_sent_once(
    room, tmp_path, site, monkeypatch
):
    reviews = [
        {"claimReviewed": claim, "reviewRating": {"alternateName": rating}, "author": {"name": "Checks"}}
        for claim, rating in [(SOLD, "False"), ("The council runs 14 electric buses.", "True")]
    ]
    (tmp_path / "reviews.json").write_text(json.dumps(reviews))
    add_evidence(room.desk, tmp_path / "reviews.json")
    monkeypatch.setenv("FINDING_WEBHOOK_URL", site.serve("/hook", "ok"))
    with serving_mail(tmp_path, monkeypatch) as mailbox:
        urgent = {"finding_recipients": [EDITOR], "finding_webhook": "json"}
        room.desk = configured(room.desk, delivery=mailbox.settings | urgent)
        with transaction(room.desk) as db:
            store_news(db, "accused")
            store_verdict(db, "accused", "contradicted", FORTY, "contradicts")
        room.publish("Radio", "bought", "Fury on the phones", BOUGHT)
        room.publish("Radio", "buses", "A quieter ride", "The council runs 14 electric buses.")
        mailbox.answer = "451 Try later"
        with pytest.raises(TellerError, match="451 Try later"):
            room.run()
        mailbox.answer = "250 OK"
        assert room.take("send_urgent", "send_urgent") == [1, 0]
        ((to, mail),) = mailbox.mail
        assert (to, len(site.posted)) == ([EDITOR], 1)
        assert (
            mail["Subject"] == f"The desk. Repeat: Radio carries a claim that Checks rated “False”: “{SOLD}”"
        )
        assert all(BOUGHT in mail.get_body([kind]).get_content() for kind in ("plain", "html"))

        room.desk = configured(room.desk, delivery={"finding_priority": 5})
        assert room.take("send_urgent", "send_urgent") == [1, 0]
        assert "Says 40, the source says 14" in mailbox.mail[1][1]["Subject"]


def test_a_ruling_finds_the_same_words_in_every_article_but_the_one_that_had_them_first(room):
    for outlet in ("Whisper", "Post"):
        room.publish(outlet, "sold", "Gone for a song", SOLD)
        room.run()
    add_ruling(room.desk, room.claim_id("has sold"), "misleading", "An editor", "It is only leased.")
    room.take("find_repeats")
    assert [each["summary"].partition(":")[0] for each in room.findings()] == [
        "Post carries a claim that the desk ruled misleading"
    ]


def test_an_article_that_was_on_the_page_that_an_editor_ruled_from_is_not_raised_again(room):
    for outlet in ("Whisper", "Post"):
        room.publish(outlet, "sold", "Gone for a song", SOLD)
        room.run()
    add_ruling(room.desk, room.claim_id("has sold"), "false", "An editor", "The council still owns it.")
    raised = []
    for _ in range(2):
        room.run()
        publish_snapshot(room.desk)
        with open_view(room.desk) as view:
            now = room.desk.now().replace(tzinfo=None)
            urgent = urgent_findings(view.db, now - timedelta(days=1), now, 6, 20)
            raised.append((read_daily(view.db, room.desk).findings, view.lead(7).count, len(urgent)))
        room.publish("Radio", "sold", "Gone for a song", SOLD)
    assert raised == [(0, 0, 0), (1, 1, 1)]


def test_a_post_from_which_no_claim_is_taken_is_compared_whole(room):
    rule_false(room)
    room.desk = configured(room.desk, claims={"min_checkworthiness": 1})
    room.publish("Radio", "post", "Wow", BOUGHT)
    room.run(days=20)
    (found,) = room.findings()
    assert (found["claim_id"], found["proof"][0]["sentence"]) == (None, f"Wow. {BOUGHT}")
    dismiss_finding(room.desk, found["finding_id"], "not_the_same", "An editor")
    room.publish("Post", "post", "Wow", BOUGHT)
    room.run()
    assert room.findings() == []


def test_not_the_same_said_of_a_merged_paraphrase_does_not_silence_the_ruling(room):
    rule_false(room)
    room.publish("Radio", "sold", "Gone for a song", SOLD.replace("to a hotel", "to the hotel"))
    room.run(days=5)
    (found,) = room.findings()
    assert found["claim_id"] == found["ruled"]["claim_id"]
    dismiss_finding(room.desk, found["finding_id"], "not_the_same", "An editor")
    room.publish("Post", "again", "The things that councils do", SOLD)
    room.run()
    assert [each["proof"][0]["outlet"] for each in room.findings()] == ["Post"]
