"""Whether a model's text adds to what the reader has already: the quotes, and the rule's own words."""

import re
from difflib import SequenceMatcher

from teller.explain.excerpts import excerpt
from teller.explain.guard import statements
from teller.explain.records import Case
from teller.text.explanations import with_claim
from teller.text.facts import facts_of

MOST_QUOTED = 0.6
_A_COPY = 0.9
_FEWEST_NEW_WORDS = 2


def quoted_share(text: str, quote: str) -> float:
    """The share of the text's words that the quote also has, in the same order."""
    these, those = (re.findall(r"\w+", each.casefold()) for each in (text, quote))
    blocks = SequenceMatcher(None, these, those, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks) / max(1, len(these))


def adds_to(text: str, known: str) -> bool:
    """What it asserts has content words that the known text lacks."""
    return len(facts_of(" ".join(statements(text))).stems - facts_of(known).stems) >= _FEWEST_NEW_WORDS


def why_idle(case: Case, text: str) -> str | None:
    """Its reason must be in words of its own, or bring facts that the rule's explanation lacks."""
    whole, reason = with_claim(text, case.claim), " ".join(statements(text))
    if any(
        quoted_share(whole, quote.text) > MOST_QUOTED or quoted_share(reason, quote.text) > _A_COPY
        for quote in case.quotes
    ):
        return "It is mostly the quote again."
    given = facts_of(" ".join(quote.text for quote in case.quotes)).stems
    if not facts_of(reason).stems & given - facts_of(case.claim).stems:
        return "It only repeats the claim."
    known = case.built.replace(excerpt(case.claim), "")
    if quoted_share(reason, known) > MOST_QUOTED and not adds_to(text, f"{case.claim} {known}"):
        return "It adds nothing to the explanation that the rule gives."
    return None
