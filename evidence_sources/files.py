"""The desk's own files: a table of documents, one document, or a folder of either."""

import errno
import logging
import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from evidence_sources.folders import files_under, holds_page_parts
from evidence_sources.prose_files import PROSE_SUFFIXES, read_prose_file
from evidence_sources.reply_files import read_reply_file
from evidence_sources.table_files import read_table_file
from evidence_sources.table_metadata import is_metadata, metadata_files, with_listed_names
from evidence_sources.table_options import table_options
from teller.code_version import code_version
from teller.documents.decoding import legible
from teller.documents.tables.limits import MAX_MEGABYTES
from teller.errors import InputError, cause_of
from teller.evidence.checkers import checker_hosts, with_host
from teller.evidence.sources import Changes, Context, Document
from teller.evidence.tables.contents import TABLE_SUFFIXES, FileContents
from teller.evidence.tables.names import told_apart
from teller.hashing import content_hash
from teller.statistics.replies.files import SUFFIXES as REPLY_SUFFIXES
from teller.statistics.tables.options import DateOrder, DecimalMark, PeriodKind, Setting
from teller.text.measure_names import names_a_publisher

log = logging.getLogger("teller.evidence")

_READABLE = TABLE_SUFFIXES | PROSE_SUFFIXES | set(REPLY_SUFFIXES)
_CAUSES_SHOWN = 3
_MAX_GIGABYTES = 20
# A source with no more documents than this may lose most of them in an ordinary edit.
_SMALL_SOURCE = 20


class FileSource:
    """A file that cannot be read is named, and keeps the documents that it gave before.

    While anything cannot be opened, the reading fails, and no file is taken to have been deleted.
    """

    def __init__(
        self,
        context: Context,
        path: str,
        *,
        title: str | None = None,
        unit: str | None = None,
        place: str | None = None,
        period: str | None = None,
        published_at: str | None = None,
        dates: DateOrder | None = None,
        decimal: DecimalMark | None = None,
        frequency: PeriodKind | None = None,
    ) -> None:
        """The options are for tables of figures."""
        options = table_options(title, unit, place, period, published_at)
        options = replace(options, dates=dates, decimal=decimal, frequency=frequency)
        is_given = context.source != Path(path).stem and not names_a_publisher(context.source)
        self._setting = Setting(options, (context.source,) if is_given else (), now=context.now)
        self._path, self._held, self._now = Path(path), context.held, context.now
        self._checkers = context.fact_checkers

    def changes(self, cursor: str | None) -> Iterator[Changes]:
        files = self._files()
        beside = metadata_files(self._path) if files == [self._path] else []
        stamp = content_hash(
            "files/2", code_version(), list(self._checkers), [_stamp(file) for file in files + beside]
        )
        if stamp == cursor:
            return
        documents: list[Document] = []
        left_out: dict[str, str] = {}
        failed: list[Path] = []
        unseen: list[str] = []
        counts: dict[str, int] = {}
        for file in files:
            try:
                contents = self._read(file)
            except Exception as error:  # a reader may raise anything, and the other files must be read
                log.debug("Reading %s", file, exc_info=True)
                left_out[_name(file)] = _cause(error, file)
                failed.append(file)
                unseen += [_name(file)] if self._is_hidden_by(error, file) else []
                continue
            found = {each.key: _keyed(each, file) for each in contents.documents if each.text.strip()}
            documents += found.values()
            # The figures of a table stand for the rows that an earlier release made passages of.
            counts[_name(file)] = sum(
                sum(len(one.values) for one in each.series) or 1 for each in found.values()
            )
            if contents.omissions or not found:
                left_out[_name(file)] = " ".join(contents.omissions) or "It holds no text to use as evidence."
        documents = told_apart(documents, has_one_title=bool(self._setting.options.title))
        gone = set(self._held) - {document.key for document in documents}
        missing = gone - self._keys_of(failed, gone)
        edited = sorted(missing & self._keys_of_intact(counts))
        withdrawn = edited if unseen else sorted(missing)
        if left_out and not documents and not withdrawn:
            raise InputError(self._refusal(left_out))
        for name, cause in left_out.items():
            log.warning("Left out %s%s: %s", "part of " * bool(counts.get(name)), name, cause)
        yield Changes(
            documents=documents,
            withdrawn=withdrawn,
            confirmed=edited,
            cursor="" if unseen else stamp,
            complete=len(withdrawn) == len(gone),
            left_out=left_out,
        )
        if unseen:
            causes = _listed({name: left_out[name] for name in unseen})
            raise InputError(f"Not all of {self._path} could be seen, so deletions are held back. {causes}")

    def _files(self) -> list[Path]:
        if self._path.is_file():
            return [self._path]
        if not self._path.is_dir():
            raise InputError(f"There is no file or folder at {self._path}: check the path.")
        files = files_under(self._path)
        if sum(_size(file) for file in files if file.suffix.lower() in _READABLE) > _MAX_GIGABYTES * 10**9:
            raise InputError(
                f"The documents and tables in {self._path} are over the limit of {_MAX_GIGABYTES} GB: "
                "add the folders inside it one by one."
            )
        return [file for file in files if not is_metadata(file)]

    def _read(self, file: Path) -> FileContents:
        """Raises `OSError` for what cannot be opened."""
        if holds_page_parts(file):
            return FileContents([], ["It holds a saved page's pictures, scripts and advertisements."])
        file.stat()
        if file.is_dir():
            if file.is_symlink() and self._path.resolve().is_relative_to(file.resolve()):
                raise InputError("It is a link to a folder above this source, so it is not followed.")
            os.scandir(file).close()
            raise OSError(errno.EIO, "It could not be listed in full")
        if not file.is_file() or file.suffix.lower() not in _READABLE:
            raise InputError(
                f"It is not a kind of file that Teller reads: use {' '.join(sorted(_READABLE))}."
            )
        file.open("rb").close()
        if is_metadata(file):
            raise InputError("It only describes a table: add the table, and this is read with it.")
        if reply := read_reply_file(file, with_listed_names(self._setting, file).options):
            return reply
        if file.suffix.lower() not in TABLE_SUFFIXES | PROSE_SUFFIXES:
            raise InputError("It is not JSON-stat or SDMX, as its name says.")
        if file.suffix.lower() in TABLE_SUFFIXES:
            contents = read_table_file(file, self._setting)
            return self._by_listed_checkers(contents) if contents.is_by_anyone else contents
        return read_prose_file(file, self._now, self._setting)

    def _by_listed_checkers(self, contents: FileContents) -> FileContents:
        checkers = checker_hosts(self._checkers)
        kept = [with_host(each) for each in contents.documents if checkers.trusts(each.url or "")]
        others = len(contents.documents) - len(kept)
        omission = f"Fact-checks on hosts that are not in evidence.fact_checkers were left out: {others:,}."
        return FileContents(kept, contents.omissions + [omission] * bool(others))

    def _is_hidden_by(self, error: Exception, file: Path) -> bool:
        """A link that leads nowhere hides something only if it once led to documents."""
        if isinstance(error, OSError) and error.errno in (errno.ENOENT, errno.ELOOP):
            return _name(file) in self._held_owners
        return isinstance(error, OSError) and error.errno is not None

    @cached_property
    def _held_owners(self) -> set[str]:
        return {owner for key in self._held for owner in _owners(key)}

    def _keys_of(self, failed: list[Path], keys: Collection[str]) -> set[str]:
        """A key that does not name its file is from an earlier release, and may be any failed file's."""
        names = {_name(file) for file in failed}
        may_own = any(file.suffix.lower() in _READABLE for file in failed)
        return {
            key
            for key in keys
            if not names.isdisjoint(_owners(key)) or (may_own and not key.startswith(str(self._path)))
        }

    def _keys_of_intact(self, counts: Mapping[str, int]) -> set[str]:
        """The held keys of the files that were read, and have not lost most of many documents."""
        by_file = defaultdict(list)
        for key in self._held:
            ends = (each.start() for each in re.finditer("#|$", key))
            by_file[next((key[:end] for end in ends if key[:end] in counts), None)].append(key)
        # A source's only file may have been replaced by one of another name, and an earlier release's keys
        # name no file.
        others = by_file.pop(None, [])
        owners = {key.partition("#")[0] for key in others if key.startswith(str(self._path))}
        sizes = [(keys, counts[name]) for name, keys in by_file.items() if name]
        if not by_file and any(counts.values()) and len(owners) <= 1:
            sizes.append((others, sum(counts.values())))
        is_small = len(self._held) <= _SMALL_SOURCE
        return {
            key
            for keys, now in sizes
            if len(keys) <= 2 * now or (is_small and (now or len(keys) == len(self._held)))
            for key in keys
        }

    def _refusal(self, left_out: dict[str, str]) -> str:
        causes = _listed(left_out)
        return causes if self._path.is_file() else f"Nothing in {self._path} can be read. {causes}"


def _listed(left_out: dict[str, str]) -> str:
    causes = [_with_name(name, cause) for name, cause in left_out.items()]
    more = f" {len(causes) - _CAUSES_SHOWN} more failed too." * (len(causes) > _CAUSES_SHOWN)
    return " ".join(causes[:_CAUSES_SHOWN]) + more


def _owners(key: str) -> Iterator[str]:
    """The names of each file and folder that the key may belong to."""
    return (key[: each.start()] for each in re.finditer(rf"[#{re.escape(os.sep)}]|\Z", key))


def _size(file: Path) -> int:
    """One huge file is left out by itself, so it counts for no more than the largest that is read."""
    try:
        return min(file.stat().st_size, MAX_MEGABYTES * 2**20)
    except OSError:
        return 0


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
    title = document.title and legible(document.title)
    return replace(document, key=key, title=title, text=legible(document.text))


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
