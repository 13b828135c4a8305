"""Who may make a request, and when it has its turn. These are decided before its body is read."""

import re
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

import anyio
from fastapi import Depends, HTTPException, Request

from teller.desk.api import limits
from teller.desk.forms import User
from teller.desk.visits import Visit, logged_in
from teller.errors import InputError, TellerError

_BEARER = re.compile(r"bearer \S+", re.IGNORECASE)


def _caller(request: Request, user: Annotated[User, Depends(logged_in)]) -> Visit:
    """Another site can make a browser post with its cookies, but cannot make it send a token."""
    if request.method != "GET" and not _BEARER.fullmatch(request.headers.get("authorization", "")):
        raise HTTPException(
            401, "A POST needs a token in the Authorization header. A browser's login is not enough."
        )
    try:
        return Visit(request, request.app.state.open_workspace(), user)
    except InputError as error:  # the operator's mistake, and not the caller's
        raise TellerError(str(error)) from error


Caller = Annotated[Visit, Depends(_caller)]


def _editor(visit: Caller) -> Visit:
    if not visit.user.may_rule:
        raise HTTPException(
            403, "Your role in Airflow only lets you read. This needs one that may trigger desk_requests."
        )
    return visit


Editor = Annotated[Visit, Depends(_editor)]


class _Places:
    """For requests that are being worked on. One that waits for a place holds no thread."""

    def __init__(self, count: int, what: str) -> None:
        self._free, self._refusal = threading.Semaphore(count), f"Teller is busy with {count} other {what}"

    @asynccontextmanager
    async def place(self) -> AsyncIterator[None]:
        deadline = time.monotonic() + limits.WAITING_SECONDS
        while not self._free.acquire(blocking=False):
            if time.monotonic() > deadline:
                wait = {"Retry-After": f"{limits.WAITING_SECONDS:.0f}"}
                raise HTTPException(429, f"{self._refusal}, which is the limit: try again soon.", wait)
            await anyio.sleep(0.05)
        try:
            yield
        finally:
            self._free.release()


FOR_WORK = _Places(limits.WORK_AT_ONCE, "checks, drafts or additions")
_FOR_QUERIES = _Places(limits.QUERIES_AT_ONCE, "queries")


async def _working(visit: Editor) -> AsyncIterator[Visit]:
    async with FOR_WORK.place():
        yield visit


async def _querying(visit: Caller) -> AsyncIterator[Visit]:
    async with _FOR_QUERIES.place():
        yield visit


Working = Annotated[Visit, Depends(_working)]
Querying = Annotated[Visit, Depends(_querying)]
