"""Requests that fit no route. They are behind the login too, so a stranger cannot list the routes."""

from typing import Annotated

from fastapi import Depends, FastAPI, HTTPException, Request
from fastapi.responses import RedirectResponse, Response
from fastapi.routing import APIRoute

from teller.desk.api.refusals import JsonRoute
from teller.desk.forms import User
from teller.desk.visits import logged_in


def refuse_strays(app: FastAPI) -> None:
    """Call it after every route has been added."""
    known = [each for each in app.routes if isinstance(each, APIRoute)]

    def methods_at(path: str) -> list[str]:
        return sorted({method for each in known if each.path_regex.match(path) for method in each.methods})

    def stray(request: Request, _: Annotated[User, Depends(logged_in)]) -> Response:
        base = request.scope.get("root_path", "")
        path = request.scope["path"].removeprefix(base)
        if methods := ", ".join(methods_at(path)):
            raise HTTPException(
                405, f"That address takes {methods}, not {request.method}.", {"Allow": methods}
            )
        if request.method in methods_at(other := path.rstrip("/") if path.endswith("/") else f"{path}/"):
            return RedirectResponse(f"{base}{other}?{request.url.query}".removesuffix("?"))
        raise HTTPException(404, "There is nothing at that address.")

    for path, kind in (("/api", JsonRoute), ("/api/{rest:path}", JsonRoute), ("/{rest:path}", APIRoute)):
        app.router.routes.append(route := kind(path, stray, dependency_overrides_provider=app))
        route.methods = set()  # any
