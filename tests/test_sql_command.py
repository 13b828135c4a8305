import json
import os
import subprocess
import sys

import pytest


def test_json_is_one_array_of_objects_with_nothing_lost(teller):
    query = "select 1 as n, 2 as n, 1.5 as d, 'nan'::double as f, timestamp '2025-01-02 03:04:05' as t"
    assert json.loads(teller("sql", query, "--format", "json").out) == [
        {"n": 1, "n_1": 2, "d": 1.5, "f": None, "t": "2025-01-02T03:04:05"}
    ]


def test_csv_holds_no_formula_and_keeps_negative_numbers(teller):
    assert teller("sql", "select '=1+1' as a, -2 as b", "--format", "csv").out == "a,b\n'=1+1,-2\n"


def test_a_table_shows_markup_as_text_and_passes_no_escape_codes(teller):
    shown = teller("sql", "select '[red]x[/red]' || chr(27) || '[2J' as a").out
    assert "[red]x[/red]" in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize("query", ["select * from nowhere", "drop view articles", "selec", " "])
def test_a_bad_query_gets_one_line(teller, query):
    outcome = teller("sql", query)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)


def test_results_are_utf_8_in_any_locale(desk):
    command = [
        sys.executable,
        "-m",
        "teller",
        "--home",
        desk.home,
        "sql",
        "select chr(233) as e",
        "--format",
        "csv",
    ]
    ran = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "ascii"}, capture_output=True, check=True
    )
    assert ran.stdout == "e\né\n".encode()
