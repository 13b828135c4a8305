"""A change of status or ruling, in the words that every page and message uses."""

from collections.abc import Mapping
from typing import Any

_CAUSES = {
    "article": "The article's text changed. It had said: “{}”",
    "date": "The claim's date became known, or changed. {}",
    "editor": "An editor's decision. {}",
    "evidence": "The evidence changed. {}",
    "revision": "The source revised its figures. {}",
    "models": "The models, or how Teller reads a passage, changed.",
}


def why_changed(change: Mapping[str, Any]) -> str:
    """For a row of `verdict_changes`."""
    return (
        _CAUSES.get(change["cause"], f"The {change['cause']} changed.").format(change["detail"] or "").strip()
    )


def what_changed(change: Mapping[str, Any]) -> str:
    verb = "Ruled" if change["cause"] == "editor" else "Became"
    became = f"{verb} {change['became']}" if change["became"] else "Ruling undone"
    was = f", was {change['was']}" if change["was"] else ""
    return f"{became}{was}: {change['claim']}"


def history_of(claim: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    """A dossier's rulings and verdicts together, the latest first."""
    both = [*claim["rulings"], *claim["verdict_history"]]
    return sorted(both, key=lambda each: each.get("ruled_at") or each["decided_at"], reverse=True)
