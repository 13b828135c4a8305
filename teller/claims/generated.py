"""Claims written by a language model, kept only where the article bears them out."""

import logging
import re
from collections.abc import Sequence
from dataclasses import replace

from teller.claims.facts import covered, facts_of
from teller.claims.reasons import kind_of
from teller.claims.records import Statement, Story
from teller.cognition.protocols import Generator

log = logging.getLogger(__name__)

_PROMPT = """\
Article: {article}

List up to {count} factual claims that this article makes, the most important first, one on each line. \
Write each as a full sentence that makes sense alone. Use only the article's own names and figures.
Claims:"""
_ARTICLE_CHARACTERS = 6000
_TOKENS_PER_CLAIM = 60


def generated_statements(
    generator: Generator, stories: Sequence[Story], own: Sequence[list[Statement]], count: int
) -> list[list[Statement]]:
    """Replaces each story's `own` claims. A story for which nothing usable is written keeps them."""
    prompts = [
        _PROMPT.format(article=f"{story.title}\n{story.text}"[:_ARTICLE_CHARACTERS], count=count)
        for story in stories
    ]
    drafts = generator.generate(prompts, _TOKENS_PER_CLAIM * count)
    results = []
    for story, statements, draft in zip(stories, own, drafts, strict=True):
        if draft.text is None:
            log.warning(
                "No claims were written for %r (%s): its own sentences are used.", story.title, draft.reason
            )
        lines = [
            re.sub(r"^\s*(?:[-*•]|\d{1,2}[.)])\s+", "", line).strip()
            for line in (draft.text or "").splitlines()
        ]
        lines = [line for line in dict.fromkeys(lines) if len(line.split()) >= 3 and not line.endswith(":")]
        written = [_anchored(line, story, statements) for line in lines] if statements else []
        usable = any(each.reason is None for each in written)
        results.append([each for each in statements if each.reason or not usable] + written)
    return results


def _anchored(claim: str, story: Story, statements: list[Statement]) -> Statement:
    """Ties the claim to the sentence it is most like, whose place, speaker and faults it takes."""
    facts, article = facts_of(claim), facts_of(f"{story.title}\n{story.text}"[:_ARTICLE_CHARACTERS])
    anchor = max(statements, key=lambda each: covered(facts, facts_of(each.claim)))
    source = facts_of(anchor.claim)
    grounded = (
        article.stems.issuperset(facts.names)
        and set(article.tokens).issuperset(facts.figures + facts.dates)
        and facts.negations == source.negations
        and covered(facts, source) >= 0.5
    )
    # Supplying the context is what the model is for.
    inherited = None if anchor.reason == "needs_context" else anchor.reason
    return replace(anchor, claim=claim, reason=(inherited or kind_of(claim)) if grounded else "ungrounded")
