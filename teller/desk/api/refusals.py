"""Every failure of the API, as JSON that names its cause."""

import logging
import traceback
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException

from teller.desk.api.answers import Refusal, as_json
from teller.desk.api.bodies import what_is_wrong
from teller.errors import InputError, TellerError, cause_of

log = logging.getLogger(__name__)

_HOW_TO_LOG_IN = "Get a token from Airflow's /auth/token, and send it as `Authorization: Bearer TOKEN`."


class JsonRoute(APIRoute):
    """No failure gets past it to the server, which would log a message that may quote a draft."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            try:
                return await handle(request)
            except Exception as error:
                return _refusal(request, error)

        return guarded


def _refusal(request: Request, error: Exception) -> Response:
    headers: dict[str, str] = {}
    if isinstance(error, HTTPException):
        status, cause, headers = (
            error.status_code,
            f"{str(error.detail).rstrip('.')}.",
            {**(error.headers or {})},
        )
    elif isinstance(error, RequestValidationError):
        status, cause = 422, what_is_wrong([{**each, "loc": each["loc"][1:]} for each in error.errors()])
    elif isinstance(error, InputError) and request.method == "POST":
        status, cause = 422, str(error)
    elif isinstance(error, TellerError | OSError):
        status, cause = 503, cause_of(error)
    else:
        status, cause = 500, cause_of(error)
        where = "".join(traceback.format_tb(error.__traceback__))
        log.error("%s %s failed with %s\n%s", request.method, request.url.path, type(error).__name__, where)
    if status == 401:
        cause, headers = f"{cause} {_HOW_TO_LOG_IN}", {"WWW-Authenticate": "Bearer"}
    return as_json(Refusal(error=cause, status=status), status, headers)
