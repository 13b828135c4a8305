"""A ruling takes the place of a status wherever claims are counted or listed, and each claim has a link."""

import re
import shutil
from dataclasses import replace

import pytest

from teller.delivery.messages import Link, Message
from teller.delivery.webhooks import post_message
from teller.desk.view import open_view
from teller.pipeline.reporting.marts import publish_snapshot
from teller.publish.digest import beat_digest, digest, urgent_message
from teller.publish.page import render
from teller.publish.proof import urgent_findings, with_proof
from teller.warehouse.connection import transaction
from teller.workspace import Workspace
from tests.conftest import NOW, configured, later
from tests.publish.stored import FORTY, store_news, store_verdict
from tests.publish.test_findings import daily_of, text_of

ACCUSED = {"status": "contradicted", "conflict": FORTY, "stance": "contradicts"}
DESK = "https://airflow.example/teller"


@pytest.fixture(scope="module")
def ruled(initialised_home, tmp_path_factory):
    desk = Workspace.open(shutil.copytree(initialised_home, tmp_path_factory.mktemp("ruled") / "desk"), NOW)
    with transaction(later(desk, days=-4)) as db:
        # It was ruled on days ago, and was seen again an hour before NOW.
        store_news(db, "old", hours_ago=-95)
        store_verdict(db, "old")
        db.append("rulings", [{"claim_id": "old", "ruling": "false", "editor": "Bo", "reason": "A hoax."}])
    with transaction(desk) as db:
        for name, verdict, ruling in [
            ("open", ACCUSED, None),
            ("wrong", ACCUSED, "false"),
            ("slanted", ACCUSED, "misleading"),
            ("right", ACCUSED, "true"),
            ("backed", {"status": "supported", "stance": "supports"}, None),
            ("dropped", ACCUSED, None),
        ]:
            store_news(db, name)
            store_verdict(db, name, **verdict)
            decided = {"claim_id": name, "ruling": ruling, "editor": "Ann", "reason": f"It is {name}."}
            db.append("rulings", [decided] if ruling else [])
        db.append("extractions", [{"article_id": "dropped/0", "reading": 2, "version_id": "v"}])
        db.connection.execute(
            "update raw.article_versions set url = 'https://gazette.example/' || article_id"
        )
        marks = [{"beat": "money", "reason": "So."}]
        db.append("beat_marks", [{"item_id": "old", "recipe": "", "beats": marks}])
    publish_snapshot(desk)
    return configured(desk, beats={"money": {"about": "Money"}})


def test_tiles_chart_subject_and_counts_take_a_claim_under_its_ruling(ruled):
    daily = daily_of(ruled)
    page, message = text_of(render("daily.html", ruled.config.desk, daily=daily)), digest(daily, ruled.config)
    assert message.subject.endswith(": 1 of 6 claims contradicted; 2 ruled false, 1 ruled misleading")
    assert message.data["counts"] == {
        "contradicted": 1,
        "supported": 1,
        "false": 2,
        "misleading": 1,
        "true": 1,
    }
    for words in (
        "1 finding in 6 claims: 1 contradicted. Still carried: 2 ruled false, 1 ruled misleading.",
        "Contradicted 1 Disputed 0 Unverified 0 Supported 1 Ruled false 2 Ruled misleading 1 Ruled true 1",
        "Of these, 5 came in yesterday or today. The rest, 1 older claim, came up again or changed.",
        "11 Jul 0 0 0 0 1 0 0 0% 15 Jul 1 0 0 1 1 1 1 100%",
    ):
        assert words in page
    assert not re.search(r"\bmart\b", page)


def test_a_falsehood_that_is_still_carried_ranks_high_and_is_told_with_its_editor_and_reason(ruled):
    daily = daily_of(ruled)
    message, of_beat = digest(daily, ruled.config), beat_digest(daily, "money", ruled.config)
    with open_view(ruled) as view:
        queued = [each["claim_id"] for each in view.queue("", "", "all", 7, 1)]
    assert [each["claim_id"] for each in message.data["claims"]] == queued[:4]
    assert (queued[:5], queued[-1]) == (["open", "old", "slanted", "wrong", "backed"], "right")
    assert (message.data["claims"][1]["ruled_by"], message.data["claims"][1]["ruling_reason"]) == (
        "Bo",
        "A hoax.",
    )
    for text in (message.text, text_of(message.html), text_of(*message.attachments.values())):
        assert all(words in text for words in ("Bo: A hoax.", "Ann: It is wrong.", "Ann: It is right."))
    assert (of_beat.subject.endswith("no findings; 1 ruled false"), "Bo: A hoax." in of_beat.text) == (
        True,
        True,
    )


@pytest.mark.parametrize("base", [DESK, ""])
def test_each_claim_and_finding_links_to_its_page_and_no_link_is_dead(ruled, site, monkeypatch, base):
    desk = configured(ruled, delivery={"desk_url": base and f"{base}/"})
    with transaction(desk) as db:
        now = NOW.replace(tzinfo=None)
        (finding,) = with_proof(db, urgent_findings(db, now, now, 4, 20))
    morning, urgent = digest(daily_of(desk), desk.config), urgent_message(finding, desk.config)
    monkeypatch.setenv("WEBHOOK_URL", site.serve("/hook", "ok"))
    own = [f"/findings/{finding['finding_id']}", "/claims/open"]
    for message, paths in [(morning, [*own, "/claims/old", "/claims/right"]), (urgent, own)]:
        for form in ("slack", "json"):
            post_message(message, form, "WEBHOOK_URL", desk.config.web)
        for text in (message.text, message.html, *message.attachments.values(), *map(str, site.posted[-2:])):
            assert [DESK + path in text for path in paths] == [bool(base)] * len(paths)
            assert "https://gazette.example/open/0" in text
            assert not re.search(r'href="(?!https://|#)', text)
    links = [morning.data["claims"][0]["link"], urgent.data["finding"]["link"], urgent.link or None]
    assert links == [base + path if base else None for path in (own[1], own[0], own[0])]


def test_the_report_links_to_the_drift_report_as_a_file_and_as_an_attachment(ruled):
    daily, marked = daily_of(ruled), 'data-desk="/reports/2025-07-15/rules" href='
    assert f'{marked}"rules.html"' in render("daily.html", ruled.config.desk, daily=daily)
    (attached,) = digest(daily, configured(ruled, delivery={"desk_url": DESK}).config).attachments.values()
    assert f'{marked}"{DESK}/reports/2025-07-15/rules"' in attached


def test_a_ruling_is_told_however_many_changes_come_before_it(ruled):
    daily = daily_of(ruled)
    flips = [daily.changes[0] | {"cause": "models", "was": "contradicted", "became": "unverified"}] * 20
    message = digest(replace(daily, lead=replace(daily.lead, changes=flips + daily.changes)), ruled.config)
    for text in (message.text, message.html):
        assert ("Ann: It is right." in text, "The report has 5 more changes." in text) == (True, True)


def test_slack_gets_no_more_than_it_takes_and_a_name_stays_text(workspace, site, monkeypatch):
    monkeypatch.setenv("WEBHOOK_URL", site.serve("/hook", "ok"))
    links = {0: [Link("<!channel>", "https://a.example/|>"), Link("Long", "https://a.example/" + "x" * 2000)]}
    message = Message("key", "Subject", ["Text"] * 60, DESK, links=links)
    post_message(message, "slack", "WEBHOOK_URL", workspace.config.web)
    blocks = site.posted[0]["blocks"]
    assert (len(blocks), blocks[-2]["text"]["text"].endswith("The report has 13 more.")) == (50, True)
    assert [each["text"] for each in blocks[1]["fields"]] == ["<https://a.example/%7C&gt;|&lt;!channel&gt;>"]
