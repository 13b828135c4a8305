"""Telling the engineer on call."""

import logging
from collections.abc import Iterable

from teller.delivery.channels import Message
from teller.hashing import content_hash
from teller.pipeline.evidence.indexes import stale_indexes
from teller.pipeline.reporting.delivering import send_alert
from teller.pipeline.reporting.marts import build_marts
from teller.publish.alerts import Alert, read_alerts
from teller.warehouse.connection import transaction
from teller.workspace import Workspace

log = logging.getLogger(__name__)


def current_alerts(workspace: Workspace) -> list[Alert]:
    build_marts(workspace)
    with transaction(workspace) as db:
        alerts = list(read_alerts(db, workspace))
    if stale := stale_indexes(workspace):
        problem = f"The index is behind its documents, or missing, for: {', '.join(stale)}."
        alerts.append(Alert("stale indexes", problem, "`teller evidence refresh` builds it."))
    return alerts


def raise_alerts(workspace: Workspace) -> None:
    """Each kind is sent once a day. A failure to send is logged, and fails nothing."""
    settings = workspace.config.delivery
    if settings.alert_recipients or settings.alert_webhook != "off":
        _send(workspace, current_alerts(workspace))


def _send(workspace: Workspace, alerts: Iterable[Alert]) -> None:
    desk = workspace.config.desk.name
    for alert in alerts:
        key = f"alert-{workspace.today()}-{content_hash('alert/1', desk, alert.name)[:8]}"
        for failure in send_alert(
            workspace, Message(key, f"Teller, {desk}: {alert.name}", [alert.problem, alert.remedy])
        ):
            log.warning("An alert was not sent. %s", failure)
