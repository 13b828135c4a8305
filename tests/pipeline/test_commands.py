import json
import subprocess
import sys

import pytest

from teller.cli.main import main
from teller.pipeline.evidence.sources import add_starter_sources
from tests.conftest import FACTS
from tests.loopback import page

CLAIMS = ["The town's tap water is full of lead.", "The striker signed a new contract."]


def lines(outcome):
    assert outcome.status == 0, outcome.err
    return [json.loads(line) for line in outcome.out.splitlines()]


def test_check_gives_a_line_for_each_claim_in_order(teller, informed, tmp_path):
    given = [*CLAIMS, CLAIMS[0]]
    (tmp_path / "claims.csv").write_text("Claim;Note\n" + "".join(f"{each};x\n" for each in given), "utf-16")
    found = lines(teller("check", "--file", tmp_path / "claims.csv", "--json"))
    assert [each["claim"] for each in found] == given
    assert {"status", "risk", "rule", "evidence", "explanation", "atoms"} <= found[0].keys()
    assert [(e["quote"], e["stance"], e["source"], e["url"]) for e in found[0]["evidence"]] == [
        (FACTS[1], "contradicts", "council", "https://c.example/1")
    ]
    assert (found[1]["status"], found[1]["evidence"]) == ("unverified", [])
    assert found[0]["explanation"] in teller("explain", found[0]["claim_id"]).out


def test_check_reads_an_article_at_its_address(teller, informed, site):
    claim = "The island ferry carried 900,000 passengers last year."
    found = lines(
        teller("check", "--url", site.serve("/a", page("On the water", claim, "What a time!")), "--json")
    )
    assert [(each["claim"], each["evidence"][0]["quote"]) for each in found] == [(claim, FACTS[0])]


def test_a_ruling_shows_beside_the_status_and_can_be_undone(teller):
    (found,) = lines(teller("check", CLAIMS[1], "--json"))
    query = ("sql", "select status, ruling from verdicts", "--format", "json")
    teller(
        "ruling", "add", found["claim_id"], "false", "--by", "The editor", "--reason", "The club denies it."
    )
    assert lines(teller(*query)) == [[{"status": "unverified", "ruling": "false"}]]
    teller("ruling", "undo", found["claim_id"])
    assert lines(teller(*query)) == [[{"status": "unverified", "ruling": None}]]


def test_search_shows_the_nearest_passage_first(teller, informed):
    assert FACTS[1] in teller("evidence", "search", "lead in drinking water", "--limit", "1").out


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("run", "teller feeds add"),
        ("check", "Give one thing"),
        ("check --file missing.csv", "missing.csv"),
        ("evidence add missing.csv", "check the path"),
        ("evidence search lead", "teller evidence add"),
        ("labels import missing.csv", "missing.csv"),
        ("explain 123", "give the ids"),
        ("ruling add 123 true --by A --reason B", "give the ids"),
        ("rules promote 123", "teller rules list"),
    ],
)
def test_a_mistake_gets_one_line_that_says_what_to_do(teller, command, advice):
    outcome = teller(*command.split())
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert advice in outcome.err


@pytest.mark.parametrize(("config", "advice"), [(None, "init`"), ("[scoring]\nbudget = 1", "scoring.budget")])
def test_a_missing_or_misconfigured_workspace_gets_one_line(tmp_path, capsys, config, advice):
    if config:
        (tmp_path / "teller.toml").write_text(config)
    with pytest.raises(SystemExit, match="2"):
        main(["--home", str(tmp_path), "run"])
    (line,) = capsys.readouterr().err.splitlines()
    assert advice in line


def test_the_demo_keeps_out_of_a_desk_in_use(teller, informed):
    assert "desk in use" in teller("demo").err


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "teller", "--help"]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"torch", "transformers", "faiss", "duckdb", "airflow", "dbt", "pandas"}


def test_a_check_names_the_sources_that_have_not_been_read(teller, informed):
    assert "Not read yet" not in teller("check", "The goat won.").err
    add_starter_sources(informed)
    assert "Not read yet, and so not searched: " in teller("check", "The goat won.").err
