import subprocess
import sys

import duckdb
import pytest

from teller.errors import InputError
from teller.warehouse.connection import snapshot, swap_snapshot, transaction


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
