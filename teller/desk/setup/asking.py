"""Who may change what, and how a page asks for a change."""

import json
from typing import Annotated, TypeVar

from fastapi import Depends, HTTPException
from fastapi.responses import RedirectResponse, Response
from pydantic import BaseModel, Field

from teller.desk.api.bodies import read_as
from teller.desk.forms import check_origin, check_token
from teller.desk.visits import Here, Visit
from teller.errors import InputError
from teller.warehouse.requests import Kind


def _editor(visit: Here) -> Visit:
    visit.must_be_allowed("feed")
    return visit


def _manager(visit: Here) -> Visit:
    if not visit.user.may_manage:
        raise HTTPException(403, "Settings and removals need the role Op or Admin in Airflow.")
    return visit


Editor = Annotated[Visit, Depends(_editor)]
Manager = Annotated[Visit, Depends(_manager)]


def ask_for(visit: Visit, kind: Kind, subject: str, particulars: object, then: str) -> Response:
    visit.put_in(kind, subject, json.dumps(particulars))
    return RedirectResponse(visit.base + then, 303)


def refused(page: Response, status: int = 400) -> Response:
    """For a page that is shown again with what was typed, and what is wrong with it."""
    page.status_code = status
    return page


class SentFile(BaseModel):
    name: str
    content: bytes = Field(repr=False)


class FormWithFiles(BaseModel):
    token: str = ""
    files: list[SentFile] = []

    @property
    def chosen(self) -> list[SentFile]:
        """A browser sends a file with no name when none was chosen."""
        return [each for each in self.files if each.name]


_Shape = TypeVar("_Shape", bound=FormWithFiles)


def read_files(visit: Visit, shape: type[_Shape], largest: int) -> _Shape:
    """Too large a form is refused by the length that it declares, before any of it is read."""
    check_origin(visit.request)
    try:
        sent = read_as(visit.request, shape, largest + 100_000, takes_files=True)
    except HTTPException as error:
        if error.status_code != 413:
            raise
        raise TooLargeError(f"That is over the limit of {largest // 10**6} MB at a time.") from error
    check_token(sent.token, visit.workspace, visit.user)
    return sent


class TooLargeError(InputError):
    """A form's files are over its limit."""


def status_of(error: InputError) -> int:
    return 413 if isinstance(error, TooLargeError) else 400
