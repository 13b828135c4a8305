"""Which sentences state a fact that their documents should bear out, and what to say when none does."""

from teller.claims.worthiness import Scorer
from teller.drafts.comparing import Compared
from teller.drafts.records import DraftSentence, Problem
from teller.drafts.shelf import Shelf
from teller.text.assertions import is_opinion, is_question
from teller.text.terms import terms_in

_NONFACTUAL = 0.5
_FEWEST_TERMS = 3


def states_a_fact(sentence: DraftSentence, worthiness: Scorer) -> bool:
    """False of a question, an opinion, a label, and colour that has no name, figure or date in it."""
    text, terms = sentence.text, terms_in(sentence.text)
    if is_question(text) or is_opinion(text) or len(terms) < _FEWEST_TERMS:
        return False
    return worthiness.score([text])[0].nonfactual < _NONFACTUAL


def not_found(sentence: DraftSentence, compared: Compared, shelf: Shelf) -> Problem:
    text = sentence.text
    return Problem("not_found", text, None, 0, len(text), "None of the documents bears this out.")
