import json

import pytest

from teller.ingest.formats import read_feed_file
from tests.conftest import NOW
from tests.loopback import item, page, rss

FEED = rss(item("Ferry timetable cut", "https://gazette.example/ferry"))


def test_a_sites_address_finds_its_feed_and_its_articles_reach_the_marts(teller, site):
    site.serve("/", '<html><head><link rel="alternate" type="application/rss+xml" href="/all"></head></html>')
    feed = site.serve("/all", FEED)
    assert teller("feeds", "add", site.url).out == f"Added {feed} (The Gazette)\n"
    assert teller("feeds", "add", feed).out.startswith("Already following")
    assert "1 new" in teller("ingest").out
    found = teller("sql", "select title, published_at, language from articles", "--format", "json")
    assert json.loads(found.out) == [
        {"title": "Ferry timetable cut", "published_at": "2025-07-15T09:00:00", "language": "en"}
    ]
    assert teller("feeds", "remove", "the gazette").status == 0
    assert feed not in teller("feeds", "list").out


def test_opml_goes_in_and_comes_out_without_passwords(teller, tmp_path):
    (tmp_path / "list.opml").write_text(
        '<opml><body><outline text="News"><outline text="Q&A "live"" xmlUrl="https://a.example/f?a=1&b=2"/>'
        '</outline><outline text="Jokes" category="satire" xmlUrl="https://me:secret@b.example/f"/></body></opml>'
    )
    shown = teller("feeds", "add", tmp_path / "list.opml").out + teller("feeds", "list").out
    exported = teller("feeds", "export").out
    assert "secret" not in shown + exported + teller("sql", "from feed_health").out
    assert {
        (e.title, e.guid, e.categories) for e in read_feed_file(exported.encode(), None, NOW).entries
    } == {
        ('Q&A "live"', "https://a.example/f?a=1&b=2", ()),
        ("Jokes", "https://b.example/f", ("satire",)),
    }


def test_the_starter_feeds_are_added_once(teller):
    for _ in range(2):
        assert teller("init", "--starter").status == 0
    urls = [row["url"] for row in json.loads(teller("sql", "from feed_health", "--format", "json").out)]
    assert len(urls) == len(set(urls)) > 10


@pytest.mark.parametrize(
    ("location", "cause"),
    [
        ("missing.xml", "No such file"),
        ("ftp://a.example/f", "not an http"),
        ("{site}/about", "No feed was found"),
    ],
)
def test_what_is_no_feed_is_refused_in_one_line(teller, site, location, cause):
    site.serve("/about", page("About us", "A small paper."))
    result = teller("feeds", "add", location.format(site=site.url))
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert cause in result.err
