"""The workers' queue of calls: files in the folder of batches, which every worker already shares.

A worker holds a lock on the call that it has in hand. The system frees the lock if the worker dies, and
another takes the call.
"""

import json
import time
import uuid
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from teller.errors import ModelError
from teller.files import write_text
from teller.remote.calls import Call
from teller.remote.replies import Reply, reply_to, result_of
from teller.workspace import Workspace

POLL_SECONDS = 0.02
PATIENCE_SECONDS = 120.0
"""A caller gives up when no worker has shown a sign of life for this long."""

# A larger call is cut up, so that every worker gets a share.
_INPUTS_IN_A_CALL = 256
_MOST_TRIES = 3
_ABANDONED_AFTER_SECONDS = 24 * 3600


def _folder(workspace: Workspace) -> Path:
    return workspace.state / "batches" / "calls"


def outputs_from_workers(workspace: Workspace, call: Call) -> list[Any]:
    outputs = []
    with ExitStack() as posted:
        files = []
        for start in range(0, len(call.inputs) or 1, _INPUTS_IN_A_CALL):
            piece = replace(call, inputs=call.inputs[start : start + _INPUTS_IN_A_CALL])
            # In order of name, those that a person waits for come first, and then the oldest.
            name = f"{int(not call.is_awaited)}-{time.time_ns()}-{uuid.uuid4().hex[:6]}.call"
            files.append(file := _folder(workspace) / name)
            posted.callback(_remove, file)
            write_text(file, json.dumps(vars(piece)))
        for file in files:
            outputs += result_of(_awaited_reply(file))
    return outputs


def _awaited_reply(file: Path) -> Reply:
    """It goes by changes in the workers' pulse, since their clocks may differ from this one."""
    pulse, changed_at = None, time.monotonic()
    while not file.with_suffix(".reply").exists():
        with suppress(FileNotFoundError):
            if (now := file.with_name("pulse").read_bytes()) != pulse:
                pulse, changed_at = now, time.monotonic()
        if time.monotonic() - changed_at > PATIENCE_SECONDS:
            raise ModelError(
                f"No worker has been heard from for {PATIENCE_SECONDS:.0f} s: run `teller serve --worker` "
                f"where {file.parent} is shared, or turn compute.on_workers off."
            )
        time.sleep(POLL_SECONDS)
    return dict(json.loads(file.with_suffix(".reply").read_bytes()))


def _remove(file: Path) -> None:
    for suffix in (".call", ".reply", ".tries", ".lock"):
        file.with_suffix(suffix).unlink(missing_ok=True)


def show_life(workspace: Workspace) -> None:
    """A worker does this every few seconds. It also clears away what killed callers have left."""
    write_text(_folder(workspace) / "pulse", uuid.uuid4().hex)
    for file in _folder(workspace).glob("[01]-*"):
        if time.time() - int(file.name.split("-")[1]) / 1e9 > _ABANDONED_AFTER_SECONDS:
            file.unlink(missing_ok=True)


def waiting_calls(workspace: Workspace, *, by_people: bool) -> list[Path]:
    files = sorted(_folder(workspace).glob(f"{int(not by_people)}-*.call"))
    return [file for file in files if not file.with_suffix(".reply").exists()]


def take_one(files: Iterable[Path], work: Callable[[Call], list[Any]]) -> Reply | None:
    """Carries out the first of the calls that no other worker has in hand, if there is one."""
    for file in files:
        with suppress(Timeout), FileLock(file.with_suffix(".lock"), timeout=0):
            reply = None
            with suppress(FileNotFoundError):
                if not file.with_suffix(".reply").exists():
                    reply = _reply(file, file.read_bytes(), work)
                    write_text(file.with_suffix(".reply"), json.dumps(reply))
            if not file.exists():
                _remove(file)
            if reply:
                return reply
    return None


def _reply(file: Path, written: bytes, work: Callable[[Call], list[Any]]) -> Reply:
    def outputs() -> list[Any]:
        with file.with_suffix(".tries").open("ab") as tries:
            if tries.tell() >= _MOST_TRIES:
                raise ModelError(f"{_MOST_TRIES} workers died on this work, perhaps for lack of memory.")
            tries.write(b".")
        return work(Call(**json.loads(written)))

    return reply_to(outputs)
