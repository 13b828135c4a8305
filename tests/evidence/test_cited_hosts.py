import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from teller.evidence.settings import EvidenceSettings

STARTER = EvidenceSettings().trusted_hosts


def hosts(*trusted, but=()):
    return EvidenceSettings(cited_hosts=list(trusted), cited_hosts_except=list(but)).trusted_hosts


@pytest.mark.parametrize(
    "link",
    [
        "https://www.cdc.gov/mmwr/volumes/70/a.htm",
        "https://WWW.ONS.GOV.UK./economy/bulletin",
        "https://www.nature.com/articles/s41586-025-1",
        "https://www.bmj.com/content/380/bmj.p1",
    ],
)
def test_the_starter_list_trusts(link):
    assert STARTER.trusts(link)


@pytest.mark.parametrize(
    "link",
    [
        "https://cdc.gov.news.example/report",
        "https://cdc-gov.example/report",
        "https://notwho.int/report",
        "https://fakegov.uk/report",
        "https://cdc.gov@news.example/report",
        "https://news.example/cdc.gov/report?from=cdc.gov",
        "https://www.n\u0430ture.com/articles/1",
        "https://www.nature.com/articles-for-sale/1",
        "https://www.nature.com/articles/%2e%2e/jobs/1",
        "https://www.lee.senate.gov/press/1",
        "https://www.regulations.gov/document/1",
        "https://forum.earthdata.nasa.gov/viewtopic.php?t=1",
        "https://www.nist.gov/~lee/notes.html",
        "https://www.bmj.com/content/380/bmj.p1/rr-2",
        "https://doi.org/10.1000/1",
    ],
)
def test_the_starter_list_does_not_trust(link):
    assert not STARTER.trusts(link)


@given(st.from_regex(r"[a-z0-9-]{1,12}", fullmatch=True))
def test_only_a_whole_label_may_come_before_a_host_and_nothing_after(label):
    trusted = hosts("port.example")
    assert trusted.trusts(f"https://a{label}1.port.example/a")
    assert not trusted.trusts(f"https://{label}port.example/a")
    assert not trusted.trusts(f"https://port.example{label}/a")
    assert not trusted.trusts(f"https://port.example.{label}/a")


def test_the_longest_entry_decides_and_may_name_a_forum():
    trusted = hosts("example", "clerk.house.example", "forum.port.example", but=["house.example"])
    asked = ["lee.house", "clerk.house", "forum.port", "forum.town"]
    assert [trusted.trusts(f"https://{each}.example/a") for each in asked] == [False, True, True, False]


def test_a_doi_is_followed_unless_nothing_is_trusted_and_is_never_itself_evidence():
    doi = "https://doi.org/10.1000/1"
    assert (hosts("port.example").may_follow(doi), hosts().may_follow(doi)) == (True, False)
    assert not hosts("doi.org").trusts(doi)


def test_an_entry_may_be_written_in_the_usual_ways():
    written = ["https://www.Port.example/News/", "*.gov", ".gov.uk"]
    assert hosts(*written).hosts == ["port.example/news", "gov", "gov.uk"]


@pytest.mark.parametrize("entry", ["", "*", "a b", "cdc.*", "port.example:8080", "münchen.example", "a..b"])
def test_a_bad_entry_is_refused(entry):
    with pytest.raises(ValidationError, match="give a host"):
        hosts(entry)
