"""A draft's sentences as the claims that the desk's sources and rulings are searched for."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate

from teller.claims.context import context_of
from teller.claims.records import ArticleText
from teller.claims.statements import MAX_SENTENCES, statements_in
from teller.drafts.records import DraftText
from teller.items import ClaimContext

_NOT_ASSERTED = ("question", "opinion", "debunked", "signpost")


@dataclass(frozen=True)
class DraftClaim:
    claim: str
    """The sentence without its attribution, and with names for its pronouns where they are sure."""
    context: ClaimContext
    is_asserted: bool = True
    """False of a question, an opinion, and a falsehood that the draft itself calls false."""


def claims_of(draft: DraftText, now: datetime) -> list[DraftClaim]:
    """One for each sentence."""
    sentences = draft.sentences
    headline = next((each.text for each in draft.paragraphs if each.part == "headline"), "")
    story = ArticleText(headline, "\n\n".join(each.text for each in draft.paragraphs if each.part == "text"))
    claims = [DraftClaim(each.text, context_of(story, now)) for each in sentences]
    for first in range(0, len(sentences), MAX_SENTENCES):
        some = sentences[first : first + MAX_SENTENCES]
        pieces = [("\n\n" if not each.start else " ") + each.text for each in some]
        starts = list(accumulate(map(len, pieces), initial=0))
        for each in statements_in(ArticleText("", "".join(pieces))):
            number = first + bisect_right(starts, each.sentence.start_offset) - 1
            context = context_of(story, now, each.speaker)
            claims[number] = DraftClaim(each.claim, context, each.reason not in _NOT_ASSERTED)
    return claims
