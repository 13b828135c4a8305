"""Telling when a passage is a table's row about something that the claim does not name.

The rows of a table differ in a word or two, so all of them look relevant, and models read one ward's figure
as contradicting another's.
"""

import re

from teller.text.cells import is_amount, is_period, is_total, without_table_number
from teller.text.vocabulary import FUNCTION_WORDS, stem

_LONGEST_BARE_LABEL = 6
_YEAR = re.compile(r"\b(?:1[89]|20)\d\d\b")


def is_another_row(claim: str, passage: str) -> bool:
    """Whether the passage is a row of figures whose name, or else whose year, is not the claim's."""
    labels = _labels(passage)
    if name := next((label for label in labels if not is_period(label)), None):
        own, claimed = _stems(re.sub(r"\([^()]*\)", " ", name)), set(_stems(claim))
        is_named = not own or (own[0] in claimed and 2 * sum(each in claimed for each in own) >= len(own))
        return not (is_named or is_total(name))
    years, stated = set(_YEAR.findall(claim)), _YEAR.findall(" ".join(labels))
    # A span such as 2023-24 also covers the year after the one that it spells out.
    covered = {*stated, *(str(int(year) + 1) for year in stated if re.search(r"[-/–]\d\d$", labels[0]))}
    return bool(years and stated and not years & covered)


def _labels(passage: str) -> list[str]:
    """The cells before the first amount, if `rows_as_sentences` could have written the passage."""
    first, *rest = parts = passage.removesuffix(".").split("; ")
    is_row = rest and all(": " in part for part in rest) and "\n" not in passage
    if not is_row or any(part.count("(") != part.count(")") for part in parts):
        return []
    # The first column often has no header, and then its cell follows the title and a comma.
    _, colon, label = first.rpartition(": ")
    if not colon or ": " not in without_table_number(first):
        label = label.rpartition(", ")[2]
    if not colon and len(label.split()) > _LONGEST_BARE_LABEL:
        return []
    cells = [label, *(part.rpartition(": ")[2] for part in rest)]
    amount = next((at for at, cell in enumerate(cells) if is_amount(cell)), 0)
    return cells[:amount]


def _stems(text: str) -> list[str]:
    return [stem(word) for word in re.findall(r"[^\W_]+", text.casefold()) if word not in FUNCTION_WORDS]
