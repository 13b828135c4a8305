"""The desk's own files: a table of documents, one document, or a folder of either."""

import logging
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from evidence_sources.table_files import TABLE_SUFFIXES, read_table_file
from teller.documents.decoding import decode, visible
from teller.errors import InputError
from teller.evidence.reviews import reads_as_fact_check, reviews_on_page
from teller.evidence.sources import Changes, Context, Document
from teller.hashing import content_hash
from teller.ingest.formats import read_feed_file
from teller.ingest.links import canonical_link
from teller.ingest.pages import read_page
from teller.ingest.records import UnreadableError

log = logging.getLogger("teller.evidence")

_PROSE = {".txt", ".text", ".md", ".markdown"}
_PAGES = {".html", ".htm"}
_FEEDS = {".xml", ".rss", ".atom"}
_READABLE = TABLE_SUFFIXES | _PROSE | _PAGES | _FEEDS | {".pdf"}
_LARGEST_DOCUMENT = 50_000_000


class FileSource:
    def __init__(self, context: Context, path: str) -> None:
        self._path = Path(path)

    def changes(self, cursor: str | None) -> Iterator[Changes]:
        files = self._files()
        stamps = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
        stamp = content_hash("files/1", stamps)
        if stamp != cursor:
            documents = [document for file in files for document in _read(file) if document.text.strip()]
            yield Changes(documents=documents, cursor=stamp, complete=True)

    def _files(self) -> list[Path]:
        if self._path.is_file():
            return [self._path]
        if not self._path.is_dir():
            raise InputError(f"There is no file or folder at {self._path}: check the path.")
        # Hidden files are editors' and the system's; "~$" marks Excel's lock files.
        visible = [
            file
            for file in sorted(self._path.rglob("*"))
            if file.is_file()
            and not any(part.startswith((".", "~$")) for part in file.relative_to(self._path).parts)
        ]
        for file in visible:
            if file.suffix.lower() not in _READABLE:
                log.warning("Left out %s: Teller does not read that kind of file", file)
        return [file for file in visible if file.suffix.lower() in _READABLE]


def _read(file: Path) -> list[Document]:
    suffix = file.suffix.lower()
    if suffix in TABLE_SUFFIXES:
        return read_table_file(file).documents
    if suffix not in _READABLE:
        raise InputError(
            f"{file} is not a kind of file that Teller reads: use {' '.join(sorted(_READABLE))}."
        )
    if file.stat().st_size > _LARGEST_DOCUMENT:
        raise InputError(
            f"{file} is over the limit of {_LARGEST_DOCUMENT // 10**6} MB for a document: split it."
        )
    try:
        if suffix in _FEEDS:
            return _feed(file)
        return _page(file) if suffix in _PAGES else [_prose(file) if suffix in _PROSE else _pdf(file)]
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from error


def _feed(file: Path) -> list[Document]:
    try:
        entries = read_feed_file(file.read_bytes(), None, datetime.now(UTC)).entries
    except UnreadableError as error:
        raise InputError(f"{file} cannot be read as a feed. {error}") from error
    return [
        Document(each.link or each.guid or each.title, each.text, each.title, each.link, each.published_at)
        for each in entries
        if not reads_as_fact_check(each.title, each.link)
    ]


def _prose(file: Path) -> Document:
    text = re.sub(r"\r\n?", "\n", visible(decode(file.read_bytes()))).strip()
    if heading := re.match(r"# +(.+)\n", text):
        return Document(str(file), text[heading.end() :].strip(), heading[1].strip())
    return Document(str(file), text, _title(file))


def _page(file: Path) -> list[Document]:
    try:
        if reviews := reviews_on_page(file.read_bytes(), None, datetime.now(UTC)):
            return reviews
        page = read_page(file.read_bytes(), file.as_uri(), datetime.now(UTC))
    except UnreadableError as error:
        raise InputError(f"{file} cannot be read as a web page: {error}") from error
    url = canonical_link(page.url)
    if reads_as_fact_check(f"{page.title} {page.publisher}", url):
        log.warning("Left out %s: it is a fact-check with no rating that Teller can read", file)
        return []
    return [Document(str(file), page.text, page.title or _title(file), url, page.published_at)]


def _pdf(file: Path) -> Document:
    from pypdf import PdfReader
    from pypdf.errors import DependencyError, PyPdfError

    try:
        text = "\n\n".join(" ".join(page.extract_text().split()) for page in PdfReader(file).pages)
    except (PyPdfError, DependencyError) as error:
        raise InputError(f"{file} cannot be read as a PDF ({error}): export it again, unlocked.") from error
    if not text.strip():
        raise InputError(f"{file} holds no text: if it is a scan, put it through OCR first.")
    return Document(str(file), text, _title(file))


def _title(file: Path) -> str:
    return re.sub(r"[-_]+", " ", file.stem)
