"""Noticing that someone else has decided something since a page was opened.

A form carries `seen`, a mark of the decision that its page showed. One without it is not compared.
"""

from collections.abc import Mapping

from filelock import FileLock

from teller.hashing import content_hash
from teller.publish.claims import Row
from teller.workspace import Workspace


def deciding(workspace: Workspace) -> FileLock:
    """Held from reading a decision until the next is submitted, so that of two editors one comes second."""
    return FileLock(workspace.state / "deciding.lock")


def ruling_mark(claim: Row) -> str:
    return _mark(claim["ruling"], claim["ruled_by"], claim["ruling_reason"]) if claim["ruling"] else "none"


def finding_mark(finding: Row) -> str:
    is_put_away = finding["state"] in ("dismissed", "not_the_same")
    decided = [finding["dismissed_by"], finding["dismissal_reason"]] if is_put_away else []
    return _mark(finding["state"], finding["taken_by"], *decided)


def is_stale(form: Mapping[str, str], shown: Row) -> bool:
    return bool(form.get("seen", shown["mark"]) != shown["mark"])


def _mark(*decision: str | None) -> str:
    return content_hash("decision/1", *decision)
