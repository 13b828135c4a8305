import shutil

from benchmarks.desk_life import lives
from tests.conftest import column


def test_after_any_life_a_desk_has_the_verdicts_of_a_fresh_one_and_every_change_has_its_cause(
    initialised_home, tmp_path
):
    shutil.copytree(initialised_home, tmp_path / "blank" / "desk")  # Its marts are built.
    for life in lives(tmp_path, range(1), steps=13):
        assert life.faults == []
        assert {"evidence", "editor"} <= set(column(life.desk, "select cause from verdict_changes"))
