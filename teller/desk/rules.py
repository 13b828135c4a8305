"""The routes for reading rule sets, and making one live."""

from typing import Literal

from fastapi import APIRouter, HTTPException
from fastapi.responses import Response

from teller.desk.view import open_view
from teller.desk.visits import Form, Here
from teller.explain.rule_sets import steps_by_hand
from teller.pipeline.learning.rule_control import known_preview
from teller.warehouse.rule_sets import find_rule_set

routes = APIRouter()


@routes.get("/rules")
def rule_sets(visit: Here) -> Response:
    with open_view(visit.workspace) as view:
        listed = view.db.rows("from rule_sets order by state != 'waiting', state != 'live', created_at desc")
        return visit.page(
            "rule_sets.html", listed=listed, waiting=view.waiting("promote"), done=view.done("promote")
        )


@routes.get("/rules/{rule_set_id}")
def rule_set(visit: Here, rule_set_id: str) -> Response:
    with open_view(visit.workspace) as view:
        if (found := find_rule_set(view.db, rule_set_id)) is None:
            raise HTTPException(404, "There is no such rule set.")
        (about,) = view.db.rows("from rule_sets where rule_set_id = ?", [rule_set_id])
        rules = view.db.rows(
            "select *, rule_id not in (select rule_id from rules where is_live) as is_new from rules "
            "where rule_set_id = ? order by setting, label, weight desc",
            [rule_set_id],
        )
        preview = known_preview(view.db, visit.workspace, found)
        filling = view.waiting("preview", rule_set_id)
    steps = steps_by_hand(found)
    return visit.page(
        "rule_set.html", about=about, rules=rules, steps=steps, preview=preview, filling=filling
    )


@routes.post("/rules/{rule_set_id}/{action}")
def act_on_rules(
    visit: Here, form: Form, rule_set_id: str, action: Literal["promote", "preview"]
) -> Response:
    with open_view(visit.workspace) as view:
        if find_rule_set(view.db, rule_set_id) is None:
            raise HTTPException(404, "There is no such rule set.")
    return visit.ask(action, rule_set_id, "/rules" if action == "promote" else f"/rules/{rule_set_id}")
