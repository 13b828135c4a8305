from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.ingest.entries import make_entry
from teller.ingest.pages import read_page
from teller.text.page_kinds import names_a_document
from tests.conftest import NOW

OWN, REPORT = "https://gazette.example/news/ferry", "https://port.example/reports/2024"
OPENING = "<p>The ferry timetable has been cut to four sailings a day, the harbour board said on Monday.</p>"
CLOSING = (
    "<p>Islanders who work on the mainland say that the last boat now leaves before their shifts end.</p>"
)


def on_page(body, around=""):
    html = f"<html><body>{around}<article><h1>Ferry cut</h1>{OPENING}{body}{CLOSING}</article></body></html>"
    return read_page(html.encode(), OWN, NOW).links


@pytest.mark.parametrize(
    "body",
    [
        f"<p>Passenger numbers fell by 18 per cent last winter, <a href='{REPORT}'>a report</a> found.</p>",
        f"<p>Numbers <em><a href='{REPORT}?utm_source=x#top'>fell</a></em> by 18 per cent last winter.</p>",
        f"<p><a href='{REPORT}'>Read the full report</a></p>",
        f"<ul><li><a href='{REPORT}'>The report</a></li><li><a href='{REPORT}/'>Once more</a></li></ul>",
        f"<p>The board has published its figures for the winter (see {REPORT}).</p>",
    ],
)
def test_a_link_in_the_text_is_found_on_a_page_and_in_a_feed(body):
    assert on_page(body) == (REPORT,)
    for content in (OPENING + body, escape(OPENING + body)):
        assert make_entry(NOW, title="Ferry cut", link=OWN, summary=content).links == (REPORT,)


@pytest.mark.parametrize(
    "around",
    [
        f"<nav><p>See the port's latest <a href='{REPORT}'>annual report</a> here.</p></nav>",
        f"<footer><a href='{REPORT}'>Ferry</a> | <a href='/x'>Terms</a></footer>",
        f"<div class='sidebar'><ul><li><a href='{REPORT}'>The ferry timetable</a></li></ul></div>",
    ],
)
def test_a_link_around_the_article_is_not_its_own(around):
    assert on_page("", around) == ()


def test_nor_is_a_hidden_link_another_story_or_the_article_itself():
    hidden = f"<p style='display:none'>Cheap fares are on sale <a href='{REPORT}'>at this address</a>.</p>"
    story = "<p><a href='/news/pier'>Pier to close for six weeks</a></p>"
    itself = "<p>This story was <a href='#update'>updated on Tuesday</a> with the board's reply to it.</p>"
    assert on_page(hidden + story + itself) == ()


def test_a_doi_that_is_written_out_is_a_link():
    entry = make_entry(NOW, summary="The trial is in a journal (DOI: 10.1016/S0140-6736(20)30251-8).")
    assert entry.links == ("https://doi.org/10.1016/S0140-6736(20)30251-8",)


@pytest.mark.parametrize(
    ("path", "is_document"),
    [
        *((each, False) for each in ["/", "/en/", "/index.html", "/en-us/news/", "/news?page=2", "/about"]),
        *((each, False) for each in ["/tag/ferry", "/search/all", "/find?q=ferry", "/share?url=x1"]),
        *((each, False) for each in ["/government/people/ann-lee", "/chart.png", "/data/2024.xlsx"]),
        *((each, True) for each in ["/news/ferry-cut", "/measles/index.html", "/detail.php?id=51738"]),
        *((each, True) for each in ["/report.pdf", "/media/146219/download", "/en/press/2025/ferry"]),
    ],
)
def test_an_address_names_a_document(path, is_document):
    assert names_a_document(f"https://port.example{path}") is is_document


@given(st.text(), st.text())
def test_no_link_makes_an_entry_fail(address, words):
    entry = make_entry(
        NOW, title="Ferry", link=OWN, summary=f'<p>See <a href="{address}">{words}</a> http://{address}'
    )
    assert not hasattr(entry, "cause")
    assert all(each.startswith(("http://", "https://")) for each in entry.links)
