"""Telling a headline that reports something from one that asks, opines, teases or only names a subject."""

import re
from itertools import pairwise

from teller.text import lexicon
from teller.text.assertions import is_opinion, is_question, names_comment
from teller.text.clauses import has_auxiliary
from teller.text.nouns import is_plural
from teller.text.quotations import outside_quotations
from teller.text.vocabulary import FUNCTION_WORDS, is_past

_FEWEST_WORDS = 4
_TEASES = re.compile(
    r"""
    \? | \b (?: you | your | my | here[’']?s | what[ ] (?: to | we ) [ ] (?: know | watch | expect ) ) \b
    | ^ (?: what | how | why | when | where | who[ ] (?: is | are | was ) | i | we | these | this[ ]is
          | inside | meet | don[’']t | the[ ] (?:\d+[ ])? best
          | (?: a[ ] )? look[ ]at | (?: in[ ] )? (?: photos | pictures ) ) \b
    | ^ (?: podcast | quiz | review | recipe | sponsored | analysis | explainer | satire ) [ ]? [:|]
    | \b (?: takeaways | things[ ]to | ways[ ]to | reasons[ ] (?: to | why ) ) \b
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LABEL_END = re.compile(r": | \| ")
_WORD = re.compile(r"[^\W_][\w'’.-]*")
# After one of these a word is a noun, or a verb of a side clause.
_NO_SUBJECTS = FUNCTION_WORDS - {"it", "he", "she", "they", "also", "not", "more", "all", "many", "some"}


def is_stated(headline: str) -> bool:
    """True of "Storm kills 14 in Kerala", and not of "Bigger and badder" or "Is the ferry safe?"."""
    if _TEASES.search(outside_quotations(headline)) or is_question(headline) or is_opinion(headline):
        return False
    words = _WORD.findall(headline)
    if len(words) < _FEWEST_WORDS or any(map(names_comment, _LABEL_END.split(headline))):
        return False
    return has_auxiliary(headline.lower()) or any(_is_predicate(*pair) for pair in pairwise(words))


def _is_predicate(before: str, word: str) -> bool:
    before, word = before.lower(), word.lower().rstrip(".")
    # "Pier to close", as against "Letter to parents".
    if (before in _NO_SUBJECTS and before != "to") or before.endswith(("'s", "’s")):
        return False
    parts = lexicon.lemmas(word)
    lemmas = parts.get("VERB", ())
    if not lemmas or word.endswith("ing"):
        return False
    if before == "to":
        return word in lemmas
    # A bare form, such as "fire", is a verb after a plural or a count, or when it can be nothing else.
    follows_many = before.endswith("s") or before.isdigit() or is_plural(before)
    return word not in lemmas or is_past(word) or follows_many or parts.keys() == {"VERB"}
