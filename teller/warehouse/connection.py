"""The one writer's connection, and the readers'.

DuckDB lets one process open a file. The warehouse is therefore opened only under a file lock, for one
short transaction or a quick run of them, and never while a model works. Everyone else reads the snapshot.
"""

import logging
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

import duckdb
from filelock import FileLock, Timeout

from teller.errors import InputError, TellerError, WarehouseError
from teller.files import replacing, write_text
from teller.warehouse.archives import packing, remove_old_backups
from teller.warehouse.integrity import damage_in, is_about_the_file, is_in_use, rows_numbered
from teller.warehouse.lingering import Lingerer
from teller.warehouse.migrate import MIGRATIONS, applied_migrations, migrate
from teller.warehouse.settling import UNSETTLING, settle
from teller.warehouse.spare import keep_as_spare, patched_spare
from teller.workspace import Workspace

log = logging.getLogger(__name__)

Record = TypeVar("Record")
Parameters = Sequence[object] | Mapping[str, object]

# Without this, analysts' older DuckDB clients cannot open the snapshot.
STORAGE_VERSION = "v1.4.0"
LOCK_WAIT_SECONDS = 600
WAY_BACK = "`teller recover` puts it back from the snapshot, or else from the newest whole backup."


class Reader:
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection

    def rows(self, query: str, parameters: Parameters = ()) -> list[dict[str, Any]]:
        table: Any = self.connection.sql(query, params=parameters).to_arrow_table()
        return list(table.to_pylist())

    def records(self, kind: type[Record], query: str, parameters: Parameters = ()) -> list[Record]:
        """Each row as a `kind`, whose fields are the query's columns."""
        return [kind(**row) for row in self.rows(query, parameters)]

    def column(self, query: str, parameters: Parameters = ()) -> list[Any]:
        return [row[0] for row in self.connection.execute(query, parameters).fetchall()]

    def value(self, query: str, parameters: Parameters = ()) -> Any:
        """The first row's first column, or None when there is no row."""
        return next(iter(self.column(query, parameters)), None)


class Writer(Reader):
    def __init__(self, connection: duckdb.DuckDBPyConnection, now: datetime) -> None:
        super().__init__(connection)
        self.now = now
        self.appended: set[str] = set()

    def append(self, table: str, records: Iterable[Any]) -> None:
        """Adds dataclasses or dicts to `raw.<table>`, by column name.

        Every raw table has `recorded_at`, the workspace's clock, and `seq`, which orders rows even when
        that clock stands still or is set back.
        """
        import pyarrow as pa  # slow to import, and `teller sql` never appends

        rows = [record if isinstance(record, dict) else vars(record) for record in records]
        if not rows:
            return
        self.connection.register("incoming", pa.Table.from_pylist(rows))
        self.connection.execute(
            f"insert into raw.{table} by name select *, ? as recorded_at from incoming", [self.now]
        )
        self.connection.unregister("incoming")
        self.appended.add(table)


_lingerer: ContextVar[Lingerer[duckdb.DuckDBPyConnection] | None] = ContextVar("lingerer", default=None)


@contextmanager
def lingering() -> Iterator[None]:
    """Within it, transactions that follow closely share one opening of the file, which is slow to open."""
    if outer := _lingerer.get():
        outer.close()
    token = _lingerer.set(lingerer := Lingerer[duckdb.DuckDBPyConnection]())
    try:
        yield
    finally:
        _lingerer.reset(token)
        with _naming_failures():
            lingerer.close()


@contextmanager
def writer_lock(workspace: Workspace) -> Iterator[None]:
    """Held while anything has the warehouse's file open. The system frees it if its holder dies."""
    if lingerer := _lingerer.get():
        lingerer.close()
    workspace.state.mkdir(parents=True, exist_ok=True)
    lock = FileLock(workspace.state / "warehouse.lock", thread_local=False)
    try:
        lock.acquire(timeout=LOCK_WAIT_SECONDS, poll_interval=0.01)
    except Timeout as error:
        raise TellerError(
            f"Another Teller process has held {lock.lock_file} for {LOCK_WAIT_SECONDS} s: stop it, or wait."
        ) from error
    try:
        yield
    finally:
        lock.release()


@contextmanager
def transaction(workspace: Workspace) -> Iterator[Writer]:
    """The warehouse, migrated. All that is appended is kept, or on an error none of it. Never nest these."""
    with _naming_failures(), _migrated(workspace) as connection:
        connection.begin()
        yield (writer := Writer(connection, workspace.now()))
        if writer.appended & UNSETTLING:
            settle(connection)
        connection.commit()


def _migrated(workspace: Workspace) -> AbstractContextManager[duckdb.DuckDBPyConnection]:
    @contextmanager
    def opened() -> Iterator[duckdb.DuckDBPyConnection]:
        with writer_lock(workspace), closing(_connect_to_migrate(workspace)) as connection:
            migrate(connection)
            yield connection

    lingerer = _lingerer.get()
    return lingerer.using(workspace.warehouse, opened) if lingerer else opened()


def migrate_unpacked(workspace: Workspace) -> None:
    """Migrates a warehouse that has just come out of a backup, and so needs no other."""
    with _naming_failures(), closing(_connect(workspace)) as connection:
        migrate(connection)


def _connect_to_migrate(workspace: Workspace) -> duckdb.DuckDBPyConnection:
    """If a migration is due, a backup is made first. The earlier release can restore that."""
    connection = _connect(workspace)
    applied = applied_migrations(connection)
    if not (applied and applied < MIGRATIONS.keys()):
        return connection
    with closing(connection):
        connection.execute("checkpoint")
    path = workspace.backups / f"schema-{max(applied)}-{datetime.now(UTC):%Y%m%dT%H%M%SZ}.tar.gz"
    try:
        with packing(workspace, path) as copy:
            shutil.copyfile(workspace.warehouse, copy)
    except OSError as error:
        raise WarehouseError(
            f"The warehouse is backed up before it is upgraded, and {path} cannot be written "
            f"({error.strerror}): make room, or change backups.folder."
        ) from error
    log.info("Backed up to %s before upgrading the warehouse", path)
    remove_old_backups(workspace, "schema", path)
    return _connect(workspace)


@contextmanager
def _naming_failures() -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        if not is_about_the_file(error):
            raise
        cause = str(error).splitlines()[0]
        raise WarehouseError(
            f"The warehouse could not be read or written ({cause}): `teller doctor` may say why."
        ) from error


def swap_snapshot(workspace: Workspace) -> None:
    """Replaces the analysts' copy. One who has the old file open keeps reading it undisturbed."""
    with closing(_reading_connection()) as connection:
        is_readable = _attach(connection, workspace.snapshot)
    copy_warehouse(workspace, workspace.snapshot, even_if_same=not is_readable)


def copy_warehouse(workspace: Workspace, path: Path, *, even_if_same: bool = False) -> None:
    """Whole or not at all, and never of a damaged warehouse. A copy that is up to date is left as it is."""
    with writer_lock(workspace):
        # A copy of an open file would miss what is still in the log, and drop DuckDB's own lock.
        with _naming_failures(), closing(_connect(workspace)) as connection:
            connection.execute("checkpoint")
            reached = rows_numbered(connection)
            blocks = Reader(connection).value("select used_blocks from pragma_database_size()")
        if even_if_same or not (path.exists() and _stamp(path) == _stamp(workspace.warehouse)):
            with replacing(path) as draft:
                if not (
                    path == workspace.snapshot and patched_spare(path, workspace.warehouse, blocks, draft)
                ):
                    _copy_whole(workspace, draft)
                if path == workspace.snapshot and not even_if_same:
                    keep_as_spare(path)
                # The log of an analyst who wrote to the old copy must not be played onto this one.
                path.with_name(f"{path.name}.wal").unlink(missing_ok=True)
            if path == workspace.snapshot:
                write_text(workspace.mark, str(reached))


def _copy_whole(workspace: Workspace, copy: Path) -> None:
    shutil.copy2(workspace.warehouse, copy)
    if damage := damage_in(copy):
        raise WarehouseError(f"The warehouse is damaged ({damage}), so it was not copied. {WAY_BACK}")


def _stamp(file: Path) -> tuple[int, int]:
    return file.stat().st_size, file.stat().st_mtime_ns


@contextmanager
def snapshot(workspace: Workspace) -> Iterator[Reader]:
    """The analysts' copy, read-only, with the marts under their bare names."""
    if not workspace.snapshot.is_file():
        raise InputError(f"{workspace.snapshot} is missing: `teller report` writes it again.")
    with ExitStack() as opened, closing(_reading_connection()) as connection:
        if not _attach(connection, workspace.snapshot):
            # An analyst has it open for writing, or it is damaged. Until the next swap, read a private copy.
            private = Path(opened.enter_context(tempfile.TemporaryDirectory(prefix="teller-")))
            with writer_lock(workspace):
                for file in workspace.state.glob(f"{workspace.warehouse.name}*"):
                    shutil.copyfile(file, private / file.name)
            if not _attach(connection, private / workspace.warehouse.name):
                raise TellerError(
                    f"Neither {workspace.snapshot} nor the warehouse can be read: run `teller doctor`."
                )
        try:
            yield Reader(connection)
        except duckdb.Error as error:
            if not is_about_the_file(error):
                raise
            raise TellerError(
                f"{workspace.snapshot} is damaged ({str(error).splitlines()[0]}): "
                "`teller report` writes it again."
            ) from error


def _reading_connection() -> duckdb.DuckDBPyConnection:
    return duckdb.connect(config={"autoinstall_known_extensions": False})


def _attach(connection: duckdb.DuckDBPyConnection, path: Path) -> bool:
    quoted = str(path).replace("'", "''")
    try:
        connection.execute(f"attach '{quoted}' as teller (read_only); use teller; set timezone = 'UTC'")
    except duckdb.Error:
        return False
    return True


def loss_in(workspace: Workspace, connection: duckdb.DuckDBPyConnection) -> str | None:
    """How a warehouse that opens falls short of what the workspace is known to have had, if it does."""
    if not applied_migrations(connection):
        return "empty, though this workspace has had data" if workspace.has_had_data() else None
    with suppress(FileNotFoundError, ValueError):
        if rows_numbered(connection) < int(workspace.mark.read_bytes()):
            return "older than the one that the snapshot was last made from"
    return None


def _connect(workspace: Workspace) -> duckdb.DuckDBPyConnection:
    """Makes a warehouse only in a workspace that has never had one."""
    if not workspace.warehouse.exists() and workspace.has_had_data():
        raise WarehouseError(
            f"The warehouse {workspace.warehouse} is missing, though this workspace has had one. "
            f"If it was moved or its disk is not mounted, put it back. Otherwise {WAY_BACK}"
        )
    try:
        connection = duckdb.connect(
            workspace.warehouse, config={"storage_compatibility_version": STORAGE_VERSION}
        )
    except duckdb.Error as error:
        cause = str(error).splitlines()[0]
        remedy = (
            f"Close any program that has it open: analysts read {workspace.snapshot}."
            if is_in_use(cause)
            else f"If it is damaged, {WAY_BACK}"
        )
        raise WarehouseError(f"The warehouse cannot be opened ({cause}). {remedy}") from error
    if loss := loss_in(workspace, connection):
        connection.close()
        raise WarehouseError(f"The warehouse {workspace.warehouse} is {loss}. {WAY_BACK}")
    connection.execute("set timezone = 'UTC'")
    return connection
