"""The snapshot is brought up to date in place of being copied, and the warehouse lingers between uses."""

import os
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from teller.errors import WarehouseError
from teller.pipeline.reporting.reports import record_incident
from teller.warehouse import connection
from teller.warehouse.connection import lingering, snapshot, swap_snapshot, transaction
from teller.warehouse.spare import spare_of
from tests.conftest import column

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere the whole file is always copied")


@pytest.fixture
def whole_copies(desk, monkeypatch):
    """Counts them, from when the desk has a spare."""
    store(desk, "first")
    made, copy = [], connection._copy_whole
    monkeypatch.setattr(connection, "_copy_whole", lambda *given: made.append(copy(*given)))
    return made


def store(desk, message):
    record_incident(desk, "a step", message)
    swap_snapshot(desk)


def messages(db):
    return db.column("select message from raw.incidents order by seq")


def test_a_small_change_is_patched_in_and_gives_the_same_bytes(desk, whole_copies):
    for number in range(4):
        store(desk, os.urandom(number * 100).hex())
        assert desk.snapshot.read_bytes() == desk.warehouse.read_bytes()
    assert whole_copies == []


@pytest.mark.parametrize("holder", ["analyst", "copier", "link"])
def test_an_old_snapshot_that_someone_still_has_is_never_written_to(desk, whole_copies, holder, tmp_path):
    before = desk.snapshot.read_bytes()
    if holder == "link":
        os.link(desk.snapshot, tmp_path / "kept")
    with snapshot(desk) if holder == "analyst" else desk.snapshot.open("rb") as held:
        if holder == "link":
            held.close()
        store(desk, "second"), store(desk, "third")
        if holder == "analyst":
            assert messages(held) == ["first"]
        else:
            assert (held.read() if holder == "copier" else (tmp_path / "kept").read_bytes()) == before
    with snapshot(desk) as db:
        assert (messages(db), len(whole_copies)) == (["first", "second", "third"], 1)


def test_a_spoilt_spare_is_mended_by_the_patch(desk, whole_copies):
    spare_of(desk.snapshot).write_bytes(os.urandom(500_000))
    store(desk, "second")
    assert desk.snapshot.read_bytes() == desk.warehouse.read_bytes()


def test_damage_in_an_old_block_does_not_reach_the_snapshot(desk):
    with transaction(desk) as db:
        db.append("data_checks", [{"suite": os.urandom(400).hex(), "failures": ["x"]} for _ in range(2000)])
        middle = db.value("select suite from raw.data_checks offset 1000")
    store(desk, "first"), store(desk, "second")
    with transaction(desk) as db:
        block = db.value(
            "select max(block_id) from pragma_storage_info('raw.data_checks') where column_name = 'suite'"
        )
    with desk.warehouse.open("r+b") as file:
        file.seek(3 * 4096 + block * 262_144 + 5000)
        file.write(bytes(range(64)))
    with pytest.raises(WarehouseError, match="damaged"):
        store(desk, "third")
    with snapshot(desk) as db:
        assert db.value("select count(*) from raw.data_checks where suite = ?", [middle]) == 1


def test_transactions_in_a_row_share_one_opening_and_a_failed_one_keeps_nothing(workspace):
    with lingering():
        with transaction(workspace) as first:
            first.append("incidents", [{"step": "a", "message": "kept"}])
        with suppress(KeyError), transaction(workspace) as second:
            second.append("incidents", [{"step": "a", "message": "lost"}])
            raise KeyError
        assert first.connection is second.connection
        assert column(workspace, "select message from raw.incidents") == ["kept"]


def test_another_process_gets_in_while_this_one_is_busy_elsewhere_or_never_pauses(workspace):
    other = "import sys; from teller.workspace import Workspace as W; from pathlib import Path\n"
    other += "from teller.warehouse.connection import transaction\n"
    other += "with transaction(W.open(Path(sys.argv[1]))) as db:\n"
    other += "    db.append('incidents', [{'step': 'b', 'message': ''}])"
    command = [sys.executable, "-c", other, workspace.home]
    with lingering():
        column(workspace, "select 1")
        subprocess.run(command, check=True, timeout=120)
        deadline = time.monotonic() + 120
        with subprocess.Popen(command):
            while len(column(workspace, "select step from raw.incidents")) < 2:
                assert time.monotonic() < deadline
