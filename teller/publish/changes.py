"""A change of status or ruling, in the words that every page and message uses."""

from collections.abc import Mapping
from typing import Any

_CAUSES = {
    "article": "The article's text changed. It had said: “{}”",
    "date": "The claim's date became known, or changed.",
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
    verb = "Ruled" if change["cause"] == "editor" else "Now"
    became = f"{verb} {change['became']}" if change["became"] else "Ruling undone"
    was = f", was {change['was']}" if change["was"] else ""
    return f"{became}{was}: {change['claim']}"
