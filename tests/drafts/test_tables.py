from dataclasses import replace
from datetime import UTC, datetime

from evidence_sources.files import FileSource
from teller.drafts.records import GivenFile, Reference
from teller.evidence.retrieval import Query
from teller.evidence.sources import Context
from teller.pipeline.drafts.files import read_reference
from teller.pipeline.drafts.tables import GivenSeries
from teller.pipeline.evidence.figures import check_figures
from teller.statistics.checking import Checked, Occasion
from teller.warehouse.connection import transaction
from teller.warehouse.evidence import Origin, record_origin, store_changes
from tests.conftest import NOW
from tests.statistics.held import yearly

FILES = {
    "burglaries.csv": "Burglaries by ward\nWard,2022,2023,2024\nAshby,210,150,90\nColdham,244,176,212\n",
    "jobs.csv": "Title,Unemployment rate: %\nRelease date,14-05-2025\n2022,3.8\n2023,4.1\n2024,4.3\n",
    "fish.md": "# Fish landed, in tonnes\n\n|Year|Cod|Crab|\n|-|-|-|\n|2023|260|31|\n|2024|290|35|\n",
}
CLAIMS = {
    "There were 90 burglaries in Ashby in 2024.": "agrees",
    "Burglaries in Coldham fell in 2024.": "differs",
    "The unemployment rate was 4.3% in 2024.": "agrees",
    "The unemployment rate was 6.1% in 2023.": "differs",
    "390 tonnes of cod were landed in 2024.": "differs",
    "The mayor opened a bridge.": None,
}


def test_a_table_that_is_given_answers_as_it_does_when_added_as_evidence(desk, tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
        origin = Origin(name, "files", {"path": str(tmp_path / name)})
        changes = next(FileSource(Context(None, NOW), str(tmp_path / name)).changes(None))
        with transaction(desk) as db:
            record_origin(db, origin)
            store_changes(db, origin, changes)
    given = GivenSeries([read_reference(GivenFile(name, text.encode()), NOW) for name, text in FILES.items()])
    checked = [given.check(claim, Occasion(desk.now())) for claim in CLAIMS]
    assert [each.calculation and each.calculation.outcome for each in checked] == list(CLAIMS.values())
    assert checked == check_figures(desk, [Query(claim) for claim in CLAIMS])


def test_a_claim_is_judged_by_the_release_of_its_day():
    first, second = (datetime(2025, month, 1, tzinfo=UTC) for month in (2, 6))
    series = yearly("Unemployment rate", 2024, [4.3])
    releases = [replace(series, released=[first]), replace(series, values=[5.5], released=[second])]
    given = GivenSeries([Reference("jobs.csv", [], releases[::-1])])
    claim = "UK unemployment was 4.3% in 2024."
    assert given.check(claim, Occasion(NOW, datetime(2025, 3, 1, tzinfo=UTC))).calculation.outcome == "agrees"
    assert given.check(claim, Occasion(NOW)).calculation.outcome != "agrees"


def test_without_series_nothing_is_checked():
    assert GivenSeries([Reference("a.txt", [])]).check("Fares rose 9%.", Occasion(NOW)) == Checked()


def test_a_figure_that_is_given_for_a_rival_is_checked_against_the_rivals_series():
    table = b"Country,Indicator,2014,2015\nFrance,Fertility rate,2.0,2.01\nGermany,Fertility rate,1.47,1.5\n"
    series = GivenSeries([read_reference(GivenFile("fertility.csv", table), NOW)])
    said = "France had a fertility rate of 2.01 in 2015, higher than Germany's {}."
    outcomes = [series.check(said.format(each), Occasion(NOW)).calculation.outcome for each in (1.5, 1.8)]
    assert outcomes == ["agrees", "differs"]
