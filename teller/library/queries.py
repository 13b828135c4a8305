"""An analyst's SQL on the snapshot. It may read any file, so it is not for SQL that comes from others."""

from typing import Any

import duckdb

from teller.errors import InputError
from teller.warehouse.analysts import refuse_harm
from teller.warehouse.connection import Parameters, snapshot
from teller.warehouse.integrity import damage_in, is_about_the_file
from teller.workspace import Workspace


def run_query(
    workspace: Workspace, query: str, parameters: Parameters = ()
) -> tuple[list[str], list[tuple[Any, ...]]]:
    """The names of the columns, and the rows."""
    with snapshot(workspace) as db:
        try:
            if not (statements := db.connection.extract_statements(query)):
                raise InputError('The query is empty: try `teller sql "show tables"`.')
            for statement in statements:
                refuse_harm(workspace, statement)
            result = db.connection.execute(query, parameters)
            return [column[0] for column in result.description], result.fetchall()
        except duckdb.Error as error:
            if is_about_the_file(error) and damage_in(workspace.snapshot):
                raise
            raise InputError(str(error).split("\n\nLINE")[0]) from error
