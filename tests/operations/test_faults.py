import math
import shutil
import threading

from benchmarks.faults import Harness
from benchmarks.fortnight import scripted_desk
from benchmarks.scripted_model import ScriptedModel
from teller.pipeline.cycle import check_news
from teller.pipeline.reporting.marts import publish_snapshot
from tests.conftest import column


def test_after_a_full_disk_and_kills_the_next_commands_recover_everything(initialised_home, tmp_path):
    shutil.copytree(initialised_home, tmp_path / "start")  # Its marts are built.
    harness = Harness(tmp_path, outlet="wire")
    workspace = harness.fresh()
    assert harness.fill_disk(workspace, largest_file=2000) == []
    harness.kill_cycle(workspace, ["ingest", "worker"])
    assert (harness.kills.total(), harness.kills["worker"]) == (2, 1)
    assert harness.unrecovered(workspace, runs=2) == []
    assert [*harness.kill_migrations(1), *harness.kill_backups(1), *harness.kill_restores(1)] == []


def test_a_model_server_that_dies_in_mid_batch_leaves_its_claims_waiting(initialised_home, tmp_path):
    shutil.copytree(initialised_home, tmp_path / "desk")
    with ScriptedModel() as model:
        desk = scripted_desk(tmp_path, model)
        desk.publish_news(day=0)
        model.answers_left = 5
        assert len(check_news(desk.workspace)) == 1
        assert column(desk.workspace, "select step from incidents") == ["score_claims"]
        assert column(desk.workspace, "select count(*) from backlog") == [len(desk.stories)]
        model.answers_left = math.inf
        assert check_news(desk.workspace) == []
    publish_snapshot(desk.workspace)
    assert list(desk.mismatches()) == []


def test_the_scripted_model_leaves_no_thread_running():
    before = set(threading.enumerate())
    with ScriptedModel():
        (serving,) = set(threading.enumerate()) - before
    serving.join(10)
    assert not serving.is_alive()
