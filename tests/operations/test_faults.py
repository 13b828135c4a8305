from benchmarks.faults import Harness


def test_killed_cycles_recover_by_themselves(tmp_path):
    steps, wrong = Harness(tmp_path).kill(3, seed=0)
    assert (steps.total(), wrong) == (3, [])
