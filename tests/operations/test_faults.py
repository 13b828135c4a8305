import math
import signal

from benchmarks.faults import Harness
from benchmarks.fortnight import scripted_desk
from benchmarks.scripted_model import ScriptedModel
from teller.pipeline.cycle import check_news
from teller.pipeline.reporting.marts import publish_snapshot
from tests.conftest import column


def test_after_a_full_disk_and_two_kills_two_runs_at_once_recover_everything(tmp_path):
    harness = Harness(tmp_path)
    workspace = harness.fresh()
    assert harness.run(workspace, largest_file=2000) == 1
    assert "Traceback" not in harness.log(workspace)
    for share in (0.2, 0.4):
        assert harness.run(workspace, kill_at=int(harness.points * share)) == -signal.SIGKILL
    assert harness.run_twice(workspace) == []


def test_a_model_server_that_dies_in_mid_batch_leaves_its_claims_waiting(tmp_path):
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
