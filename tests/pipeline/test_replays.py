import json
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest

from teller.pipeline.evidence.sources import add_evidence, remove_source
from teller.pipeline.reporting.marts import publish_snapshot
from teller.pipeline.reporting.reports import record_incident
from teller.pipeline.scoring.checking import check_claims
from tests.conftest import NOW, claim_id, column, later, rows

CLAIM = "The island ferry carried 212,000 passengers last year."


def everything(workspace):
    tables = column(workspace, "select table_name from duckdb_tables() where schema_name = 'raw'")
    return rows(
        workspace, " union all ".join(f"select '{each}', count(*) from raw.{each}" for each in tables)
    )


def sources(result):
    return [each["source"] for each in result["evidence"]]


@pytest.fixture
def audit(tmp_path):
    (file := tmp_path / "audit.txt").write_text(
        "An audit found that the island ferry carried 190,000 passengers."
    )
    return file


def test_a_replay_sees_what_the_desk_held_then_and_stores_nothing(teller, informed, audit):
    add_evidence(today := later(informed, days=2), audit)
    remove_source(today, "council")
    assert sources(check_claims(today, [CLAIM])[0]) == ["audit"]
    publish_snapshot(today)
    before = everything(today)
    replayed = teller("check", CLAIM, "--json", as_of=NOW + timedelta(days=1))
    assert (sources(json.loads(replayed.out)), "replay" in replayed.err) == (["council"], True)
    assert everything(today) == before
    assert list(today.home.glob(".replay*")) == []


def test_a_replay_of_a_time_before_the_desk_began_goes_by_the_dates_of_its_sources(desk, tmp_path):
    (tmp_path / "figures.csv").write_text(
        "text,published_at\n"
        f'"{CLAIM}",2025-03-01\n'
        '"An audit found that the island ferry carried 190,000 passengers.",2025-06-01\n'
    )
    add_evidence(desk, tmp_path / "figures.csv")
    assert len(check_claims(desk, [CLAIM])[0]["evidence"]) == 2
    before = everything(desk)
    (result,) = check_claims(later(desk, days=-90), [CLAIM])
    assert ([each["quote"] for each in result["evidence"]], everything(desk)) == ([CLAIM], before)


def test_a_desk_that_was_set_up_today_stores_its_runs_on_old_news(desk, audit):
    add_evidence(replace(desk, as_of=None), audit)
    assert sources(check_claims(desk, [CLAIM])[0]) == ["audit"]
    assert column(desk, "select claim from verdicts") == [CLAIM]


def test_a_replayed_run_writes_a_report_of_its_own_and_a_ruling_is_not_backdated(teller, town, no_dbt_tests):
    before, report = everything(town), (town.reports / "2025-07-15" / "index.html").read_text()
    yesterday = NOW - timedelta(hours=20)
    written = Path(teller("run", as_of=yesterday).out.strip())
    assert written == town.reports / "replays" / "20250714T160000Z" / "2025-07-14" / "index.html"
    new = column(
        town, "select claim from verdicts where first_seen_at::date = '2025-07-15' and status != 'unverified'"
    )
    assert [each in report for each in new].count(True) > 0
    assert not any(each in written.read_text() for each in new)
    assert (everything(town), (town.reports / "2025-07-15" / "index.html").read_text()) == (before, report)
    teller(
        "ruling", "add", claim_id(town, "tap water"), "false", "--by", "A", "--reason", "B", as_of=yesterday
    )
    assert column(town, "select recorded_at from raw.rulings") == [NOW]


def test_evidence_that_came_later_makes_a_replay_even_with_a_backdated_row_after_it(informed, audit):
    add_evidence(later(informed, days=2), audit)
    record_incident(informed, "ingest_feeds", "A row from a clock that was set back.")
    before = everything(informed)
    assert sources(check_claims(later(informed, days=1), [CLAIM])[0]) == ["council"]
    assert everything(informed) == before
