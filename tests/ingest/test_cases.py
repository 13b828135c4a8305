"""Feeds with the faults that real ones have. `cases/expected.json` gives each fault's rule."""

import json
from pathlib import Path

import pytest

from teller.pipeline.news.feeds import add_feeds, list_feeds
from teller.pipeline.news.ingest import ingest_feeds
from tests.conftest import column, configured, later, rows
from tests.loopback import Reply

FOLDER = Path(__file__).with_name("cases")
CASES = json.loads((FOLDER / "expected.json").read_bytes())["cases"]
PATH = "/feeds/news.xml"


@pytest.mark.parametrize("name", CASES)
def test_case(name, workspace, site):
    case = CASES[name]
    workspace = configured(workspace, web={"deadline_seconds": 2}, ingest={"page_seconds": 0})
    add_feeds(workspace, site.url + PATH)
    polls = []
    for file, http in zip(case["files"], case.get("http") or [{}] * len(case["files"]), strict=True):
        body, headers = (FOLDER / file).read_bytes(), http.get("headers", {})
        site.serve(PATH, Reply(body, http.get("status", 200), headers, http.get("stall_after_body", False)))
        if "Location" in headers:
            site.serve(headers["Location"], body)
        if polls and (pause := case.get("min_seconds_before_second_poll")):
            assert ingest_feeds(later(workspace, seconds=pause - 1)).feeds == 0
            workspace = later(workspace, seconds=pause)
        polls.append(ingest_feeds(workspace))

    outcomes = column(workspace, "select outcome from raw.fetch_attempts order by seq")
    assert outcomes == case.get("outcome_per_poll", [case["outcome"]] * len(polls))
    if "new_per_poll" in case:
        assert [poll.new_articles for poll in polls] == case["new_per_poll"]
    assert [poll.edited_articles for poll in polls] == case.get("updated_per_poll", [0] * len(polls))
    assert [feed.url for feed, _ in list_feeds(workspace)] == [site.url + PATH]
    stored = rows(workspace, "select title, url, strftime(published_at, '%xT%XZ') as at from live.articles")
    assert sorted(row["title"] for row in stored) == sorted(item["title"] for item in case["items"])
    for item in case["items"]:
        (row,) = [row for row in stored if row["title"] == item["title"]]
        link = row["url"] and row["url"].replace(site.url, "https://gazette.example.org")
        if link and b">//gazette" in body:
            # A link that names no scheme takes the feed's, which on loopback is http.
            link = link.replace("http:", "https:")
        assert link in (item["link"], item.get("link_also_ok", item["link"]))
        assert row["at"] in (item["published"], item.get("published_also_ok", item["published"]))


def test_a_stalled_answer_leaves_neither_its_validator_nor_its_items(workspace, site):
    workspace = configured(workspace, web={"deadline_seconds": 0.5})
    add_feeds(workspace, site.url + PATH)
    body = (FOLDER / "24-stalled-body.a.xml").read_bytes()
    site.serve(PATH, Reply(body, headers={"ETag": '"g2"', "Content-Length": "642"}, stall=True))
    assert [ingest_feeds(workspace).new_articles for _ in range(2)] == [0, 0]
    assert not any("If-None-Match" in headers for headers in site.asked(PATH))
    assert "web.deadline_seconds" in list_feeds(workspace)[0][1].last_error
