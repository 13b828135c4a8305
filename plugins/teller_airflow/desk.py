"""What the desk needs of Airflow: who is logged in, and a run to carry out their request."""

import logging

from airflow.api_fastapi.app import get_auth_manager
from airflow.api_fastapi.auth.managers.models.resource_details import DagAccessEntity, DagDetails
from airflow.api_fastapi.core_api.security import GetUserDep
from fastapi import HTTPException

from teller.desk.forms import User
from teller_airflow.runs import queue_a_run

log = logging.getLogger(__name__)

_REQUESTS_DAG = "desk_requests"


def identify(user: GetUserDep) -> User:
    """Roles follow the DAGs, since the permission for custom views may not tell reading from writing."""

    def may(method: str, dag_id: str) -> bool:
        return bool(
            get_auth_manager().is_authorized_dag(
                method=method, access_entity=DagAccessEntity.RUN, details=DagDetails(id=dag_id), user=user
            )
        )

    if not may("GET", _REQUESTS_DAG):
        raise HTTPException(403, "Your role in Airflow does not let you read the desk's pages.")
    # Editing Airflow's own variables is for Op and Admin, in both the simple and the FAB auth manager.
    may_manage = get_auth_manager().is_authorized_variable(method="PUT", user=user)
    may_rule = may("POST", _REQUESTS_DAG)
    return User(user.get_name(), may_rule, may("POST", "retrain_rules"), may_rule and may_manage)


def wake() -> None:
    """The request is on disk already, so if this fails the DAG's own timetable will come to it."""
    try:
        queue_a_run(_REQUESTS_DAG)
    except Exception:
        log.exception("The %s DAG could not be triggered", _REQUESTS_DAG)
