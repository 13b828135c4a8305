"""One request to the desk's pages: who made it, and how it is answered."""

import secrets
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from teller.desk.forms import User, form_token, read_form
from teller.errors import TellerError
from teller.publish.page import render
from teller.remote.client import ask
from teller.warehouse.requests import DECISIONS, Kind, submit
from teller.workspace import Workspace

# Airflow shows these pages in a frame of its own, and nobody else may.
HEADERS = {"Content-Security-Policy": "frame-ancestors 'self'", "Cache-Control": "no-store"}
_WAIT_SECONDS = 4


@dataclass(frozen=True)
class Visit:
    request: Request
    workspace: Workspace
    user: User

    @property
    def base(self) -> str:
        return str(self.request.scope.get("root_path", ""))

    def page(self, template: str, **values: Any) -> Response:
        return HTMLResponse(self.markup(template, **values), headers=HEADERS)

    def confirm(self, template: str, **values: Any) -> Response:
        """A page that asks before a form's change is made."""
        return HTMLResponse(self.markup(template, **values), 409, HEADERS)

    def markup(self, template: str, **values: Any) -> str:
        """The nonce admits the page's own scripts, and what they import."""
        token, desk = form_token(self.workspace, self.user), self.workspace.config.desk
        shared = {"base": self.base, "user": self.user, "token": token, "nonce": secrets.token_urlsafe(16)}
        return render(template, desk, "teller.desk", desk_url=self.base, **shared | values)

    def ask(
        self, kind: Kind, subject: str, then: str, text: str | None = None, ruling: str | None = None
    ) -> Response:
        self.must_be_allowed(kind)
        submit(self.workspace, kind, self.user.name, subject, text, ruling)
        return self.go_on(kind, then)

    def must_be_allowed(self, kind: Kind) -> None:
        if not (self.user.may_change_rules if kind == "promote" else self.user.may_rule):
            raise HTTPException(
                403, "Your role in Airflow lets you read these pages, but not make this change."
            )

    def go_on(self, kind: Kind, then: str) -> Response:
        """After a request has been submitted: has it carried out, and sends the user to a page."""
        self._hasten(kind)
        return RedirectResponse(self.base + then, 303)

    def put_in(self, kind: Kind, subject: str, text: str | None = None, ruling: str | None = None) -> bool:
        """Makes a request that the user is known to be allowed. Returns whether it has been carried out."""
        submit(self.workspace, kind, self.user.name, subject, text, ruling)
        return self._hasten(kind)

    def _hasten(self, kind: Kind) -> bool:
        if not (is_taken := self._is_taken_by_the_resident(kind)):
            self.request.app.state.wake()
        return is_taken

    def _is_taken_by_the_resident(self, kind: Kind) -> bool:
        """Waits a moment, so that the next page has the result. A failure is left to the DAG to report."""
        try:
            reply = ask(self.workspace.home, "/requests", {"is_a_decision": kind in DECISIONS}, _WAIT_SECONDS)
        except (TimeoutError, TellerError):
            return False
        return reply is not None and "error" not in reply


def logged_in() -> User:
    raise HTTPException(401, "Log in first.")


def _visit(request: Request, user: Annotated[User, Depends(logged_in)]) -> Visit:
    return Visit(request, request.app.state.open_workspace(), user)


Here = Annotated[Visit, Depends(_visit)]


async def _form(visit: Here) -> dict[str, str]:
    return await read_form(visit.request, visit.workspace, visit.user)


Form = Annotated[dict[str, str], Depends(_form)]
