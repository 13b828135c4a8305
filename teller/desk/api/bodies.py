"""Reading a request's body within its limit, and only into memory. No refusal repeats a value from it.

FastAPI's own reading comes before the login is checked, has no limit, and spools files to disk.
"""

import json
import sys
from collections.abc import AsyncGenerator, Mapping, Sequence
from typing import Any, TypeVar, get_origin

import anyio
import anyio.from_thread
from fastapi import HTTPException, Request
from pydantic import BaseModel, ValidationError
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import ClientDisconnect

from teller.desk.api import limits
from teller.errors import InputError

JSON, MULTIPART = "application/json", "multipart/form-data"
_MOST_PARTS = 100
_LONGEST_NAME = 40

_Shape = TypeVar("_Shape", bound=BaseModel)


class _InMemory(MultiPartParser):
    spool_max_size = sys.maxsize


def read_as(request: Request, shape: type[_Shape], largest: int, *, takes_files: bool = False) -> _Shape:
    """For a route that runs in a thread."""
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if kind not in (kinds := (JSON, MULTIPART) if takes_files else (JSON,)):
        raise HTTPException(415, f"Send the body as {' or '.join(kinds)}, and say so in Content-Type.")
    content = anyio.from_thread.run(_received, request, largest)
    sent = _json(content) if kind == JSON else anyio.from_thread.run(_form, request, content, shape)
    try:
        return shape.model_validate(sent)
    except ValidationError as error:
        raise InputError(what_is_wrong(error.errors())) from None


def what_is_wrong(errors: Sequence[Mapping[str, Any]]) -> str:
    first = errors[0]
    # The kinds of a union are in angle brackets, and are no part of what was sent.
    steps = [each for each in first["loc"] if not str(each).startswith("<")]
    where = "".join(f"[{each}]" if isinstance(each, int) else f".{each[:_LONGEST_NAME]}" for each in steps)
    cause = first["msg"]
    if first["type"] == "model_type":
        cause = "Send the file itself, not its name" if steps == ["file"] else "Input should be a JSON object"
    subject = f"`{where[1:]}`" if where else "the body"
    return f"Mend {subject}: {cause.removeprefix('Value error, ').rstrip('.')}."


async def _received(request: Request, largest: int) -> bytes:
    too_large = HTTPException(413, f"The body is over the limit of {largest:,} bytes.")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > largest:
        raise too_large
    content = bytearray()
    try:
        with anyio.fail_after(limits.SENDING_SECONDS):
            async for chunk in request.stream():
                content += chunk
                if len(content) > largest:
                    raise too_large
    except TimeoutError:
        raise HTTPException(408, f"The body took over the limit of {limits.SENDING_SECONDS} s.") from None
    except ClientDisconnect:
        raise HTTPException(400, "The connection was closed before the body was whole.") from None
    return bytes(content)


def _json(content: bytes) -> object:
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        cause = f"{error.msg} (line {error.lineno}, column {error.colno})"
    except UnicodeError:
        cause = "It is not in UTF-8"
    except (ValueError, RecursionError):
        cause = "It is nested too deeply, or holds too long a number"
    raise HTTPException(400, f"The body cannot be read as JSON: {cause}.")


async def _form(request: Request, content: bytes, shape: type[BaseModel]) -> dict[str, Any]:
    """The fields as JSON would give them, but with each file's bytes as they are."""

    async def whole() -> AsyncGenerator[bytes, None]:
        yield content

    parser = _InMemory(
        request.headers, whole(), max_files=_MOST_PARTS, max_fields=_MOST_PARTS, max_part_size=len(content)
    )
    try:
        form = await parser.parse()
    except MultiPartException as error:
        raise HTTPException(400, f"The body cannot be read as {MULTIPART}: {error.message}") from None
    fields: dict[str, Any] = {}
    for name, value in form.multi_items():
        given = value if isinstance(value, str) else {"name": value.filename, "content": await value.read()}
        if name in shape.model_fields and get_origin(shape.model_fields[name].annotation) is list:
            fields.setdefault(name, []).append(given)
        elif fields.setdefault(name, given) is not given:
            raise InputError(f"Give `{name[:_LONGEST_NAME]}` only once.")
    await form.close()
    return fields
