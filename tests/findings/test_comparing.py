from dataclasses import replace

import pytest

from teller.errors import TellerError
from teller.pipeline.findings import comparing
from teller.pipeline.findings.dismissals import dismiss_finding
from teller.pipeline.reporting.reports import rebuild_report
from teller.publish.daily import read_daily
from teller.publish.digest import digest
from teller.publish.page import render
from teller.warehouse.connection import transaction
from tests.conftest import NOW, column, later, rows
from tests.publish.stored import FORTY, store_news, store_verdict

FIRE = "Fire at Gull Point boatyard causes £{} million of damage"
BLAZE = "Gull Point boatyard fire leaves £{} million of damage"
ROOF = "The new roof at Heron Lane Primary School cost £{},000."
WIRE = (
    "The Skerry Island ferry ran aground off Gull Point on Monday with 140 passengers on board. "
    "Lifeboats from two stations took them ashore before dusk, and the owners have promised an inquiry."
)


def daily_of(desk):
    with transaction(desk) as db:
        return read_daily(db, desk)


def test_a_discrepancy_is_raised_once_stays_dismissed_and_returns_with_other_facts(room):
    room.publish("Courier", "fire", FIRE.format(4))
    room.publish("Radio", "fire", BLAZE.format(40))
    room.publish("Radio", "buses", "Council buys 14 electric buses")
    room.run()
    (found,) = room.findings()
    assert found["kind"] == "discrepancy"
    assert {(each["outlet"], each["words"]) for each in found["proof"]} == {
        ("Courier", "£4 million"),
        ("Radio", "£40 million"),
    }
    stories = "select (story_id, articles, outlets, voices) from stories order by articles desc"
    assert column(room.desk, stories)[0] == (found["story_id"], 2, 2, 2)

    dismiss_finding(room.desk, found["finding_id"], "dismissed", "An editor")
    room.publish("Post", "fire", "Boatyard blaze at Gull Point did £40 million of damage")
    room.publish("Courier", "fire", FIRE.format(4), "Crews are still there.")
    room.run()
    times = {each["outlet"]: each["written_at"] for each in room.findings("dismissed")[0]["proof"]}
    assert times["Courier"] == times["Radio"]
    assert (room.findings(), daily_of(room.desk).findings) == ([], 0)
    assert column(room.desk, stories)[0] == (found["story_id"], 3, 3, 3)
    dismiss_finding(room.desk, found["finding_id"], None, "An editor")
    assert "Post" in room.findings()[0]["summary"]

    dismiss_finding(room.desk, found["finding_id"], "dismissed", "An editor")
    room.publish("Courier", "fire", FIRE.format(9))
    room.run()
    assert ["£9 million" in each["summary"] for each in room.findings() if each["kind"] == "discrepancy"] == [
        True
    ]


def test_a_correction_names_who_still_has_the_old_version_and_a_past_day_keeps_it(room):
    room.publish("Courier", "roof", "New roof for Heron Lane school", ROOF.format(950))
    room.publish("Post", "roof", "Heron Lane school gets a new roof", ROOF.format(950))
    room.run()
    room.publish("Courier", "roof", "New roof for Heron Lane school", ROOF.format(590))
    room.run(days=1)
    said = "Courier changed “£950,000” to “£590,000”, with no note in its feed."
    (found,) = room.findings()
    assert found["summary"] == f"{said} Post still has the old version."
    assert (found["claim_id"], int(found["priority"])) == (room.claim_id("590,000"), 3)
    times = [each["written_at"].strftime("%H:%M") for each in found["proof"]]
    assert times == ["11:55", "13:00", "11:55"]

    room.publish("Post", "roof", "Heron Lane school gets a new roof", ROOF.format(590))
    stored = rows(room.desk, "from raw.findings order by seq")
    room.run()
    assert [each["summary"] for each in room.findings()] == [said, said.replace("Courier", "Post")]
    assert rows(room.desk, "from raw.findings order by seq")[: len(stored)] == stored
    past = rebuild_report(room.desk, NOW.date()).read_text()
    assert ("Post still has the old version" in past, "Post changed" in past) == (True, False)


def test_a_toll_that_grows_is_a_timeline_and_wire_copies_are_one_voice(room):
    room.publish("Courier", "flood", "Lark Valley floods kill 12 people")
    room.publish("Wire", "ferry", "Ferry runs aground off Gull Point", WIRE)
    room.run(hours=9)
    room.publish("Radio", "flood", "Death toll from Lark Valley floods rises to 21")
    room.publish("Post", "ferry", "Passengers rescued as ferry runs aground", WIRE)
    room.run()
    assert room.findings("%") == []
    assert column(room.desk, "select (value, publisher) from story_tallies order by written_at") == [
        (12, "Courier"),
        (21, "Radio"),
    ]
    assert column(room.desk, "select (outlets, voices) from stories order by voices") == [(2, 1), (2, 2)]
    daily = daily_of(room.desk)
    page = render("daily.html", room.desk.config.desk, daily=daily)
    assert "feeds, only Wire was found to report it in its own words. Post carries the text of Wire." in page
    (widespread,) = digest(daily, room.desk.config).data["widespread"]
    assert widespread["outlets"] == ["Wire", "Post"]

    written = column(room.desk, "select max(seq) from raw.comparisons")
    assert room.take("group", "compare", "find_repeats", "sort_into_beats") == [0, 0, 0, 0]
    assert column(room.desk, "select max(seq) from raw.comparisons") == written


def test_a_copy_that_came_before_its_agencys_credit_gets_the_agencys_voice(room):
    room.publish("Post", "ferry", "Passengers rescued as ferry runs aground", WIRE)
    room.run()
    room.publish("Courier", "ferry", "Ferry runs aground off Gull Point", f"QUILLHAVEN (Reuters) - {WIRE}")
    room.run()
    assert column(room.desk, "select voice from story_articles") == ["Reuters", "Reuters"]


def test_a_story_that_fails_is_set_aside_and_a_damaged_cache_is_made_anew(room, monkeypatch):
    def failing(story, embed):
        if "buses" in story.accounts[0].title:
            raise ValueError("no")
        return compare(story, embed)

    compare = comparing.compare
    monkeypatch.setattr(comparing, "compare", failing)
    room.publish("Courier", "fire", FIRE.format(4))
    room.publish("Radio", "fire", BLAZE.format(40))
    room.publish("Radio", "buses", "Council buys 14 electric buses")
    room.run()
    assert len(room.findings()) == 1
    page = render("daily.html", room.desk.config.desk, daily=daily_of(room.desk))
    assert "The story “Council buys 14 electric buses” was not searched for discrepancies" in page

    monkeypatch.undo()
    (room.desk.state / "findings-cache.sqlite").write_bytes(b"not a database" * 100)
    with pytest.raises(TellerError, match="makes it anew"):
        room.take("compare")
    room = replace(room, desk=later(room.desk, hours=1))
    assert (room.take("compare"), column(room.desk, "from failures")) == ([0], [])


def test_one_speaker_under_three_names_has_one_record(room):
    room.publish(
        "Courier",
        "wall",
        "Quillhaven sea wall to be rebuilt",
        "Mayor Ann Lee said that the sea wall cost £4 million to repair. "
        "Ms Lee said that 38 homes were flooded in January.",
    )
    room.publish(
        "Radio", "wall", "Quillhaven to rebuild its sea wall", "The mayor said that the wall is 90 years old."
    )
    room.publish(
        "Radio", "ward", "Maternity ward is full", "Nurse Ann Lee said that the ward delivered 640 babies."
    )
    room.run()
    query = "select (any_value(speaker), count(*)) from speakers group by speaker_id order by count(*)"
    assert column(room.desk, query) == [("Ann Lee", 1), ("Ann Lee", 3)]


def test_the_command_line_lists_dismisses_and_restores(teller, desk):
    with transaction(desk) as db:
        store_news(db, "accused")
        store_verdict(db, "accused", "contradicted", FORTY, "contradicts")
    (finding_id,) = column(desk, "select finding_id from findings")
    assert "Says 40, the source says 14: “The claim called accused.”" in teller("findings", "list").out
    refused = [teller("findings", action, finding_id, "--by", "Ed") for action in ("not-the-same", "restore")]
    assert [(each.status, "dismiss" in each.err) for each in refused] == [(2, True)] * 2
    teller("findings", "dismiss", finding_id, "--by", "Ed")
    with transaction(desk) as db:
        store_verdict(db, "accused", "contradicted", FORTY, "contradicts")
    assert teller("findings", "list").out == "No finding is open.\n"
    with transaction(desk) as db:
        store_verdict(db, "accused", "contradicted", replace(FORTY, stated="15"), "contradicts")
    teller("findings", "restore", finding_id, "--by", "Ed")
    assert column(desk, "select state from findings order by summary") == ["lapsed", "open"]
