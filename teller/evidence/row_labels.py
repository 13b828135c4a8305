"""Telling when a passage is a table's row about something that the claim does not name.

The rows of a table differ in a word or two, so all of them look relevant, and models read one ward's figure
as contradicting another's.
"""

import re

from teller.text.cells import is_amount, is_period, is_total, without_table_number
from teller.text.column_names import OUTCOME, is_code, name_words
from teller.text.vocabulary import FUNCTION_WORDS, stem

_LONGEST_BARE_LABEL = 6
_LONGEST_HEADER = 4
_LONGEST_CELL = 12
_RANK = re.compile(r"(?:^|, )(?:rank(?:ing)?|position|no\.?|#): \d+=?$", re.IGNORECASE)
_YEAR = re.compile(r"\b(?:1[89]|20)\d\d\b")


def is_another_row(claim: str, passage: str) -> bool:
    """Whether the passage is a row of figures with another name or year, or a row of other names."""
    labels = _labels(passage)
    if not labels:
        return _is_row_of_other_names(claim, passage)
    if name := next((label for label in labels if not is_period(label)), None):
        own, claimed = _stems(re.sub(r"\([^()]*\)", " ", name)), set(_stems(claim))
        is_named = not own or (own[0] in claimed and 2 * sum(each in claimed for each in own) >= len(own))
        return not (is_named or is_total(name))
    years, stated = set(_YEAR.findall(claim)), _YEAR.findall(" ".join(labels))
    # A span such as 2023-24 also covers the year after the one that it spells out.
    covered = {*stated, *(str(int(year) + 1) for year in stated if re.search(r"[-/–]\d\d$", labels[0]))}
    return bool(years and stated and not years & covered)


def is_row_of_figures(passage: str) -> bool:
    return bool(_labels(passage))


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
    is_ranked = colon and _RANK.search(first)
    cells = [*([] if is_ranked else [label]), *(part.rpartition(": ")[2] for part in rest)]
    amount = next((at for at, cell in enumerate(cells) if is_amount(cell)), 0)
    return cells[:amount]


def _is_row_of_other_names(claim: str, passage: str) -> bool:
    """Any cell of a row of words may be its subject, so the row is heard if the claim uses any of them."""
    cells = _worded_cells(passage)
    names = [word for word in re.findall(r"[^\W_]+", claim) if word[0].isupper()]
    if not cells or set(_stems(" ".join(names))) <= set(_stems(passage)):
        return False
    claimed = set(_stems(claim))
    for header, value in cells:
        own = set(_stems(value)) - set(_stems(header))
        if own and not (is_period(value) or is_code(value)) and 2 * len(own & claimed) >= len(own):
            return False
    return True


def _worded_cells(passage: str) -> list[tuple[str, str]]:
    """Headers and values, if all are short and the first value is a name. Prose seldom has that shape."""
    first, *rest = (part.rpartition(": ") for part in passage.removesuffix(".").split("; "))
    cells = [(first[0].rpartition(", ")[2], first[2]), *((header, value) for header, _, value in rest)]
    if not rest or "\n" in passage or ". " in passage.replace("St. ", ""):
        return []
    for header, value in cells:
        is_short = 0 < len(header.split()) <= _LONGEST_HEADER and len(value.split()) <= _LONGEST_CELL
        # A sentence has a capital at its start only, and a table's headers are all written alike.
        if (
            not is_short
            or header[0].isupper() != cells[0][0][0].isupper()
            or ("(" in header and ")" not in header)
        ):
            return []
    header, label = next((cell for cell in cells if not is_period(cell[1])), cells[0])
    is_name = all(word[0].isupper() or word in FUNCTION_WORDS for word in label.split())
    # "Tolby library, Status: Closed; …" is about what its title names.
    is_state = any(pattern.fullmatch(name_words(header)) for pattern in OUTCOME)
    return cells if is_name and not is_state else []


def _stems(text: str) -> list[str]:
    return [stem(word) for word in re.findall(r"[^\W_]+", text.casefold()) if word not in FUNCTION_WORDS]
