"""What someone types into a search box, as patterns that find each word in any of its forms."""

import re

from teller.text.lexicon import lemmas
from teller.text.vocabulary import FUNCTION_WORDS

_WORD = re.compile(r"\d+(?:[.,]\d+)*(?![^\W_])|(?:[^\W_]\.){2,}|[^\W_]+(?:['’](?!s\b)[^\W_]+)?|['’]s\b")
_START, _END = r"(?:^|[^\pL\pN])", r"(?:$|[^\pL\pN])"
_SHORTEST_PREFIX = 4
_FIRST_UNSPACED_SCRIPT = "\u0e00"  # Thai; Chinese and Japanese come later in Unicode


def word_patterns(typed: str) -> list[str]:
    """One for each word, in RE2's syntax, for text in lower case. Empty only when nothing was typed."""
    words = [each for each in _WORD.findall(typed.lower()) if each[0] not in "'’"]
    if not words:
        return [re.escape(each) for each in typed.split()]
    telling = [each for each in words if each not in FUNCTION_WORDS or each.upper() in typed] or words
    return [_pattern(each) for each in dict.fromkeys(telling)]


def _pattern(word: str) -> str:
    if re.fullmatch(r"[\d.,]+", word):
        digits = ",?".join(re.escape(each) for each in word.replace(",", ""))
        return rf"(?:^|[^\pN.,]|\PN[.,]){digits}(?:$|[^\pN.,]|[.,]$|[.,]\PN)"
    letters = re.sub("[.'’]", "", word)
    spelled = "[.'’]?".join(letters)
    if max(letters) >= _FIRST_UNSPACED_SCRIPT:
        return spelled
    typed = spelled if len(letters) >= _SHORTEST_PREFIX else spelled + _END
    return f"{_START}(?:{'|'.join([typed, *(each + _END for each in sorted(_forms(word)))])})"


def _forms(word: str) -> set[str]:
    from lemminflect import getAllInflections

    roots = {root for found in lemmas(word).values() for root in found}
    return {re.escape(form) for root in roots for forms in getAllInflections(root).values() for form in forms}
