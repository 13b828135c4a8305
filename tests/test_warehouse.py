import re
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import teller
from teller.errors import InputError
from teller.pipeline.operations.setup import create_workspace
from teller.pipeline.reporting.marts import publish_snapshot
from teller.pipeline.scoring.rules import live_rules, open_panel
from teller.warehouse.connection import snapshot, swap_snapshot, transaction
from teller.warehouse.requests import submit, submitted
from tests.conftest import NOW, rows


def builds(workspace):
    with transaction(workspace) as db:
        return db.column("select project_hash from raw.mart_builds order by seq")


def test_a_failed_transaction_keeps_nothing(workspace):
    def fail_halfway():
        with transaction(workspace) as db:
            db.append("mart_builds", [{"project_hash": "lost"}])
            raise RuntimeError

    with pytest.raises(RuntimeError):
        fail_halfway()
    assert builds(workspace) == []


def test_writers_in_several_processes_take_turns(workspace):
    program = (
        "import sys; from teller.warehouse.connection import *\n"
        "for n in range(5):\n"
        "    with transaction(Workspace.open(sys.argv[1])) as db:\n"
        "        db.append('mart_builds', [{'project_hash': sys.argv[2] + str(n)}])"
    )
    writers = [subprocess.Popen([sys.executable, "-c", program, workspace.home, name]) for name in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert sorted(builds(workspace)) == [f"{name}{n}" for name in "abc" for n in range(5)]


def test_an_analyst_holding_the_snapshot_blocks_nothing(desk):
    count = "select count(*) from raw.mart_builds"
    with duckdb.connect(desk.snapshot, read_only=True) as analyst:
        with transaction(desk) as db:
            db.append("mart_builds", [{"project_hash": "later"}])
        swap_snapshot(desk)
        assert analyst.execute(count).fetchone() == (1,)
    with snapshot(desk) as db:
        assert db.value(count) == 2


def test_the_marts_work_under_any_alias_and_in_older_clients(desk):
    with duckdb.connect() as analyst:
        analyst.execute(f"attach '{desk.snapshot}' as news (read_only)")
        assert analyst.execute("select count(*) from news.articles").fetchone() == (0,)
        tags = analyst.execute("select tags from duckdb_databases() where database_name = 'news'").fetchone()
    assert tags[0]["storage_version"].startswith("v1.4")


def test_a_workspace_from_a_newer_release_is_refused(workspace):
    with transaction(workspace) as db:
        db.connection.execute("insert into raw.migrations values (9999, 'future')")
    with pytest.raises(InputError, match="newer Teller"):
        builds(workspace)


def test_the_views_are_made_again_when_their_file_has_changed(workspace):
    with transaction(workspace) as db:
        db.connection.execute(
            "create or replace view live.feeds as select 1; create view live.gone as select 1"
        )
        db.connection.execute("update settled.views set views_hash = 'an earlier release'")
    assert rows(workspace, "select url from live.feeds") == []
    assert rows(workspace, "from duckdb_views() where view_name = 'gone'") == []


def test_only_the_warehouse_names_its_own_schemas():
    root = Path(teller.__file__).parent.parent
    files = [
        file
        for name in ("teller", "evidence_sources", "dags", "plugins")
        for file in (root / name).rglob("*.py")
    ]
    naming = {
        file.parent.name
        for file in files
        if re.search(r"(from|join|into) (raw|live|settled)\.", file.read_text())
    }
    assert naming == {"warehouse"}


def test_functions_that_read_change_no_file(desk):
    submit(desk, "check", "The editor", "The dam burst.")
    (desk.state / "inbox" / "requests" / "0-cut.json").write_text("{")
    desk.snapshot.write_bytes(desk.snapshot.read_bytes()[:5000])

    def files():
        return {
            file: file.read_bytes()
            for file in desk.home.rglob("*")
            if file.is_file() and file.suffix != ".lock"
        }

    before = files()
    assert live_rules(desk, open_panel(desk)).evidence.rules
    assert [each.subject for each in submitted(desk)] == ["The dam burst."]
    with snapshot(desk) as db:
        assert db.value("select count(*) from rule_sets") == 0
    assert files() == before

    publish_snapshot(desk)
    with duckdb.connect(desk.snapshot, read_only=True) as analyst:
        assert analyst.execute("select item from failures").fetchall() == [("0-cut.damaged",)]


CHANGES = st.lists(
    st.tuples(st.sampled_from("abc"), st.sets(st.sampled_from("xyz")), st.sampled_from(["One", "Two"])),
    min_size=1,
    max_size=6,
)


@settings(max_examples=5)
@given(CHANGES)
def test_settled_claims_are_what_all_the_sightings_say(tmp_path_factory, edits):
    workspace = create_workspace(tmp_path_factory.mktemp("settling"), NOW)
    with transaction(workspace) as db:
        db.append("claims", [{"claim_id": id_, "claim": id_, "checkworthiness": 1.0} for id_ in "xyz"])
    standing, ever_seen = {}, set()
    for reading, (article_id, claim_ids, publisher) in enumerate(edits):
        key = {"article_id": article_id}
        article = {"version_id": "v", "feed_id": "f", "publisher": publisher, "title": "", "text": ""}
        seen = {"reading": reading, "statement": "", "wording": "", "part": "text", "seen_at": NOW}
        with transaction(workspace) as db:
            db.append("article_versions", [key | article])
            db.append("extractions", [key | {"reading": reading, "version_id": "v"}])
            db.append("sightings", [key | seen | {"claim_id": id_} for id_ in claim_ids])
        standing[article_id], ever_seen = (claim_ids, publisher), ever_seen | claim_ids
    outlets = {id_: len({name for ids, name in standing.values() if id_ in ids}) for id_ in "xyz"}
    assert rows(workspace, "select claim_id, outlets, withdrawn from live.claims order by 1") == [
        {"claim_id": id_, "outlets": count, "withdrawn": id_ in ever_seen and not count}
        for id_, count in outlets.items()
    ]
