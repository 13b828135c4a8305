"""Carries out what editors have asked on the desk's pages: decisions, checks, feeds, sources and rules.

The pages trigger it unless the resident process has done the work at once. It also runs hourly.

**When it is red.** A check, a question or a new source needs a model that could not be loaded or reached.
Nothing is lost: each request waits in `state/inbox/requests`. Every DAG commits rulings and dismissals.
"""

from airflow.sdk import DAG

from teller_airflow.conventions import defaults
from teller_airflow.tasks import cycle_tasks, finish

with DAG("desk_requests", schedule="45 * * * *", doc_md=__doc__, **defaults()) as dag:
    finish(cycle_tasks(dag.dag_id, carry_out={"priority_weight": 200}))
