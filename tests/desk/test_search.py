import html
import re
import shutil

import pytest

from teller.pipeline.findings.beats import sort_into_beats
from teller.pipeline.findings.meanings import index_meanings
from teller.pipeline.reporting.marts import publish_snapshot
from tests.conftest import claim_id, column, configured


@pytest.fixture
def search(visit):
    def found(query, kind="claims"):
        """The text of each result."""
        page = visit("viewer", f"/search?{query}").text
        section = re.search(rf'<section aria-label="{kind.title()}">(.*?)</section>', page, re.S)[1]
        return [
            " ".join(html.unescape(re.sub("<[^>]*>", " ", each)).split())
            for each in section.split("<li>")[1:]
        ]

    return found


def test_claims_stories_and_speakers_are_found_by_words_in_any_order(search, town):
    assert search("words=WATER+dangerous+tap")[0].startswith("Tests found dangerous")
    assert search("words=quill+mara", "speakers")[0].startswith("Mara Quill")
    assert search("words=passenger+ferries", "stories")[0].startswith("A record year on the water")
    assert [each[:12] for each in search(f"words={claim_id(town, 'Burglaries')}")] == ["Burglaries i"]
    assert search("words=%25' or 1=1 -- zebra") == []


def test_they_are_found_by_meaning_and_marked_so(search, visit, town):
    (first, *_) = search("words=poisoned+drinking+supply")
    assert (first.startswith("Close in meaning"), "tap water" in first) == (True, True)
    assert search("words=volcano+erupts") == []

    for file in town.state.glob("meanings/*/*.arrow"):
        file.write_bytes(file.read_bytes()[:100])
    assert search("words=poisoned+drinking+supply") == []
    assert (index_meanings(town) > 10, index_meanings(town)) == (True, 0)
    assert search("words=poisoned+drinking+supply")[0] == first
    shutil.rmtree(town.state / "meanings")
    assert "by their words alone" in visit("viewer", "/search?words=water").text


def test_each_filter_narrows_the_results_as_the_marts_do(search, visit, town):
    sort_into_beats(configured(town, beats={"water": {"names": ["tap water"]}}))
    publish_snapshot(town)
    visit("editor", f"/claims/{claim_id(town, 'Burglaries')}/ruling", {"ruling": "false", "reason": "12%."})
    publish_snapshot(town)
    (outlet,) = column(town, "select min(publisher) from sightings")
    for query, wanted in {
        "status=contradicted": "status = 'contradicted'",
        "ruling=false": "ruling = 'false'",
        "ruling=none&status=contradicted": "ruling is null and status = 'contradicted'",
        "beat=water": "claim_id in (select claim_id from claim_beats where beat = 'water')",
        "since=2025-07-15&until=": "last_seen_at >= '2025-07-15'",
        "until=2025-07-14": "first_seen_at < '2025-07-15'",
        f"outlet={outlet}": f"claim_id in (select claim_id from sightings where publisher = '{outlet}')",
    }.items():
        page = visit("viewer", f"/search?only=claims&{query}").text
        expected = column(town, f"select claim_id from verdicts where {wanted} order by 1")
        assert (query, sorted(re.findall(r'/claims/(\w+)"', page))) == (query, expected or "some")
    assert len(search("ruling=false&words=burglary", "stories")) == 1
    assert search("ruling=true", "speakers") == []
    assert visit("viewer", "/search?since=yesterday").status_code == 400
