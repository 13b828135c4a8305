"""Checks the day's data, writes the reports, sends them once a day, and has a model explain the top claims.

It runs after every scoring, and at six each morning whatever has happened, so that an outage is reported.

**When it is red.** If the log names dbt tests, the report was written and says that they failed; the failing
queries are in `state/dbt`. Otherwise there is no fresh report: mend the cause, then run `teller report`.
If `explain` failed, the report stands without a model's words. If `deliver` did, the next run tries again.
"""

from airflow.sdk import DAG, AssetOrTimeSchedule, TriggerRule, task

from teller_airflow.conventions import VERDICTS, defaults, every
from teller_airflow.tasks import finish, step

schedule = AssetOrTimeSchedule(timetable=every("0 6 * * *"), assets=VERDICTS)

with DAG("publish_reports", schedule=schedule, doc_md=__doc__, **defaults()):

    @task(priority_weight=100)
    def report() -> str:
        from teller.pipeline.reporting.reports import write_report

        with step() as workspace:
            return str(write_report(workspace))

    @task(trigger_rule=TriggerRule.ALL_DONE, retries=0)
    def explain() -> None:
        from teller.pipeline.reporting.reports import explain_report

        with step() as workspace:
            explain_report(workspace)

    @task(trigger_rule=TriggerRule.ALL_DONE, priority_weight=100)
    def deliver() -> None:
        from teller.pipeline.reporting.reports import deliver_report

        with step() as workspace:
            deliver_report(workspace)

    finish(report() >> deliver() >> explain())
