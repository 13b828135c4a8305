import csv
import io
import re
import shutil
from dataclasses import replace
from html import unescape

import pytest

from teller.desk.view import open_view
from teller.explain.conflicts import conflict_in_words
from teller.items import Conflict
from teller.pipeline.reporting.exporting import export
from teller.pipeline.reporting.marts import publish_snapshot
from teller.pipeline.scoring.checking import results
from teller.publish.daily import read_daily
from teller.publish.digest import digest
from teller.publish.page import render
from teller.publish.results import as_text
from teller.warehouse import queue
from teller.warehouse.connection import transaction
from teller.warehouse.parts import Effort, Scored, read_part, write_part
from teller.workspace import Workspace
from tests.conftest import NOW, column, later, rows
from tests.publish.stored import FORTY, store_news, store_verdict

SAYS = "Says 40, the source says 14"
WHOSE = (
    "Said by The mayor. The status is about the speaker's claim, not an outlet's report of it. "
    "Check that it was quoted rightly."
)
MARKUP = Conflict("name", "=<b>Ames</b>", "Birch")
HEALTHY = {"title": "Gazette", "source": "Council", "last_error": None}


@pytest.fixture(scope="module")
def busy(initialised_home, tmp_path_factory):
    desk = Workspace.open(shutil.copytree(initialised_home, tmp_path_factory.mktemp("busy") / "desk"), NOW)
    accused = {"status": "contradicted", "conflict": FORTY, "stance": "contradicts"}
    earlier = {"conflict": None, "risk": 0.96, "rule_risk": None, "base_rate": None}
    with transaction(desk) as db:
        for name, news, verdict in [
            ("spread", {"outlets": [("Wire", "The mayor"), ("Whisper", None)]}, accused),
            ("quoted", {"outlets": [("Radio", "The mayor")]}, accused),
            ("own", {"hours_ago": 20}, accused | {"conflict": MARKUP}),
            ("disputed", {"worth": 1.0}, accused | {"status": "disputed"}),
            ("earlier", {"worth": 1.0}, accused | earlier),
            ("opposed", {}, {"stance": "contradicts"}),
            ("reviewed", {"worth": 0.5}, {"stance": "neutral", "rating": "mixed"}),
            ("calm", {}, {"risk": 0.001, "rule_risk": 0.05}),
            ("shrill", {"worth": 0.79}, {"risk": 0.03, "rule_risk": 0.99}),
            ("backed", {}, {"status": "supported", "stance": "supports", "risk": 0.001}),
            ("cleared", {"outlets": [("Post", None)]}, accused),
        ]:
            store_news(db, name, **news)
            store_verdict(db, name, **verdict)
        db.append(
            "rulings", [{"claim_id": "cleared", "ruling": "true", "editor": "An editor", "reason": "So."}]
        )
    publish_snapshot(desk)
    return desk


def daily_of(desk):
    """As on a day when the feeds and sources were read."""
    with transaction(desk) as db:
        daily = read_daily(db, desk)
    health = [HEALTHY | {"last_success_at": daily.made_at}]
    return replace(daily, feeds=health, sources=health)


def text_of(page):
    return " ".join(unescape(re.sub(r"<style>.*</style>|<[^>]+>", " ", page, flags=re.S)).split())


def cards_of(page):
    return {name: text_of(card) for name, card in re.findall(r'id="claim-(\w+)">(.*?)</article', page, re.S)}


def test_priority_puts_named_conflicts_first_and_takes_no_account_of_tone(busy):
    order = [
        "spread",
        "quoted",
        "own",
        "disputed",
        "earlier",
        "opposed",
        "reviewed",
        "calm",
        "shrill",
        "backed",
    ]
    with open_view(busy) as view:
        queued = view.queue("", "", "all", 7, 1)
    assert [each["claim_id"] for each in queued] == [*order, "cleared"]
    assert [int(each["priority"]) for each in queued] == [5, 5, 5, 4, 3, 2, 2, 1, 1, 0, 0]
    assert queued[2]["priority"] == pytest.approx(5 + 0.8 * 0.5 * 0.5 ** (19 / 72) * 0.9, abs=1e-4)
    assert queued[-1]["priority"] == 0


def test_the_report_leads_each_finding_with_its_conflict_and_says_whose_claim_it_is(busy):
    page = render("daily.html", busy.config.desk, daily=daily_of(busy))
    findings = cards_of(page.partition("What was checked")[0])
    assert list(findings) == ["spread", "quoted", "own", "disputed", "earlier"]
    assert "5 findings in 11 claims: 4 contradicted, 1 disputed." in page
    assert findings["quoted"].startswith(
        f"contradicted Risk 15% {SAYS} The claim called quoted. "
        "Radio, 15 July 2025, under the headline “Headline of quoted”."
    )
    assert WHOSE in findings["quoted"]
    by_one = WHOSE.replace("mayor.", "mayor, according to Wire.")
    assert f"{by_one} It is also stated as fact by Whisper." in findings["spread"]
    assert ("Said by" in findings["own"], "<b>Ames" in page) == (False, False)
    assert "Says “=<b>Ames</b>”, the source says “Birch”" in findings["own"]
    assert list(cards_of(page))[5:] == ["opposed", "reviewed", "backed"]


def test_an_earlier_releases_accusation_is_shown_with_no_conflict_and_its_own_scale(busy):
    card = cards_of(render("daily.html", busy.config.desk, daily=daily_of(busy)))["earlier"]
    assert ("Says" in card, "No point of conflict was recorded" in card) == (False, True)
    assert "Risk 96% on an earlier release's scale" in card
    (result,) = results(busy, ["earlier"])
    assert (result["conflict"], result["rule_risk"], "Says" in as_text(result)) == (None, 0.96, False)


def test_messages_exports_and_check_give_the_conflict_and_the_speaker(busy):
    message, conflict = digest(daily_of(busy), busy.config), vars(FORTY)
    assert message.paragraphs[3].splitlines()[:4] == [
        SAYS,
        "Contradicted: The claim called quoted.",
        WHOSE,
        "Radio, 15 July 2025: “Headline of quoted”",
    ]
    assert all(words in text_of(message.html) for words in (SAYS, WHOSE, "Headline of quoted"))
    (result,) = results(busy, ["quoted"])
    for each in (result, message.data["claims"][1]):
        assert (each["conflict"], each["speaker"], each["status_is_about"]) == (
            conflict,
            "The mayor",
            "speaker",
        )
    assert as_text(result).split("\n  ")[2:4] == [SAYS, WHOSE]
    export(busy, "dossier", "html", "quoted", None, dossier := io.BytesIO())
    assert all(words in text_of(dossier.getvalue().decode()) for words in (SAYS, WHOSE))
    export(busy, "verdicts", "csv", None, None, table := io.BytesIO())
    exported = {
        row["claim_id"]: row for row in csv.DictReader(io.StringIO(table.getvalue().decode("utf-8-sig")))
    }
    assert [exported["quoted"][name] for name in ("conflict_in_words", "status_is_about")] == [
        SAYS,
        "speaker",
    ]
    assert [exported["calm"][name] for name in ("conflict", "status_is_about")] == ["", "outlet"]


def test_a_speakers_claim_does_not_count_against_the_outlet_that_reported_it(busy, workspace):
    query = "select publisher, contradicted, own_contradicted from article_verdicts where publisher > 'Q'"
    assert sorted(tuple(row.values()) for row in rows(busy, query)) == [
        ("Radio", 1, 0),
        ("Whisper", 1, 1),
        ("Wire", 1, 0),
    ]
    with transaction(workspace) as db:
        for name, speaker in (("quoted", "The mayor"), ("own", None)):
            store_news(db, name, outlets=[("Radio", speaker)])
            db.append(
                "rulings", [{"claim_id": name, "ruling": "false", "editor": "An editor", "reason": "No."}]
            )
    with transaction(later(workspace, days=1)) as db:
        store_news(db, "next", outlets=[("Radio", None)])
    with transaction(workspace) as db:
        (candidate,) = queue.named_candidates(db, ["next"])
    assert candidate.history == "Editors ruled on 1 of its earlier claims, and found 1 false or misleading."


def test_a_quiet_day_is_short_and_an_outage_is_never_called_one(desk):
    with transaction(desk) as db:
        for number in range(8):
            store_news(db, f"plain{number}")
            store_verdict(db, f"plain{number}")
    quiet = daily_of(desk)
    page = render("daily.html", desk.config.desk, daily=quiet)
    assert ("No findings in 8 claims." in page, "<article" in page) == (True, False)
    assert page.count("The claim called") == len(quiet.spot_checks) == 3
    assert digest(quiet, desk.config).subject.endswith(": no findings in 8 claims")
    for outage in (replace(quiet, backlog=40), replace(quiet, sources=[]), replace(quiet, unanswered=1)):
        message = digest(outage, desk.config)
        assert (message.subject.endswith("(with gaps)"), message.data["has_gaps"]) == (True, True)
        assert "gaps may hide findings" in message.paragraphs[1]
        assert "no findings" not in str([message.subject, message.html, message.attachments]).lower()


def test_an_upgrade_lists_only_the_accusations_that_it_changes(desk):
    earlier = {"risk": 0.9, "rule_risk": None, "base_rate": None}
    with transaction(desk) as db:
        for name, was, became in [
            ("rescaled", {}, {}),
            ("backed", {}, {"status": "supported", "stance": "supports", "rule_set_id": "new"}),
            ("cleared", {"status": "contradicted", "stance": "contradicts"}, {"rule_set_id": "new"}),
        ]:
            store_news(db, name)
            store_verdict(db, name, **was, **earlier)
            store_verdict(db, name, **became)
    query = "select cause from verdict_history where version = 2 order by claim_id"
    assert column(desk, query) == ["rules", "rules", "base_rate"]
    assert column(desk, "select distinct mean_rule_risk from daily_verdicts") == [0.9]
    page = text_of(render("daily.html", desk.config.desk, daily=daily_of(desk)))
    changed = page.partition("Changed since yesterday")[2].partition("What was checked")[0]
    assert re.findall(r"called (\w+)", changed) == ["cleared"]
    assert ("Not listed here: 1 change" in changed, "2 verdicts changed" in page) == (True, True)


@pytest.mark.parametrize(
    ("conflict", "words"),
    [
        (Conflict("date", "3\nMay,", "5 May"), "Says 3 May, the source says 5 May"),
        (Conflict("figure", "Three", "nobody"), "Says “Three”, the source says “nobody”"),
        (Conflict("direction", "rose", "fell"), "Says “rose”, the source says “fell”"),
        (Conflict("rating", "It is shut.", "False"), "A fact-checker rated “It is shut.” as “False”"),
    ],
)
def test_a_conflict_is_one_line(conflict, words):
    assert conflict_in_words(conflict) == words


def test_conflicts_and_dates_pass_through_a_part_beside_claims_that_have_none(tmp_path):
    claims = [
        Scored(name, {"said_at": when}, {"conflict": conflict}, {"kind": "rule"}, [], [])
        for name, when, conflict in [("plain", None, None), ("accused", NOW, vars(FORTY))]
    ]
    write_part(tmp_path / "part.parquet", claims, Effort(0, 0, 0.0))
    assert read_part(tmp_path / "part.parquet").claims == claims
