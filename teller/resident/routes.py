"""What the resident process does for others. Each request reads the settings, rules and evidence afresh."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from teller.library.checks import carry_out_check
from teller.library.evidence import carry_out_adding
from teller.library.handing_over import Body, workspace_for
from teller.remote.calls import Call
from teller.remote.client import BUILD_HEADER, DECLINED, build, surroundings
from teller.remote.heard import warnings_heard
from teller.remote.models import outputs_of
from teller.remote.replies import Reply, reply_to
from teller.turns import awaited
from teller.workspace import Workspace

Attend = Callable[[Callable[[], Reply]], Reply]
"""Does a piece of work, and keeps count of it."""


def make_app(home: Path, attend: Attend, *, is_worker: bool) -> Starlette:
    """A worker only lends its models, since it may have no warehouse."""
    own_build = build()

    def declines(request: Request, body: Body, in_the_workspace: bool) -> bool:
        is_foreign = in_the_workspace and (is_worker or body["surroundings"] != surroundings(home))
        return is_foreign or request.headers.get(BUILD_HEADER) != own_build

    async def draft(request: Request) -> Response:
        body = json.loads(await request.body())
        if declines(request, body, in_the_workspace=True):
            return Response(status_code=DECLINED)
        return StreamingResponse(_lines(_draft(home, body), attend), media_type="application/jsonl")

    def route(path: str, work: Callable[[Path, Body], object], *, in_the_workspace: bool) -> Route:
        def reply(body: Body) -> Reply:
            with warnings_heard() as said:
                is_private = body.get("call", {}).get("is_private", False)
                return reply_to(lambda: work(home, body), is_private=is_private) | {"warnings": said}

        async def endpoint(request: Request) -> Response:
            body = json.loads(await request.body())
            if declines(request, body, in_the_workspace):
                return Response(status_code=DECLINED)
            done = await run_in_threadpool(attend, lambda: reply(body))
            return Response(json.dumps(done), media_type="application/json")

        return Route(path, endpoint, methods=["POST"])

    return Starlette(
        routes=[
            route("/call", _call, in_the_workspace=False),
            route("/alive", lambda *_: True, in_the_workspace=True),
            route("/check", carry_out_check, in_the_workspace=True),
            route("/evidence", carry_out_adding, in_the_workspace=True),
            route("/requests", _requests, in_the_workspace=True),
            Route("/draft", draft, methods=["POST"]),
        ]
    )


def _call(home: Path, body: Body) -> list[Any]:
    return outputs_of(Workspace.open(home), Call(**body["call"]), body["device"])


def _draft(home: Path, body: Body) -> Iterator[Body]:
    from teller.pipeline.drafts.checking import steps_for

    yield from steps_for(workspace_for(home, body), body["files"])


def _lines(steps: Iterator[Body], attend: Attend) -> Iterator[str]:
    """A reply for each step. The last is a failure, or a result of null."""
    while True:
        reply = attend(lambda: reply_to(lambda: next(steps, None), is_private=True))
        yield json.dumps(reply) + "\n"
        if reply.get("result") is None:
            return


def _requests(home: Path, body: Body) -> int:
    """A ruling is published at once, even while an earlier request is still with a model."""
    from teller.pipeline.operations.requests import carry_out_requests
    from teller.pipeline.operations.storing import storing

    with awaited(), storing(Workspace.open(home)) as desk:
        return 0 if body["is_a_decision"] else carry_out_requests(desk)
