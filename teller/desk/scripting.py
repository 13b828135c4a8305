"""The pages' scripts, which are behind the login too."""

from pathlib import Path
from typing import Any

from fastapi import APIRouter, HTTPException
from fastapi.responses import Response

from teller.desk.visits import HEADERS, Here, Visit

_FOLDER = Path(__file__).with_name("scripts")

routes = APIRouter()


def scripted_page(visit: Visit, template: str, **values: Any) -> Response:
    """For a template that extends scripted.html."""
    return visit.page(template, **values)


@routes.get("/scripts/{name}")
def script(visit: Here, name: str) -> Response:
    if (path := {each.name: each for each in _FOLDER.glob("*.js")}.get(name)) is None:
        raise HTTPException(404, "There is no such script.")
    return Response(path.read_bytes(), media_type="text/javascript", headers=HEADERS)
