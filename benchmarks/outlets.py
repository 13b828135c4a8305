"""Each outlet's claims on a day, and the other outlets as its trusted sources as of that day."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from benchmarks.news_days import Listed
from teller.claims.context import context_of
from teller.claims.extraction import Extractor
from teller.claims.records import ArticleText, Statement
from teller.claims.worthiness import Worthiness
from teller.evaluation.claim_sets import Abstract
from teller.evaluation.lab import Lab
from teller.evidence.retrieval import Carrier, Query, Retriever
from teller.text.trimmings import without_outlet


@dataclass(frozen=True)
class NewsClaim:
    listed: Listed
    statement: Statement

    @property
    def query(self) -> Query:
        listed = self.listed
        published = datetime.fromisoformat(listed.published)
        article = ArticleText(listed.title, listed.teaser, listed.link)
        context = context_of(article, published, self.statement.speaker)
        carrier = Carrier(listed.link, listed.title, listed.teaser)
        return Query(self.statement.claim, [carrier], made_at=published, context=context)


def days_from(first: date, count: int) -> list[date]:
    return [first + timedelta(days=number) for number in range(count)]


def claims_on(
    lab: Lab, listed: Sequence[Listed], days: Sequence[date]
) -> Iterator[tuple[date, list[NewsClaim]]]:
    """What a desk would take from each day's new and edited items. An outlet's wording is counted once."""
    extractor = Extractor(lab.workspace.config.claims, Worthiness(lab.workspace.config.compute.device))
    seen: set[tuple[str, str]] = set()
    for day in days:
        new = [each for each in listed if each.first_seen.date() == day]
        read = extractor.read([ArticleText(each.title, each.teaser, each.link) for each in new])
        claims = {
            (each.outlet, statement.claim): NewsClaim(each, statement)
            for each, statements in zip(new, read, strict=True)
            for statement in extractor.choose(statements)
        }
        yield day, [claim for key, claim in claims.items() if key not in seen]
        seen |= claims.keys()


def trusted_on(lab: Lab, listed: Sequence[Listed], day: date) -> dict[str, Retriever]:
    """Per outlet, all that it had published by the end of the day. An item with no teaser is its headline."""
    latest = {each.link: each for each in listed if each.first_seen.date() <= day}
    return {
        outlet: lab.retriever(
            f"{outlet}/news-days",
            {
                link: Abstract(title, each.teaser or title, each.published)
                for link, each in latest.items()
                if each.outlet == outlet and (title := without_outlet(each.title))
            },
        )
        for outlet in sorted({each.outlet for each in latest.values()})
    }


def together(retrievers: Sequence[Retriever]) -> Retriever:
    return replace(retrievers[0], indexes=[index for each in retrievers for index in each.indexes])
