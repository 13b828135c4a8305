"""Polls the feeds, finds the claims and story of each new article, and reads the pages it cites.

A feed that fails does not fail this DAG: `teller feeds list` and the report name it. Nor does a cited page:
the report and the `cited_pages` mart name it.

**When it is red.** `poll` fails on a mistake in `teller.toml` or a locked warehouse, and `extract` or `group`
when a model cannot be loaded. The log's last line says which. The next run takes up what is left.
"""

from airflow.sdk import DAG

from teller_airflow.conventions import CLAIMS, defaults, every
from teller_airflow.tasks import cycle_tasks, finish

with DAG("ingest_feeds", schedule=every("*/30 * * * *"), doc_md=__doc__, **defaults()) as dag:
    finish(cycle_tasks(dag.dag_id), [CLAIMS])
