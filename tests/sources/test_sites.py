import json

import pytest

from teller.errors import InputError
from teller.pipeline.evidence.sources import add_evidence, read_sources
from tests.loopback import Reply, item, page, rss
from tests.sources.conftest import claim_review, held

TEXT = "Nine cases of measles have been confirmed in the town, and all nine patients have now recovered."


def sitemap(site, *paths, changed="2025-07-01"):
    listed = "".join(f"<url><loc>{site.url}{path}</loc><lastmod>{changed}</lastmod></url>" for path in paths)
    return site.serve(
        "/map.xml", f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{listed}</urlset>'
    )


def reviewed(claim, rating):
    data = json.dumps({"@graph": [{"@type": "WebPage"}, claim_review(claim, rating, url=None)]})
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
            "checker": "Example Checks",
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
