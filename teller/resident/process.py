"""The resident process. To free memory or drop a failed device it ends, and its keeper starts another."""

import logging
import os
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn

from teller.errors import DeviceError, TellerError
from teller.remote.models import become_resident
from teller.remote.replies import Reply, reply_to
from teller.remote.workers import POLL_SECONDS, show_life, take_one, waiting_calls
from teller.resident.keeper import IDLE, OUTDATED
from teller.resident.routes import make_app
from teller.resident.warming import warm_up
from teller.workspace import Workspace, find_home

log = logging.getLogger("teller.resident")

_LOOK_SECONDS = 2


class _Resident:
    def __init__(self, home: Path, is_worker: bool) -> None:
        self._workspace, self._is_worker = Workspace.open(home), is_worker
        self._models = _models_of(self._workspace)
        self._lock = threading.Lock()
        self._in_hand = 0
        self._used_at: float | None = None
        self._device_failed = False
        self._status = 0
        app = make_app(home, self._attend, is_worker=is_worker)
        config = uvicorn.Config(app, log_level="warning", lifespan="off", timeout_graceful_shutdown=10)
        self._server = uvicorn.Server(config)

    def run(self, listener: socket.socket, is_cold: bool) -> int:
        _in_the_background(self._watch)
        if not is_cold:
            _in_the_background(self._warm_up)
        if self._is_worker:
            _in_the_background(lambda: self._take_calls(by_people=True))
            _in_the_background(lambda: self._take_calls(by_people=False))
        self._server.run([listener])
        return self._status

    def _attend(self, work: Callable[[], Reply]) -> Reply:
        with self._lock:
            self._in_hand += 1
        try:
            reply = work()
            self._device_failed |= reply.get("error") == DeviceError.__name__
            return reply
        finally:
            with self._lock:
                self._in_hand -= 1
                self._used_at = time.monotonic()

    def _warm_up(self) -> None:
        """A failure here is only logged. It will be met again by work that can report it."""

        def work() -> Reply:
            if "error" not in reply_to(lambda: warm_up(self._workspace, self._is_worker)):
                log.info("Ready")
            return {}

        self._attend(work)

    def _take_calls(self, *, by_people: bool) -> None:
        def work() -> Reply:
            device = self._workspace.config.compute.device
            return take_one(files, lambda call: call.outputs_on(device)) or {}

        while not (self._server.should_exit or self._device_failed):
            try:
                files = waiting_calls(self._workspace, by_people=by_people)
                is_busy = files and self._attend(work)
            except OSError as error:
                log.warning("The workers' folder cannot be used: %s", error)
                time.sleep(_LOOK_SECONDS)
            else:
                time.sleep(0 if is_busy else POLL_SECONDS)

    def _watch(self) -> None:
        while not self._server.should_exit:
            # A settings file may be read in the middle of an edit. Requests report what is wrong with it.
            with suppress(TellerError, OSError):
                if self._is_worker:
                    show_life(self._workspace)
                self._workspace = Workspace.open(self._workspace.home)
            with self._lock:
                if not self._in_hand and (reason := self._reason_to_end()):
                    self._status, why = reason
                    log.info("Ending, since %s", why)
                    self._server.should_exit = True
            time.sleep(_LOOK_SECONDS)

    def _reason_to_end(self) -> tuple[int, str] | None:
        if self._device_failed:
            return OUTDATED, "its device failed"
        if self._used_at is None:
            self._models = _models_of(self._workspace)
            return None
        if _models_of(self._workspace) != self._models:
            return OUTDATED, "the settings name other models"
        if time.monotonic() - self._used_at > self._workspace.config.compute.idle_minutes * 60:
            return IDLE, "it has long been idle"
        return None


def _models_of(workspace: Workspace) -> object:
    config = workspace.config
    return config.models, config.compute.model_dump(exclude={"idle_minutes"}), config.evidence.reranker


def _in_the_background(work: Callable[[], object]) -> None:
    threading.Thread(target=work, daemon=True).start()


def _end_with_the_keeper() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def main(arguments: list[str]) -> None:
    """Takes the number of the listening socket, then `--worker` and `--cold` as they apply."""
    logging.basicConfig(format=f"%(asctime)s {socket.gethostname()} {os.getpid()} %(message)s")
    logging.getLogger("teller").setLevel(logging.INFO)
    _in_the_background(_end_with_the_keeper)
    become_resident(is_worker="--worker" in arguments)
    listener = socket.socket(fileno=int(arguments[0]))
    listener.set_inheritable(False)
    status = _Resident(find_home(), "--worker" in arguments).run(listener, "--cold" in arguments)
    # A thread that is in a model would hold up an ordinary exit.
    os._exit(status)


if __name__ == "__main__":
    main(sys.argv[1:])
