"""Finding a workspace's resident process, and putting a request to it over its socket."""

import json
import os
import socket
from contextlib import closing, suppress
from functools import cache
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse
from pathlib import Path
from typing import Any

from teller.errors import ModelError
from teller.hashing import content_hash
from teller.remote.replies import Reply

SOCKET_VARIABLE = "TELLER_SOCKET"
BUILD_HEADER = "teller-build"
DECLINED = 409
"""The status for a request that the resident would not carry out as its sender would."""

_TRIES = 3
_NO_SETTINGS = ("TELLER_HOME", "TELLER_DEBUG", SOCKET_VARIABLE)


def address_file(home: Path) -> Path:
    """Names the socket, which is elsewhere: a socket's path must be short, and not on a network disk."""
    return home / "state" / "resident.address"


def log_file(home: Path) -> Path:
    return home / "state" / "resident.log"


def socket_of(home: Path) -> Path | None:
    """None unless there is one, and it is this user's own."""
    with suppress(OSError, ValueError):
        path = Path(os.environ.get(SOCKET_VARIABLE) or address_file(home).read_text(encoding="utf-8"))
        if path.is_socket() and path.stat().st_uid == os.getuid():
            return path
    return None


@cache
def build() -> str:
    """Tells one installation of Teller from another, and from itself after an upgrade."""
    package = Path(__file__).parents[1] / "__init__.py"
    return content_hash("build/1", str(package), package.stat().st_mtime_ns)


def surroundings(home: Path) -> str:
    """Stands for the workspace, and for the variables that would change what a command does there."""
    variables = {
        name: value
        for name, value in os.environ.items()
        if name.upper().startswith("TELLER_") and name not in _NO_SETTINGS
    }
    return content_hash("surroundings/1", home, variables)


def ask(home: Path, route: str, body: dict[str, Any], patience: float | None = None) -> Reply | None:
    """As `post`, for a whole command. A resident that was started with other variables declines it."""
    return post(home, route, body | {"surroundings": surroundings(home)}, patience)


def post(home: Path, route: str, body: dict[str, Any], patience: float | None = None) -> Reply | None:
    """None when no resident takes it. After `patience` seconds it raises `TimeoutError`, but work goes on.

    All of a resident's work can safely be done twice, so a request is sent again if it dies.
    """
    for _ in range(_TRIES):
        if (web := connected(home, patience)) is None:
            return None
        with closing(web):
            try:
                content = (answer := send(web, route, body)).read()
            except (ConnectionError, HTTPException):
                continue
        if answer.status == DECLINED:
            return None
        if answer.status == HTTPStatus.OK:
            return dict(json.loads(content))
    raise ModelError(
        f"The process that holds the models stopped {_TRIES} times on this work, perhaps for lack of "
        f"memory: see {log_file(home)}."
    )


def connected(home: Path, patience: float | None = None) -> HTTPConnection | None:
    if (path := socket_of(home)) is None:
        return None
    # httpx would add a quarter of a second to each command's start.
    web = HTTPConnection("resident")
    web.sock = socket.socket(socket.AF_UNIX)
    web.sock.settimeout(patience)
    if web.sock.connect_ex(str(path)):
        web.close()
        return None
    return web


def send(web: HTTPConnection, route: str, body: dict[str, Any]) -> HTTPResponse:
    # `json.dumps` escapes broken Unicode, which is then refused as the item's own fault.
    web.request("POST", route, json.dumps(body), {BUILD_HEADER: build(), "content-type": "application/json"})
    return web.getresponse()
