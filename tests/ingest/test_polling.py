import threading

import pytest

from teller.pipeline.news.feeds import add_feeds, list_feeds
from teller.pipeline.news.ingest import ingest_feeds
from tests.conftest import column, configured, later, rows
from tests.loopback import Reply, item, redirect, rss

FEED = rss(item("Ferry timetable cut to four sailings", "https://gazette.example/ferry"))


def test_polls_are_conditional_but_a_stuck_304_is_seen_through(workspace, site):
    def reply(headers):
        return (
            Reply(status=304) if headers["If-None-Match"] == '"1"' else Reply(FEED, headers={"ETag": '"1"'})
        )

    add_feeds(workspace, site.serve("/feed", reply))
    for hours in (0, 1, 2, 7):
        ingest_feeds(later(workspace, hours=hours))
    outcomes = column(workspace, "select outcome from raw.fetch_attempts order by seq")
    assert outcomes == ["ok", "unchanged", "unchanged", "ok"]


def test_a_failing_feed_stops_no_other_backs_off_and_recovers(workspace, site):
    add_feeds(workspace, site.serve("/good", FEED))
    add_feeds(workspace, site.serve("/bad", Reply(status=500)))
    polls = [ingest_feeds(workspace) for _ in range(4)]
    assert [(poll.new_articles, poll.failed, poll.waiting) for poll in polls] == [
        (1, 1, 0), (0, 1, 0), (0, 1, 0), (0, 0, 1),
    ]  # fmt: skip
    assert "HTTP 500" in list_feeds(workspace)[0][1].last_error
    site.serve("/bad", rss(item("Library roof repair approved", "https://gazette.example/roof")))
    assert ingest_feeds(later(workspace, minutes=15)).new_articles == 1
    assert list_feeds(workspace)[0][1].consecutive_failures == 0


def test_retry_after_is_capped_at_a_day(workspace, site):
    add_feeds(workspace, site.serve("/feed", Reply(status=503, headers={"Retry-After": "99999999"})))
    assert [ingest_feeds(later(workspace, hours=hours)).feeds for hours in (23, 24)] == [0, 1]


def test_feeds_are_polled_at_once_under_the_operators_name(workspace, site):
    workspace = configured(workspace, web={"contact": "desk@news.example\r\nX-Evil: 1"})
    for number in range(3):
        add_feeds(workspace, site.serve(f"/{number}", FEED))
    all_here = threading.Barrier(3, timeout=20)
    site.pages = dict.fromkeys(site.pages, lambda _: (all_here.wait(), FEED)[1])
    assert ingest_feeds(workspace).failed == 0
    assert all("desk@news.example" in h["User-Agent"] and "X-Evil" not in h for _, h in site.requests)


def test_a_permanent_move_is_followed_from_then_on(workspace, site):
    add_feeds(workspace, site.serve("/old", FEED))
    site.serve("/old", redirect(site.serve("/new", FEED), 301))
    ingest_feeds(workspace)
    assert [feed.url for feed, _ in list_feeds(workspace)] == [f"{site.url}/new"]


def test_a_sitemap_index_leads_to_its_news_sitemap(workspace, site):
    news = "<urlset><url><loc>https://a.example/1</loc><news><title>Tolls rise</title></news></url></urlset>"
    listed = "".join(f"<sitemap><loc>{site.serve(path, news)}</loc></sitemap>" for path in ("/tags", "/news"))
    add_feeds(workspace, site.serve("/index", f"<sitemapindex>{listed}</sitemapindex>"))
    ingest_feeds(workspace)
    assert column(workspace, "select title from live.articles") == ["Tolls rise"]
    assert not site.asked("/tags")


def test_an_edit_is_a_new_version_and_a_change_of_dress_is_none(workspace, site):
    def poll(text):
        site.serve("/feed", rss(item("Ferry news", "https://gazette.example/ferry", text)))
        return ingest_feeds(workspace).edited_articles

    add_feeds(workspace, f"{site.url}/feed")
    texts = ["It's 1,200 a day.", "<p>It’s <b>1200</b> a day</p>", "It's 1,300 a day.", "It's 1,200 a day."]
    assert list(map(poll, texts)) == [0, 0, 1, 1]
    assert rows(workspace, "select text, versions from live.articles") == [{"text": texts[0], "versions": 3}]


def test_one_article_in_two_feeds_is_stored_once(workspace, site):
    add_feeds(workspace, site.serve("/front", FEED))
    add_feeds(workspace, site.serve("/local", FEED.replace("/ferry", "/ferry?utm_source=local")))
    assert ingest_feeds(workspace).new_articles == 1


def test_old_foreign_and_satirical_articles_are_stored_with_their_reason(workspace, site):
    items = [
        item("Bridge toll frozen for a year", "https://a.example/1"),
        item("Harbour reopens after the storm", "https://a.example/2", date="1 Mar 2019 09:00 GMT"),
        item("Die Regierung hat die Steuern für kleine Unternehmen deutlich gesenkt", "https://a.example/3"),
    ]
    add_feeds(workspace, site.serve("/feed", rss(*items)))
    add_feeds(workspace, site.serve("/jokes", rss(item("Moon is sold", "https://b.example/1"))), satire=True)
    assert ingest_feeds(workspace).set_aside == 3
    assert column(workspace, "select skip_reason from live.articles order by url") == [
        None, "old", "language", "satire",
    ]  # fmt: skip


@pytest.mark.parametrize("kind", ["served", "file"])
def test_a_feed_whose_bytes_are_the_same_is_not_parsed_again(workspace, site, tmp_path, kind):
    def publish(text):
        (tmp_path / "feed.xml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return site.serve("/feed", text) if kind == "served" else str(tmp_path / "feed.xml")

    add_feeds(workspace, publish(FEED))
    for hours in (0, 1):
        ingest_feeds(later(workspace, hours=hours))
    publish(rss(item("Another story", "https://news.example/another")))
    for hours in (2, 3, 9):
        ingest_feeds(later(workspace, hours=hours))
    outcomes = column(workspace, "select outcome from raw.fetch_attempts order by seq")
    assert outcomes == ["ok", "unchanged", "ok", "unchanged", "ok"]
