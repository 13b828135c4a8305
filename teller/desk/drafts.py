"""The Draft page's routes. A draft is confidential, so it is only ever held in memory."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException
from fastapi.responses import Response
from pydantic import BaseModel, NonNegativeInt

from teller.desk.api import access, asked, limits
from teller.desk.api.bodies import read_as
from teller.desk.api.refusals import JsonRoute
from teller.desk.draft_replies import as_lines, as_word
from teller.desk.forms import check_origin, check_token
from teller.desk.scripting import scripted_page
from teller.desk.visits import HEADERS, Here, Visit
from teller.drafts.results import ProblemResult
from teller.pipeline.drafts import files
from teller.pipeline.drafts.checking import check_draft

routes = APIRouter()
_posts = APIRouter(route_class=JsonRoute)


class _Result(BaseModel):
    sentence: str
    paragraph: NonNegativeInt
    problems: list[ProblemResult]
    failure: str | None = None


class _ToComment(BaseModel):
    draft: asked.File
    results: list[_Result]


async def _sender(visit: Here) -> AsyncIterator[Visit]:
    """Decided before the body is read. The page takes its turn with the API's callers."""
    check_origin(visit.request)
    if not visit.user.may_rule:
        raise HTTPException(403, "Your role in Airflow lets you read these pages, but not check a draft.")
    check_token(visit.request.headers.get("x-form-token", ""), visit.workspace, visit.user)
    async with access.FOR_WORK.place():
        yield visit


Sender = Annotated[Visit, Depends(_sender)]


@routes.get("/draft")
def draft_page(visit: Here) -> Response:
    allowed = {
        "file_bytes": files.MAX_FILE_BYTES,
        "total_bytes": files.MAX_TOTAL_BYTES,
        "sources": files.MAX_REFERENCES,
        "words": files.MAX_DRAFT_WORDS,
        "draft_suffixes": files.DRAFT_SUFFIXES,
        "source_suffixes": files.REFERENCE_SUFFIXES,
    }
    return scripted_page(visit, "draft.html", limits=allowed)


@_posts.post("/draft/check")
def check(visit: Sender) -> Response:
    draft, against = read_as(visit.request, asked.DraftToCheck, limits.DRAFT_BODY_BYTES).given()
    return as_lines(check_draft(visit.workspace, draft, against), HEADERS)


@_posts.post("/draft/comments")
def comments(visit: Sender) -> Response:
    sent = read_as(visit.request, _ToComment, limits.DRAFT_BODY_BYTES)
    return as_word(sent.draft.given(), [each.model_dump() for each in sent.results], HEADERS)


routes.include_router(_posts)
