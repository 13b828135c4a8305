"""The routes for files to keep: a claim's dossier, and the desk's rulings as ClaimReview."""

from io import BytesIO

from fastapi import APIRouter, HTTPException
from fastapi.responses import Response

from teller.desk.view import open_view
from teller.desk.visits import HEADERS, Here
from teller.pipeline.reporting.exporting import dossier_page, export

routes = APIRouter()


@routes.get("/claims/{claim_id}/dossier")
def dossier(visit: Here, claim_id: str) -> Response:
    with open_view(visit.workspace) as view:
        if (claim := view.claim(claim_id)) is None:
            raise HTTPException(404, "No claim with that id has a verdict.")
    return _file(dossier_page(visit.workspace, claim), f"dossier-{claim['claim_id']}.html", "text/html")


@routes.get("/claimreview")
def claim_review(visit: Here) -> Response:
    with open_view(visit.workspace) as view:
        if view.waiting("ruling"):
            raise HTTPException(
                409, "A ruling is still being stored, and would be left out: try again shortly."
            )
    export(visit.workspace, "claimreview", "json", None, None, written := BytesIO())
    return _file(written.getvalue(), "claimreview.json", "application/json")


def _file(content: bytes, name: str, media_type: str) -> Response:
    return Response(
        content, 200, HEADERS | {"Content-Disposition": f'attachment; filename="{name}"'}, media_type
    )
