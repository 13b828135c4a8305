"""NCBI's E-utilities, which PubMed and LitCovid are both read through."""

import os
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, timedelta

from lxml import etree

from teller.errors import TellerError
from teller.evidence.sources import Changes, Context, Document
from teller.text.dates import parse_date
from teller.text.note_marks import cites, is_ordinal_ending
from teller.web.client import Response
from teller.web.errors import WebError
from teller.web.service import Service

EUTILS = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/"
# A search gives no more than this, however it is paged.
CAP = 9_999
# Records reach the search index a little after the date that they carry.
OVERLAP = timedelta(days=2)
# NCBI asks for POST from about 200.
_IDS_A_REQUEST = 150
# A retracted paper or a retraction notice. Their labels have changed over the years, and these ids have not.
_UNTRUSTED = (
    ".//PublicationType[@UI='D016441' or @UI='D016440']"
    " | .//CommentsCorrections[@RefType='RetractionIn' or @RefType='ExpressionOfConcernIn']"
)
_UNTRUSTED_SEARCH = '"retracted publication"[pt] OR hasexpressionofconcernin'


class Entrez:
    def __init__(self, context: Context, url: str) -> None:
        self._context = context
        key, contact = os.environ.get("NCBI_API_KEY") or None, context.web.settings.contact
        self._service = Service(context.web, url, per_second=10 if key else 3)
        email = contact if "@" in contact else None
        self._identity = {"db": "pubmed", "tool": "teller", "email": email, "api_key": key}

    def search(self, term: str, most: int, **filters: object) -> tuple[int, list[str]]:
        """How many records match, and the first `most` of their ids."""
        result = self._ask("esearch.fcgi", term=term, retmax=most, **filters)
        if not (count := result.findtext("Count", "")).isdecimal():
            raise WebError("PubMed answered a search with no count.")
        return int(count), [each.text or "" for each in result.iterfind("IdList/Id")]

    def windows(self, term: str, dated: str, first: date, last: date) -> Iterator[tuple[date, list[str]]]:
        """Every match, oldest first, as each window's last day and its ids. A full window is halved."""
        count, ids = self.search(
            term, CAP, datetype=dated, mindate=f"{first:%Y/%m/%d}", maxdate=f"{last:%Y/%m/%d}"
        )
        if count <= len(ids):
            yield last, ids
        elif first >= last:
            raise TellerError(f"PubMed has {count:,} matches on {first} alone: narrow the query.")
        else:
            middle = first + (last - first) // 2
            yield from self.windows(term, dated, first, middle)
            yield from self.windows(term, dated, middle + timedelta(days=1), last)

    def abstracts(self, pmids: Sequence[str]) -> Iterator[tuple[str, Changes]]:
        """Pages of them, each with the last id that it covers. Retracted and deleted ones are withdrawn."""
        for start in range(0, len(pmids), _IDS_A_REQUEST):
            wanted = pmids[start : start + _IDS_A_REQUEST]
            records = self._ask("efetch.fcgi", id=",".join(wanted), retmode="xml")
            documents, withdrawn = [], [each.text or "" for each in records.iterfind("DeleteCitation/PMID")]
            for record in records.iterchildren("PubmedArticle", "PubmedBookArticle"):
                document = _document(record, self._context.now)
                if record.xpath(_UNTRUSTED):
                    withdrawn.append(document.key)
                elif document.text:
                    documents.append(document)
            yield wanted[-1], Changes(documents=documents, withdrawn=withdrawn)

    def retractions(self, since: date) -> Changes:
        """One search of all PubMed's changed records costs less than fetching the held ones again."""
        if not self._context.held:
            return Changes()
        found = self.windows(_UNTRUSTED_SEARCH, "mdat", since - OVERLAP, self._context.now.date())
        return Changes(withdrawn=[pmid for _, ids in found for pmid in ids if pmid in self._context.held])

    def _ask(self, path: str, **query: object) -> etree._Element:
        return self._service.get(path, self._identity | query, _read)


def _read(response: Response) -> etree._Element:
    try:
        root = etree.fromstring(response.body, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise WebError("PubMed answered with broken XML.", retry_after=1) from error
    if refusal := root.findtext("ERROR"):
        raise WebError(f"PubMed refused the request: {refusal[:200].rstrip('.')}.")
    if root.tag not in ("eSearchResult", "PubmedArticleSet"):
        raise WebError("PubMed answered with something that is not a result.")
    return root


def _document(record: etree._Element, now: datetime) -> Document:
    pmid = record.findtext("*/PMID", "")
    titles = record.xpath("*/Article/ArticleTitle | */ArticleTitle") or record.xpath("*/Book/BookTitle")
    sections = record.xpath("*/Article/Abstract/AbstractText | */Abstract/AbstractText")
    return Document(
        key=pmid,
        text="\n\n".join(filter(None, map(_words, sections))),
        title=_words(titles[0]) if titles else None,
        url=f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/",
        published_at=_date(record, now),
    )


def _date(record: etree._Element, now: datetime) -> datetime | None:
    """The day that it came out: an issue's own date is often a season, or months ahead."""
    for path in (".//ArticleDate", ".//PubMedPubDate[@PubStatus='pubmed']", ".//PubDate"):
        if (stated := record.find(path)) is not None:
            month, day = stated.findtext("Month", "1"), stated.findtext("Day", "1")
            if year := re.search(r"\b(1[89]|20)\d\d\b", " ".join(stated.itertext())):
                written = (
                    f"{year[0]}-{month:0>2}-{day:0>2}" if month.isdecimal() else f"{day} {month} {year[0]}"
                )
                return parse_date(written, now) or min(now, datetime(int(year[0]), 1, 1, tzinfo=UTC))
    return None


def _words(element: etree._Element) -> str:
    """Run together, 10<sup>3</sup> would be quoted as 103. It is written 10^3, and a citation is dropped."""
    return " ".join(_spelled_out(element).split())


def _spelled_out(element: etree._Element) -> str:
    text = element.text or ""
    for child in element:
        inner, after = _spelled_out(child) if isinstance(child.tag, str) else "", child.tail or ""
        text += (_raised(inner, text, after) if child.tag == "sup" else inner) + after
    return text


def _raised(mark: str, before: str, after: str) -> str:
    if is_ordinal_ending(mark, before):
        return mark
    return "" if cites(mark, before, after) else f"^{mark}"
