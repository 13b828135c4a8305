"""What is left of a trusted document once the claims that it rejects are taken out."""

from dataclasses import replace

from teller.evidence.reviews import reads_as_fact_check
from teller.evidence.sources import Document
from teller.ingest.records import Entry, FailedEntry
from teller.text.boilerplate import is_robot_check
from teller.text.fact_checks import rules_on_a_claim
from teller.text.rejected_claims import is_about_its_claim, lists_myths, rejected_paragraphs
from teller.text.stated_headlines import is_stated

FACT_CHECK = "It is a fact-check with no rating that Teller can read, and repeats what it rejects."
ROBOT_CHECK = "It is a site's check for robots: save the page that is behind it."

# A document with more than this share of its text in rejected claims and their answers is a fact-check.
_LARGEST_SHARE = 1 / 3
_QUOTED = 60


def document_of(entry: Entry) -> Document:
    """A feed's entry. Wires often give only a headline, which is then its text if it states something."""
    is_own_text = not (entry.text or isinstance(entry, FailedEntry)) and is_stated(entry.title)
    text = entry.title if is_own_text else entry.text
    return Document(
        entry.link or entry.guid or entry.title, text, entry.title or None, entry.link, entry.published_at
    )


def trusted_part(document: Document) -> tuple[Document | None, str | None]:
    """What may be taken as fact, if anything, and a sentence that says what was left out, if anything."""
    title, paragraphs = document.title or "", document.text.split("\n\n")
    if is_robot_check(document.text):
        return None, ROBOT_CHECK
    if reads_as_fact_check(title, document.url) or (len(paragraphs) > 1 and lists_myths(title)):
        return None, FACT_CHECK
    rejected = rejected_paragraphs(paragraphs)
    rest = "\n\n".join(each for at, each in enumerate(paragraphs) if at not in rejected)
    # A ruling that is still there belongs to no box, so it may be on anything in the document.
    if rules_on_a_claim(f"{title}\n\n{rest}"):
        return None, FACT_CHECK
    if not rejected:
        return document, None
    if len(rest) < (1 - _LARGEST_SHARE) * len(document.text) or is_about_its_claim(
        title, paragraphs, rejected
    ):
        return None, FACT_CHECK
    first = paragraphs[min(rejected)]
    opening = first[:_QUOTED] + "…" * (len(first) > _QUOTED)
    omission = (
        f'Paragraphs that set out a claim to reject it were left out: {len(rejected):,}, from "{opening}".'
    )
    return replace(document, text=rest), omission
