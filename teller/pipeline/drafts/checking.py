"""Starting the check of a draft, in the resident if there is one."""

import base64
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any

from teller.drafts.records import GivenFile
from teller.drafts.results import DraftCheck
from teller.remote.streams import Steps, ask_for_a_stream
from teller.workspace import Workspace


def check_draft(workspace: Workspace, draft: GivenFile, against: Sequence[GivenFile] = ()) -> DraftCheck:
    """Reads the files, and returns before any sentence is checked. Nothing of them is stored or logged."""
    files = [(each.name, base64.b64encode(each.content).decode()) for each in (draft, *against)]
    body = {"files": files, "as_of": workspace.as_of and workspace.as_of.isoformat()}
    steps = ask_for_a_stream(workspace.home, "/draft", body) or _steps(workspace, draft, against)
    outline = next(steps)
    return DraftCheck(outline["sentences"], outline["notes"], _rest(steps))


def steps_for(workspace: Workspace, files: Sequence[tuple[str, str]]) -> Steps:
    """The resident's side of `check_draft`."""
    draft, *against = (GivenFile(name, base64.b64decode(content)) for name, content in files)
    return _steps(workspace, draft, against)


def _steps(workspace: Workspace, draft: GivenFile, against: Sequence[GivenFile]) -> Steps:
    from teller.pipeline.drafts.steps import draft_steps  # slow to import, and the resident may have it

    return draft_steps(workspace, draft, against)


def _rest(steps: Steps) -> Iterator[dict[str, Any]]:
    with closing(steps):
        yield from steps
