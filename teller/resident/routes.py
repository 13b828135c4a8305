"""What the resident process does for others. Each request reads the settings, rules and evidence afresh."""

import json
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from teller.library.checks import carry_out_check
from teller.remote.calls import Call
from teller.remote.client import BUILD_HEADER, DECLINED, build, surroundings
from teller.remote.models import outputs_of
from teller.remote.replies import Reply, reply_to
from teller.turns import awaited
from teller.workspace import Workspace

Body = dict[str, Any]
Attend = Callable[[Callable[[], Reply]], Reply]
"""Does a piece of work, and keeps count of it."""


def make_app(home: Path, attend: Attend, *, is_worker: bool) -> Starlette:
    """A worker only lends its models, since it may have no warehouse."""
    own_build = build()

    def route(path: str, work: Callable[[Path, Body], object], *, in_the_workspace: bool) -> Route:
        def reply(body: Body) -> Reply:
            with _warnings() as said:
                return reply_to(lambda: work(home, body)) | {"warnings": said}

        async def endpoint(request: Request) -> Response:
            body = json.loads(await request.body())
            is_foreign = in_the_workspace and (is_worker or body["surroundings"] != surroundings(home))
            if is_foreign or request.headers.get(BUILD_HEADER) != own_build:
                return Response(status_code=DECLINED)
            done = await run_in_threadpool(attend, lambda: reply(body))
            return Response(json.dumps(done), media_type="application/json")

        return Route(path, endpoint, methods=["POST"])

    return Starlette(
        routes=[
            route("/call", _call, in_the_workspace=False),
            route("/alive", lambda *_: True, in_the_workspace=True),
            route("/check", carry_out_check, in_the_workspace=True),
            route("/requests", _requests, in_the_workspace=True),
        ]
    )


def _call(home: Path, body: Body) -> list[Any]:
    return outputs_of(Workspace.open(home), Call(**body["call"]), body["device"])


def _requests(home: Path, body: Body) -> int:
    """A ruling is published at once, even while an earlier request is still with a model."""
    from teller.pipeline.operations.requests import carry_out_requests
    from teller.pipeline.operations.storing import storing

    with awaited(), storing(Workspace.open(home)) as desk:
        return 0 if body["is_a_decision"] else carry_out_requests(desk)


@contextmanager
def _warnings() -> Iterator[list[str]]:
    """What Teller warns of in this thread, for the person who asked."""
    said: list[str] = []
    thread = threading.get_ident()

    class Listener(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if record.thread == thread and record.name != reply_to.__module__:
                said.append(record.getMessage())

    logging.getLogger("teller").addHandler(listener := Listener(logging.WARNING))
    try:
        yield said
    finally:
        logging.getLogger("teller").removeHandler(listener)
