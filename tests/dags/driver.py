"""Runs in a process of its own, since Airflow reads its settings at import: `driver.py OUT [DAG_ID...]`."""

import json
import sys
from pathlib import Path
from unittest.mock import patch

from airflow.dag_processing.dagbag import DagBag


def describe(dag):
    tasks = [
        {"id": task.task_id, "pool": task.pool, "owner": task.owner, "timeout": bool(task.execution_timeout)}
        for task in dag.topological_sort()
    ]
    return {"doc": dag.doc_md, "catchup": dag.catchup, "runs": dag.max_active_runs, "tasks": tasks}


def run(dag):
    for task in dag.tasks:
        task.retries = 0
    # Small batches, so that a few claims make more of them than a lowered limit lets Airflow map.
    with patch.dict("os.environ", TELLER_SCORING__BATCH_SIZE="10"):
        finished = dag.test()
    states = {each.task_id: str(each.state) for each in finished.get_task_instances()}
    return {"state": str(finished.state), "tasks": states}


if __name__ == "__main__":
    bag = DagBag()
    result = {
        "errors": bag.import_errors,
        "modules": list(sys.modules),
        "dags": {name: describe(dag) for name, dag in bag.dags.items()},
    }
    result["runs"] = [run(bag.dags[name]) for name in sys.argv[2:]]
    Path(sys.argv[1]).write_text(json.dumps(result))
