"""Telling when Teller itself has changed, so that what it misread or failed on is read again."""

from functools import cache
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path

from teller.hashing import content_hash


@cache
def code_version() -> str:
    """A hash of Teller's source and of the installed libraries' versions, since a mend may be in either."""
    specs = filter(None, map(find_spec, ("teller", "evidence_sources")))
    files = sorted(file for spec in specs for file in Path(str(spec.origin)).parent.rglob("*.py"))
    libraries = sorted({(each.name, each.version) for each in distributions()})
    return content_hash("code/1", [file.read_text(encoding="utf-8") for file in files], libraries)
