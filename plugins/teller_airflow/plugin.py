"""Shows the daily reports in Airflow's UI, to people who have logged in."""

from datetime import date
from typing import Any, ClassVar, Literal

from airflow.api_fastapi.core_api.security import requires_authenticated
from airflow.plugins_manager import AirflowPlugin
from fastapi import Depends, FastAPI, HTTPException
from fastapi.responses import HTMLResponse

from teller.errors import TellerError

# Airflow puts no login in front of a plugin's routes.
app = FastAPI(dependencies=[Depends(requires_authenticated())], openapi_url=None)


@app.get("/reports/{day}", response_class=HTMLResponse)
def report(day: date | Literal["latest"]) -> str:
    from teller.workspace import Workspace

    try:
        reports = Workspace.open().reports
    except TellerError as error:
        raise HTTPException(503, str(error)) from error
    pages = sorted(reports.glob(f"{'????-??-??' if day == 'latest' else day}/index.html"))
    if not pages:
        raise HTTPException(404, "There is no such report. The publish_reports DAG writes today's.")
    return pages[-1].read_text(encoding="utf-8")


class TellerPlugin(AirflowPlugin):
    name = "teller"
    fastapi_apps: ClassVar[list[dict[str, Any]]] = [{"name": "Teller", "app": app, "url_prefix": "/teller"}]
    external_views: ClassVar[list[dict[str, str]]] = [
        {
            "name": "Daily report",
            "href": "/teller/reports/latest",
            "destination": "nav",
            "url_route": "teller",
        }
    ]
