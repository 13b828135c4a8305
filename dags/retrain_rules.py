"""Scores the labelled claims, checks them with Great Expectations, then trains, prunes and records rules.

The new rule set goes live only if it beats the live one on the newest labels and keeps the promises on the
reference claims. With `training.approval` it then waits on the desk's Rules page. With too few labels `train`
is skipped, and the run is green.

**When it is red.** The live rules are untouched. `validate` lists the failed checks, as do the Data Docs in
`reports/checks/training`: mend the labels (`teller ruling`, `teller labels import`) and trigger this DAG.
For a `score_` task, see `score_claims`.
"""

from airflow.sdk import DAG, TriggerRule, task

from teller.scheduler import WAITING_POOL
from teller_airflow.conventions import RULES, defaults
from teller_airflow.tasks import finish, planned, scored, step

with DAG("retrain_rules", schedule="0 2 * * SUN", doc_md=__doc__, **defaults()):

    @task(pool=WAITING_POOL)
    def plan_labelled() -> list[list[str]]:
        from teller.pipeline.learning.retraining import labelled_request

        with step() as workspace:
            return planned(workspace, labelled_request(workspace))

    # The same labels would fail the same checks again.
    @task.short_circuit(ignore_downstream_trigger_rules=False, retries=0)
    def validate() -> bool:
        from teller.pipeline.learning.retraining import validate_labels

        with step() as workspace:
            return validate_labels(workspace) is None

    @task(pool=WAITING_POOL)
    def train() -> dict[str, object]:
        from teller.pipeline.learning.retraining import train_rules

        with step() as workspace:
            return vars(train_rules(workspace))

    @task(pool=WAITING_POOL, retries=0)
    def train_advisor() -> None:
        from teller.pipeline.learning import advising

        with step() as workspace:
            if workspace.config.explain.retrain_advisor:
                advising.train_advisor(workspace)

    @task(trigger_rule=TriggerRule.ALL_DONE)
    def tidy() -> None:
        from teller.pipeline.operations import tidying

        with step() as workspace:
            tidying.tidy(workspace)

    finish(scored(plan_labelled(), "labelled") >> validate() >> train() >> train_advisor() >> tidy(), [RULES])
