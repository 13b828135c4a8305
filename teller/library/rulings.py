"""Recording an editor's ruling."""

from teller.pipeline.learning.labels import add_ruling
from teller.pipeline.operations.storing import storing
from teller.workspace import Workspace


def rule_on(workspace: Workspace, claim_id: str, ruling: str, editor: str, reason: str) -> None:
    with storing(workspace) as desk:
        add_ruling(desk, claim_id, ruling, editor, reason)
