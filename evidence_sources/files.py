"""The desk's own files: a table of documents, one document, or a folder of either."""

import logging
import os
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from evidence_sources.prose_files import PROSE_SUFFIXES, read_prose_file
from evidence_sources.table_files import TABLE_SUFFIXES, FileContents, read_table_file
from teller.code_version import code_version
from teller.errors import InputError, cause_of
from teller.evidence.sources import Changes, Context, Document
from teller.hashing import content_hash

log = logging.getLogger("teller.evidence")

_READABLE = TABLE_SUFFIXES | PROSE_SUFFIXES
_CAUSES_SHOWN = 3


class FileSource:
    """A file that cannot be read is named, and keeps the documents that it gave before."""

    def __init__(self, context: Context, path: str) -> None:
        self._path, self._held, self._now = Path(path), context.held, context.now

    def changes(self, cursor: str | None) -> Iterator[Changes]:
        files = self._files()
        stamp = content_hash("files/2", code_version(), [_stamp(file) for file in files])
        if stamp == cursor:
            return
        documents: dict[str, Document] = {}
        left_out: dict[str, str] = {}
        failed: list[Path] = []
        read: set[str] = set()
        for file in files:
            try:
                contents = self._read(file)
            except Exception as error:  # a reader may raise anything, and the other files must be read
                log.debug("Reading %s", file, exc_info=True)
                left_out[_name(file)] = _cause(error, file)
                failed.append(file)
                continue
            found = {each.key: _keyed(each, file) for each in contents.documents if each.text.strip()}
            documents |= found
            read.update([_name(file)] if found else [])
            if contents.omissions or not found:
                left_out[_name(file)] = " ".join(contents.omissions) or "It holds no text to use as evidence."
        gone = set(self._held) - {document.key for document in documents.values()}
        withdrawn = sorted(gone - self._keys_of(failed, gone))
        if left_out and not documents and not withdrawn:
            raise InputError(self._refusal(left_out))
        for name, cause in left_out.items():
            log.warning("Left out %s%s: %s", "part of " * (name in read), name, cause)
        yield Changes(
            documents=list(documents.values()),
            withdrawn=withdrawn,
            cursor=stamp,
            complete=len(withdrawn) == len(gone),
            left_out=left_out,
        )

    def _files(self) -> list[Path]:
        """A folder is listed only if it is not to be looked into, or cannot be."""
        if self._path.is_file():
            return [self._path]
        if not self._path.is_dir():
            raise InputError(f"There is no file or folder at {self._path}: check the path.")
        found: list[Path] = []
        errors: list[OSError] = []
        for parent, folders, names in os.walk(self._path, onerror=errors.append):
            inner = [Path(parent, name) for name in folders if _is_shown(name)]
            closed = [folder for folder in inner if folder.is_symlink() or _holds_page_parts(folder)]
            folders[:] = [folder.name for folder in inner if folder not in closed]
            found += [*closed, *(Path(parent, name) for name in names if _is_shown(name))]
        return sorted([*found, *(Path(error.filename) for error in errors)])

    def _read(self, file: Path) -> FileContents:
        if _holds_page_parts(file):
            return FileContents([], ["It holds a saved page's pictures, scripts and advertisements."])
        if not file.is_file():
            raise InputError(
                "It is a link or a folder that Teller cannot follow: add what it holds directly."
            )
        if file.suffix.lower() in TABLE_SUFFIXES:
            return read_table_file(file)
        if file.suffix.lower() in PROSE_SUFFIXES:
            return read_prose_file(file, self._now)
        raise InputError(f"It is not a kind of file that Teller reads: use {' '.join(sorted(_READABLE))}.")

    def _keys_of(self, failed: list[Path], keys: Collection[str]) -> set[str]:
        """A key that does not name its file is from an earlier release, and may be any failed file's."""
        names = {_name(file) for file in failed}
        prefixes = tuple(name + end for name in names for end in ("#", os.sep))
        may_own = any(file.suffix.lower() in _READABLE for file in failed)
        return {
            key
            for key in keys
            if key in names or key.startswith(prefixes) or (may_own and not key.startswith(str(self._path)))
        }

    def _refusal(self, left_out: dict[str, str]) -> str:
        causes = [_with_name(name, cause) for name, cause in left_out.items()]
        if self._path.is_file():
            return causes[0]
        more = f" {len(causes) - _CAUSES_SHOWN} more failed too." * (len(causes) > _CAUSES_SHOWN)
        return f"Nothing in {self._path} can be read. {' '.join(causes[:_CAUSES_SHOWN])}{more}"


def _is_shown(name: str) -> bool:
    """Hidden files are editors' and the system's, and "~$" marks the lock files of Word and Excel."""
    return not name.startswith((".", "~$")) and name.lower() not in ("thumbs.db", "desktop.ini")


def _holds_page_parts(folder: Path) -> bool:
    """A browser saves "report.html" with a folder "report_files" beside it."""
    page = str(folder).removesuffix("_files")
    return page != str(folder) and any(Path(page + suffix).is_file() for suffix in (".html", ".htm"))


def _name(file: Path) -> str:
    """A file's name may be bytes that are not text, which cannot be stored."""
    return str(file).encode(errors="backslashreplace").decode()


def _stamp(file: Path) -> tuple[str | int, ...]:
    try:
        status = file.stat()
    except OSError:
        return (_name(file),)
    return _name(file), status.st_size, status.st_mtime_ns, status.st_mode


def _keyed(document: Document, file: Path) -> Document:
    key = _name(file) if document.key == str(file) else f"{_name(file)}#{document.key}"
    return replace(document, key=key)


def _with_name(name: str, cause: str) -> str:
    is_placed = cause.startswith(("sheet ", "row "))
    return cause if name in cause else f"{name}{',' if is_placed else ':'} {cause}"


def _cause(error: Exception, file: Path) -> str:
    """Without the file's name, with which the table reader's errors open."""
    if isinstance(error, OSError) and error.strerror:
        return f"It cannot be opened: {error.strerror}."
    message = str(error)
    if isinstance(error, InputError) and message.startswith((f"{file}: ", f"{file}, ")):
        return message.removeprefix(str(file))[2:]
    return cause_of(error)
