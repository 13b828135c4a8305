"""Reads what is new in the trusted sources, looks up claims with no evidence, and updates the indexes.

A source that cannot be read keeps its documents, and does not fail this DAG: `teller evidence list` and the
report name it.

**When it is red.** `index` fails when the embedding model cannot be loaded or the disk is full. Indexes are
derived from the warehouse, so it is safe to delete `state/indexes` and run this again.
"""

from airflow.sdk import DAG

from teller_airflow.conventions import EVIDENCE, defaults, every
from teller_airflow.tasks import cycle_tasks, finish

with DAG("refresh_evidence", schedule=every("15 */4 * * *"), doc_md=__doc__, **defaults()) as dag:
    finish(cycle_tasks(dag.dag_id), [EVIDENCE])
