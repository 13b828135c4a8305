"""A point of conflict in words, as every page and message leads with it."""

from teller.items import CalculatedConflict, Conflict


def conflict_in_words(conflict: Conflict) -> str:
    """Such as "Says 40, the source says 14", with no full stop. Words are quoted, and numerals are not."""
    claimed, stated = (" ".join(each.split()).rstrip(",;:") for each in (conflict.claimed, conflict.stated))
    if conflict.kind == "rating":
        return f"A fact-checker rated “{claimed}” as “{stated}”"
    is_numeral = all(each[:1].isdigit() or each[:1] in "$£€−" for each in (claimed, stated))
    if isinstance(conflict, CalculatedConflict) and not is_numeral:
        said = claimed if any(map(str.isdigit, claimed)) else f"“{claimed}”"
        return f"Says {said}; the figures show {stated}"
    if conflict.kind in ("figure", "date") and all(any(map(str.isdigit, each)) for each in (claimed, stated)):
        return f"Says {claimed}, the source says {stated}"
    return f"Says “{claimed}”, the source says “{stated}”"
