import json

import pytest

from evidence_sources import site_progress
from evidence_sources.sites import Site
from teller.errors import InputError
from teller.evidence.reviews import fact_check
from teller.evidence.sources import Changes, Context
from teller.pipeline.evidence.sources import add_evidence, read_sources
from teller.warehouse.connection import transaction
from teller.warehouse.evidence import Origin, record_origin, store_changes
from teller.web.client import WebClient
from teller.web.settings import WebSettings
from tests.conftest import NOW, configured, later
from tests.loopback import Reply, item, page, redirect, rss
from tests.sources.conftest import claim_review, held, last_error
from tests.sources.test_table_series import HOMES, PROSE

TEXT = "Nine cases of measles have been confirmed in the town, and all nine patients have now recovered."


def sitemap(site, *paths, changed="2025-07-01"):
    listed = "".join(f"<url><loc>{site.url}{path}</loc><lastmod>{changed}</lastmod></url>" for path in paths)
    return site.serve(
        "/map.xml", f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{listed}</urlset>'
    )


def reviewed(claim, rating, url=None):
    data = json.dumps({"@graph": [{"@type": "WebPage"}, claim_review(claim, rating, url=url)]})
    scripts = "".join(f'<script type="application/ld+json">{each}</script>' for each in ("{broken", data))
    return page("No, it did not", claim, TEXT).replace("</head>", f"{scripts}</head>")


def test_a_feed_gives_pages_or_else_summaries_and_obeys_robots(quick, site):
    site.serve("/robots.txt", "User-agent: *\nDisallow: /private")
    links = [site.serve("/get?m=1", page("Measles", TEXT)), site.serve("/private", page("Secret", TEXT))]
    down = site.serve("/down", Reply(status=503))
    add_evidence(
        quick, site.serve("/feed", rss(*(item("News", each, "A summary.") for each in [*links, down])))
    )
    assert [held(quick)[each]["text"] for each in [*links, down]] == [TEXT, "A summary.", "A summary."]
    site.serve("/down", page("Back", TEXT))
    assert (read_sources(quick).added, len(site.asked("/get?m=1")), site.asked("/private")) == (1, 1, [])


def test_a_sitemap_is_followed_through_edits_and_deletions(quick, site):
    for path in ("/a", "/b", "/c"):
        site.serve(path, page(path, f"{TEXT} This is {path}."))
    add_evidence(quick, sitemap(site, "/a", "/b", "/c"))
    site.serve("/a", page("/a", TEXT.replace("Nine", "Ten")))
    site.serve("/b", Reply(status=410))
    sitemap(site, "/a", changed="2025-07-10")
    read_sources(quick)
    assert {key[-2:]: row["text"][:4] for key, row in held(quick).items()} == {"/a": "Ten ", "/c": "Nine"}


@pytest.mark.parametrize(("kind", "prose"), [("site", 1), ("fact-checker", 0)])
def test_a_reviewed_claim_is_never_taken_as_a_fact(quick, site, kind, prose):
    links = [
        site.serve("/1", reviewed("Garlic cures measles.", "Pants on Fire!")),
        site.serve("/fact-check/2", page("Does garlic work?", "Garlic cures measles, say the posts.", TEXT)),
        site.serve("/3", page("Measles", TEXT)),
    ]
    add_evidence(quick, site.serve("/feed", rss(*(item("A title", each) for each in links))), kind=kind)
    documents = list(held(quick).values())
    assert [each["text"] for each in documents if not each["review"]] == [TEXT] * prose
    assert [each["review"] for each in documents if each["review"]] == [
        {
            "claim": "Garlic cures measles.",
            "checker": "Example Checks at 127.0.0.1",
            "wording": "Pants on Fire!",
            "rating": "false",
        }
    ]


def test_an_empty_feed_is_kept_and_a_page_with_no_feed_is_refused(quick, site):
    with pytest.raises(InputError, match="no feed"):
        add_evidence(quick, site.serve("/about", page("About us", TEXT)))
    assert add_evidence(quick, site.serve("/feed", rss())).failed == 0


def test_a_page_behind_a_consent_wall_gives_its_summary_and_is_named(quick, site, caplog):
    link = site.serve("/1", page("Before you go on", "We and our partners use cookies to show advertising."))
    add_evidence(quick, site.serve("/feed", rss(item("Measles", link, TEXT))))
    assert held(quick)[link]["text"] == TEXT
    assert f"{link}: It is behind" in caplog.text


@pytest.mark.parametrize("is_saved", [False, True])
def test_an_entry_with_only_a_headline_is_evidence_if_that_states_something(quick, site, tmp_path, is_saved):
    stated = ["Storm kills 14 in Marwick", "Islanders block the pier", "Harbour Board To Cut Winter Sailings"]
    others = [
        "Did the storm kill 40 in Marwick?",
        "What to know about the storm that killed 14",
        "Opinion: The board has failed the island",
        "The board should resign over the pier",
        "The week in pictures",
        "Fact check: Storm killed 400 in Marwick",
    ]
    feed = rss(*map(item, [*stated, *others]), item("Ferry sails again after storm", text=TEXT))
    (tmp_path / "wire.xml").write_text(feed)
    add_evidence(quick, tmp_path / "wire.xml" if is_saved else site.serve("/feed", feed))
    assert {each["text"] for each in held(quick).values()} == {*stated, TEXT}


def test_a_review_is_credited_to_the_host_that_served_it_whatever_it_declares(quick, site, other_site):
    quick = configured(quick, web={"allow_private_links": True})
    claim, declared = "Garlic cures measles.", "https://www.reuters.com/fact-check/garlic"
    elsewhere = other_site.serve("/2", reviewed("Pigs fly.", "False")).replace("127.0.0.1", "localhost")
    links = [site.serve("/1", reviewed(claim, "True", declared)), site.serve("/2", redirect(elsewhere))]
    feed = site.serve("/feed", rss(*(item("A title", each) for each in links)))
    with transaction(quick) as db:  # as an earlier release stored it
        record_origin(db, origin := Origin("Checks", "fact-checker", {"url": feed}))
        stored = fact_check(claim, "True", "Example Checks", declared, None)
        store_changes(db, origin, Changes(documents=[stored], cursor='["a mark"]'))
    read_sources(quick)
    assert {each["url"]: each["title"] for each in held(quick).values()} == {
        links[0]: "Fact-check by Example Checks at 127.0.0.1",
        elsewhere: "Fact-check by Example Checks at localhost",
    }


@pytest.mark.parametrize(
    ("kind", "reply", "cause"),
    [
        ("fact-checker", page("In markup that is new", TEXT), "no rating"),
        ("site", Reply(status=403), "HTTP 403"),
        ("site", Reply(status=404), "HTTP 404"),
    ],
)
def test_a_site_whose_pages_give_nothing_is_unhealthy_until_they_do(quick, site, kind, reply, cause):
    paths = ("/a", "/b", "/c")
    site.pages |= dict.fromkeys(paths, reply)
    assert add_evidence(quick, sitemap(site, *paths), kind=kind).failed == 1
    assert (read_sources(quick).failed, cause in last_error(quick)) == (1, True)
    site.pages |= {path: reviewed(f"Pigs fly to {path}.", "False") for path in paths}
    assert vars(read_sources(quick)) == {"added": 3, "withdrawn": 0, "failed": 0}


def test_a_change_of_markup_shows_by_the_third_page_however_slowly_they_come(quick, site):
    site.pages |= {"/0": reviewed("Pigs fly.", "False")} | dict.fromkeys(
        ["/1", "/2", "/3"], page("New", TEXT)
    )
    add_evidence(quick, sitemap(site, "/0"), kind="fact-checker")
    failed = []
    for count in (2, 3, 4):
        sitemap(site, *(f"/{n}" for n in range(count)))
        failed.append(read_sources(quick).failed)
    assert failed == [0, 0, 1]


def test_other_code_reads_the_pages_again_and_keeps_those_that_it_is_refused(quick, site, monkeypatch):
    links = [site.serve(path, page(path, TEXT)) for path in ("/a", "/b")]
    add_evidence(quick, site.serve("/feed", rss(*(item(each, each, "A summary.") for each in links))))
    site.pages |= {"/a": page("/a", TEXT.replace("Nine", "Ten")), "/b": Reply(status=403)}
    assert read_sources(quick).added == 0
    monkeypatch.setattr(site_progress, "code_version", lambda: "mended")
    assert vars(read_sources(quick)) == {"added": 1, "withdrawn": 0, "failed": 0}
    assert [held(quick)[each]["text"][:4] for each in links] == ["Ten ", "Nine"]
    read_sources(quick)
    assert len(site.asked("/a")) == 2


def test_a_site_that_seems_to_have_lost_its_pages_keeps_them(quick, site):
    paths = ("/a", "/b", "/c")
    site.pages |= {path: page(path, f"{TEXT} This is {path}.") for path in paths}
    add_evidence(quick, sitemap(site, *paths, "/d"), "Agency")
    site.pages = {"/d": page("/d", TEXT)}
    sitemap(site, "/d", changed="2025-07-10")
    assert (read_sources(quick).failed, len(held(quick))) == (1, 3)
    assert vars(read_sources(quick, ["Agency"])) == {"added": 1, "withdrawn": 3, "failed": 0}


@pytest.mark.parametrize(
    "notice",
    [
        "This website is down for scheduled maintenance, and we are sorry for any trouble that this causes.",
        "Our engineers are moving things around this morning, so please come back and try again after lunch.",
    ],
)
def test_a_notice_shown_in_place_of_every_page_replaces_none(quick, site, notice):
    def serve(text, changed):
        for path in (paths := ("/a", "/b", "/c")):
            site.serve(path, page("News", text.format(path)))
        return sitemap(site, *paths, changed=changed)

    add_evidence(quick, serve(TEXT + " This is {}.", "2025-07-01"))
    before = held(quick)
    serve(notice, "2025-07-10")
    assert (read_sources(quick).failed, held(quick), "a notice" in last_error(quick)) == (1, before, True)
    serve(TEXT + " This was {}.", "2025-07-10")
    assert vars(read_sources(quick)) == {"added": 3, "withdrawn": 0, "failed": 0}


def test_a_rating_that_is_corrected_with_no_change_to_the_listing_is_read_within_a_week(quick, site):
    site.serve("/1", reviewed("Garlic cures measles.", "True"))
    add_evidence(quick, sitemap(site, "/1", changed="2025-07-14"), kind="fact-checker")
    site.serve("/1", reviewed("Garlic cures measles.", "False"))
    assert [read_sources(later(quick, days=days)).added for days in (1, 7)] == [0, 1]
    assert [each["review"]["rating"] for each in held(quick).values()] == ["false"]


def test_a_table_of_figures_on_a_page_is_series_with_the_pages_address(site):
    site.serve("/feed", rss(item("Homes", site.url + "/homes")))
    site.serve("/homes", f"<html><body><article><h1>Homes</h1><p>{PROSE}</p>{HOMES}<p>{PROSE}</p></article>")
    context = Context(WebClient(WebSettings(page_delay_seconds=0)), NOW)
    prose, table = next(Site(context, site.url + "/feed").changes(None)).documents
    assert table.key == f"{prose.key}#table 1"
    assert [(each.title, each.url, list(each.values)) for each in table.series] == [
        ("Homes built", prose.url, [120, 140])
    ]
