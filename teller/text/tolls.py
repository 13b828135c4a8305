"""Running counts, such as the dead or the acres burned, and the words that make one a part or a past one."""

from teller.text.amounts import Figure

_NAMES = {"dead": "killed", "infected": "cases"}


def toll_of(figure: Figure) -> str:
    """What a running count is of, such as "killed". Empty for any other figure."""
    outcome = figure.subject.outcome if figure.kind == "count" else ""
    return _NAMES.get(outcome, outcome)
