import pytest

from teller.errors import InputError
from teller.warehouse.sealed import QueryLimits, query_marts
from teller.warehouse.sealed_process import _answer


def ask(desk, query, **limits):
    return query_marts(desk, query, [], 100, 0, QueryLimits(**limits))


def answer_here(desk, query):
    """What the query's process would answer, without the time that one takes to start."""
    order = {"path": str(desk.snapshot), "query": query, "parameters": [], "limit": 100, "offset": 0}
    return _answer(order | vars(QueryLimits()))


def reaching_out(desk):
    private = desk.home / "private.csv"
    return [
        "from raw.claims",
        "from teller.raw.claims",
        "from query_table('raw.claims')",
        "from query('from teller.live.claims')",
        "with claims as (from raw.claims) from claims",
        f"from read_text('{desk.home}/teller.toml')",
        f"from '{private}'",
        f"""with a as (with "{private}" as (select 1) select 1) from '{private}'""",
        f"from glob('{desk.home}/*')",
        f"attach '{desk.snapshot}' as other (read_only)",
        f"copy (select 1) to '{desk.home}/written.csv'",
        "set enable_external_access = true",
        "load httpfs",
    ]


def test_only_the_marts_can_be_named(desk):
    (desk.home / "private.csv").write_text("a\n1\n")
    others = ["from duckdb_settings()", "from duckdb_tables", "select current_setting('home_directory')"]
    for query in [*reaching_out(desk), *others, "create table a as select 1", "select 1; select 2", ""]:
        assert list(answer_here(desk, query)) == ["refusal"], query
    assert ["verdicts"] in answer_here(desk, "show tables")["rows"]
    twice = "with v as (from Verdicts) select count(*) from v full join verdicts using (claim_id)"
    assert answer_here(desk, twice)["rows"] == [[0]]


def test_nothing_else_can_be_reached_even_by_a_query_whose_syntax_is_misread(desk, monkeypatch):
    (desk.home / "private.csv").write_text("a\n1\n")
    monkeypatch.setattr("teller.warehouse.sealed_process._marts_named", lambda *_: {"verdicts"})
    for query in reaching_out(desk):
        assert list(answer_here(desk, query)) == ["refusal"], query
    assert not (desk.home / "written.csv").exists()


@pytest.mark.parametrize(
    ("query", "limits", "cause"),
    [
        ("select sum(hash(range)) from range(1e15::bigint)", {"seconds": 0.5}, "longer than the limit"),
        ("select len(repeat('x', 900_000_000))", {"memory_bytes": 200 * 10**6}, "200 MB of memory"),
        ("select repeat('x', 50_000) from range(50)", {"result_bytes": 10**6}, "over the limit of 1 MB"),
    ],
)
def test_a_query_is_stopped_at_its_limits(desk, query, limits, cause):
    with pytest.raises(InputError, match=cause):
        ask(desk, query, **limits)
