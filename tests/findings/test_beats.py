from dataclasses import replace

import pytest

from teller.config import load_config
from teller.errors import InputError
from teller.pipeline.reporting.reports import deliver_report
from tests.conftest import column, configured
from tests.mail_server import serving_mail

HEALTH = {"about": "Health: hospitals, disease outbreaks and vaccines", "recipients": ["health@desk.example"]}
HARBOUR = {"names": ["Gull Point"], "mute": ["Whisper"], "recipients": ["port@desk.example"]}
BEATS = "select (beat, left(claim, 8)) from claim_beats order by 1"


def test_each_beat_gets_its_own_claims_findings_section_and_email(room, tmp_path, monkeypatch):
    with serving_mail(tmp_path, monkeypatch) as mailbox:
        beats = {"health": HEALTH, "harbour": HARBOUR}
        room.desk = configured(room.desk, delivery=mailbox.settings, beats=beats)
        room.publish("Courier", "fire", "Fire at Gull Point boatyard causes £4 million of damage")
        room.publish("Radio", "fire", "Gull Point boatyard fire leaves £40 million of damage")
        room.publish("Radio", "measles", "Measles outbreak puts nine unvaccinated children in hospital")
        room.publish("Whisper", "ghost", "Walkers saw 3 ghosts at Gull Point")
        room.run()
        sorted_so = [("harbour", "Fire at "), ("harbour", "Gull Poi"), ("health", "Measles ")]
        assert column(room.desk, BEATS) == sorted_so
        for _ in range(2):
            deliver_report(room.desk)
    mail = {to: each for (to,), each in mailbox.mail}
    assert len(mailbox.mail) == 2
    assert mail["port@desk.example"]["Subject"].startswith("The desk, harbour, 15 July: 1 discrepancy")
    for kind in ("plain", "html"):
        told = {to[:4]: each.get_body([kind]).get_content() for to, each in mail.items()}
        assert {to: ("£40 million" in text, "Measles" in text) for to, text in told.items()} == {
            "port": (True, False),
            "heal": (False, True),
        }
    (report,) = mail["port@desk.example"].iter_attachments()
    health, harbour = report.get_content().split("Beat: ")[1:]
    assert ("Measles" in health, "£40 million" in health, "Outlets differ" in harbour) == (True, False, True)

    for changed, expected in [({"health": room.desk.config.beats["health"]}, sorted_so[2:]), ({}, [])]:
        room.desk = replace(room.desk, config=room.desk.config.model_copy(update={"beats": changed}))
        room.take("sort_into_beats")
        assert column(room.desk, BEATS) == expected


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("[beats.health]\nmute = ['x']", "beats.health: say what the beat is `about`"),
        ("[beats.health]\nabout = 'Health'\nrecipients = ['a@b.example']", "needs delivery.sender"),
        ("[beats.health]\nabout = 'Health'\nname = ['x']", "beats.health.name: there is no such setting"),
        ('[beats."a\\nb"]\nabout = "Health"', "a beat's name"),
    ],
)
def test_a_mistake_in_a_beat_is_named(tmp_path, table, cause):
    (tmp_path / "teller.toml").write_text(table)
    with pytest.raises(InputError, match=cause):
        load_config(tmp_path / "teller.toml")
