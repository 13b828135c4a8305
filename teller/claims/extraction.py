"""Scoring an article's statements, and choosing the few worth checking."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from teller.claims.context import reliance
from teller.claims.generated import generated_statements
from teller.claims.records import ArticleText, Statement
from teller.claims.settings import ClaimSettings
from teller.claims.statements import statements_in
from teller.claims.worthiness import Scorer
from teller.cognition.protocols import Generator
from teller.text.facts import covered, facts_of, overlap

_OPINION_FROM = 0.6
_REVISION_OVERLAP = 0.5


@dataclass(frozen=True)
class Extractor:
    settings: ClaimSettings
    scorer: Scorer
    generator: Generator | None = None

    def read(self, articles: Sequence[ArticleText]) -> list[list[Statement]]:
        """Each article's statements, scored or set aside."""
        found = [statements_in(article) for article in articles]
        if self.generator and articles:
            found = generated_statements(self.generator, articles, found, self.settings.per_article)
        claims = list(dict.fromkeys(each.claim for article in found for each in article if not each.reason))
        worths = dict(zip(claims, self.scorer.score(claims), strict=True))

        def scored(statement: Statement, article: ArticleText) -> Statement:
            if statement.reason:
                return statement
            worth = worths[statement.claim]
            is_opinion = (
                worth.nonfactual >= _OPINION_FROM and worth.checkworthy < self.settings.min_checkworthiness
            )
            return replace(
                statement,
                checkworthiness=worth.checkworthy,
                reason="opinion" if is_opinion else None,
                reliance=reliance(statement, article),
            )

        return [[scored(each, article) for each in own] for article, own in zip(articles, found, strict=True)]

    def choose(self, statements: Sequence[Statement], kept: Sequence[Statement] = ()) -> list[Statement]:
        """`kept`, then the best of the rest up to the limit, leaving out those that repeat one chosen."""
        worthy = [
            (_rank(each, position), each)
            for position, each in enumerate(statements)
            if not each.reason and each.checkworthiness >= self.settings.min_checkworthiness
        ]
        ranked = sorted(worthy, key=lambda pair: -pair[0])
        chosen = list(kept)
        for _, statement in ranked:
            if len(chosen) < self.settings.per_article and not any(
                _repeats(statement, old) for old in chosen
            ):
                chosen.append(statement)
        return chosen


def successors(earlier: Sequence[str], statements: Sequence[Statement]) -> dict[str, Statement]:
    """What each claim of an article's earlier version has become: itself, its revision, or nothing."""
    usable = [each for each in statements if not each.reason]
    likeness = [
        (
            facts_of(old).tokens == facts_of(new.claim).tokens,
            overlap(facts_of(old), facts_of(new.claim)),
            old,
            new,
        )
        for old in earlier
        for new in usable
    ]
    found: dict[str, Statement] = {}
    for _, share, old, new in sorted(likeness, key=lambda pair: pair[:2], reverse=True):
        if share >= _REVISION_OVERLAP and old not in found and new not in found.values():
            found[old] = new
    return found


def _rank(statement: Statement, position: int) -> float:
    """Most sentences of a news report score near 1. The best are early, short, specific and whole."""
    facts = facts_of(statement.claim)
    is_specific = bool(facts.figures or facts.names[1:])
    is_fragment = statement.sentence.part != "title" and statement.claim[-1].isalnum()
    return (
        statement.checkworthiness
        + 0.2 / (1 + position / 3)
        + 0.1 * is_specific
        - 0.1 * is_fragment
        - statement.reliance
        - 0.005 * max(0, len(facts.tokens) - 25)
    )


def _repeats(statement: Statement, chosen: Statement) -> bool:
    """Whether one only spells out the other, as an opening sentence does its headline."""
    short, long = sorted(
        (facts_of(statement.claim), facts_of(chosen.claim)), key=lambda facts: len(facts.stems)
    )
    return (
        covered(short, long) >= 0.8
        and short.numbers <= long.numbers
        and short.negations == long.negations
        and long.stems.issuperset(short.names[:1])
    )
