"""Turning what a caller would naturally write into times and files, or saying what to write in its place."""

import os
import re
from datetime import UTC, date, datetime, time
from pathlib import Path

from teller.drafts.records import GivenFile
from teller.errors import InputError

Document = str | os.PathLike[str] | GivenFile

_FILE_NAME = re.compile(
    r"""
    (?: (?: [/~] | \.\.?/ | [a-z]:\\ ) [^\n]{1,300}   # a path, which may have many spaces
      | (?: \S{1,100} [ ] ){0,5} \S{1,300}            # or up to six words
    )
    \. (?: txt | md | markdown | docx? | odt | rtf | html? | pdf | csv | tsv | xls[xm]? | jsonl? | xml )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)


def moment(given: datetime | date | str, name: str) -> datetime:
    """In UTC, unless it has a zone. A day is its midnight."""
    if isinstance(given, str):
        try:
            given = datetime.fromisoformat(given.strip())
        except ValueError as error:
            raise InputError(
                f"`{name}` is not a day or a time: write it like 2026-03-14 or 2026-03-14T09:30:00Z."
            ) from error
    if not isinstance(given, date):
        raise InputError(f"`{name}` must be a date, a datetime or ISO 8601 text.")
    found = given if isinstance(given, datetime) else datetime.combine(given, time())
    if not 1 < found.year < 9999:
        raise InputError(f"`{name}` is too far from today: check its year.")
    return found if found.tzinfo else found.replace(tzinfo=UTC)


def reads_as_a_place(text: str) -> bool:
    """Whether it is shaped like a file's name or a web address. The disk is not consulted."""
    return bool(_FILE_NAME.fullmatch(text.strip()) or _ADDRESS.fullmatch(text.strip()))


def names_a_place(text: str) -> bool:
    return reads_as_a_place(text) or os.path.isfile(text)  # noqa: PTH113 (Path raises for a long text)


def text_file(text: str, name: str) -> GivenFile:
    return GivenFile(f"{name}.txt", text.encode(errors="replace"))


def held_file(given: GivenFile) -> GivenFile:
    if not (isinstance(given.name, str) and isinstance(given.content, bytes | bytearray)):
        raise InputError("A teller.GivenFile takes a name as a str, and its content as bytes.")
    return given


def document_file(given: Document, name: str) -> GivenFile:
    """A `str` is the document's text, and is then called `name`."""
    if isinstance(given, GivenFile):
        return held_file(given)
    if isinstance(given, os.PathLike):
        from teller.pipeline.drafts.files import given_file

        return given_file(Path(given).expanduser())
    if not isinstance(given, str):
        raise InputError(
            f"Give {name} as a str of text, a pathlib.Path or a teller.GivenFile(name, content), "
            f"not as {type(given).__name__}."
        )
    if names_a_place(given):
        raise InputError(
            f"A str is checked as text, but {name} reads as a file's name or an address. For a file, pass "
            "pathlib.Path(name). For bytes, or if this is the text, pass teller.GivenFile(name, content)."
        )
    return text_file(given, name.removeprefix("the "))
