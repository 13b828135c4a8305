"""A response that sends each piece of slow work as it is done, one JSON object a line."""

import json
from collections.abc import AsyncIterator, Generator, Mapping
from typing import Any

from anyio import CancelScope, to_thread
from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from teller.errors import cause_of


class JsonLines(StreamingResponse):
    """The work stops when the reader leaves. If it fails, the last line is `{"error": cause}`."""

    media_type = "application/x-ndjson"

    def __init__(self, work: Generator[dict[str, Any], None, None], headers: Mapping[str, str]) -> None:
        self._work = work
        # Without this header nginx holds the lines back until its buffer is full.
        super().__init__(self._lines(), headers={**headers, "X-Accel-Buffering": "no"})

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            with CancelScope(shield=True):
                await to_thread.run_sync(self._work.close)

    async def _lines(self) -> AsyncIterator[str]:
        try:
            while (done := await to_thread.run_sync(next, self._work, None)) is not None:
                yield json.dumps(done) + "\n"
        except Exception as error:
            yield json.dumps({"error": cause_of(error)}) + "\n"
