"""Calling an API at its own pace, and asking again when it says that it is busy."""

import json
import time
from collections.abc import Callable, Mapping
from typing import IO, Any, TypeVar
from urllib.parse import urlencode, urlsplit

from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt

from teller.web.client import Response, WebClient
from teller.web.errors import WebError

Result = TypeVar("Result")

_ATTEMPTS = 4
_LONGEST_WAIT_SECONDS = 60
_BUSY = (429, 500, 502, 503, 504)


class Service:
    """Requests go one at a time. The address is the operator's or a kind's own, so it may be private."""

    def __init__(self, client: WebClient, url: str, per_second: float) -> None:
        self._client, self._url, self._gap = client, url, 1 / per_second
        self._next_turn = 0.0

    def get(
        self,
        path: str,
        query: Mapping[str, object],
        read: Callable[[Response], Result],
        headers: Mapping[str, str] | None = None,
    ) -> Result:
        """`read` may raise a `WebError` with `retry_after`, for a refusal that came as HTTP 200."""
        return self._paced(path, query, lambda url: read(self._client.get(url, headers=headers, typed=True)))

    def download(self, path: str, query: Mapping[str, object], read: Callable[[IO[bytes]], Result]) -> Result:
        """For a reply that may be larger or slower than a page."""

        def fetch(url: str) -> Result:
            with self._client.download(url) as file:
                return read(file)

        return self._paced(path, query, fetch)

    def _paced(self, path: str, query: Mapping[str, object], fetch: Callable[[str], Result]) -> Result:
        address = f"{self._url.rstrip('/')}/{path}" if path else self._url
        given = urlencode({name: value for name, value in query.items() if value is not None})

        def ask() -> Result:
            time.sleep(max(0.0, self._next_turn - time.monotonic()))
            self._next_turn = time.monotonic() + self._gap
            return fetch(f"{address}?{given}" if given else address)

        return Retrying(
            retry=retry_if_exception(_is_passing),
            stop=stop_after_attempt(_ATTEMPTS),
            wait=_wait,
            reraise=True,
        )(ask)


def json_object(response: Response) -> dict[str, Any]:
    try:
        data = json.loads(response.body)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise WebError(f"{urlsplit(response.url).hostname} answered with something that is not its JSON.")
    return data


def _is_passing(error: BaseException) -> bool:
    if not isinstance(error, WebError):
        return False
    if error.retry_after is None:
        return error.status in _BUSY
    return error.retry_after <= _LONGEST_WAIT_SECONDS


def _wait(state: RetryCallState) -> float:
    asked = getattr(state.outcome and state.outcome.exception(), "retry_after", None)
    return float(2 ** (state.attempt_number - 1) if asked is None else asked)
