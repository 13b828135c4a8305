import io
import json

import pytest
from reportlab.pdfgen.canvas import Canvas

from teller.evidence import cited_hosts
from teller.evidence.cited_pages import MOST_CHARACTERS, read_cited_page
from teller.pipeline.cycle import check_news
from teller.pipeline.evidence.cited_indexes import cited_documents
from teller.pipeline.evidence.cited_pages import Followed, follow_links
from teller.pipeline.news.claims import extract_claims
from teller.pipeline.news.feeds import add_feeds
from teller.pipeline.news.ingest import ingest_feeds
from teller.pipeline.reporting.marts import build_marts
from teller.pipeline.scoring.committing import score_claims
from teller.publish.daily import read_daily
from teller.publish.page import render
from teller.warehouse.connection import transaction
from teller.warehouse.retention import let_go
from teller.workspace import Workspace
from tests.conftest import NOW, column, configured, later, rows
from tests.loopback import Reply, item, page, redirect, rss

FACT = "The island ferry carried 212,000 passengers last year, the most in the history of the crossing."
MORE = "Fares were held at their old level, and the harbour board has ordered a second boat for the route."
RELEASE = page("Harbour board publishes its annual figures", FACT, MORE)
HEADLINE = "Island ferry carried 512,000 passengers last year"
SOURCE = "127.0.0.1 (cited by the article)"
SETTINGS = """
[web]
allow_private_links = true
page_delay_seconds = 0
[evidence]
cited_hosts = ["127.0.0.1"]
"""


def story(*links):
    """One sentence of the release, under a headline that misstates it."""
    return f"<p>{FACT}</p>" + "".join(f"<p><a href='{each}'>The release</a></p>" for each in links)


def untrusted(site, path):
    """The same server, under a name that the desk does not trust."""
    return f"http://localhost:{site.url.rpartition(':')[2]}{path}"


def pdf_of(*lines):
    file = io.BytesIO()
    canvas = Canvas(file)
    for number, line in enumerate(lines):
        canvas.drawString(40, 700 - 40 * number, line)
    canvas.save()
    return file.getvalue()


@pytest.fixture
def desk(desk):
    with (desk.home / "teller.toml").open("a") as settings:
        settings.write(SETTINGS)
    return Workspace.open(desk.home, NOW)


def publish(desk, *items):
    (desk.home / "feed.xml").write_text(rss(*items))
    add_feeds(desk, str(desk.home / "feed.xml"))


def citing(desk, *links):
    publish(desk, item(HEADLINE, text=story(*links)))
    ingest_feeds(desk)
    extract_claims(desk)


def states(desk):
    found = rows(desk, "select link, state, cause from live.cited_pages")
    return {each["link"].rpartition("/")[2]: (each["state"], each["cause"]) for each in found}


def texts(desk):
    return column(desk, "select text from raw.documents order by text")


def test_a_desk_with_no_sources_checks_a_headline_against_the_release_that_it_cites(desk, site, other_site):
    release, gone = other_site.serve("/release", RELEASE), f"{other_site.url}/gone"
    article = site.serve("/ferry", f"<html><body><article><h1>{HEADLINE}</h1>{story(release, gone)}")
    other = "The Marwick ferry carried 90,000 passengers last year"
    publish(desk, item(HEADLINE, article), item(other))
    assert check_news(desk) == []
    build_marts(desk)
    with transaction(desk) as db:
        report = render("daily.html", desk.config.desk, daily=read_daily(db, desk))

    quoted = "select claim, status, quote, source, url from verdicts join citations using (claim_id)"
    # The copied sentence does not confirm itself, and the other article cites nothing.
    assert rows(desk, quoted) == [
        {"claim": HEADLINE, "status": "contradicted", "quote": FACT, "source": SOURCE, "url": release}
    ]
    assert {FACT, other} < set(column(desk, "select claim from verdicts"))
    assert SOURCE in report
    assert "1 of 2 cited pages read" in report
    assert f"{gone}: 127.0.0.1 answered HTTP 404" in report
    assert f'href="{release}"' in report
    assert rows(desk, "select link, state from cited_pages order by state") == [
        {"link": gone, "state": "failed"},
        {"link": release, "state": "read"},
    ]

    assert (follow_links(later(desk, hours=2)), score_claims(desk)) == (Followed(), 0)
    assert len(other_site.asked("/release")) == 1
    score_claims(configured(desk, evidence={"cited_hosts": []}))
    assert set(column(desk, "select status from live.verdicts")) == {"unverified"}


def test_checking_an_address_follows_its_links(teller, site, other_site):
    release, gone = other_site.serve("/release.pdf", pdf_of(FACT, MORE)), f"{other_site.url}/gone"
    article = site.serve("/ferry", f"<html><body><article><h1>{HEADLINE}</h1>{story(release, gone)}")
    checked = teller("check", "--url", article, "--json")
    result = next(each for each in map(json.loads, checked.out.splitlines()) if each["claim"] == HEADLINE)
    assert (checked.status, result["status"]) == (0, "contradicted")
    assert [(each["source"], each["url"]) for each in result["evidence"]][:1] == [(SOURCE, release)]
    assert f"The cited page {gone} was not read. 127.0.0.1 answered HTTP 404" in checked.err
    assert "no evidence yet" not in checked.err


def test_each_link_has_its_own_end(desk, site, other_site):
    site.serve("/robots.txt", "User-agent: *\nDisallow: /barred")
    site.serve("/", RELEASE)
    ends = {
        "moved": (redirect(site.serve("/release", RELEASE)), "read", None),
        "away": (redirect(untrusted(other_site, "/release")), "skipped", "localhost that is not trusted"),
        "chat": (redirect(site.serve("/forum/1", RELEASE)), "skipped", "not trusted"),
        "lost": (redirect("/"), "failed", "home page"),
        "barred": (RELEASE, "failed", "robots.txt"),
        "large": (RELEASE + " " * 20_000, "failed", "limit"),
        "broken": (b"%PDF-1.7 and no more", "failed", "damaged"),
        "picture": (Reply(b"GIF89a", headers={"Content-Type": "image/gif"}), "failed", "nor a PDF"),
        "walled": (page("Figures", FACT, "Subscribe to continue reading."), "failed", "paywall"),
        "retracted": (page("RETRACTED ARTICLE: Ferry figures", FACT, MORE), "failed", "retracted"),
        "myths": (page("10 myths about the ferry", FACT, MORE), "failed", "fact-check"),
    }
    links = [site.serve(f"/{name}", reply) for name, (reply, _, _) in ends.items()]
    desk = configured(desk, evidence={"cited_per_article": 20}, web={"max_megabytes": 0.01})
    citing(desk, *links, untrusted(other_site, "/blog-post"))
    assert follow_links(desk) == Followed(read=1, failed=8, skipped=2)
    for name, (state, cause) in states(desk).items():
        assert state == ends[name][1], (name, cause)
        assert ends[name][2] in cause if cause else ends[name][2] is None
    assert (texts(desk), other_site.requests) == ([f"{FACT}\n\n{MORE}"], [])


def test_a_doi_counts_by_where_it_leads(desk, site, other_site, monkeypatch):
    monkeypatch.setattr(cited_hosts, "_RESOLVERS", {"localhost"})
    other_site.serve("/10.1/journal", redirect(site.serve("/paper", RELEASE)))
    other_site.serve("/10.1/stays", RELEASE)
    citing(desk, untrusted(other_site, "/10.1/journal"), untrusted(other_site, "/10.1/stays"))
    assert follow_links(desk) == Followed(read=1, skipped=1)
    assert column(desk, "select url from raw.documents") == [f"{site.url}/paper"]


def test_a_private_address_is_refused_though_its_host_is_trusted(desk, site):
    citing(desk, site.serve("/release", RELEASE))
    assert follow_links(configured(desk, web={"allow_private_links": False})) == Followed(failed=1)
    assert site.requests == []


def test_links_wait_their_turn_and_a_passing_failure_is_tried_again(desk, site):
    desk = configured(desk, evidence={"cited_per_article": 3, "cited_per_run": 2})
    citing(desk, site.serve("/r1", Reply(status=500)), *(site.serve(f"/r{n}", RELEASE) for n in (2, 3, 4)))
    assert follow_links(desk) == Followed(read=1, failed=1, waiting=1, skipped=1)
    assert "evidence.cited_per_run" in states(desk)["r3"][1]
    assert follow_links(desk) == Followed(read=1)
    site.serve("/r1", RELEASE)
    assert follow_links(later(desk, hours=2)) == Followed(read=1)
    assert [len(site.asked(f"/r{n}")) for n in (1, 2, 3, 4)] == [2, 1, 1, 0]
    assert states(desk)["r4"] == ("skipped", "The article cites over 3 (evidence.cited_per_article).")


def test_offline_a_link_waits_in_one_row_and_is_given_up_after_two_days(desk):
    desk = configured(desk, evidence={"cited_hosts": ["port.example"]})
    citing(desk, "https://port.example/release")
    assert follow_links(desk) == follow_links(desk) == Followed(waiting=1)
    assert column(desk, "select cause from raw.cited_attempts") == [
        "TELLER_OFFLINE is set, so port.example was not contacted."
    ]
    assert follow_links(later(desk, days=3)) == Followed(skipped=1)


def test_trusting_a_host_fetches_nothing_for_old_articles_or_those_with_no_claim(desk, site):
    release = site.serve("/release", RELEASE)
    citing(desk, release)
    assert follow_links(later(desk, days=3)) == Followed()
    with transaction(desk) as db:
        db.connection.execute("delete from raw.article_links")  # as an earlier release left it
    chat = f"<p>What do you make of <a href='{release}'>all this</a> today?</p>"
    (desk.home / "feed.xml").write_text(rss(item(HEADLINE, text=story(release)), item("Why?", text=chat)))
    ingest_feeds(desk, force=True)
    extract_claims(desk)
    assert (follow_links(desk), site.requests) == (Followed(), [])


def test_each_article_has_the_page_as_it_stood_and_retention_lets_it_go(desk, site):
    release = site.serve("/release", RELEASE)
    citing(desk, release)
    follow_links(desk)
    site.serve("/release", RELEASE.replace("212,000", "215,000"))
    second = "The harbour board has raised its count of ferry passengers to 215,000"
    (desk.home / "feed.xml").write_text(
        rss(item(second, text=f"See <a href='{release}'>its new figures</a>."))
    )
    ingest_feeds(desk, force=True)
    extract_claims(desk)
    follow_links(desk)
    claims = {
        each["claim_id"]: each["claim"] for each in rows(desk, "select claim_id, claim from raw.claims")
    }
    stated = {
        claims[claim]: column(desk, "select text from raw.documents where document_id = ?", *ids)[0]
        for claim, ids in cited_documents(desk, claims).items()
    }
    assert ("212,000" in stated[HEADLINE], "215,000" in stated[second]) == (True, True)
    with transaction(later(desk, days=40)) as db:
        assert let_go(db, 30)[1] == 2
    assert cited_documents(desk, claims) == {}


def test_a_paper_is_read_without_its_references_and_up_to_the_limit():
    def read(*paragraphs):
        html = page("Ferry traffic", *paragraphs).encode()
        return read_cited_page(html, "https://port.example/paper", "text/html", None, NOW, ["en"])

    paper = read(FACT, MORE, "References", "Lee A. Ferries carry fewer people every year. Ports, 2019.")
    assert paper.documents[0].text == f"{FACT}\n\n{MORE}"
    long = read(*(f"In week {number} of the count: {FACT} {MORE}" for number in range(500)))
    assert MOST_CHARACTERS - 300 < len(long.documents[0].text) <= MOST_CHARACTERS
    assert long.documents[0].text.endswith(".")
    assert long.omissions == ["Only its first 100,000 characters were read."]
