"""The routes for reading rule sets, and making one live."""

from typing import Literal

from fastapi import APIRouter, HTTPException
from fastapi.responses import Response

from teller.desk.view import open_view
from teller.desk.visits import Form, Here
from teller.errors import InputError
from teller.explain.rule_sets import steps_by_hand
from teller.pipeline.learning.rule_control import known_preview
from teller.publish.drift import edits_from_live
from teller.warehouse.rule_sets import find_rule_set

routes = APIRouter()

_PROMOTIONS_LISTED = 20
_LONGEST_REASON = 1000
_TIMES_LIVE = """
select *, (
    select list(edit order by edit_number) from rule_edits as edits
    where edits.rule_set_id = promotions.rule_set_id
        and edits.previous_rule_set_id = promotions.previous_rule_set_id
) as edits
from promotions where rule_set_id = ? order by promotion_number desc
"""


@routes.get("/rules")
def rule_sets(visit: Here) -> Response:
    with open_view(visit.workspace) as view:
        listed = view.db.rows("from rule_sets order by state != 'waiting', state != 'live', created_at desc")
        history = view.db.rows("from promotions order by promotion_number desc limit ?", [_PROMOTIONS_LISTED])
        waiting, done = view.waiting("promote"), view.done("promote")
    return visit.page("rule_sets.html", listed=listed, history=history, waiting=waiting, done=done)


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
        edits = edits_from_live(view.db, rule_set_id)
        history = view.db.rows(_TIMES_LIVE, [rule_set_id])
    return visit.page(
        "rule_set.html",
        about=about,
        rules=rules,
        steps=steps_by_hand(found),
        preview=preview,
        filling=filling,
        edits=edits,
        history=history,
    )


@routes.post("/rules/{rule_set_id}/{action}")
def act_on_rules(
    visit: Here, form: Form, rule_set_id: str, action: Literal["promote", "preview"]
) -> Response:
    with open_view(visit.workspace) as view:
        if find_rule_set(view.db, rule_set_id) is None:
            raise HTTPException(404, "There is no such rule set.")
    if action == "preview":
        return visit.ask(action, rule_set_id, f"/rules/{rule_set_id}")
    if len(reason := " ".join(form.get("reason", "").split())) > _LONGEST_REASON:
        raise InputError(f"The reason is over the limit of {_LONGEST_REASON:,} characters: shorten it.")
    return visit.ask(action, rule_set_id, "/rules", reason or None)
