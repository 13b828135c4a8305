"""Keeps what this release wrote and offered, to hold later ones to it: `python -m tests.releases.make NAME`.

It writes a backup, a digest of each mart, a rule file and the public surface. Run it once for each release.
"""

import hashlib
import json
import shutil
import sys
import tempfile
from pathlib import Path

from teller.cognition.questions import SHIPPED_QUESTIONS
from teller.decision.editing import rule_file
from teller.drafts.records import GivenFile
from teller.pipeline.evidence.uploads import keep_upload
from teller.pipeline.learning.labels import add_ruling, import_labels
from teller.pipeline.learning.rule_control import import_rules
from teller.pipeline.news.feeds import list_feeds
from teller.pipeline.operations.backups import back_up
from teller.pipeline.operations.demo import run_demo
from teller.pipeline.operations.requests import carry_out_requests
from teller.pipeline.reporting.marts import publish_snapshot
from teller.pipeline.scoring.rules import named_or_live, promote_rules
from teller.scheduler import airflow_environment, prepare_airflow
from teller.warehouse.connection import snapshot
from teller.warehouse.requests import submit
from teller.workspace import Workspace
from tests.conftest import NOW, SMALL_MODELS, claim_id, column
from tests.dags.test_dags import drive
from tests.releases import surface

HERE = Path(__file__).parent


def digest(db, mart, columns):
    """Stands for the mart's rows, in whatever order. Sums may differ in their last digits."""
    rows = db.connection.execute(
        f"select {', '.join(f'{mart}.{each}' for each in columns)} from {mart}"
    ).fetchall()
    lines = (
        json.dumps([round(c, 6) if isinstance(c, float) else c for c in row], default=str) for row in rows
    )
    return f"{len(rows)} rows, {hashlib.sha256(''.join(sorted(lines)).encode()).hexdigest()[:12]}"


def busy_desk(home):
    home.mkdir()
    (home / "teller.toml").write_text(SMALL_MODELS.replace("audit_share = 0", "audit_share = 1"))
    shutil.copyfile(SHIPPED_QUESTIONS, home / "questions.toml")
    run_demo(home, NOW)
    desk = Workspace.open(home, NOW)
    add_ruling(desk, claim_id(desk, "tap water"), "false", "The editor", "No lead was found.")
    (home / "labels.csv").write_text("claim,label\nThe harbour is closed.,false\n")
    import_labels(desk, home / "labels.csv")
    (home / "rules.toml").write_text(
        rule_file(named_or_live(desk, None)).replace("weight = 1.5", "weight = 1.2")
    )
    promote_rules(desk, import_rules(desk, home / "rules.toml")[0].rule_set_id, "Edited.")
    use_the_pages(desk)
    publish_snapshot(desk)
    return desk


def use_the_pages(desk):
    """Stores one of each thing that the desk's pages can."""
    taken, dismissed = column(
        desk, "select finding_id from findings where kind in ('discrepancy', 'correction') order by kind"
    )[:2]
    (feed, _), *_ = list_feeds(desk)
    kept, _ = keep_upload(desk, GivenFile("pier.txt", b"The pier is 400 metres long."))
    upload = {
        "files": [str(kept.relative_to(desk.uploads.resolve()))],
        "refused": [],
        "source": "",
        "options": {},
    }
    renamed = {
        "item": "Name",
        "outcome": "changed",
        "old_value": "The desk",
        "new_value": desk.config.desk.name,
    }
    submit(desk, "take", "The editor", taken)
    submit(desk, "dismissal", "The editor", dismissed, "Known.", "dismissed")
    for kind, particulars in (("pause_feed", feed.feed_id), ("upload", upload), ("settings", [renamed])):
        submit(desk, kind, "The editor", kind, json.dumps(particulars))
    carry_out_requests(desk)


def main(name):
    with tempfile.TemporaryDirectory(prefix="teller-") as scratch:
        desk = busy_desk(Path(scratch) / "desk")
        submit(desk, "ruling", "The editor", claim_id(desk, "£4.2 million"), "Still in the inbox.", "true")
        # Great Expectations' pages come with 4 MB of its fonts and pictures.
        shutil.rmtree(desk.home / "reports" / "checks")
        back_up(desk, HERE / f"{name}.tar.gz")
        publish_snapshot(desk)
        with snapshot(desk) as db:
            # The waiting ruling is done whenever the backup is restored, so that time is left out.
            marts = db.connection.execute(
                "select table_name, list(column_name order by column_index) from duckdb_columns() "
                "where schema_name = 'main' and not internal and column_name != 'done_at' group by all "
                "order by all"
            ).fetchall()
            lines = [f"{mart}\t{digest(db, mart, columns)}\t{' '.join(columns)}\n" for mart, columns in marts]
        shutil.copyfile(desk.home / "rules.toml", HERE / f"{name}.rules.toml")
        prepare_airflow(desk, airflow_environment(desk, 8080))
        offered = {*surface.offered(desk), *surface.tasks(drive(desk)["dags"]), *surface.imports()}
    (HERE / f"{name}.txt").write_text("".join(f"{line}\n" for line in sorted(offered)))
    (HERE / f"{name}.tsv").write_text("".join(lines))


if __name__ == "__main__":
    main(sys.argv[1])
