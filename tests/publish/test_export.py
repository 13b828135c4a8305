import csv
import json
import re
import sys
from datetime import timedelta
from pathlib import Path
from subprocess import PIPE, Popen

import pyarrow.parquet as pq
import pytest

from teller.publish.dbt import run_dbt
from teller.warehouse.connection import snapshot
from tests.conftest import NOW, claim_id, column

QUERIES = re.findall(
    r"```sql\n(.*?)```", (Path(__file__).parents[2] / "docs" / "queries.md").read_text(), re.S
)


def rule(teller, workspace, words, ruling, reason, **when):
    ruled = teller(
        "ruling", "add", claim_id(workspace, words), ruling, "--by", "The editor", "--reason", reason, **when
    )
    assert ruled.status == 0


def test_a_mart_is_whole_in_each_format_and_safe_in_a_spreadsheet(teller, town, tmp_path):
    rule(teller, town, "tap water", "false", '=HYPERLINK("x"), café\nand a second line')
    for name in ("v.csv", "v.parquet", "v.json"):
        assert teller("export", "verdicts", "--output", tmp_path / name).status == 0
    assert (tmp_path / "v.csv").read_bytes().startswith(b"\xef\xbb\xbfclaim_id,")
    with (tmp_path / "v.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["ruling_reason"] for row in rows if row["ruling"]] == [
        '\'=HYPERLINK("x"), café\nand a second line'
    ]
    sizes = {
        len(rows),
        pq.read_table(tmp_path / "v.parquet").num_rows,
        len(json.loads((tmp_path / "v.json").read_text())),
    }
    assert sizes == set(column(town, "select count(*) from verdicts"))
    assert teller("export", "verdicts; drop table x", "--output", tmp_path / "v.csv").status == 2
    assert len((tmp_path / "v.csv").read_text()) > 1000


def test_only_editors_rulings_become_claim_reviews(teller, town):
    assert json.loads(teller("export", "claimreview").out) == []
    rule(teller, town, "tap water", "false", "</script>No lead was found.")
    rule(teller, town, "sea wall", "dismissed", "Old news.")
    exported = teller("export", "claimreview").out
    (review,) = json.loads(exported)
    assert (review["@type"], review["reviewRating"]["alternateName"], "<" in exported) == (
        "ClaimReview",
        "False",
        False,
    )
    assert review["itemReviewed"]["appearance"][0]["url"].startswith("https://")


def test_a_dossier_and_a_report_show_a_past_day_as_it_stood(teller, town):
    tomorrow, water = NOW + timedelta(days=1), claim_id(town, "tap water")
    report = town.reports / "2025-07-15" / "index.html"
    before = report.read_text()
    rule(teller, town, "tap water", "misleading", "Decided later.", as_of=tomorrow)
    teller("evidence", "remove", "Lark Valley Water (invented)", as_of=tomorrow)
    assert teller("run", as_of=tomorrow).status == 0
    then, now = (
        json.loads(teller("export", "dossier", water, "--format", "json", "--day", day, as_of=tomorrow).out)
        for day in ("2025-07-15", "2025-07-16")
    )
    assert (then["ruling"], then["status"], bool(then["citations"])) == (None, "contradicted", True)
    assert (now["ruling"], now["status"], len(now["verdict_history"])) == ("misleading", "unverified", 2)
    assert "Decided later." in teller("export", "dossier", water, as_of=tomorrow).out
    assert "had a verdict by 2025-07-14" in teller("export", "dossier", water, "--day", "2025-07-14").err
    assert teller("report", "--day", "2025-07-15", as_of=tomorrow).out == f"{report}\n"
    assert report.read_text().partition("<dl")[2] == before.partition("<dl")[2]


def test_an_analysts_open_connection_blocks_nothing(teller, town):
    script = (
        "import duckdb, sys; db = duckdb.connect(sys.argv[1]); db.execute('create table scratch as "
        "select 1'); "
        "print(flush=True); input(); print(db.sql('select count(ruling) from verdicts').fetchall())"
    )
    with Popen([sys.executable, "-c", script, town.snapshot], stdin=PIPE, stdout=PIPE, text=True) as analyst:
        analyst.stdout.readline()
        count = ("sql", "select count(ruling) as n from verdicts", "--format", "csv")
        assert teller(*count).out == "n\n0\n"
        rule(teller, town, "tap water", "false", "No lead was found.")
        assert teller(*count).out == "n\n1\n"
        assert analyst.communicate("\n")[0] == "[(0,)]\n"


@pytest.mark.parametrize("query", QUERIES)
def test_each_query_in_the_manual_runs(town, query):
    with snapshot(town) as db:
        assert db.connection.execute(query).description


def test_dbts_unit_tests_pass_and_every_column_is_described(teller, town):
    assert (len(QUERIES), run_dbt(town, "unit")) == (15, [])
    assert set(run_dbt(town, "freshness")) == {"fetch_attempts", "source_refreshes", "verdicts"}
    results = json.loads((town.state / "dbt" / "run_results.json").read_text())["results"]
    assert len(results) == 5
    assert (
        column(
            town,
            "select column_name from duckdb_columns() where schema_name = 'main' and not internal and "
            "comment is null",
        )
        == []
    )
    assert "rule_drift_report" in teller("export", "docs").out
