import json

import pytest

from teller.ingest.formats import read_feed_file
from teller.ingest.pages import read_page
from teller.ingest.publishers import outlet_of
from teller.ingest.records import UnreadableError
from tests.conftest import NOW
from tests.loopback import item, rss

TITLE, LINK, AT = "Café fee rises", "https://a.example/fee", "2025-07-15T09:00:00Z"
FORMATS = {
    "rss": rss(item(TITLE, LINK)),
    "atom": f'<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>{TITLE}</title><link href="/fee"/>'
    f"<updated>{AT}</updated></entry></feed>",
    "rdf": '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
    'xmlns="http://purl.org/rss/1.0/" '
    f'xmlns:dc="http://purl.org/dc/elements/1.1/"><channel/><item><title>{TITLE}</title><link>{LINK}</link>'
    f"<dc:date>{AT}</dc:date></item></rdf:RDF>",
    "json": json.dumps({"items": [{"id": 1, "title": TITLE, "url": LINK, "date_published": AT}]}),
    "sitemap": f'<urlset xmlns:n="http://www.google.com/schemas/sitemap-news/0.9"><url><loc>{LINK}</loc><n:news>'
    f"<n:publication_date>{AT}</n:publication_date><n:title>{TITLE}</n:title></n:news></url></urlset>",
}


def read(text, encoding="utf-8"):
    return read_feed_file(text.encode(encoding), "https://a.example/feed", NOW)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_and_encoding_gives_the_same_entry(kind, encoding):
    (entry,) = read(FORMATS[kind], encoding).entries
    assert (entry.title, entry.link, entry.published_at) == (TITLE, LINK, NOW.replace(hour=9))


def test_a_feed_that_is_cut_short_keeps_its_whole_entries_and_says_so():
    document = read(rss(item("First story", LINK), item("Second story"))[:-40])
    assert [entry.title for entry in document.entries] == ["First story"]
    assert "cut short" in document.fault


def test_entities_are_never_expanded_and_no_file_is_read(tmp_path):
    (tmp_path / "note").write_text("private words")
    declared = f'<!DOCTYPE rss [<!ENTITY a "boom"><!ENTITY b SYSTEM "{(tmp_path / "note").as_uri()}">]>'
    (entry,) = read(declared + rss("<item><title>Say &a; &b;</title></item>")).entries
    assert entry.title == "Say &a; &b;"


@pytest.mark.parametrize(
    "link", ["javascript:alert(1)", "file:///notes.txt", "data:text/html,hi", "ftp://a.b/"]
)
def test_a_link_that_is_not_http_is_dropped_and_its_entry_kept(link):
    (entry,) = read(rss(item(TITLE, link))).entries
    assert (entry.title, entry.link) == (TITLE, None)


OVERSIZED = {
    "200 levels": rss("<item>" + "<a>" * 100_000),
    "of 200 levels": '{"items":' + "[" * 100_000,
    "10,000 entries": rss("<item><title>x</title></item>" * 10_001),
    "of 10,000 entries": json.dumps({"items": [{}] * 10_001}),
    "300,000 elements": rss("<item>" + "<b/>" * 700_000 + "</item>"),
    "1,000 attributes": rss("<item" + "".join(f" a{n}='1'" for n in range(1_001)) + "/>"),
    "1,000 categories": rss("<item>" + "<category>x</category>" * 1_001 + "</item>"),
}


@pytest.mark.parametrize("limit", OVERSIZED)
def test_a_feed_past_a_limit_is_refused_with_the_limit_named(limit):
    with pytest.raises(UnreadableError, match=f"limit.*{limit}"):
        read(OVERSIZED[limit])


@pytest.mark.parametrize(
    ("body", "limit"),
    [("<div>" * 5000, "200 levels"), ("<br>" * 60_000, "50,000 elements")],
    ids=["deep", "wide"],
)
def test_a_page_past_a_limit_is_refused_with_the_limit_named(body, limit):
    with pytest.raises(UnreadableError, match=limit):
        read_page(f"<html><body>{body}".encode(), LINK, NOW)


def test_a_sitemap_may_say_more_of_each_page_than_a_feed_has_room_for():
    entry = "<url><loc>https://a.example/{}</loc>" + "<priority>1</priority>" * 1_000 + "</url>"
    sitemap = f"<urlset>{''.join(map(entry.format, range(310)))}</urlset>"
    assert len(read_feed_file(sitemap.encode(), None, NOW).entries) == 310


@pytest.mark.parametrize(
    ("ending", "outlet"),
    [("AP News", "Associated Press"), ("apnews.com", "Associated Press"), ("Bay Herald",) * 2],
)
def test_an_aggregators_headline_names_its_outlet_when_nothing_else_does(ending, outlet):
    feed = read(rss(item(f"{TITLE} - {ending}", "https://news.google.com/rss/articles/x")))
    (entry,) = feed.entries
    assert (entry.title, outlet_of(entry, feed, "https://a.example/feed").name) == (TITLE, outlet)
    assert read(rss(item(f"{TITLE} - {ending}", LINK))).entries[0].title == f"{TITLE} - {ending}"
