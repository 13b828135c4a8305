from dataclasses import replace

import pytest

from teller.pipeline.backups import restore
from teller.pipeline.checking import check_claims
from teller.warehouse.connection import snapshot
from tests.conftest import NOW, column
from tests.releases.make import HERE, digest


@pytest.mark.parametrize("backup", sorted(HERE.glob("*.tar.gz")), ids=lambda path: path.name)
def test_a_released_workspace_opens_whole_and_goes_on_working(backup, tmp_path):
    desk = replace(restore(backup, tmp_path / "desk"), as_of=NOW)
    marts = [line.split("\t") for line in backup.with_suffix("").with_suffix(".tsv").read_text().splitlines()]
    with snapshot(desk) as db:
        found = {mart: digest(db, mart, columns.split()) for mart, _, columns in marts}
    assert found == {mart: kept for mart, kept, _ in marts}
    assert column(desk, "select ruling from rulings order by 1") == ["false", "true"]
    (checked,) = check_claims(desk, ["Heron Reservoir is 81 per cent full."])
    assert checked["evidence"]
    assert [checked["rule_set_id"]] == column(desk, "select rule_set_id from rule_sets where state = 'live'")
