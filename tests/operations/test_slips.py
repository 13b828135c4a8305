"""Ordinary slips and damaged files, none of which may cost the record."""

import json
import shutil
import tarfile
from contextlib import closing
from pathlib import Path

import duckdb
import pytest

from teller.errors import InputError, TellerError
from teller.evidence.index import UNREADABLE, SourceIndex
from teller.pipeline.evidence.indexes import update_indexes
from teller.pipeline.news.claims import register_claims
from teller.pipeline.operations.backups import back_up, back_up_daily, restore
from teller.pipeline.operations.recovery import recover
from teller.pipeline.reporting.marts import publish_snapshot
from teller.pipeline.scoring.batches import batch_path
from teller.pipeline.scoring.checking import check_claims
from teller.pipeline.scoring.committing import plan_batches, score_claims
from teller.pipeline.scoring.planning import Request
from teller.pipeline.scoring.worker import score_batch
from teller.warehouse.archives import kept_backups, unpack
from teller.warehouse.integrity import damage_in
from teller.warehouse.migrate import MIGRATIONS, applied_migrations
from teller.warehouse.requests import submit
from teller.workspace import Workspace
from tests.conftest import NOW, claim_id, column, configured, later, rows

HISTORY = "from verdict_history order by all"
FERRY = "The island ferry carried 212,000 passengers last year."


def spoil_table(file, table="atoms"):
    """Changes one byte of a block that the table's rows are in."""
    with closing(duckdb.connect(file, read_only=True)) as connection:
        (block,) = connection.execute(
            f"select max(block_id) from pragma_storage_info('raw.{table}')"
        ).fetchone()
    data = bytearray(file.read_bytes())
    data[3 * 4096 + block * 2**18 + 100] ^= 0xFF
    file.write_bytes(data)


def cut(file, share=0.75):
    file.write_bytes(file.read_bytes()[: int(file.stat().st_size * share)])


def make_empty(file):
    file.unlink()
    duckdb.connect(file).close()


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (Path.unlink, "is missing"),
        (lambda file: shutil.rmtree(file.parent), "is missing"),
        (make_empty, "is empty"),
        (lambda file: cut(file, 0), "cannot be opened"),
    ],
)
def test_a_lost_warehouse_stops_the_desk_and_is_put_back_from_the_snapshot(teller, town, slip, cause):
    history, snapshot = rows(town, HISTORY), town.snapshot.read_bytes()
    slip(town.warehouse)
    for command in (["run"], ["check", FERRY], ["init"], ["report"], ["backup", town.home / "b.tar.gz"]):
        stopped = teller(*command)
        assert (stopped.status, cause in stopped.err, "`teller recover`" in stopped.err) == (1, True, True)
    assert town.snapshot.read_bytes() == snapshot
    assert "teller.duckdb" in teller("recover").out
    assert rows(town, HISTORY) == history
    assert column(town, "select step from incidents") == ["recover"]
    assert "nothing to recover" in teller("recover").err


def test_recovery_passes_over_damaged_copies_and_keeps_what_it_replaces(town):
    history = rows(town, HISTORY)
    submit(town, "ruling", "The editor", claim_id(town, "tap water"), "No lead.", "false")
    for days in (1, 2):
        back_up_daily(later(town, days=days))
    shutil.rmtree(town.state / "inbox")
    cut(kept_backups(town)[0])
    for file in (town.warehouse, town.snapshot):
        spoil_table(file)
    spoiled = town.warehouse.read_bytes()
    done = recover(town)
    assert done.source.name == "daily-2025-07-16.tar.gz"
    assert (done.set_aside / "warehouse.duckdb").read_bytes() == spoiled
    assert (rows(town, HISTORY), column(town, "select ruling from rulings")) == (history, ["false"])
    assert damage_in(town.snapshot) is None


def test_with_no_whole_copy_recovery_changes_nothing(desk):
    for file in (desk.warehouse, desk.snapshot):
        cut(file, 0.1)
    with pytest.raises(TellerError, match="name a backup from elsewhere"):
        recover(desk)
    assert (desk.warehouse.exists(), desk.snapshot.exists()) == (True, True)


def test_one_backup_is_made_a_day_and_a_damaged_warehouse_displaces_none(town):
    assert [each.name for each in kept_backups(town)] == ["daily-2025-07-15.tar.gz"]
    keeping = configured(town, backups={"keep": 2})
    for days in (365, 1, 1, 2):
        back_up_daily(later(keeping, days=days))
    kept = ["daily-2025-07-17.tar.gz", "daily-2025-07-16.tar.gz"]
    assert [each.name for each in kept_backups(town)] == kept
    spoil_table(town.warehouse)
    with pytest.raises(TellerError, match="damaged"):
        back_up_daily(later(keeping, days=3))
    assert [each.name for each in kept_backups(town)] == kept


def test_a_backup_is_made_before_a_migration_or_else_the_migration_waits(tmp_path):
    warehouse = unpack(Path(__file__).parents[1] / "releases" / "schema-13.tar.gz", tmp_path / "old")
    old = Workspace.open(tmp_path / "old", NOW)
    (old.home / "backups").write_text("A file is in the way.")
    with pytest.raises(TellerError, match="backed up before it is upgraded"):
        column(old, "select 1")
    (old.home / "backups").unlink()
    for _ in range(2):
        assert column(old, "select max(version) from raw.migrations") == [max(MIGRATIONS)]
    (backup,) = kept_backups(old)
    warehouse = unpack(backup, tmp_path / "unpacked")
    with closing(duckdb.connect(warehouse)) as connection:
        assert max(applied_migrations(connection)) == 13


@pytest.mark.parametrize(
    ("harm", "line"),
    [
        (lambda desk: spoil_table(desk.warehouse), "warehouse"),
        (lambda desk: spoil_table(desk.snapshot), "snapshot"),
        (lambda desk: cut(desk.snapshot), "snapshot"),
        (lambda desk: cut(kept_backups(desk)[0], 0.99), "backups"),
    ],
)
def test_the_doctor_reads_every_copy_through(teller, town, harm, line):
    harm(town)
    examined = teller("doctor")
    problems = [each.split()[1] for each in examined.out.splitlines() if each.startswith("problem")]
    assert (examined.status, problems) == (1, [line])


def test_a_damaged_snapshot_is_named_by_a_query_and_replaced_by_the_next_command(teller, town):
    spoil_table(town.snapshot)
    assert "`teller report` writes it again" in teller("sql", "from raw.atoms").err
    publish_snapshot(town)
    assert teller("sql", "from raw.atoms").status == 0


def zero_the_vectors(folder):
    data = (file := folder / "vectors.faiss").read_bytes()
    file.write_bytes(data[:100] + bytes(len(data) - 100))


def as_an_earlier_release_left_it(folder):
    zero_the_vectors(folder)
    (folder / ".checksum").unlink()


@pytest.mark.parametrize(
    "harm",
    [
        zero_the_vectors,
        as_an_earlier_release_left_it,
        lambda folder: (file := folder / "terms" / "data.csc.index.npy").write_bytes(
            file.read_bytes().replace(b"}", b"(", 1)
        ),
        lambda folder: (folder / "terms" / "vocab.index.json").write_text("{}"),
    ],
)
def test_a_damaged_index_is_built_again(informed, harm):
    (folder,) = informed.state.glob("indexes/*/*")
    vectors = SourceIndex(folder).vectors([0, 1]).tolist()
    harm(folder)
    with pytest.raises(UNREADABLE):
        SourceIndex(folder)
    (index,) = update_indexes(informed)
    assert index.vectors([0, 1]).tolist() == [pytest.approx(each, abs=1e-5) for each in vectors]
    assert index.word_scores("ferry").max() == 1


def test_a_damaged_batch_is_planned_again(informed):
    request = Request(register_claims(informed, [FERRY]))
    (batch_id,) = plan_batches(informed, request)
    cut(batch_path(informed, batch_id))
    assert (score_batch(informed, batch_id), score_claims(informed, request)) == (0, 1)
    assert check_claims(informed, [FERRY])[0]["evidence"]


@pytest.mark.parametrize("moved", [[], ["state"]])
def test_a_killed_restore_does_not_block_the_next(desk, tmp_path, moved):
    back_up(desk, backup := tmp_path / "desk.tar.gz")
    stage = (home := tmp_path / "new") / ".restore1a2b3c4d"
    unpack(backup, stage / "desk")
    for name in moved:
        (stage / ".moving").write_text("state\nteller.toml")
        (stage / "desk" / name).rename(home / name)
    (home / "notes.txt").write_text("Somebody's own.")
    with pytest.raises(InputError, match="not empty"):
        restore(backup, home)
    assert [each.name for each in home.iterdir()] == ["notes.txt"]
    (home / "notes.txt").unlink()
    assert column(restore(backup, home), "select count(*) from verdicts") == [0]
    assert sorted(each.name for each in home.iterdir()) == [
        ".teller-mark",
        "state",
        "teller.duckdb",
        "teller.toml",
    ]


@pytest.mark.parametrize(
    "query",
    [
        "attach 'state/warehouse.duckdb' as w; drop table w.raw.rulings",
        "ATTACH IF NOT EXISTS /* é */ 'duckdb:{home}/link' AS w",
        "use memory; detach teller; attach $$teller.duckdb$$",
        "attach 'state/' || 'warehouse.duckdb'",
        "attach concat('state/', 'warehouse.duckdb')",
        "copy (select 'é') to '{home}/reports/../state/warehouse.duckdb' (format csv)",
        "copy verdicts to teller.duckdb",
        "explain analyze copy verdicts to 'teller.toml'",
        "copy verdicts to ('teller' || '.toml')",
        "copy verdicts to '..' (partition_by status, overwrite)",
        "copy verdicts to 'reports' (partition_by status, overwrite)",
        "export database 'state'",
    ],
)
def test_sql_cannot_write_to_the_workspaces_own_files(teller, desk, monkeypatch, query):
    monkeypatch.chdir(desk.home)
    (desk.home / "link").symlink_to(desk.warehouse)
    files = (desk.warehouse, desk.snapshot, desk.home / "teller.toml")
    before = [file.read_bytes() for file in files]
    refused = teller("sql", query.format(home=desk.home))
    assert (refused.status, "Teller's own" in refused.err or "holds the workspace" in refused.err) == (
        2,
        True,
    )
    assert [file.read_bytes() for file in files] == before


def test_sql_still_reads_and_writes_an_analysts_own_files(teller, desk, monkeypatch):
    monkeypatch.chdir(desk.home)
    query = """
        copy (select 'state' as word) to 'words.csv';
        attach 'mine.duckdb' as mine; create table mine.words as from 'words.csv'; from mine.words
    """
    assert json.loads(teller("sql", query, "--format", "json").out) == [{"word": "state"}]


@pytest.mark.parametrize("name", ["state/warehouse.duckdb", "teller.duckdb", "teller.toml", "new/"])
def test_an_export_overwrites_nothing_of_the_workspaces(teller, desk, name):
    before = {file: file.stat().st_mtime_ns for file in desk.home.rglob("*")}
    assert teller("export", "-o", f"{desk.home}/{name}").status == 2
    assert {file: file.stat().st_mtime_ns for file in desk.home.rglob("*")} == before


def test_a_backup_to_a_new_folder_goes_inside_it(teller, tmp_path):
    written = Path(teller("backup", f"{tmp_path}/nightly/").out.strip())
    assert (written.parent, tarfile.is_tarfile(written)) == (tmp_path / "nightly", True)


def test_a_damaged_block_is_an_outage_with_its_cause(town):
    spoil_table(town.warehouse)
    with pytest.raises(TellerError, match="Corrupt database file"):
        rows(town, "from raw.atoms")


@pytest.mark.parametrize("slip", ["damaged", "older"])
def test_a_damaged_or_older_warehouse_never_replaces_the_snapshot(teller, town, slip):
    old = town.warehouse.read_bytes()
    ruling = ["ruling", "add", claim_id(town, "tap water"), "false", "--by", "The editor", "--reason"]
    teller(*ruling, "No lead.")
    if slip == "older":
        town.warehouse.write_bytes(old)
    else:
        spoil_table(town.warehouse)
    stopped = teller(*ruling, "None at all.")
    assert (stopped.status, f"is {slip}" in stopped.err, teller("recover").status) == (1, True, 0)
    assert column(town, "select reason from rulings") == ["No lead."]


def test_with_nothing_else_left_the_desk_stops_and_takes_the_newest_backup_even_one_made_by_hand(
    teller, town
):
    made = teller("backup", town.backups).out.strip()
    away = town.backups.rename(town.home.parent / "away")
    for each in (town.state, town.reports):
        shutil.rmtree(each)
    town.snapshot.unlink()
    assert "is missing" in teller("ingest").err
    assert recover(configured(town, backups={"folder": str(away)})).source.name == Path(made).name


def test_a_backup_is_not_written_over_the_warehouses_log(teller, desk):
    assert "Teller's own" in teller("backup", f"{desk.warehouse}.wal").err


@pytest.mark.parametrize(("claims", "is_missed"), [(0, False), (1, True)])
def test_the_doctor_misses_the_default_writer_only_on_a_desk_that_uses_it(
    teller, desk, monkeypatch, claims, is_missed
):
    (desk.home / "teller.toml").write_text(f"[explain]\nclaims = {claims}\n")
    monkeypatch.setattr("teller.pipeline.operations.doctor.is_at_hand", lambda *_: False)
    said = teller("doctor").out
    assert "flan-t5-base is not downloaded" in said
    assert ("SmolLM2-1.7B-Instruct is not downloaded" in said) == is_missed
