"""The Search page's route."""

import logging
from typing import Annotated, get_args

from fastapi import APIRouter, Query
from fastapi.responses import Response

from teller.desk.searches import Kind, Search, find
from teller.desk.view import PAGE, open_view
from teller.desk.visits import Here
from teller.errors import TellerError
from teller.pipeline.findings.meanings import close_in_meaning
from teller.warehouse.meanings import has_meanings
from teller.workspace import Workspace

log = logging.getLogger(__name__)

_IN_BRIEF = {"claims": 10, "stories": 5, "speakers": 5}

routes = APIRouter()


@routes.get("/search")
def search(visit: Here, wanted: Annotated[Search, Query()]) -> Response:
    near, lacking = _near(visit.workspace, wanted.words)
    wanted = wanted if wanted.only else wanted.model_copy(update={"page": 1})
    kinds = [wanted.only] if wanted.only else get_args(Kind) if wanted.given else []
    with open_view(visit.workspace) as view:
        found = {
            each: find(view, each, wanted, near, PAGE if wanted.only else _IN_BRIEF[each]) for each in kinds
        }
        outlets = view.db.column("select distinct publisher from articles order by lower(publisher)")
    beats = list(visit.workspace.config.beats)
    return visit.page(
        "search.html", search=wanted, found=found, lacking=lacking, outlets=outlets, beats=beats, size=PAGE
    )


def _near(workspace: Workspace, words: str) -> tuple[dict[str, float], str | None]:
    """With why nothing could be sought by meaning, if that is so."""
    if not any(each.isalpha() for each in words):
        return {}, None
    if not has_meanings(workspace):
        return {}, "Searching by meaning begins once the news has next been checked."
    try:
        return close_in_meaning(workspace, words), None
    except TellerError as error:
        log.warning("A search was by words alone: %s", error)
        return {}, "The model that searches by meaning could not be used."
