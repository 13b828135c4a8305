"""Who is asking, and whether a form really came from the desk's own pages."""

import hashlib
import hmac
import os
import secrets
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import parse_qsl

from fastapi import HTTPException, Request

from teller.workspace import Workspace

_LARGEST_FORM = 200_000


@dataclass(frozen=True)
class User:
    name: str
    may_rule: bool
    may_change_rules: bool
    may_manage: bool = False
    """Change the settings, see who gets mail, and remove feeds and sources."""


def form_token(workspace: Workspace, user: User) -> str:
    return hmac.new(_key(workspace), user.name.encode(), hashlib.sha256).hexdigest()


async def read_form(request: Request, workspace: Workspace, user: User) -> dict[str, str]:
    """Another site can make a browser post here, but cannot read the token that each form carries."""
    check_origin(request)
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > _LARGEST_FORM:
            raise HTTPException(413, f"The form is over the limit of {_LARGEST_FORM:,} bytes.")
    fields = {name: value.strip() for name, value in parse_qsl(body.decode(errors="replace"))}
    check_token(fields.pop("token", ""), workspace, user)
    return fields


def check_origin(request: Request) -> None:
    if request.headers.get("sec-fetch-site", "same-origin") != "same-origin":
        raise HTTPException(403, "That form was sent from another site.")


def check_token(token: str, workspace: Workspace, user: User) -> None:
    if not hmac.compare_digest(token.encode(), form_token(workspace, user).encode()):
        raise HTTPException(
            403, "That form is not from this login: go back, reload the page, and send it again."
        )


def _key(workspace: Workspace) -> bytes:
    path = workspace.state / "desk.key"
    if not path.exists():
        # Linked into place, so that of two servers that start together only one key wins.
        draft = path.with_name(f".desk.{secrets.token_hex(4)}")
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
            file.write(secrets.token_bytes(32))
        with suppress(FileExistsError):
            path.hardlink_to(draft)
        draft.unlink()
    return path.read_bytes()
