"""The routes of every page that sets the desk up."""

from fastapi import APIRouter

from teller.desk.setup import feeds, settings, start, trusted

routes = APIRouter()
for _page in (feeds, trusted, settings, start):
    routes.include_router(_page.routes)
