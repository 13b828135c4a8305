"""The assets that join the DAGs, and the defaults that every DAG and task has."""

from datetime import timedelta
from typing import Any

from airflow.sdk import Asset, CronTriggerTimetable, conf

from teller.scheduler import WRITER_POOL

CLAIMS = Asset("teller_claims")
EVIDENCE = Asset("teller_evidence")
RULES = Asset("teller_rules")
VERDICTS = Asset("teller_verdicts")


def every(cron: str) -> CronTriggerTimetable:
    """In Airflow's time zone, and also at the first start, so that a new desk need not wait."""
    return CronTriggerTimetable(cron, timezone=conf.get("core", "default_timezone"), run_immediately=True)


def defaults() -> dict[str, Any]:
    """Steps find their work in the warehouse and not in the run's date, so there is no catching up."""
    return {
        "catchup": False,
        "max_active_runs": 1,
        "tags": ["teller"],
        "default_args": {
            "owner": "teller",
            "pool": WRITER_POOL,
            "retries": 2,
            "retry_delay": timedelta(minutes=1),
            "execution_timeout": timedelta(hours=1),
        },
    }
