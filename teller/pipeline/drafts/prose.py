"""A draft, or a document given with it, from text, Markdown, Word, HTML or PDF.

Errors and omissions say "it", and leave naming the file to the caller.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

from teller.documents.blocks import Block, Prose, paragraphs_of, rejoined, text_of
from teller.documents.copy import parts_of_copy
from teller.documents.lengths import check_rough_length
from teller.documents.markdown import read_markdown
from teller.documents.rows import tables_met
from teller.documents.text_files import read_text, text_in
from teller.documents.typed_lines import typed_line_rule
from teller.documents.word import read_word
from teller.drafts.records import DraftText, GivenFile, Paragraph, Quote, Reference
from teller.errors import InputError
from teller.evidence.sources import Document
from teller.evidence.tables.in_prose import tables_in
from teller.evidence.tables.passages import name_of
from teller.pipeline.drafts.table_files import guesses_in, series_of
from teller.statistics.tables.options import Setting
from teller.text.boilerplate import is_consent_wall
from teller.text.copy_marks import is_stamp
from teller.text.wording import fold

_LONGEST_WORD = 1_000
_MARKDOWN = (".md", ".markdown")
_PAGES = (".html", ".htm", ".xhtml")
PROSE_SUFFIXES = (".txt", ".text", *_MARKDOWN, ".docx", *_PAGES, ".pdf")


def draft_in(file: GivenFile, most_words: int) -> DraftText:
    suffix = Path(file.name).suffix.lower()
    if suffix in _PAGES:
        from teller.ingest.page_story import story_blocks

        prose = _page(story_blocks(file.content))
    else:
        prose = _prose(file.content, suffix, most_words)
    if suffix == ".pdf":
        # A single page repeats nothing by which to know its header and footer.
        blocks = rejoined([each for each in prose.blocks if not is_stamp(each.text)])
    else:
        blocks = _with_title(prose)
    return DraftText([Paragraph(text, part) for part, text in parts_of_copy(blocks)], prose.omissions)


def document_in(file: GivenFile, now: datetime, most_words: int) -> Reference:
    suffix, published_at = Path(file.name).suffix.lower(), None
    with tables_met() as met:
        if suffix in _PAGES:
            from teller.ingest.page_story import document_blocks

            prose = _page(document_blocks(file.content))
        else:
            prose = _prose(file.content, suffix, most_words)
    title, omissions = prose.title, list(prose.omissions)
    blocks = _with_title(prose)
    if suffix in _PAGES and blocks:
        from teller.ingest.pages import read_saved_page, unread_parts

        page = read_saved_page(file.content, "file:///", now)
        title, published_at = page.title, page.published_at
        omissions += ["The rest of it seems to be behind a paywall or a check for robots."] * page.is_walled
        omissions += unread_parts(file.content)
        blocks = _with_title(Prose("", title, blocks=blocks))
    quotes = list(_quotes(paragraphs_of(blocks), file.name))
    text = "\n\n".join(each.text for each in quotes)
    document = Document(file.name, text, title or name_of(Path(file.name)), published_at=published_at)
    tables, unread = tables_in(document, met, Setting(now=now))
    omissions += [*unread, *dict.fromkeys(guesses_in(tables))]
    return Reference(file.name, quotes, series_of(tables), published_at, omissions)


def _prose(data: bytes, suffix: str, most_words: int) -> Prose:
    if suffix == ".pdf":
        from teller.documents.pdf.reader import read_pdf

        return read_pdf(data, most_words)
    if suffix == ".docx":
        return read_word(data, most_words)
    text = text_in(data)
    # A picture that is saved inside Markdown is one very long word.
    check_rough_length(sum(min(len(word), _LONGEST_WORD) for word in text.split()), most_words)
    if suffix in _MARKDOWN:
        return read_markdown(text, with_pictures=True, line_rule=typed_line_rule)
    return read_text(text, typed_line_rule)


def _page(blocks: Sequence[Block]) -> Prose:
    if is_consent_wall([each.text for each in blocks]):
        raise InputError("It is a request for consent to cookies: save the page that is behind it.")
    return Prose("", blocks=blocks)


def _with_title(prose: Prose) -> list[Block]:
    """A title that only the file's metadata gives is put first."""
    is_shown = not prose.title or any(
        each.role == "heading" and fold(prose.title) == fold(text_of([each])) for each in prose.blocks
    )
    return [*([] if is_shown else [Block(prose.title or "", "heading")]), *prose.blocks]


def _quotes(paragraphs: Sequence[Block], source: str) -> Iterator[Quote]:
    for number, each in enumerate(paragraphs, 1):
        yield Quote(each.text, source, f"page {each.page}" if each.page else f"paragraph {number}")
