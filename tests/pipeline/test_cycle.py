import json
import re
from datetime import datetime

import pytest

from teller.errors import TellerError
from teller.pipeline.news.ingest import ingest_feeds
from teller.pipeline.operations.demo import run_demo
from teller.pipeline.reporting.reports import record_incident, write_cycles_report, write_report
from teller.sample import write_documents, write_feeds
from teller.warehouse.connection import transaction
from teller.warehouse.operations import untested_since
from teller.workspace import Workspace
from tests.conftest import NOW, column, later, rows
from tests.loopback import Reply, item, rss


@pytest.fixture
def demo(demo_home):
    return Workspace.open(demo_home, NOW), demo_home / "reports" / "2025-07-15" / "index.html"


def test_the_demo_reports_cited_verdicts_a_wire_copy_and_a_correction(demo):
    desk, report = demo
    text = report.read_text()
    assert {"supported", "contradicted", "unverified"} <= set(column(desk, "select status from verdicts"))
    assert column(desk, "select outlets from verdicts where claim like '%£4.2 million%'") == [2]
    roof, ferry = column(desk, "select detail from verdict_changes where cause = 'article' order by 1")
    assert ("£950,000" in roof, "512,000" in ferry) == (True, True)
    assert all(words in text for words in ("Everything ran.", "invented", "text changed. It had said"))
    assert not re.search(r"<script|<link|\bsrc=", text)


def test_the_demo_has_each_kind_of_finding_and_a_beat(demo):
    desk, report = demo
    query = "select summary from findings where state = 'open' and kind = ? order by priority desc"
    assert column(desk, query, "correction") == [
        "Quillhaven Courier (invented) changed “£950,000” to “£590,000”, and said so. "
        "Lark Valley Wire (invented) still has the old version.",
        "Quillhaven Courier (invented) changed “512,000” to “212,000”, with no note in its feed.",
    ]
    shown = re.findall(r'<article class="(\w+)"', report.read_text().partition("Changed since")[0])
    kinds = list(dict.fromkeys(shown))
    assert kinds[:3] == ["repeat", "contradicted", "disputed"]
    # The discrepancy, and the correction whose old version is still carried, have the same priority.
    assert sorted(kinds[3:]) == ["correction", "discrepancy"]
    assert "measles" in report.read_text().partition("Beat: health")[2].partition("What was checked")[0]


def test_the_demo_follows_its_repeat_with_a_chart_and_a_sum_and_notes_a_chosen_start(demo):
    _, first, rest = demo[1].read_text().split("</article>", 2)
    assert all(words in first for words in ("Says 40%", "<svg", "(280 − 250) ÷ 250", "statistics.quillhaven"))
    assert "The start matters" in rest


@pytest.mark.parametrize(("day", "last"), [("2026-01-01", 2024), ("2026-01-11", 2025), ("2026-12-31", 2025)])
def test_the_samples_figures_and_news_end_in_a_year_that_is_over(tmp_path, day, last):
    now = datetime.fromisoformat(f"{day}T00:30Z")
    write_documents(tmp_path, now)
    write_feeds(tmp_path, now)
    assert f",{last},URL" in (tmp_path / "figures.csv").read_text()
    assert f"between {last - 5} and {last}." in (tmp_path / "radio.xml").read_text()


def test_a_second_demo_scores_nothing(demo, no_dbt_tests):
    desk, report = demo
    before = rows(desk, "from raw.parts"), rows(desk, "from raw.article_versions"), report.read_text()
    assert run_demo(desk.home, NOW) == report
    assert (
        rows(desk, "from raw.parts"),
        rows(desk, "from raw.article_versions"),
        report.read_text(),
    ) == before


def test_an_outage_is_reported_and_feed_text_stays_text(teller, informed, site, no_dbt_tests):
    title = "The ferry carried 512,000 <blink>passengers</blink> last year"
    feed = rss(item(title, "https://a.example/1"), title='Gazette <svg onload="x()">').replace(
        "&lt;svg", "&lt;xsvg"
    )
    teller("feeds", "add", site.serve("/feed", feed), site.serve("/down", Reply(status=500)))
    config = informed.home / "teller.toml"
    working = config.read_text()
    config.write_text(working.replace("google/flan-t5-small", "no-such/model/at-all"))
    failed = teller("run")
    report = informed.reports / "2025-07-15" / "index.html"
    assert (failed.status, failed.out) == (1, "")
    assert re.fullmatch(r"teller: The model no-such.* could not be downloaded.*", failed.err.splitlines()[-1])
    gaps = (
        "This report has gaps",
        "1 of 2 feeds read",
        "1 claim waiting",
        "HTTP 500",
        "Checking claims failed",
    )
    assert all(words in report.read_text() for words in gaps)

    config.write_text(working)
    assert teller("run").out == f"{report}\n"
    assert "&lt;blink&gt;" in report.read_text()
    assert not re.search("<blink|<xsvg", report.read_text())
    assert len(json.loads(teller("sql", "from verdicts", "--format", "json").out)) == 1


def test_an_idle_cycle_starts_no_dbt_but_a_new_row_or_a_new_day_does(town, monkeypatch):
    started = []
    monkeypatch.setattr("teller.pipeline.reporting.reports.run_dbt", lambda *given: started.append(1) or [])
    ingest_feeds(town)  # a copied desk first records its new home
    write_report(town)
    ingest_feeds(town)
    write_cycles_report(town)
    assert len(started) == 1
    record_incident(town, "a step", "It failed.")
    for moment in (town, town, later(town, days=1)):
        write_cycles_report(moment)
    assert len(started) == 3


def test_a_cycle_tests_the_new_rows_and_a_report_by_hand_tests_them_all(town):
    def spoil(wanted):
        """Gives those verdicts a margin that their atoms do not, and returns how many."""
        return column(town, f"update raw.verdicts set margin = margin + 1 where {wanted}")[0]

    with transaction(town) as db:
        assert untested_since(db) == NOW
    assert spoil(f"recorded_at < '{NOW}'") > 0
    assert write_cycles_report(later(town, days=1)).exists()
    with pytest.raises(TellerError, match="the_rules_shown_are_the_rules_that_ran"):
        write_report(town)
    with transaction(town) as db:
        assert untested_since(db) is None
        db.append("data_checks", [{"suite": "marts", "failures": []}])
    assert spoil(f"recorded_at = '{NOW}'") > 0
    with pytest.raises(TellerError, match="the_rules_shown_are_the_rules_that_ran"):
        write_cycles_report(later(town, days=2))
