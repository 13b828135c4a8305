"""The workers' queue of calls."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
from filelock import FileLock

from teller.errors import ModelError
from teller.remote import workers
from teller.remote.calls import Call
from teller.resident import keeper
from tests.conftest import FACTS, column
from tests.resident.conftest import residents, wait_for

CYCLE = """
import sys
from pathlib import Path
from benchmarks.small_desk import sample_desk
from teller.pipeline.cycle import check_news
assert not check_news(sample_desk(Path(sys.argv[1]), Path(sys.argv[2])))
assert "torch" not in sys.modules
"""


def waiting(workspace, count=1):
    def files():
        return [each for who in (True, False) for each in workers.waiting_calls(workspace, by_people=who)]

    wait_for(lambda: len(files()) >= count)
    return files()


def test_a_writer_takes_a_whole_cycle_and_loads_no_model(desk, tmp_path, monkeypatch):
    with monkeypatch.context() as patch, ExitStack() as worker:
        patch.setenv("TELLER_SOCKET", str(tmp_path.parent / "worker.sock"))
        worker.enter_context(keeper.keeping(desk, is_worker=True))
        patch.undo()
        subprocess.run(
            [sys.executable, "-c", CYCLE, desk.home, tmp_path / "inputs"],
            env=os.environ | {"TELLER_COMPUTE__ON_WORKERS": "true"},
            cwd=Path(__file__).parents[2],
            check=True,
        )
    assert "supported" in column(desk, "select status from verdicts")
    assert [each.name for each in (desk.state / "batches" / "calls").iterdir()] == ["pulse"]


def test_a_large_call_is_shared_out_and_comes_back_in_order(workspace):
    with ThreadPoolExecutor() as pool:
        result = pool.submit(workers.outputs_from_workers, workspace, Call("weigh", {}, list(range(600))))
        files = waiting(workspace, 3)
        with FileLock(files[0].with_suffix(".lock")):
            taken = workers.take_one(files, lambda call: [-each for each in call.inputs])
        assert taken["result"][0] == -256
        while workers.take_one(files, lambda call: [-each for each in call.inputs]):
            pass
        assert result.result() == [-each for each in range(600)]


def test_a_call_is_taken_again_when_its_worker_dies_but_not_for_ever(workspace):
    def die(call):
        raise SystemExit

    with ThreadPoolExecutor() as pool:
        result = pool.submit(workers.outputs_from_workers, workspace, Call("weigh", {}, FACTS))
        for _ in range(3):
            with pytest.raises(SystemExit):
                workers.take_one(waiting(workspace), die)
        workers.take_one(waiting(workspace), die)
        with pytest.raises(ModelError, match="3 workers died"):
            result.result()


def test_with_no_worker_the_step_fails_and_says_why(workspace, monkeypatch):
    monkeypatch.setattr(workers, "PATIENCE_SECONDS", 0.1)
    with pytest.raises(ModelError, match="teller serve --worker"):
        workers.outputs_from_workers(workspace, Call("weigh", {}, FACTS))
    assert list((workspace.state / "batches" / "calls").iterdir()) == []


def test_workers_on_one_machine_spread_over_its_cards(desk, tmp_path, monkeypatch):
    monkeypatch.setattr(keeper, "cards", lambda: {"GPU-a": "A card", "GPU-b": "A card"})
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    with ExitStack() as running:
        for number in range(3):
            monkeypatch.setenv("TELLER_SOCKET", str(tmp_path.parent / f"{number}.sock"))
            running.enter_context(keeper.keeping(desk, is_worker=True))
        started = wait_for(lambda: len(residents()) == 3 and residents())
        assert sorted(each.environ()["CUDA_VISIBLE_DEVICES"] for each in started) == [
            "GPU-a",
            "GPU-a",
            "GPU-b",
        ]
