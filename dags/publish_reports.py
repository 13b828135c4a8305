"""Runs dbt's tests on the marts, and writes the day's report.

It runs after every scoring, and at six each morning whatever has happened, so that an outage is reported.

**When it is red.** If the log names dbt tests, the report was written and says that they failed; the failing
queries are in `state/dbt`. Otherwise there is no fresh report: mend the cause, then run `teller report`.
"""

from airflow.sdk import DAG, AssetOrTimeSchedule, task

from teller_airflow.conventions import VERDICTS, defaults, every
from teller_airflow.tasks import finish, step

schedule = AssetOrTimeSchedule(timetable=every("0 6 * * *"), assets=VERDICTS)

with DAG("publish_reports", schedule=schedule, doc_md=__doc__, **defaults()):

    @task(priority_weight=100)
    def report() -> str:
        from teller.pipeline.reports import write_report

        with step() as workspace:
            return str(write_report(workspace))

    finish(report())
