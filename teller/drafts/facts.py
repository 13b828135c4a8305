"""Which sentences state a fact that their documents should bear out, and what to say when none does."""

from collections.abc import Iterator
from dataclasses import replace

from teller.claims.worthiness import Scorer
from teller.drafts.comparing import Compared
from teller.drafts.records import DraftSentence, Problem
from teller.drafts.shelf import Shelf
from teller.text.assertions import is_opinion, is_question
from teller.text.figures import agreed_wording
from teller.text.lexicon import verb_form
from teller.text.terms import names_in, terms_in

_NONFACTUAL, _WORTH_CHECKING = 0.5, 0.5
_ON_THEIR_SUBJECT = 0.5
_FEWEST_TERMS, _MOST_NAMED = 3, 3


def states_a_fact(sentence: DraftSentence, likeness: float, worthiness: Scorer) -> bool:
    """False of a question, an opinion, a label and colour. `likeness` is to the nearest source."""
    text, terms = sentence.text, terms_in(sentence.text)
    if is_question(text) or is_opinion(text) or len(terms) < _FEWEST_TERMS:
        return False
    (worth,) = worthiness.score([text])
    has_figures = any(each.kind in ("number", "date") for each in terms)
    tells_of_an_event = any(verb_form(text[each.start : each.end]) == "past" for each in terms)
    is_specific = has_figures or tells_of_an_event or likeness >= _ON_THEIR_SUBJECT
    is_factual = worth.nonfactual < _NONFACTUAL or (has_figures and bool(names_in(text)))
    return is_factual and (is_specific or worth.checkworthy >= _WORTH_CHECKING)


def not_found(sentence: DraftSentence, compared: Compared, shelf: Shelf) -> Problem:
    """It points to the words that were changed, or names what the documents lack, where it can."""
    text = sentence.text
    if changed := compared.rewording:
        in_words = f"The source has “{changed.stated}” here, which does not bear out “{changed.claimed}”."
        return replace(changed, kind="not_found", in_words=in_words)
    in_words = "None of the documents bears this out."
    if lacking := list(dict.fromkeys(_lacking(text, compared, shelf)))[:_MOST_NAMED]:
        in_words += " They do not have " + " or ".join(f"“{each}”" for each in lacking) + "."
    return Problem("not_found", text, None, 0, len(text), in_words)


def _lacking(text: str, compared: Compared, shelf: Shelf) -> Iterator[str]:
    """The names, figures and dates that no document has. A table's figures are not indexed."""
    kinds = ("date",) if any(each.is_row for each in shelf.lines) else ("number", "date")
    runs = [*names_in(text), *((each,) for each in terms_in(text) if each.kind in kinds)]
    agreed = agreed_wording(text, (each.text for each in compared.passages))
    for run in sorted(runs, key=lambda each: each[0].start):
        words = text[run[0].start : run[-1].end]
        if not any(shelf.has(each.key) for each in run) and words not in agreed:
            yield words
