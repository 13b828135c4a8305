"""How a rule set differs from the live one, read from the marts."""

from itertools import groupby

from teller.warehouse.connection import Reader

_FROM_LIVE = """
from rule_edits
where rule_set_id = ? and previous_rule_set_id = (select rule_set_id from rule_sets where state = 'live')
order by edit_number
"""
_WHOLE_SET = {"evidence": "For claims with evidence:", "triage": "For claims with no evidence:"}


def edits_from_live(db: Reader, rule_set_id: str) -> list[tuple[str, list[str]]]:
    """Each under the sentence of its rule, or under a heading for the parts of the whole set."""
    rows = db.rows(_FROM_LIVE, [rule_set_id])
    groups = groupby(rows, lambda row: (row["setting"], row["rule_id"], row["sentence"]))
    return [
        (sentence or _WHOLE_SET[setting], [row["edit"] for row in group])
        for (setting, _, sentence), group in groups
    ]


def edits_in_words(edits: list[tuple[str, list[str]]]) -> str:
    lines = ["How it differs from the live rules"]
    for heading, changes in edits:
        lines += [f"  {heading}", *(f"    {each}" for each in changes)]
    return "\n".join(lines)
