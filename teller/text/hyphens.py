"""Words that the end of a line has broken in two."""

import re
from collections.abc import Container
from functools import cache

from teller.text.lexicon import word_counts

_BROKEN = re.compile(r"(?<!\w)(?P<head>\w++)[-‐](?P<gap>[ \n])(?=(?P<tail>\w++)(?P<more>-?))")
_COMPOUND = re.compile(r"(?<!\w)\w++(?:-\w++)*+")
_UNITS = frozenset({"year", "month", "week", "day", "hour", "minute", "mile", "metre", "fold", "point"})
_SUSPENDING = frozenset({"and", "or", "to", "nor"})


def rejoin_words(text: str) -> str:
    """Gives "million" for "mil-\\nlion", and "well-known" for "well-\\nknown".

    The text's own spelling elsewhere decides, and then a dictionary. Before a space, where copying has
    lost the line break, a hyphen is removed only from what is certainly one word.
    """
    if not _BROKEN.search(text):
        return text
    used = set(_COMPOUND.findall(text.lower()))
    stems = set(map(_stem, used))

    def joined(broken: re.Match[str]) -> str:
        head, tail = broken["head"].lower(), broken["tail"].lower()
        whole = broken["head"] + broken["tail"]
        same_case = broken["tail"].islower() or whole.isupper() or head + tail in used
        may_be_word = (head + tail).isalpha() and same_case and len(head) > 1 and f"{head}-{tail}" not in used
        # "re-signing" elsewhere speaks for "re-signed", unless the text also has a form of "resign".
        if _stem(f"{head}-{tail}") in stems and _stem(head + tail) not in stems:
            may_be_word = False
        if may_be_word and (head + tail in used or head + tail in _dictionary()):
            is_certain = tail not in _SUSPENDING and len(tail) > 1
            return broken["head"] if is_certain or broken["gap"] == "\n" else broken[0]
        counts_units = head.isdigit() and tail in _UNITS
        if (broken["gap"] == " " and not counts_units) or (tail in _SUSPENDING and not broken["more"]):
            return f"{broken['head']}- "
        if may_be_word and not (head in _dictionary() and tail in _dictionary() and len(tail) > 3):
            is_compound = broken["more"] or text[broken.start() - 1 : broken.start()] == "-"
            if not is_compound and tail not in ("up", "off", "out", "old", "led", "run", "day"):
                return broken["head"]
        return f"{broken['head']}-"

    return _BROKEN.sub(joined, text)


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:ings?|e[ds]?|s)\Z", "", word)


@cache
def _dictionary() -> Container[str]:
    return frozenset(word_counts().dictionary)
