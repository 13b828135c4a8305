"""Why a sentence is not a claim to hold against its outlet."""

import re
from dataclasses import replace
from urllib.parse import unquote

from teller.claims.records import ArticleText, Reason, Statement
from teller.text.assertions import is_opinion, is_prediction, is_question, names_comment
from teller.text.debunking import (
    disowns,
    falsehood_in,
    gives_verdict,
    is_correction,
    labels_a_fact_check,
    refutes_previous,
)
from teller.text.fact_checks import rules_on_a_claim
from teller.text.facts import Facts, covered, facts_of
from teller.text.signposts import is_signpost

# The share of a statement's words that a debunked sentence must hold for it to be the same falsehood.
_REPEATS_FROM = 0.7
# The share of a falsehood's own words that a longer statement must hold to repeat it.
_HOLDS_FROM = 0.6


def is_fact_check(article: ArticleText) -> bool:
    """Whether the article is a fact-check. One repeats a falsehood in many forms, so it gives no claims."""
    address = unquote(article.url or "")
    # A section's name is read as the label that it would be in a headline.
    labels = [f"{section}:" for section in [*article.categories, *address.split("/")[3:-1]]]
    return (
        any(labels_a_fact_check(heading[:500]) for heading in [article.title, address, *labels])
        or gives_verdict(article.title)
        or rules_on_a_claim(article.text)
    )


def is_comment(article: ArticleText) -> bool:
    """Whether the article is a column. Its headline is the writer's view, but its facts are still checked."""
    title_parts = re.split(r": | \| ", article.title)
    labels = title_parts if len(title_parts) > 1 else []
    return any(map(names_comment, [*article.categories, *(article.url or "").split("/")[3:-1], *labels]))


def kind_of(statement: str) -> Reason | None:
    """What the wording alone shows the statement to be, if it is not an assertion of fact."""
    if is_question(statement):
        return "question"
    if is_signpost(statement):
        return "signpost"
    if is_prediction(statement):
        return "prediction"
    return "opinion" if is_opinion(statement) else None


def with_debunked_set_aside(article: ArticleText, statements: list[Statement]) -> list[Statement]:
    """Sets aside each denial, and every wording of the falsehood that it denies."""
    if is_fact_check(article):
        return [replace(each, reason="debunked") for each in statements]
    wordings = [" ".join(each.sentence.wording.split()) for each in statements]
    refuting = {
        at for at, wording in enumerate(wordings) if refutes_previous(wording, wordings[at - 1] if at else "")
    }
    denied = {at for at, wording in enumerate(wordings) if disowns(wording)}
    denied |= {at - 1 for at in refuting if at}
    corrections = {at for at, wording in enumerate(wordings) if is_correction(wording)}
    denials = [(facts_of(wordings[at]), facts_of(falsehood_in(wordings[at]))) for at in denied - corrections]

    # A headline's falsehood is what its article reports, so longer sentences are searched for it too.
    headlined = [
        facts_of(falsehood)
        for at in denied - corrections
        if statements[at].sentence.part == "title"
        and (falsehood := falsehood_in(wordings[at])) != wordings[at]
    ]

    def repeats_one(statement: Statement) -> bool:
        facts = facts_of(statement.claim)
        return any(_repeats(facts, *each) for each in denials) or any(
            _holds(facts, each) for each in headlined
        )

    marked = denied | refuting | corrections
    return [
        replace(each, reason="debunked") if at in marked or repeats_one(each) else each
        for at, each in enumerate(statements)
    ]


def _repeats(statement: Facts, denial: Facts, falsehood: Facts) -> bool:
    """Whether the statement repeats the falsehood, and not just the true part of its denial."""
    if covered(statement, denial) >= _REPEATS_FROM and statement.numbers <= denial.numbers:
        return max(covered(statement, falsehood), covered(falsehood, statement)) >= 0.5
    return False


def _holds(statement: Facts, falsehood: Facts) -> bool:
    is_held = covered(falsehood, statement) >= _HOLDS_FROM and falsehood.numbers <= statement.numbers
    return is_held and len(falsehood.stems) >= 2
