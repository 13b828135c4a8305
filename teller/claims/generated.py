"""Claims written by a language model, kept only where the article bears them out."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from teller.claims.reasons import kind_of
from teller.claims.records import ArticleText, Statement
from teller.cognition.protocols import Generator
from teller.text.doubt import doubts
from teller.text.facts import covered, facts_of
from teller.text.pronouns import opening_pronoun
from teller.text.trimmings import list_items

log = logging.getLogger(__name__)

_PROMPT = """\
Article: {article}

List up to {count} factual claims that this article makes, the most important first, one on each line. \
Write each as a full sentence that makes sense alone. Use only the article's own names and figures.
Claims:"""
_ARTICLE_CHARACTERS = 6000
_TOKENS_PER_CLAIM = 60


def generated_statements(
    generator: Generator, articles: Sequence[ArticleText], own: Sequence[list[Statement]], count: int
) -> list[list[Statement]]:
    """Replaces each article's `own` claims. An article for which nothing usable is written keeps them."""
    prompts = [
        _PROMPT.format(article=f"{article.title}\n{article.text}"[:_ARTICLE_CHARACTERS], count=count)
        for article in articles
    ]
    drafts = generator.generate(prompts, _TOKENS_PER_CLAIM * count)
    results = []
    for article, statements, draft in zip(articles, own, drafts, strict=True):
        if draft.text is None:
            log.warning(
                "No claims were written for %r (%s): its own sentences are used.", article.title, draft.reason
            )
        lines = [line for line in dict.fromkeys(list_items(draft.text or "")) if len(line.split()) >= 3]
        written = [_anchored(line, article, statements) for line in lines] if statements else []
        usable = any(each.reason is None for each in written)
        results.append([each for each in statements if each.reason or not usable] + written)
    return results


def _anchored(claim: str, article: ArticleText, statements: list[Statement]) -> Statement:
    """Ties the claim to the sentence it is most like, whose place, speaker and faults it takes."""
    facts, whole = facts_of(claim), facts_of(f"{article.title}\n{article.text}"[:_ARTICLE_CHARACTERS])
    anchor = max(statements, key=lambda each: covered(facts, facts_of(each.claim)))
    source = facts_of(anchor.claim)
    grounded = (
        whole.stems.issuperset(facts.names)
        and set(whole.tokens).issuperset(facts.figures + facts.dates)
        and facts.negations == source.negations
        and (bool(doubts(claim)) or not doubts(anchor.claim) or anchor.reason == "debunked")
        and covered(facts, source) >= 0.5
    )
    # Supplying the context is what the model is for, but its choice of who "he" or "she" is would be a guess.
    is_supplied = anchor.reason == "needs_context" and not opening_pronoun(anchor.claim)
    inherited = None if is_supplied else anchor.reason
    return replace(anchor, claim=claim, reason=(inherited or kind_of(claim)) if grounded else "ungrounded")
