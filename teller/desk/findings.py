"""The routes for a finding: its page, and an editor's taking, dismissing or restoring it."""

from typing import Literal

from fastapi import APIRouter, HTTPException
from fastapi.responses import Response

from teller.desk.overwriting import deciding, is_stale
from teller.desk.view import open_view
from teller.desk.visits import Form, Here
from teller.pipeline.findings.dismissals import Decision, check_dismissal
from teller.publish.claims import Row
from teller.warehouse.requests import Kind, submit

_ACTIONS: dict[str, tuple[Kind, Decision | None]] = {
    "dismiss": ("dismissal", "dismissed"),
    "not-the-same": ("dismissal", "not_the_same"),
    "restore": ("dismissal", None),
    "take": ("take", None),
    "hand-back": ("hand_back", None),
}

routes = APIRouter()


@routes.get("/findings/{finding_id}")
def finding(visit: Here, finding_id: str) -> Response:
    with open_view(visit.workspace) as view:
        if not (found := view.findings("finding_id = ?", [finding_id])):
            raise HTTPException(404, "There is no such finding.")
    return visit.page("one_finding.html", shown=found[0], wanted=None)


@routes.post("/findings/{finding_id}/{action}")
def act_on_finding(
    visit: Here,
    form: Form,
    finding_id: str,
    action: Literal["dismiss", "not-the-same", "restore", "take", "hand-back"],
) -> Response:
    (kind, decision), reason = _ACTIONS[action], form.get("reason", "")
    visit.must_be_allowed(kind)
    with deciding(visit.workspace), open_view(visit.workspace) as view:
        check_dismissal(view.db, finding_id, decision, visit.user.name, reason)
        (found,) = view.findings("finding_id = ?", [finding_id])
        is_done = _is_done(found, action, visit.user.name, reason)
        if is_stale(form, found) and not is_done:
            wanted = {"action": action, "reason": reason, "from": form.get("from", "")}
            return visit.confirm("one_finding.html", shown=found, wanted=wanted)
        if not is_done:
            text = reason if reason and kind == "dismissal" else None
            submit(visit.workspace, kind, visit.user.name, finding_id, text, decision)
    pages = {
        "story": f"/stories/{found['story_id']}",
        "claim": f"/claims/{found['claim_id']}",
        "finding": f"/findings/{finding_id}",
    }
    return visit.go_on(kind, pages.get(form.get("from", ""), "/"))


def _is_done(found: Row, action: str, editor: str, reason: str) -> bool:
    """Whether things already stand as the form asks, as when it is sent twice."""
    kind, decision = _ACTIONS[action]
    if kind != "dismissal":
        return bool(found["taken_by"] == (editor if kind == "take" else None))
    standing = found["state"], found["dismissed_by"], found["dismissal_reason"] or ""
    return standing == (decision, editor, reason) if decision else found["dismissed_at"] is None
