"""SQL from people who may read the marts and nothing else. It runs in a process that can be killed.

`teller.warehouse.sealed_process` says how the query is kept from everything but the marts.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import psutil

from teller.errors import InputError, TellerError
from teller.warehouse.connection import snapshot
from teller.workspace import Workspace

_LOOK_SECONDS = 0.02
# The server's other variables hold its keys and passwords.
_PASSED_ON = ("PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH")


@dataclass(frozen=True)
class QueryLimits:
    seconds: float = 15
    memory_bytes: int = 1_000_000_000
    result_bytes: int = 10_000_000


@dataclass(frozen=True)
class Rows:
    columns: list[str]
    rows: list[list[Any]]
    """Of plain JSON values."""
    has_more: bool


def query_marts(
    workspace: Workspace,
    query: str,
    parameters: Sequence[Any] | Mapping[str, Any],
    limit: int,
    offset: int,
    limits: QueryLimits,
) -> Rows:
    """One SELECT. An `InputError` is the query's fault, and a `TellerError` the workspace's."""
    if not workspace.snapshot.is_file():
        raise TellerError("The snapshot is missing: `teller report` writes it again.")
    with snapshot(workspace) as db:
        path = db.value("select path from duckdb_databases() where database_name = current_database()")
        order = {"path": path, "query": query, "parameters": parameters, "limit": limit, "offset": offset}
        answer = _answer(json.dumps(order | vars(limits)).encode(), limits)
    if "refusal" in answer:
        raise InputError(answer["refusal"])
    return Rows(**answer)


def _answer(order: bytes, limits: QueryLimits) -> dict[str, Any]:
    deadline = time.monotonic() + limits.seconds
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "teller.warehouse.sealed_process"],
        env={name: os.environ[name] for name in _PASSED_ON if name in os.environ},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        try:
            written, complaint = _watched(process, order, deadline, limits)
        finally:
            process.kill()
    if process.returncode:
        cause = complaint.decode(errors="replace").strip().rpartition("\n")[2][:300]
        raise TellerError(f"The query's process failed ({cause or f'status {process.returncode}'}).")
    return dict(json.loads(written))


def _watched(
    process: "subprocess.Popen[bytes]", order: bytes, deadline: float, limits: QueryLimits
) -> tuple[bytes, bytes]:
    """DuckDB's own limit on memory leaves out some work, such as making one huge string."""
    # Done first, since a `communicate` that times out does not go on with its input.
    with suppress(BrokenPipeError):
        assert process.stdin
        process.stdin.write(order + b"\n")
    while True:
        with suppress(subprocess.TimeoutExpired):
            return process.communicate(timeout=_LOOK_SECONDS)
        if time.monotonic() > deadline:
            raise InputError(f"The query took longer than the limit of {limits.seconds:g} s: ask for less.")
        with suppress(psutil.NoSuchProcess):
            if psutil.Process(process.pid).memory_info().rss > limits.memory_bytes:
                raise InputError(
                    f"The query needs more than the limit of {limits.memory_bytes // 10**6:,} MB of memory: "
                    "ask for less."
                )
