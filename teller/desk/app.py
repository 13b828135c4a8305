"""The routes. Whoever mounts them says who the user is, and how to wake the pipeline."""

import secrets
from collections.abc import Callable
from datetime import date
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, FastAPI, HTTPException, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, Response
from starlette.exceptions import HTTPException as AnyHttpError

from teller.claims.grouping import wording_of
from teller.config import DeskSettings
from teller.desk.api.routes import routes as api_routes
from teller.desk.downloads import routes as download_routes
from teller.desk.drafts import routes as draft_routes
from teller.desk.findings import routes as finding_routes
from teller.desk.forms import User
from teller.desk.overwriting import deciding, is_stale
from teller.desk.reports import on_the_desk
from teller.desk.rules import routes as rule_routes
from teller.desk.scripting import routes as script_routes
from teller.desk.search import routes as search_routes
from teller.desk.sources import routes as source_routes
from teller.desk.stories import routes as story_routes
from teller.desk.strays import refuse_strays
from teller.desk.view import PAGE, open_view
from teller.desk.visits import HEADERS, Form, Here, logged_in
from teller.errors import InputError, TellerError
from teller.pipeline.learning.labels import RULINGS, check_ruling
from teller.pipeline.news.claims import MAX_CLAIM_CHARACTERS
from teller.pipeline.reporting.explaining import check_question
from teller.publish.claims import add_details
from teller.publish.health import unread_sources
from teller.publish.page import render
from teller.publish.proof import rows_by
from teller.warehouse.requests import submit
from teller.workspace import Workspace

routes = APIRouter()


def make_app(
    identify: Callable[..., User],
    wake: Callable[[], None],
    open_workspace: Callable[[], Workspace] = Workspace.open,
) -> FastAPI:
    """`identify` is a FastAPI dependency, which must raise for someone who may not read the pages."""
    app = FastAPI(openapi_url=None)
    app.include_router(routes)
    app.include_router(story_routes)
    app.include_router(finding_routes)
    app.include_router(search_routes)
    app.include_router(download_routes)
    app.include_router(source_routes)
    app.include_router(rule_routes)
    app.include_router(draft_routes)
    app.include_router(script_routes)
    app.include_router(api_routes)
    refuse_strays(app)
    app.dependency_overrides[logged_in] = identify
    app.state.wake, app.state.open_workspace = wake, open_workspace
    for kind in (AnyHttpError, RequestValidationError, TellerError):
        app.add_exception_handler(kind, _refusal)
    return app


@routes.get("/")
def queue(
    visit: Here,
    words: Annotated[str, Query(max_length=500)] = "",
    status: Literal["", "contradicted", "disputed", "unverified", "supported"] = "",
    show: Literal["open", "ruled", "spot", "all"] = "open",
    days: Annotated[int, Query(ge=1, le=36_500)] = 7,
    page: Annotated[int, Query(ge=1, le=100_000)] = 1,
) -> Response:
    filters: dict[str, Any] = {"words": words, "status": status, "show": show, "days": days}
    with open_view(visit.workspace) as view:
        claims = view.queue(**filters, page=page)
        is_front = (words.strip(), status, show, page) == ("", "", "open", 1)
        lead, dismissed = (view.lead(days), view.dismissed(days)) if is_front else (None, [])
        is_new = not (claims or view.db.value("select count(*) from (from articles limit 1)"))
    shown = {"claims": claims, "lead": lead, "dismissed": dismissed, "is_new": is_new}
    return visit.page("queue.html", filters=filters, page=page, size=PAGE, **shown)


@routes.get("/claims/{claim_id}")
def claim(visit: Here, claim_id: str) -> Response:
    with open_view(visit.workspace) as view:
        if (found := view.claim(claim_id)) is None:
            raise HTTPException(404, "No claim with that id has a verdict.")
        asking, asked = view.waiting("ask", claim_id), view.done("ask", claim_id)
        findings = view.findings("claim_id = ?", [claim_id])
        speakers = view.db.rows(
            "select distinct speaker_id, speaker from speakers where claim_id = ? order by 2", [claim_id]
        )
    shown = {"findings": findings, "speakers": speakers}
    return visit.page("review.html", claim=found, rulings=RULINGS, asking=asking, asked=asked, **shown)


@routes.post("/claims/{claim_id}/{action}")
def act_on_claim(
    visit: Here, form: Form, claim_id: str, action: Literal["ruling", "undo", "ask"]
) -> Response:
    visit.must_be_allowed("ruling")
    if action == "ask":
        with open_view(visit.workspace) as view:
            if not view.has_claim(claim_id):
                raise HTTPException(404, "No claim with that id has a verdict.")
        question = check_question(form.get("question", ""))
        return visit.ask("ask", claim_id, f"/claims/{claim_id}#explanations", question)
    with deciding(visit.workspace), open_view(visit.workspace) as view:
        if (found := view.claim(claim_id)) is None:
            raise HTTPException(404, "No claim with that id has a verdict.")
        if action == "undo":
            ruling, reason, is_done = None, None, not found["ruling"]
        else:
            ruling, reason = form.get("ruling", ""), form.get("reason", "")
            check_ruling(ruling, visit.user.name, reason)
            standing = found["ruling"], found["ruled_by"], found["ruling_reason"]
            is_done = standing == (ruling, visit.user.name, reason)
        if not is_done:
            if is_stale(form, found):
                return visit.confirm("ruled_meanwhile.html", claim=found, ruling=ruling, reason=reason)
            submit(visit.workspace, "ruling", visit.user.name, claim_id, reason, ruling)
    return visit.go_on("ruling", f"/claims/{claim_id}")


@routes.get("/check")
def checks(visit: Here) -> Response:
    with open_view(visit.workspace) as view:
        done = [each | {"claim_id": wording_of(each["subject"]).claim_id} for each in view.done("check")]
        verdicts = rows_by(view.db, "verdicts", "claim_id", (each["claim_id"] for each in done))
        view.with_rulings(add_details(view.db, list(verdicts.values())))
        shown = {"waiting": view.waiting("check"), "done": done, "verdicts": verdicts}
        unread = unread_sources(view.db)
    return visit.page("check.html", longest=MAX_CLAIM_CHARACTERS, unread=unread, **shown)


@routes.post("/check")
def check(visit: Here, form: Form) -> Response:
    if not 0 < len(text := form.get("claim", "")) <= MAX_CLAIM_CHARACTERS:
        raise InputError(f"Give a claim of at most {MAX_CLAIM_CHARACTERS:,} characters.")
    return visit.ask("check", text, "/check")


@routes.get("/reports/{day}")
@routes.get("/reports/{day}/{name}")
def report(visit: Here, day: date | Literal["latest"], name: Literal["index", "rules"] = "index") -> Response:
    pages = sorted(visit.workspace.reports.glob(f"{'????-??-??' if day == 'latest' else day}/{name}.html"))
    if not pages:
        raise HTTPException(
            404, "No report has been written yet." if day == "latest" else "That day has no report."
        )
    menu = visit.markup("menu.html", tab="Report", nonce=(nonce := secrets.token_urlsafe(16)))
    page = on_the_desk(pages[-1].read_text(encoding="utf-8"), visit.base, menu, nonce)
    return HTMLResponse(page, headers=HEADERS)


def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, AnyHttpError):
        status, cause = error.status_code, error.detail
    elif isinstance(error, RequestValidationError):
        status, cause = 400, f"The address has a {error.errors()[0]['loc'][1]} that cannot be used."
    else:
        status, cause = 400 if request.method == "POST" and isinstance(error, InputError) else 503, str(error)
    base = request.scope.get("root_path", "")
    back = str(request.url) if request.method == "GET" else f"{base}/"
    login = f"{base.rpartition('/')[0]}/api/v2/auth/login?{urlencode({'next': back})}"
    shown: dict[str, Any] = {"cause": cause, "status": status, "base": base, "login": login}
    page = render("refusal.html", DeskSettings(name="Teller"), "teller.desk", **shown)
    return HTMLResponse(page, status, HEADERS)
