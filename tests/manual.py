"""The examples in docs/api.md."""

import json
import os
import re
import subprocess
from pathlib import Path

MANUAL = Path(__file__).parents[1] / "docs" / "api.md"
TEXT = MANUAL.read_text(encoding="utf-8")
FILES = dict(re.findall(r"`(\S+)` is:\n\n```text\n(.*?)```", TEXT, re.DOTALL))
LOGGING_IN, *REQUESTS = re.findall(r"```sh\n(.*?)```\n```json\n(.*?)```", TEXT, re.DOTALL)


def write_files(folder):
    for name, text in FILES.items():
        (folder / name).write_text(text)


def run_example(example, variables, folder=None):
    """Returns the reply, which must hold all that the manual shows of it."""
    command, shown = example
    direct = os.environ | variables | {"no_proxy": "*"}
    ran = subprocess.run(["sh", "-c", command], env=direct, cwd=folder, capture_output=True, check=True)
    reply, shown = json.loads(ran.stdout), json.loads(shown)
    assert _as_shown(reply, shown) == shown, reply
    return reply


def _as_shown(given, shown):
    """Only the keys that are shown, and only as much of a text as comes before its ellipsis."""
    match given, shown:
        case dict(), dict():
            return {key: _as_shown(given[key], each) for key, each in shown.items() if key in given}
        case list(), list() if len(given) == len(shown):
            return list(map(_as_shown, given, shown))
        case str(), str() if shown.endswith("…"):
            return f"{given[: len(shown) - 1]}…"
    return given
