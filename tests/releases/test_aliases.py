import subprocess
import sys

# In a new process, so that an old path is the first by which each module is imported.
PROGRAM = """
import dataclasses, importlib, inspect, pkgutil
from teller.aliases import ALIASES

for old, new in ALIASES.items():
    path, _, argument = old.removesuffix(")").partition("(")
    if argument:
        assert new in inspect.signature(pkgutil.resolve_name(path)).parameters, old
    elif ":" in old:
        assert pkgutil.resolve_name(old) is pkgutil.resolve_name(new), old
    elif not new.startswith(f"{old}."):
        assert importlib.import_module(old) is importlib.import_module(new), old

from teller.claims.statements import statements_in
from teller.claims.records import Story
from teller.pipeline import ingest, scoring
from teller.pipeline.evidence import add_evidence
from teller.pipeline.planning import Request

assert statements_in(story=Story("Fares rose 9% in May", ""))[0].claim == "Fares rose 9% in May"
assert dataclasses.replace(Request([], stories=[1]), stories=[2]).stories == [2]
assert not hasattr(scoring, "no_such_name")
print(ingest.ingest_feeds.__module__, scoring.score_claims.__module__, add_evidence.__module__)
"""


def test_every_old_name_gives_the_very_thing_that_its_new_name_does():
    ran = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert ran.stdout.split() == [
        "teller.pipeline.news.ingest",
        "teller.pipeline.scoring.committing",
        "teller.pipeline.evidence.sources",
    ], ran.stderr
