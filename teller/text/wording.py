"""Telling a change of wording from a change of case, spacing or punctuation."""

import re
import unicodedata

# Counters and clocks that change by themselves. They are ignored only on a short line of their own.
_TICKER = re.compile(
    r"^\W*(?:(?:(?:last )?(?:updated|published|posted)\W*(?:at |on )?[^\n]{0,25}?\d:\d\d[^\n]{0,20}"
    r"|(?:(?:last )?(?:updated|published|posted)\W*)?(?:\d+|an?) (?:sec|min|hour|hr|day)\w* ago"
    r"|[\d,.]+k? (?:comments?|views|shares|points)|(?:comments|views|shares|points)\W+[\d,.]+)\W{0,5})$"
    r"|[\[(]\d+ comments?[\])]",
    re.M,
)
_PUNCTUATION = r"""!"#'()*,\-./:;@\[\\\]_`{|}«»‘’‚“”„‹›′″…•·、。「」"""
# A sign, a decimal point or a question mark changes what is claimed.
_TOKEN = re.compile(
    rf"(?:(?<![\w%])-)?(?:(?<!\S)\.)?\d+(?:[.,:/]\d+)*|[?%&$£€<>+=]|[^\s\d?%&$£€<>+={_PUNCTUATION}]+"
)
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–−", "-") | dict.fromkeys("—―", " "))


def fold(text: str) -> str:
    """The words and figures alone: equal for texts that differ in case, spacing or punctuation."""
    text = unicodedata.normalize("NFKC", text).casefold().translate(_DASHES)
    text = "\n".join(_TICKER.sub("", line) if len(line) < 80 else line for line in text.split("\n"))
    text = re.sub(r"(?<=\d),(?=\d{3}\b)|(?<=[^\W\d])['’](?=\w)|(?<=\b[a-z])\.(?=[a-z]\b)", "", text)
    return " ".join("and" if token == "&" else token for token in _TOKEN.findall(text))


def overlap(first: str, second: str) -> float:
    """The share of the shorter folded text's longer words that the other has too."""
    one, other = _terms(first), _terms(second)
    return len(one & other) / min(len(one), len(other)) if one and other else 0.0


def _terms(folded: str) -> set[str]:
    terms = set()
    for word in folded.split():
        if word >= "\u0e00":  # Scripts from Thai on are mostly written without spaces.
            terms |= {word[start : start + 2] for start in range(len(word))}
        elif len(word) > 3 or word.isdigit():
            terms.add(word[:6])
    return terms
