"""Telling editors of an urgent finding at once, and once."""

from datetime import timedelta

from teller.errors import TellerError
from teller.pipeline.reporting.delivering import send_finding
from teller.pipeline.reporting.marts import build_marts
from teller.publish.digest import urgent_message
from teller.publish.proof import urgent_findings, with_proof
from teller.warehouse.connection import transaction
from teller.warehouse.rulings import commit_rulings
from teller.workspace import Workspace

# After this the morning's report has had it.
_URGENT_FOR = timedelta(days=1)
_MOST_IN_A_RUN = 20


def send_urgent_findings(workspace: Workspace) -> int:
    """Returns how many were owed. A message that fails is tried again by the next run."""
    settings = workspace.config.delivery
    if not (settings.finding_recipients or settings.finding_webhook != "off"):
        return 0
    commit_rulings(workspace)
    build_marts(workspace)
    with transaction(workspace) as db:
        now = db.now.replace(tzinfo=None)
        owed = with_proof(
            db, urgent_findings(db, now - _URGENT_FOR, now, settings.finding_priority, _MOST_IN_A_RUN)
        )
    failures = [
        each
        for finding in owed
        for each in send_finding(workspace, urgent_message(finding, workspace.config))
    ]
    if failures:
        raise TellerError(" ".join(dict.fromkeys(failures)))
    return len(owed)
