"""The API's routes. Their docstrings are their descriptions in the OpenAPI document."""

from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import Response

from teller.desk.api import answers, asked, limits
from teller.desk.api.access import Caller, Editor, Querying, Working
from teller.desk.api.answers import API_HEADERS, as_json
from teller.desk.api.bodies import read_as
from teller.desk.api.description import described, document, readable
from teller.desk.api.findings import findings_of
from teller.desk.api.refusals import JsonRoute
from teller.desk.draft_replies import WORD, as_lines, as_word
from teller.desk.json_lines import JsonLines
from teller.desk.view import open_view
from teller.errors import InputError
from teller.library.arguments import moment
from teller.library.checks import checked
from teller.library.evidence import trust_public_site, trust_upload
from teller.library.results import AddedEvidence
from teller.pipeline.drafts.checking import check_draft
from teller.pipeline.learning.labels import check_ruling
from teller.publish.formats import distinct_names
from teller.remote.heard import warnings_heard
from teller.warehouse.sealed import query_marts

routes = APIRouter(prefix="/api", route_class=JsonRoute)
_OF_DRAFTS = (JsonLines.media_type, WORD)


@routes.get("/", include_in_schema=False)
def page(visit: Caller) -> Response:
    return visit.page("api.html", **readable(document(routes, visit.base)))


@routes.get("/openapi.json", include_in_schema=False)
def openapi(visit: Caller) -> Response:
    return as_json(document(routes, visit.base))


@routes.post("/check", **described("Check claims", asked.ClaimsToCheck, answers.CheckedClaims))
def check(visit: Working) -> Response:
    """Checks claims against the trusted sources, and stores their verdicts for the whole desk to see.

    A claim that could not be checked has its cause in `failure`. Needs a role that may rule.
    """
    sent = read_as(visit.request, asked.ClaimsToCheck, limits.BODY_BYTES)
    claims = [{"claim": each} if isinstance(each, str) else each.model_dump() for each in sent.claims]
    for each in claims:
        if each.get("date"):
            each["date"] = moment(each["date"], "date").isoformat()
    with warnings_heard() as notes:
        found = checked(visit.workspace.home, visit.workspace.as_of, claims)
    return as_json({"results": [result for result, _ in found], "notes": notes})


@routes.post(
    "/drafts",
    **described(
        "Check a draft",
        asked.DraftToCheck,
        answers.CheckedDraft,
        files=True,
        other=_OF_DRAFTS,
    ),
)
def draft(
    visit: Working,
    form: Annotated[Literal["json", "lines", "docx"], Query(alias="format")] = "json",
) -> Response:
    """Checks each sentence against the documents given, the trusted sources and past rulings.

    Nothing of the draft or its documents is stored or logged. Needs a role that may rule.

    With `format=lines` each result is sent as it comes, a JSON object a line, after a first line of
    `sentences` and `notes`. If the check fails part of the way, the last line has only `error`.

    With `format=docx` a Word draft comes back with its problems as comments. The header
    `Teller-Notes` then counts the parts that could not be read.
    """
    file, against = read_as(
        visit.request, asked.DraftToCheck, limits.DRAFT_BODY_BYTES, takes_files=True
    ).given()
    if form == "docx" and not file.name.lower().endswith(".docx"):
        raise InputError("Only a Word draft, whose name ends in .docx, can be given back with comments.")
    started = check_draft(visit.workspace, file, against)
    if form == "lines":
        return as_lines(started, API_HEADERS)
    if form == "docx":
        return as_word(file, started.results, API_HEADERS | {"Teller-Notes": str(len(started.notes))})
    return as_json({"results": list(started.results), "notes": started.notes})


@routes.post("/rulings", **described("Rule on a claim", asked.NewRuling, answers.RecordedRuling))
def rule(visit: Editor) -> Response:
    """Records a ruling in the name of the login. It outranks the machine's status, and any earlier ruling.

    Needs a role that may rule.
    """
    sent, editor = read_as(visit.request, asked.NewRuling, limits.BODY_BYTES), visit.user.name
    check_ruling(sent.ruling, editor, sent.reason)
    with open_view(visit.workspace) as view:
        if not view.has_claim(sent.claim_id):
            raise HTTPException(404, "No claim with that id has a verdict.")
    is_taken = visit.put_in("ruling", sent.claim_id, sent.reason, sent.ruling)
    return as_json(sent.model_dump() | {"editor": editor, "is_in_marts": is_taken})


@routes.post("/evidence", **described("Trust a source", asked.NewEvidence, AddedEvidence, files=True))
def add_evidence(visit: Working) -> Response:
    """Trusts a file, or a public site, for the whole desk. It is searchable when this returns.

    A site's newest pages are read now, and the rest at the next refresh. Needs a role that may rule.
    """
    sent = read_as(visit.request, asked.NewEvidence, limits.UPLOAD_BODY_BYTES, takes_files=True)
    if sent.file:
        return as_json(trust_upload(visit.workspace, sent.file.given(), sent.source, sent.options()))
    return as_json(trust_public_site(visit.workspace, sent.url or "", sent.source))


@routes.post("/sql", **described("Query the marts", asked.Query, answers.PageOfRows))
def sql(visit: Querying) -> Response:
    """Runs one SELECT, which can read the marts and nothing else. Their times are in UTC.

    `show tables` lists the marts, and `describe verdicts` gives one's columns.
    """
    sent = read_as(visit.request, asked.Query, limits.BODY_BYTES)
    found = query_marts(visit.workspace, sent.query, sent.parameters, sent.limit, sent.offset, limits.QUERY)
    columns = distinct_names(found.columns)
    return as_json(
        answers.PageOfRows(
            columns=columns,
            rows=[dict(zip(columns, row, strict=True)) for row in found.rows],
            next_offset=sent.offset + sent.limit if found.has_more else None,
        )
    )


@routes.get("/findings", **described("A day's findings", None, answers.PageOfFindings))
def findings(
    visit: Caller,
    day: Annotated[
        date | None,
        Query(ge=date(1900, 1, 1), le=date(2999, 12, 31), description="In the desk's zone. Default: today."),
    ] = None,
    state: Annotated[Literal["open", "all"], Query(description="Whether to give only open ones.")] = "open",
    beat: Annotated[str | None, Query(max_length=300, description="Only those on this beat.")] = None,
    limit: Annotated[int, Query(ge=1, le=limits.FINDINGS, description="The most to give.")] = 50,
    offset: Annotated[int, Query(ge=0, description="How many to skip.")] = 0,
) -> Response:
    """The findings that were first raised on one of the desk's days, by priority, each with its proof."""
    beats = visit.workspace.config.beats
    if beat is not None and beat not in beats:
        raise HTTPException(422, f"There is no such beat; there are: {', '.join(beats) or 'none'}.")
    with open_view(visit.workspace) as view:
        wanted = day or visit.workspace.today()
        return as_json(
            findings_of(view, wanted, only_open=state == "open", beat=beat, limit=limit, offset=offset)
        )
