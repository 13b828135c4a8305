"""A document among the desk's files: text, Markdown, HTML, Word, PDF or a saved feed."""

import re
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from teller.documents.blocks import Prose, tidy
from teller.documents.decoding import decode, legible
from teller.documents.markdown import read_markdown
from teller.documents.rows import tables_met
from teller.documents.text_files import read_text, text_in
from teller.documents.word import read_word
from teller.errors import InputError
from teller.evidence.reviews import fact_check, is_unrated_fact_check, reviews_on_page
from teller.evidence.sources import Document
from teller.evidence.tables.contents import FileContents
from teller.evidence.tables.in_prose import tables_in
from teller.evidence.trusted_prose import FACT_CHECK, document_of, trusted_part
from teller.ingest.formats import read_feed_file
from teller.ingest.links import canonical_link
from teller.ingest.pages import parse_html, read_saved_page, unread_parts
from teller.ingest.records import FailedEntry
from teller.statistics.tables.options import Setting
from teller.text.boilerplate import is_consent_wall
from teller.text.cells import is_worded
from teller.text.column_names import CLAIM, RATING, name_words
from teller.text.rejected_claims import marks_a_fact_check

_TEXT = {".txt", ".text"}
_MARKDOWN = {".md", ".markdown"}
_PAGES = {".html", ".htm", ".xhtml"}
_FEEDS = {".xml", ".rss", ".atom"}
PROSE_SUFFIXES = _TEXT | _MARKDOWN | _PAGES | _FEEDS | {".pdf", ".docx"}

_LARGEST_DOCUMENT = 50_000_000
_LONGEST_HEADLINE = 200
_LONGEST_FRONT_MATTER = 20_000
_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \r]*\n(.*?)\n(?:\1|\.\.\.)", re.DOTALL)
_FIELD = re.compile(r"[ \t]*+(?:- |(?P<name>[\w-]++) *+[:=])(?P<value>.*)")


def read_prose_file(file: Path, now: datetime, setting: Setting = Setting()) -> FileContents:  # noqa: B008
    """Its errors and omissions say "it", and leave naming the file to the caller."""
    with tables_met() as met:
        contents = _contents(file, now)
    prose = next((each for each in contents.documents if each.key == str(file) and not each.review), None)
    tables, omissions = tables_in(prose, met, setting) if prose else ([], [])
    return FileContents(contents.documents + tables, contents.omissions + omissions)


def _contents(file: Path, now: datetime) -> FileContents:
    if file.stat().st_size > _LARGEST_DOCUMENT:
        raise InputError(f"It is over the limit of {_LARGEST_DOCUMENT // 10**6} MB for a document: split it.")
    data, suffix = file.read_bytes(), file.suffix.lower()
    if suffix in _FEEDS:
        return _feed(data, now)
    if suffix in _PAGES:
        return _page(file, data, now)
    prose = _prose(data, suffix)
    if suffix in _TEXT and '"claimReviewed"' in prose.text:
        raise InputError("It holds fact-checks as ClaimReview, and is not prose: save it as .html or .json.")
    fields = _front_matter(decode(data)) if suffix in _MARKDOWN else []
    if any(marks_a_fact_check(name, value) for name, value in fields):
        return _stated_review(fields)
    title = prose.title or _title(file)
    # The headline may be a first line that nothing marks as one.
    headings = (title, _title(file), prose.text.partition("\n")[0])
    if any(is_unrated_fact_check(each, None, "") for each in headings if len(each) <= _LONGEST_HEADLINE):
        return FileContents([], [FACT_CHECK])
    return _trusted(Document(str(file), prose.text, title), prose.omissions)


def _trusted(document: Document, omissions: list[str]) -> FileContents:
    kept, omission = trusted_part(document)
    own = [omission] if omission else []
    return FileContents([kept], [*omissions, *own]) if kept else FileContents([], own)


def _front_matter(text: str) -> list[tuple[str, str]]:
    """Names and values, in YAML or TOML. Each item of a list has the list's name."""
    block = _FRONT_MATTER.match(text[:_LONGEST_FRONT_MATTER])
    fields: list[tuple[str, str]] = []
    for found in filter(None, map(_FIELD.match, block[2].splitlines() if block else [])):
        fields.append((found["name"] or (fields[-1][0] if fields else ""), tidy(found["value"]).strip("\"'")))
    return fields


def _stated_review(fields: list[tuple[str, str]]) -> FileContents:
    """A title is never taken for the claim, since it may give the correction instead."""
    claim, rating = (
        next((value for each in names for name, value in fields if each.fullmatch(name_words(name))), "")
        for names in (CLAIM, RATING)
    )
    if is_worded(claim) and rating:
        return FileContents([fact_check(claim, rating, None, None, None)])
    return FileContents([], [FACT_CHECK])


def _prose(data: bytes, suffix: str) -> Prose:
    if suffix == ".pdf":
        from teller.documents.pdf.reader import read_pdf

        return read_pdf(data)
    if suffix == ".docx":
        return read_word(data)
    text = text_in(data)
    return read_markdown(text) if suffix in _MARKDOWN else read_text(text)


def _feed(data: bytes, now: datetime) -> FileContents:
    feed = read_feed_file(data, None, now)
    documents, omissions = [], [feed.fault] if feed.fault else []
    for entry in feed.entries:
        if isinstance(entry, FailedEntry):
            omissions.append(f'"{entry.title}" cannot be read. {entry.cause}')
            continue
        # An empty title is part of the ids of documents that are already stored.
        kept, omission = trusted_part(replace(document_of(entry), title=entry.title))
        documents += [kept] if kept else []
        if omission == FACT_CHECK:
            omissions.append(f'"{entry.title}" is a fact-check with no rating that Teller can read.')
        elif omission:
            omissions.append(f'"{entry.title}": {omission}')
    return FileContents(documents, omissions)


def _page(file: Path, data: bytes, now: datetime) -> FileContents:
    if b'<meta name="generator" content="Teller"' in data[:2000]:
        raise InputError("It is one of Teller's own reports, which are never evidence.")
    if reviews := reviews_on_page(data, None, now):
        return FileContents(reviews)
    page = read_saved_page(data, file.absolute().as_uri(), now)
    url = canonical_link(page.url)
    sections = parse_html(data).xpath("//meta[@property='article:section' or @name='category']/@content")
    if is_unrated_fact_check(page.publisher, None, "") or any(
        marks_a_fact_check("section", each) for each in sections
    ):
        return FileContents([], [FACT_CHECK])
    if is_consent_wall(page.text.split("\n\n")):
        return FileContents([], ["It is a request for consent to cookies: save the page that is behind it."])
    document = Document(str(file), page.text, page.title or _title(file), url, page.published_at)
    walled = ["The rest of it seems to be behind a paywall or a check for robots."] * page.is_walled
    return _trusted(document, walled + unread_parts(data))


def _title(file: Path) -> str:
    return tidy(re.sub(r"[-_]+", " ", legible(file.stem)))
