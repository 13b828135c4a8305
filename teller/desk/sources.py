"""The routes for the feeds that the desk follows, and the sources that it trusts."""

from fastapi import APIRouter
from fastapi.responses import Response

from teller.desk.view import open_view
from teller.desk.visits import Form, Here
from teller.library.evidence import plain_address

routes = APIRouter()


@routes.get("/feeds")
def feeds(visit: Here) -> Response:
    with open_view(visit.workspace) as view:
        return visit.page(
            "feeds.html",
            feeds=view.db.rows("from feed_health order by is_healthy, title, url"),
            sources=view.db.rows("from evidence_health order by is_healthy, source"),
            waiting=view.waiting("feed"),
            done=view.done("feed"),
        )


@routes.post("/feeds")
def add_feed(visit: Here, form: Form) -> Response:
    return visit.ask("feed", plain_address(form.get("address", "")), "/feeds")
