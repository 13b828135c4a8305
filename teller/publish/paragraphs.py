"""Findings, rulings and changes as plain text with links, for a text email, Slack or a webhook."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from zoneinfo import ZoneInfo

from teller.delivery.messages import Link
from teller.publish.changes import what_changed, why_changed
from teller.publish.claims import Row
from teller.publish.lead import Lead
from teller.publish.page import counted, is_web_link, when_seen
from teller.publish.proof import main_proof
from teller.publish.quotes import quoted
from teller.publish.reach import who_reports
from teller.publish.speakers import whose_claim

_MOST_TOLD = 30
_PAGES = {"finding": "findings", "claim": "claims", "story": "stories"}


@dataclass(frozen=True)
class Paragraph:
    text: str
    links: tuple[Link, ...] = ()


def page_of(kind: str, row: Row, base: str) -> str | None:
    """The address of a row's finding, claim or story. None unless the desk's own, `base`, is known."""
    return f"{base}/{_PAGES[kind]}/{row[f'{kind}_id']}" if base and row.get(f"{kind}_id") else None


def paragraphs_of(lead: Lead, zone: ZoneInfo, base: str) -> Iterator[Paragraph]:
    told = [
        paragraph
        for story in lead.stories[: lead.shown]
        for paragraph in _under(
            story.name and f"Story: {story.name}", (_finding(each, zone, base) for each in story.findings)
        )
    ][:_MOST_TOLD]
    yield from told
    yield from _more(lead.count - len(told), "more finding")
    ruled = [Paragraph(_in_words(e, zone), _links(e, base, _articles(e))) for e in lead.ruled[: lead.shown]]
    yield from _under("Ruled false or misleading, and still carried:", ruled)
    yield from _more(len(lead.ruled) - len(ruled), "more ruled claim")
    changes = [Paragraph(f"{what_changed(e)}\n{why_changed(e)}", _links(e, base)) for e in lead.told_changes]
    yield from _under("Changed since yesterday:", changes)
    yield from _more(len(lead.notable_changes) - len(changes), "more change")
    for heading, claims in (
        ("Widely reported, and not confirmed:", lead.widespread),
        ("Also on this beat:", lead.rest),
    ):
        yield from _under(heading, (_reported(each, base) for each in claims))


def _under(heading: str | None, paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph]:
    for at, each in enumerate(paragraphs):
        yield replace(each, text=f"{heading}\n{each.text}") if heading and not at else each


def _more(count: int, noun: str) -> Iterator[Paragraph]:
    if count > 0:
        yield Paragraph(f"The report has {counted(count, noun)}.")


def _links(row: Row, base: str, articles: Iterable[tuple[str, str | None]] = ()) -> tuple[Link, ...]:
    pages = [(f"The {kind}", page_of(kind, row, base)) for kind in _PAGES]
    return tuple(
        dict.fromkeys(Link(name, url) for name, url in (*pages, *articles) if url and is_web_link(url))
    )


def _articles(claim: Row) -> list[tuple[str, str | None]]:
    return [(each["publisher"], each["url"]) for each in claim["sightings"][:1]]


def _finding(finding: Row, zone: ZoneInfo, base: str) -> Paragraph:
    row = finding | {"claim_id": finding["verdict"] and finding["claim_id"]}
    if not finding["proof"]:
        claim = finding["verdict"]
        return Paragraph(_in_words(claim, zone), _links(row, base, _articles(claim)))
    articles = [(each["outlet"], each["url"]) for _, each in main_proof(finding)]
    if (ruled := finding["ruled"]) and not ruled["claim_id"]:
        articles.append((ruled["ruled_by"], ruled["url"]))
    return Paragraph(_compared(finding, zone), _links(row, base, articles))


def _reported(claim: Row, base: str) -> Paragraph:
    said = f"Attributed to {claim['speaker']}. " if claim["speaker"] else ""
    row = claim | {"story_id": claim["story"] and claim["story_id"]}
    words = f"“{claim['claim']}” {said}{who_reports(claim) or claim['publisher']}"
    return Paragraph(words, _links(row, base, _articles(claim)))


def _compared(finding: Row, zone: ZoneInfo) -> str:
    lines = [f"{finding['kind'].capitalize()}: {finding['summary']}"]
    lines += [
        f"{label}“{each['sentence']}” ({each['outlet']}, {when_seen(each, zone, with_time=True)})"
        for label, each in main_proof(finding)
    ]
    if finding["notice"]:
        lines.append(f"Its note: “{finding['notice']}”")
    if (ruled := finding["ruled"]) and ruled["claim_id"]:
        lines.append(f"Ruled {ruled['rating']} by {ruled['ruled_by']}: {ruled['reason']}")
    claim = finding["verdict"]
    if ruled and claim and claim["ruling"] and claim["claim_id"] != ruled["claim_id"]:
        lines.append(
            f"This wording was ruled {claim['ruling']} by {claim['ruled_by']}: {claim['ruling_reason']}"
        )
    return "\n".join(lines)


def _in_words(claim: Row, zone: ZoneInfo) -> str:
    sided = [
        each for each in claim["citations"] if each["stance"] != "neutral" and claim["status"] != "unverified"
    ]
    quotes = [_cited(each, claim["claim"]) for each in sided[:2]]
    seen = [
        f"{each['publisher']}, {when_seen(each, zone)}"
        + (f": “{each['title']}”" if each["title"] not in (None, "", claim["claim"]) else "")
        for each in claim["sightings"][:1]
    ]
    if claim["ruling"]:
        ruling = f"By {claim['ruled_by']}: {claim['ruling_reason']}"
        opening = [f"Ruled {claim['ruling']}: {claim['claim']}", ruling, claim["conflict_in_words"]]
    else:
        opening = [claim["conflict_in_words"], f"{claim['status'].capitalize()}: {claim['claim']}"]
    return "\n".join(filter(None, [*opening, whose_claim(claim), *seen, *quotes]))


def _cited(citation: Row, claim: str) -> str:
    words = f"{citation['checker'] or citation['source']} ({citation['stance']}): {quoted(citation, claim)}"
    if not citation["is_worked_out"]:
        return words
    return f"Worked out from {words}" + (f"\n{citation['url']}" if is_web_link(citation["url"]) else "")
