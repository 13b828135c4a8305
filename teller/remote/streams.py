"""Work whose results the resident sends one by one, as lines of JSON."""

import json
from collections.abc import Generator
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse
from pathlib import Path
from typing import Any

from teller.errors import ModelError
from teller.remote.client import DECLINED, connected, log_file, send, surroundings
from teller.remote.replies import result_of

Steps = Generator[dict[str, Any], None, None]


def ask_for_a_stream(home: Path, route: str, body: dict[str, Any]) -> Steps | None:
    """None when no resident takes it. Closing the stream stops the work."""
    if (web := connected(home)) is None:
        return None
    with suppress(ConnectionError, HTTPException):
        if (answer := send(web, route, body | {"surroundings": surroundings(home)})).status != DECLINED:
            return _steps(home, web, answer)
    web.close()
    return None


def _steps(home: Path, web: HTTPConnection, answer: HTTPResponse) -> Steps:
    """A result of null ends the work, so a stream that breaks off is never taken for a whole one."""
    with closing(web), suppress(ConnectionError, HTTPException, json.JSONDecodeError):
        for line in answer:
            if (step := result_of(json.loads(line))) is None:
                return
            yield step
    raise ModelError(
        "The process that holds the models stopped before it had finished: "
        f"try again, or see {log_file(home)}."
    )
