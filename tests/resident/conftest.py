import re
import time

import psutil

from teller.remote.client import log_file


def wait_for(done, seconds=180):
    deadline = time.monotonic() + seconds
    while not (found := done()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def logged(workspace, words):
    """The process ids of the residents that have logged those words, in order."""
    text = log_file(workspace.home).read_text() if log_file(workspace.home).exists() else ""
    return [int(each) for each in re.findall(rf" (\d+) [^\n]*?(?<= ){words}", text)]


def residents():
    children = psutil.Process().children(recursive=True)
    return [
        each for each in children if each.status() != "zombie" and "teller.resident.process" in each.cmdline()
    ]
