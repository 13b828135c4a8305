import shutil
from datetime import timedelta

import pytest

from teller.pipeline.operations.alerts import current_alerts
from teller.pipeline.reporting.reports import record_incident
from teller.publish.daily import read_daily
from teller.publish.digest import digest
from teller.publish.health import feed_fault
from teller.publish.page import render
from teller.warehouse.connection import transaction
from teller.warehouse.evidence import Origin, record_origin, record_refresh
from teller.workspace import Workspace
from tests.conftest import NOW, later, rows

HOUR = timedelta(hours=1)
POLL = {"url": "", "outcome": "ok", "seconds": 0.1, "entries": 20, "new_articles": 0, "edited_articles": 0}


def ago(first, last, step):
    return [NOW - hours * HOUR for hours in range(first, last - 1, -step)]


def in_office_hours(times):
    return [each for each in times if each.weekday() < 5 and 9 <= each.hour < 17]


# NOW is noon on a Tuesday. Each feed has the times of its articles, and what is wrong with it.
FEEDS = {
    "wire": (ago(400, 1, 1), None),
    "wire, frozen": (
        ago(400, 24, 1),
        "It has had no new article for 24 hours, and is seldom quiet for more than 2 hours.",
    ),
    "wire, frozen again": (
        ago(400, 300, 1) + ago(150, 24, 1),
        "It has had no new article for 24 hours, and is seldom quiet for more than 2 hours.",
    ),
    "wire, new, after its first night": (ago(35, 15, 1), None),
    "weekly": (ago(72 + 168 * 9, 72, 168), None),
    "weekly, given up": (ago(168 * 13, 168 * 4, 168), "It has had no new article for 28 days."),
    "office, after a long weekend": (in_office_hours(ago(170, 90, 1)), None),
    "office, frozen": (
        in_office_hours(ago(800, 140, 1)),
        "It has had no new article for 5 days, and is seldom quiet for more than 18 hours, weekends apart.",
    ),
    "emptied": (ago(130, 122, 4), "It is empty, and has had no new article for 5 days."),
    "empty": ([], "It is empty, and has never listed an article."),
}


def follow(db, name, times=(), listed_at=None, **poll):
    db.append("feed_versions", [{"feed_id": name, "url": name, "satire": False, "removed": False}])
    db.append("fetch_attempts", [POLL | {"feed_id": name} | poll])
    db.connection.execute(
        """
        insert into raw.listings by name
        select ? as feed_id, t::varchar as article_id, '' as title_key, t as published_at,
            coalesce(?, t) as recorded_at
        from unnest(?::timestamptz[]) as times (t)
        """,
        [name, listed_at, list(times)],
    )


@pytest.fixture(scope="module")
def paces(initialised_home, tmp_path_factory):
    desk = Workspace.open(shutil.copytree(initialised_home, tmp_path_factory.mktemp("paces") / "desk"), NOW)
    with transaction(desk) as db:
        for name, (times, _) in FEEDS.items():
            follow(db, name, times, entries=0 if name.startswith("empt") else 20)
    return {row["feed_id"]: row for row in rows(desk, "from feed_health")}


@pytest.mark.parametrize("name", FEEDS)
def test_a_feed_is_judged_by_its_own_pace(paces, name):
    assert feed_fault(paces[name], NOW) == FEEDS[name][1]


def test_dates_count_on_a_first_poll_and_not_when_a_feed_lists_its_articles_late(desk):
    with transaction(later(desk, hours=-1)) as db:
        db.append("fetch_attempts", [POLL | {"feed_id": "late"}])
    with transaction(desk) as db:
        for name in ("abandoned", "late"):
            follow(db, name, ago(260, 240, 1), listed_at=NOW)
    faults = {row["feed_id"]: feed_fault(row, NOW) for row in rows(desk, "from feed_health")}
    assert (faults["late"], faults["abandoned"][:38]) == (None, "It has had no new article for 10 days,")


@pytest.fixture
def running(desk):
    with transaction(desk) as db:
        for name in ("Gazette", "Post"):
            follow(db, name, ago(9, 1, 1))
        record_origin(db, council := Origin("Council", "files", {"path": "minutes"}))
        record_refresh(db, council)
    return desk


def told(desk):
    """The report, and its message."""
    with transaction(desk) as db:
        daily = read_daily(db, desk)
    return render("daily.html", desk.config.desk, daily=daily), digest(daily, desk.config)


def stale(desk):
    return [each.problem for each in current_alerts(desk) if each.name in ("stale feeds", "stale sources")]


@pytest.mark.parametrize(
    ("hours", "late"),
    [
        (2, []),
        (5, ["No feed has been read for 5 hours."]),
        (23, ["No feed has been read for 23 hours.", "Source Council: It has not been read for 23 hours."]),
    ],
)
def test_the_report_its_message_and_the_alerts_name_what_is_late(running, hours, late):
    page, message = told(desk := later(running, hours=hours))
    assert (message.paragraphs[0].splitlines()[1:], stale(desk)) == (late, late)
    assert all(line in text for line in late for text in (page, message.html))
    gaps = ["Everything ran." not in page, message.subject.endswith("(with gaps)"), message.data["has_gaps"]]
    assert gaps == [bool(late)] * 3


def test_a_frozen_feed_is_an_alert_and_one_failed_poll_is_not(running):
    with transaction(running) as db:
        db.append("fetch_attempts", [POLL | {"feed_id": "Post", "outcome": "error", "error": "HTTP 503."}])
        follow(db, "Wire", ago(400, 24, 1))
    frozen = f"Feed Wire: {FEEDS['wire, frozen'][1]}"
    opening, *named = told(running)[1].paragraphs[0].splitlines()
    assert opening.startswith("This report has gaps. 2 of 3 feeds read (1 gone quiet), ")
    assert (named, stale(running)) == (["Feed Post: HTTP 503.", frozen], [frozen])


def test_a_message_that_did_not_go_is_no_gap_however_it_was_recorded(running):
    for step, cause in [
        ("score_claims", "Delivery by webhook failed for FINDING_WEBHOOK_URL. HTTP 503."),
        ("publish_reports", "Delivery by email failed for a@desk.example. The mail server answered 451."),
        ("publish_reports", "Its task deliver failed: see that task's log in Airflow."),
        ("score_claims", "Its task send_urgent failed: see that task's log in Airflow."),
    ]:
        record_incident(running, step, cause)
    page, message = told(running)
    assert ("Everything ran." in page, "mail server" in page, message.data["has_gaps"]) == (
        True,
        False,
        False,
    )
    record_incident(running, "score_claims", "The model is down.")
    assert "Checking claims failed 1 time, last at 15 Jul 2025 12:00: The model is down." in told(running)[0]
