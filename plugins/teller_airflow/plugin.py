"""Mounts the desk in Airflow's UI. Every Airflow process imports this, so the desk loads only when used."""

from functools import cache
from typing import Any, ClassVar

from airflow.plugins_manager import AirflowPlugin
from airflow.sdk import conf
from fastapi import FastAPI
from starlette.types import Receive, Scope, Send

from teller.scheduler import base_path

# Airflow puts its own path before a mounted app's prefix, but takes a menu link as it is.
_MENU_LINK = f"{base_path(conf.get('api', 'base_url', fallback=''))}/teller/"


@cache
def _desk() -> FastAPI:
    from teller.desk.app import make_app
    from teller.desk.setup.start import scheduler
    from teller_airflow.desk import identify, wake
    from teller_airflow.runs import AirflowScheduler

    app = make_app(identify, wake)
    app.dependency_overrides[scheduler] = AirflowScheduler
    return app


async def _serve(scope: Scope, receive: Receive, send: Send) -> None:
    await _desk()(scope, receive, send)


class TellerPlugin(AirflowPlugin):
    name = "teller"
    fastapi_apps: ClassVar[list[dict[str, Any]]] = [
        {"name": "Teller", "app": _serve, "url_prefix": "/teller"}
    ]
    external_views: ClassVar[list[dict[str, str]]] = [
        {"name": "Teller", "href": _MENU_LINK, "destination": "nav", "url_route": "teller"}
    ]
