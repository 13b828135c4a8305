"""A page that an article cites, as evidence."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from urllib.parse import urlsplit

from teller.evidence.reviews import reviews_on_page
from teller.evidence.sources import Document
from teller.evidence.trusted_prose import trusted_part
from teller.ingest.pages import read_page
from teller.ingest.records import UnreadableError
from teller.text.language import detect_language
from teller.text.papers import is_retracted, without_references

MOST_CHARACTERS = 100_000
_NOT_TEXT = ("image/", "audio/", "video/", "application/json", "text/csv")


@dataclass(frozen=True)
class CitedPage:
    url: str
    """Where the link's redirects ended."""
    documents: Sequence[Document]
    """Its text or, for a fact-check, its ratings."""
    omissions: Sequence[str] = ()

    @property
    def source(self) -> str:
        """The name beside its quotes."""
        return f"{(urlsplit(self.url).hostname or '').removeprefix('www.')} (cited by the article)"


def read_cited_page(
    body: bytes, url: str, media_type: str, charset: str | None, now: datetime, languages: Collection[str]
) -> CitedPage:
    """From HTML or PDF. Raises `InputError` when none of it can be taken as fact."""
    omissions: list[str] = []
    if body[:1000].lstrip().startswith(b"%PDF-"):
        from teller.documents.pdf.reader import read_pdf

        prose = read_pdf(body)
        document, omissions = Document(url, prose.text, prose.title, url), list(prose.omissions)
    elif media_type.startswith(_NOT_TEXT):
        raise UnreadableError("It is neither a web page nor a PDF.")
    elif reviews := reviews_on_page(body, url, now, charset):
        return CitedPage(url, reviews)
    else:
        page = read_page(body, url, now, charset)
        if page.is_walled:
            raise UnreadableError("It is behind a paywall, a request for consent or a check for robots.")
        document = Document(url, page.text, page.title or None, url, page.published_at)
    text = without_references(document.text)
    if not text:
        raise UnreadableError("It holds no text.")
    if is_retracted(document.title or ""):
        raise UnreadableError("It is marked as retracted or withdrawn.")
    if (language := detect_language(text, None)) and language not in languages:
        raise UnreadableError(f"Its language, {language}, is not among ingest.languages.")
    if len(text) > MOST_CHARACTERS:
        # A sentence that is cut short could say something else.
        text = text[: max(text.rfind(end, 0, MOST_CHARACTERS) for end in ("\n\n", ". ")) + 1].rstrip()
        omissions.append(f"Only its first {MOST_CHARACTERS:,} characters were read.")
    kept, omission = trusted_part(replace(document, text=text))
    if not (kept and kept.text):
        raise UnreadableError(omission or "It holds no sentence.")
    return CitedPage(url, [kept], [*omissions, omission] if omission else omissions)
