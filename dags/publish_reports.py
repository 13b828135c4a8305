"""Checks the day's data, writes the reports, sends them once a day, and has a model explain the top claims.

It runs after every scoring, and at six each morning whatever has happened, so that an outage is reported.
Last, it makes the day's backup, and removes what killed runs left and text past `retention.text_days`.
On a new desk `deliver` is skipped until a claim has been checked, or the first feed is two hours old.

**When it is red.** If the log names dbt tests, the report was written and says that they failed; the failing
queries are in `state/dbt`. Otherwise there is no fresh report: mend the cause, then run `teller report`.
If `deliver` failed, the next run tries again. A failed `explain` leaves the run green: the report stands
without a model's words, and names the failure. If `back_up` says that the warehouse is damaged, run
`teller recover`.
"""

from airflow.sdk import DAG, AssetOrTimeSchedule

from teller_airflow.conventions import VERDICTS, defaults, every
from teller_airflow.tasks import cycle_tasks, finish, skip_on_a_new_desk

schedule = AssetOrTimeSchedule(timetable=every("0 6 * * *"), assets=VERDICTS)

with DAG("publish_reports", schedule=schedule, doc_md=__doc__, **defaults()) as dag:
    urgent = {"priority_weight": 100}
    deliver = urgent | {"pre_execute": skip_on_a_new_desk}
    finish(cycle_tasks(dag.dag_id, report=urgent, deliver=deliver, explain={"retries": 0}))
