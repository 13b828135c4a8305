"""Polls the feeds that are due, and finds the claims in new and edited articles.

A feed that fails does not fail this DAG: `teller feeds list` and the report name it.

**When it is red.** `poll` fails on a mistake in `teller.toml` or a locked warehouse, and `extract` when a
model cannot be loaded. The log's last line says which. Nothing is lost: the next run takes up what is left.
"""

from airflow.sdk import DAG, task

from teller_airflow.conventions import CLAIMS, defaults, every
from teller_airflow.tasks import finish, step

with DAG("ingest_feeds", schedule=every("*/30 * * * *"), doc_md=__doc__, **defaults()):

    @task
    def poll() -> dict[str, int]:
        from teller.pipeline.news.ingest import ingest_feeds

        with step() as workspace:
            return vars(ingest_feeds(workspace))

    @task
    def extract() -> dict[str, int]:
        from teller.pipeline.news.claims import extract_claims

        with step() as workspace:
            return vars(extract_claims(workspace))

    finish(poll() >> extract(), [CLAIMS])
