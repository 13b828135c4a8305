import pytest

from teller.ingest.pages import read_page
from teller.pipeline.news.feeds import add_feeds
from teller.pipeline.news.ingest import ingest_feeds
from tests.conftest import NOW, configured, later, rows
from tests.loopback import Reply, item, page, rss

TITLE, SUMMARY = "Ferry timetable cut to four sailings", "The ferry timetable has been cut."
BODY = [
    "The ferry timetable has been cut to four sailings a day, the harbour board said on Monday.",
    "Passenger numbers fell by 18 per cent last winter, and the price of fuel rose over the same months.",
    "Islanders who work on the mainland say that the last boat home now leaves before their shifts end.",
    "The board has promised to look at the timetable again in the autumn, once the accounts are in.",
]


@pytest.fixture
def workspace(workspace, site):
    workspace = configured(workspace, web={"allow_private_links": True, "page_delay_seconds": 0})
    add_feeds(
        workspace, site.serve("/feed", rss(item(TITLE, site.serve("/ferry", page(TITLE, *BODY)), SUMMARY)))
    )
    return workspace


def polled(workspace):
    ingest_feeds(workspace)
    (article,) = rows(workspace, "select text, text_source, text_note, versions from live.articles")
    return article


def test_the_page_gives_the_text_without_its_furniture(workspace):
    assert polled(workspace) == {
        "text": "\n\n".join(BODY),
        "text_source": "page",
        "text_note": None,
        "versions": 1,
    }


@pytest.mark.parametrize(
    ("path", "reply", "note"),
    [
        ("/ferry", Reply(status=402), "paywall"),
        ("/ferry", page(TITLE, BODY[0], "Subscribe to continue reading this article."), "paywall"),
        (
            "/ferry",
            page("Cookies", "We value your privacy and would like to store some small files."),
            "else",
        ),
        ("/ferry", Reply(b"%PDF-1.7", headers={"Content-Type": "application/pdf"}), "not a web page"),
        ("/robots.txt", "User-agent: *\nDisallow: /ferry", "robots.txt"),
        ("/robots.txt", Reply(status=503), "HTTP 503"),
    ],
    ids=["402", "teaser", "another subject", "pdf", "disallowed", "robots down"],
)
def test_the_summary_stands_in_and_says_why(workspace, site, path, reply, note):
    site.serve(path, reply)
    article = polled(workspace)
    assert (article["text"], article["text_source"]) == (SUMMARY, "summary")
    assert note in article["text_note"]
    assert bool(site.asked("/ferry")) == (path == "/ferry")


def test_a_link_to_a_private_address_is_not_followed_unless_allowed(workspace, site):
    article = polled(configured(workspace, web={"allow_private_links": False}))
    assert "web.allow_private_links" in article["text_note"]
    assert {path for path, _ in site.requests} == {"/feed"}


def test_a_page_that_was_down_is_tried_again(workspace, site):
    site.serve("/ferry", Reply(status=500))
    assert polled(workspace)["text_source"] == "summary"
    site.serve("/ferry", page(TITLE, *BODY))
    assert polled(later(workspace, hours=1))["text_source"] == "page"


def test_an_edit_that_the_feed_does_not_show_is_caught(workspace, site):
    polled(workspace)
    site.serve("/ferry", page(TITLE, *(each.replace("18", "8") for each in BODY)))
    assert polled(later(workspace, hours=1))["versions"] == 1
    assert "by 8 per cent" in polled(later(workspace, hours=12))["text"]


def test_a_very_short_story_keeps_its_headline_and_paragraphs_apart():
    story = read_page(page(TITLE, BODY[0], "More follows.").encode(), "https://gazette.example/ferry", NOW)
    assert (story.title, story.text) == (TITLE, f"{BODY[0]}\n\nMore follows.")
