"""Starting the resident process, and starting it again whenever it ends.

The keeper holds the listening socket, so a request that comes between two residents waits for the next.
"""

import logging
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from teller.devices import cards
from teller.errors import InputError
from teller.files import write_text
from teller.remote.client import SOCKET_VARIABLE, address_file, log_file
from teller.workspace import Workspace

log = logging.getLogger(__name__)

IDLE, OUTDATED = 20, 21
"""The statuses of a resident that ends by choice. After an idle one, the next loads nothing until asked."""

_SHORT_LIFE_SECONDS = 30
_SHORT_LIVES = 3
_REST_SECONDS = 60
_LONGEST_LOG_BYTES = 5_000_000


class AlreadyKeptError(InputError):
    """Another process keeps a resident at this address."""


@contextmanager
def keeping(workspace: Workspace, *, is_worker: bool = False) -> Iterator[Path]:
    """A resident runs until this is left. Gives its socket's path."""
    with ExitStack() as held:
        path = held.enter_context(_address(workspace))
        environment = os.environ | {"TELLER_HOME": str(workspace.home), "MALLOC_ARENA_MAX": "2"}
        if is_worker and "CUDA_VISIBLE_DEVICES" not in environment:
            environment |= held.enter_context(_card(workspace))
        stop = threading.Event()
        arguments = workspace, path, _listening(path), environment, is_worker, stop
        (thread := threading.Thread(target=_keep, args=arguments)).start()
        try:
            yield path
        finally:
            stop.set()
            thread.join()


@contextmanager
def _address(workspace: Workspace) -> Iterator[Path]:
    named = os.environ.get(SOCKET_VARIABLE)
    workspace.state.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(f"{named or workspace.state / 'resident'}.lock", timeout=0))
        except Timeout as error:
            raise AlreadyKeptError(
                f"A resident process is already running at {named or workspace.home}: stop it, or give this "
                f"one a socket of its own in {SOCKET_VARIABLE}."
            ) from error
        if named:
            yield Path(named)
            return
        path = Path(held.enter_context(tempfile.TemporaryDirectory(prefix="teller-"))) / "socket"
        write_text(address_file(workspace.home), str(path))
        held.callback(address_file(workspace.home).unlink, missing_ok=True)
        yield path


@contextmanager
def _card(workspace: Workspace) -> Iterator[dict[str, str]]:
    """Of several cards, the one that the fewest of the desk's workers have taken."""
    present = cards() if workspace.config.compute.device in ("auto", "cuda") else {}
    if len(present) < 2:
        yield {}
        return
    for share, card in ((share, card) for share in count() for card in present):
        lock = FileLock(workspace.state / "batches" / "cards" / f"{card}.{share}.lock")
        with suppress(Timeout):
            lock.acquire(blocking=False)
            break
    log.info("This worker takes the card %s", card)
    try:
        yield {"CUDA_VISIBLE_DEVICES": card}
    finally:
        lock.release()


def _listening(path: Path) -> socket.socket:
    if path.is_socket():
        path.unlink()
    listener = socket.socket(socket.AF_UNIX)
    try:
        listener.bind(str(path))
    except OSError as error:
        listener.close()
        raise InputError(
            f"No socket can be made at {path} ({error}): give a short, unused path in {SOCKET_VARIABLE}."
        ) from error
    # Nobody can connect until it listens, and by then only its owner may.
    path.chmod(0o600)
    listener.listen(128)
    return listener


def _keep(
    workspace: Workspace,
    path: Path,
    listener: socket.socket,
    environment: dict[str, str],
    is_worker: bool,
    stop: threading.Event,
) -> None:
    status, short_lives = None, 0
    try:
        while not stop.is_set():
            options = ["--worker"] * is_worker + ["--cold"] * (status == IDLE)
            started = time.monotonic()
            status = _run(workspace, listener, options, environment, stop)
            if status in (IDLE, OUTDATED) or stop.is_set():
                continue
            log.warning(
                "The resident process stopped, and is started again: see %s.", log_file(workspace.home)
            )
            short_lives = short_lives + 1 if time.monotonic() - started < _SHORT_LIFE_SECONDS else 0
            if short_lives >= _SHORT_LIVES:
                # With no socket to wait at, commands and tasks load their own models meanwhile.
                listener.close()
                stop.wait(_REST_SECONDS)
                listener = _listening(path)
    finally:
        listener.close()
        path.unlink(missing_ok=True)


def _run(
    workspace: Workspace,
    listener: socket.socket,
    options: list[str],
    environment: dict[str, str],
    stop: threading.Event,
) -> int | None:
    """The resident ends when its input closes, so it does not outlive a keeper that is killed."""
    logged = log_file(workspace.home)
    if logged.exists() and logged.stat().st_size > _LONGEST_LOG_BYTES:
        logged.replace(logged.with_suffix(".old.log"))
    with (
        logged.open("ab") as output,
        subprocess.Popen(
            [sys.executable, "-m", "teller.resident.process", str(listener.fileno()), *options],
            env=environment,
            pass_fds=[listener.fileno()],
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        ) as process,
    ):
        while process.poll() is None and not stop.wait(0.1):
            pass
        process.kill()
    return process.returncode
