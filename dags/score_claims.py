"""Gives a verdict to each claim that is new, or whose evidence or rules have changed.

Then it seeks repeats of ruled claims, compares each story's accounts, sorts the news into beats and sends any
urgent finding. Last, the report's top claims are asked the evidence questions that they have not been, and
new claims and headlines are indexed for the desk's search.

**When it is red.** A `score_` task fails when a model cannot be downloaded, loaded or reached, or when memory
runs out. The other batches are kept, and the failed batch's claims are planned again by the next run.
Claims that the time budget left are no failure: they are in the `backlog` mart. `find_repeats` and `compare`
need models too, and resume at the next run. A failed `send_urgent` or `index_meanings` leaves the run green,
and is tried again.
"""

from airflow.sdk import DAG

from teller_airflow.conventions import CLAIMS, EVIDENCE, RULES, VERDICTS, defaults
from teller_airflow.tasks import cycle_tasks, finish

with DAG("score_claims", schedule=CLAIMS | EVIDENCE | RULES, doc_md=__doc__, **defaults()) as dag:
    finish(cycle_tasks(dag.dag_id), [VERDICTS])
