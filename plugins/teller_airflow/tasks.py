"""Tasks that several DAGs have. They import the pipeline in their bodies, so that parsing stays quick."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import is_dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from airflow.sdk import Asset, TriggerRule, conf, get_current_context, task
from airflow.sdk.exceptions import AirflowFailException, AirflowSkipException

from teller.errors import InputError, cause_of
from teller.pipeline.steps import CYCLE, CycleStep, ScoringStep
from teller.scheduler import MODEL_POOL, MODEL_QUEUE, WAITING_POOL, WRITER_POOL

if TYPE_CHECKING:
    from teller.pipeline.scoring.planning import Request
    from teller.workspace import Workspace

_CAUSE = "cause"


@contextmanager
def step() -> Iterator["Workspace"]:
    """The workspace that TELLER_HOME names. A failure leaves its cause for `finish` to record."""
    from teller.warehouse.connection import lingering
    from teller.workspace import Workspace

    try:
        with lingering():
            yield Workspace.open()
    except Exception as error:
        get_current_context()["ti"].xcom_push(_CAUSE, cause_of(error))
        if isinstance(error, InputError):
            # A retry would read the same settings.
            raise AirflowFailException(str(error)) from error
        raise


def cycle_tasks(dag_id: str, **options: dict[str, Any]) -> Any:
    """A task for each of this DAG's steps in `CYCLE`, in order. Returns the last. Options are by step."""
    last = None
    for each in CYCLE[dag_id]:
        own = {"pool": WAITING_POOL if each.waits else WRITER_POOL} | options.get(each.name, {})
        first = task(task_id=_first_task_id(each), trigger_rule=TriggerRule.ALL_DONE, **own)(_body(each))()
        if last is not None:
            last >> first
        last = scored(first, each.name) if isinstance(each, ScoringStep) else first
    return last


def skip_on_a_new_desk(context: object) -> None:
    """A report of nothing, sent while the desk is being set up, would be that day's only email."""
    from teller.pipeline.operations.setup import awaits_first_news

    with step() as workspace:
        is_new = awaits_first_news(workspace)
    if is_new:
        raise AirflowSkipException("The desk has not checked any news yet.")


def _first_task_id(each: CycleStep | ScoringStep) -> str:
    return f"plan_{each.name}" if isinstance(each, ScoringStep) else each.name


def _body(each: CycleStep | ScoringStep) -> Callable[[], object]:
    def body() -> object:
        with step() as workspace:
            if isinstance(each, CycleStep):
                return _summary(each.take(workspace))
            return planned(workspace, each.request(workspace))

    return body


def _summary(result: object) -> object:
    """What Airflow can store and show of a step's result."""
    if is_dataclass(result):
        return vars(result)
    return len(result) if isinstance(result, list) else str(result) if isinstance(result, Path) else result


def planned(workspace: "Workspace", request: "Request | None") -> list[list[str]]:
    """Each mapped task's batches: one, or several when there are more batches than Airflow will map."""
    from teller.pipeline.scoring.committing import plan_batches

    batch_ids = plan_batches(workspace, request)
    size = math.ceil(len(batch_ids) / conf.getint("core", "max_map_length")) or 1
    return [batch_ids[start : start + size] for start in range(0, len(batch_ids), size)]


def scored(batch_ids: Any, name: str) -> Any:
    """A mapped task for each list of batches, then one that commits whatever they produced."""

    @task(task_id=f"score_{name}", pool=MODEL_POOL, queue=MODEL_QUEUE)
    def score(batch_id: str | list[str]) -> int:
        from teller.pipeline.scoring.worker import score_batch

        # A run that an earlier release planned gives each task a bare id. A retry skips what is scored.
        own = [batch_id] if isinstance(batch_id, str) else batch_id
        with step() as workspace:
            return sum(score_batch(workspace, each) for each in own)

    # With no batches the mapped task is skipped, and one failed batch must not lose the others.
    @task(task_id=f"commit_{name}", trigger_rule=TriggerRule.ALL_DONE)
    def commit() -> int:
        from teller.pipeline.scoring.committing import commit_parts

        with step() as workspace:
            return commit_parts(workspace)

    return score.expand(batch_id=batch_ids) >> commit()


def finish(last: Any, outlets: Sequence[Asset] = ()) -> None:
    """Whatever happened: record failures, raise alerts, swap the snapshot, and wake the next DAG."""

    @task(trigger_rule=TriggerRule.ALL_DONE, outlets=list(outlets))
    def publish_snapshot() -> list[str]:
        from teller.pipeline.operations.alerts import alerting_without_warehouse, raise_alerts
        from teller.pipeline.reporting import marts
        from teller.pipeline.reporting.reports import record_incident

        dag_id, causes = get_current_context()["ti"].dag_id, _causes()
        with step() as workspace, alerting_without_warehouse(workspace):
            for cause in dict.fromkeys(cause for _, cause in causes):
                record_incident(workspace, dag_id, cause)
            raise_alerts(workspace)
            marts.publish_snapshot(workspace)
            _send_metrics(workspace)
        optional = {each.name for each in CYCLE.get(dag_id, ()) if each.optional}
        return list(dict.fromkeys(cause for name, cause in causes if name not in optional))

    # Airflow judges a run by its last task, and the one above succeeds even after a failure.
    @task(pool=WAITING_POOL, retries=0)
    def fail_if_a_step_did(causes: list[str]) -> None:
        if causes:
            raise AirflowFailException(" ".join(causes))

    fail_if_a_step_did(last >> publish_snapshot())


def _send_metrics(workspace: "Workspace") -> None:
    from airflow.sdk.observability import stats

    from teller.publish.alerts import read_metrics
    from teller.warehouse.connection import snapshot

    with snapshot(workspace) as db:
        for name, value in read_metrics(db, workspace).items():
            stats.gauge(f"teller.{name}", value)


def _causes() -> list[tuple[str, str]]:
    """Each of this run's failed tasks, and why it failed."""
    ti = get_current_context()["ti"]
    tasks = get_current_context()["dag"].task_dict
    causes = []
    for key, state in sorted(ti.get_task_states(dag_id=ti.dag_id, run_ids=[ti.run_id])[ti.run_id].items()):
        if state == "failed":
            # A mapped task's key ends in its index.
            name, index = (key, "-1") if key in tasks else key.rsplit("_", 1)
            cause = ti.xcom_pull(task_ids=name, key=_CAUSE, map_indexes=int(index))
            causes.append((name, cause or f"Its task {name} failed: see that task's log in Airflow."))
    return causes
