"""Reads what is new in the trusted sources, looks up claims with no evidence, and updates the indexes.

A source that cannot be read keeps its documents, and does not fail this DAG: `teller evidence list` and the
report name it.

**When it is red.** `index` fails when the embedding model cannot be loaded or the disk is full. Indexes are
derived from the warehouse, so it is safe to delete `state/indexes` and run this again.
"""

from airflow.sdk import DAG, task

from teller_airflow.conventions import EVIDENCE, defaults, every
from teller_airflow.tasks import finish, step

with DAG("refresh_evidence", schedule=every("15 */4 * * *"), doc_md=__doc__, **defaults()):

    @task
    def read() -> dict[str, int]:
        from teller.pipeline.evidence.sources import read_sources

        with step() as workspace:
            return vars(read_sources(workspace))

    @task
    def look_up() -> int:
        from teller.pipeline.evidence.look_ups import look_up_claims

        with step() as workspace:
            return look_up_claims(workspace)

    @task
    def index() -> int:
        from teller.pipeline.evidence.indexes import update_indexes

        with step() as workspace:
            return len(update_indexes(workspace))

    finish(read() >> look_up() >> index(), [EVIDENCE])
