"""Numbered migrations. Each file in `migrations/` runs once, in order, in its own transaction."""

from pathlib import Path

import duckdb

from teller.errors import InputError

MIGRATIONS = {
    int(file.name[:4]): file for file in sorted((Path(__file__).parent / "migrations").glob("[0-9]*.sql"))
}


def migrate(connection: duckdb.DuckDBPyConnection) -> None:
    connection.execute(
        "create schema if not exists raw;"
        "create table if not exists raw.migrations (version integer primary key, name varchar not null)"
    )
    applied = {version for (version,) in connection.execute("select version from raw.migrations").fetchall()}
    if unknown := applied - MIGRATIONS.keys():
        raise InputError(
            f"This workspace was written by a newer Teller (schema {max(unknown)}; this release knows "
            f"{max(MIGRATIONS)}): upgrade Teller to open it."
        )
    for version, file in MIGRATIONS.items():
        if version not in applied:
            connection.begin()
            connection.execute(file.read_text(encoding="utf-8"))
            connection.execute("insert into raw.migrations values (?, ?)", [version, file.stem])
            connection.commit()
