"""Answers one query, in a database that holds only the marts that it names.

The query never runs in a database that has the snapshot. It runs in an empty one, with no access to files and
with its settings locked, and the marts' rows are streamed into that from another. So no spelling of a name
can reach another schema. The reading of the query's syntax only adds a plain refusal for what is not there.
"""

import json
import math
import os
import signal
import sys
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import duckdb

from teller.errors import InputError
from teller.json_values import plain

_MAKING_ROWS = ("unnest", "range", "generate_series", "json_each", "json_tree")
_TELLING_SETTINGS = ("current_setting", "json_serialize_plan")
_BATCH_ROWS = 10_000
_LONGEST_CAUSE = 1000


class _Mart:
    """A source of Arrow batches that can be read any number of times."""

    def __init__(self, source: duckdb.DuckDBPyConnection, name: str) -> None:
        self._source, self._name = source, name
        self._open: list[object] = []

    def __arrow_c_schema__(self) -> object:
        return self._reader("limit 0").schema.__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._reader("").__arrow_c_stream__()

    def _reader(self, ending: str) -> Any:
        self._open.append(cursor := self._source.cursor())
        cursor.execute("use teller; set timezone = 'UTC'")
        return cursor.sql(f'from main."{self._name}" {ending}').to_arrow_reader(_BATCH_ROWS)


def _database(memory_bytes: int) -> duckdb.DuckDBPyConnection:
    return duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
            "memory_limit": f"{memory_bytes}B",
            "temp_directory": "",
            "threads": 1,
        }
    )


def _answer(order: dict[str, Any]) -> dict[str, Any]:
    source, sealed = _database(order["memory_bytes"]), _database(order["memory_bytes"])
    source.execute("attach '{}' as teller (read_only)".format(order["path"].replace("'", "''")))
    listed = "select view_name from duckdb_views() where database_name = 'teller' and schema_name = 'main'"
    marts = {name for (name,) in source.execute(listed).fetchall()}
    sealed.execute("set timezone = 'UTC'; set enable_external_access = false; set lock_configuration = true")
    try:
        for name in _marts_named(sealed, order["query"], marts):
            sealed.register(name, _Mart(source, name))
        return _page(sealed.execute(order["query"], order["parameters"]), order)
    except duckdb.OutOfMemoryException:
        megabytes = order["memory_bytes"] // 10**6
        return {
            "refusal": f"The query needs more than the limit of {megabytes:,} MB of memory: ask for less."
        }
    except (duckdb.Error, InputError, OverflowError) as error:
        return {"refusal": str(error).split("\n\nLINE")[0][:_LONGEST_CAUSE]}
    except RecursionError:
        return {"refusal": "The query, or its result, is nested too deeply."}


def _marts_named(sealed: duckdb.DuckDBPyConnection, query: str, marts: set[str]) -> set[str]:
    if [each.type for each in sealed.extract_statements(query)] != [duckdb.StatementType.SELECT]:
        raise InputError("Only one SELECT statement can be run here. A PIVOT must list its values with IN.")
    ((written,),) = sealed.execute("select json_serialize_sql(?)", [query]).fetchall()
    if (tree := json.loads(written))["error"]:
        raise InputError(f"The query cannot be run here: {tree['error_message']}")
    nodes = list(_nodes(tree))
    built_in = {name for (name,) in sealed.execute("select view_name from duckdb_views()").fetchall()}
    own = {each["key"].lower() for node in nodes if "cte_map" in node for each in node["cte_map"]["map"]}
    named = set()
    for node in nodes:
        if node.get("type") == "BASE_TABLE":
            path = [each.lower() for each in node["qualified_name"]["path"]]
            if len(path) > 1 or path[0] not in marts | (own - built_in):
                raise InputError(
                    f"{'.'.join(path)} is not a mart. Only the marts can be read, by their bare names: "
                    "`show tables` lists them."
                )
            named.add(path[0])
        elif node.get("type") == "SHOW_REF" and not node["query"]:
            named |= marts
        elif (function := _forbidden_function(node)) is not None:
            raise InputError(f"{function}() cannot be used here. Only the marts can be read.")
    return named & marts


def _forbidden_function(node: dict[str, Any]) -> str | None:
    if node.get("type") == "TABLE_FUNCTION":
        name = node["function"].get("function_name", "").lower()
        return None if name in _MAKING_ROWS else name
    name = node.get("function_name", "").lower()
    return name if name in _TELLING_SETTINGS else None


def _nodes(tree: object) -> Iterator[dict[str, Any]]:
    if isinstance(tree, dict):
        yield tree
    for each in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
        yield from _nodes(each)


def _page(result: duckdb.DuckDBPyConnection, order: dict[str, Any]) -> dict[str, Any]:
    columns = [column[0] for column in result.description]
    found = islice(chain.from_iterable(iter(lambda: result.fetchmany(100), [])), order["offset"], None)
    rows, size = [], 0
    for row in islice(found, order["limit"]):
        rows.append(plain(row))
        if (size := size + len(json.dumps(rows[-1]))) > order["result_bytes"]:
            raise InputError(
                f"The result is over the limit of {order['result_bytes'] // 10**6:,} MB: "
                "ask for fewer columns, or give a lower `limit`."
            )
    return {"columns": columns, "rows": rows, "has_more": next(found, None) is not None}


def _main() -> None:
    order = json.loads(sys.stdin.buffer.readline())
    signal.alarm(math.ceil(order["seconds"]) + 5)  # in case the server has died
    print(json.dumps(_answer(order)), flush=True)
    # A stream that was not read to its end can hold up an ordinary exit.
    os._exit(0)


if __name__ == "__main__":
    _main()
