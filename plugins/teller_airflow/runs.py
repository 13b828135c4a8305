"""Starting the DAGs from the desk's Start page, and how far they have got."""

from collections.abc import Sequence

from airflow.api.common.trigger_dag import trigger_dag
from airflow.exceptions import DagNotFound
from airflow.models.asset import AssetDagRunQueue
from airflow.models.dag import DagModel
from airflow.models.dagrun import DagRun
from airflow.utils.session import create_session
from airflow.utils.state import DagRunState
from airflow.utils.types import DagRunTriggeredByType
from sqlalchemy import select

from teller.desk.setup.start import Run
from teller.errors import InputError


def queue_a_run(dag_id: str) -> None:
    """A run that is under way may have missed the latest change, so only a queued one will do instead."""
    if not DagRun.find(dag_id=dag_id, state=DagRunState.QUEUED):
        trigger_dag(dag_id, triggered_by=DagRunTriggeredByType.UI)


class AirflowScheduler:
    def start(self, dag_ids: Sequence[str]) -> None:
        for dag_id in dag_ids:
            try:
                queue_a_run(dag_id)
            except DagNotFound as error:
                raise InputError(
                    f"Airflow has not loaded the {dag_id} DAG yet: try again in a minute."
                ) from error

    def latest_runs(self, dag_ids: Sequence[str]) -> dict[str, Run]:
        found = {}
        with create_session(scoped=False) as session:
            paused = set(session.scalars(select(DagModel.dag_id).where(DagModel.is_paused)))
            # A DAG is woken before the one that wakes it ends, so the two are read in the order of the flow.
            for dag_id in dag_ids:
                is_woken = session.scalar(select(AssetDagRunQueue).filter_by(target_dag_id=dag_id).limit(1))
                newest = (
                    select(DagRun.state, DagRun.end_date).filter_by(dag_id=dag_id).order_by(DagRun.id.desc())
                )
                runs = [Run(*each) for each in session.execute(newest.limit(2))]
                if dag_id in paused:
                    found[dag_id] = Run("paused")
                elif any(each.state == "running" for each in runs):
                    found[dag_id] = Run("running")
                elif is_woken or runs:
                    found[dag_id] = Run("queued") if is_woken else runs[0]
        return found
