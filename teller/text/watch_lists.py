"""Finding the names on a desk's list in a text: as whole words, whatever their case or accents."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from teller.text.lexicon import is_common_word

_TOKEN = re.compile(r"\w+|[^\w\s‐‑-]")
_INITIALS = re.compile(r"\b(?:[^\W\d_]\.){2,}|(?<=\b[^\W\d_])\.(?= )")
_PLAIN = str.maketrans("’øØłŁđĐı", "'oOlLdDi")


def _tokens(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", text).translate(_PLAIN)
    plain = "".join(each for each in plain if unicodedata.category(each) not in ("Mn", "Cf"))
    return _TOKEN.findall(_INITIALS.sub(lambda found: found[0].replace(".", ""), plain))


class WatchList:
    """A name that is also an ordinary word needs its capitals: "WHO" is not "who", nor "Apple" "apple"."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_first_word: dict[str, list[tuple[str, list[str]]]] = defaultdict(list)
        for name in names:
            if tokens := _tokens(name):
                self._by_first_word[tokens[0].casefold()].append((name, tokens))

    def first_in(self, *texts: str) -> str | None:
        """The first listed name that the texts hold, spelt as it was listed."""
        for tokens in map(_tokens, texts if self._by_first_word else ()):
            for at, token in enumerate(tokens):
                for name, listed in self._by_first_word.get(token.casefold(), ()):
                    if _spells(tokens[at : at + len(listed)], listed):
                        return name
        return None


def _spells(found: list[str], listed: list[str]) -> bool:
    if [each.casefold() for each in found] != [each.casefold() for each in listed]:
        return False
    if len(listed) > 1 or listed[0].islower() or not is_common_word(listed[0]):
        return True
    return found[0].isupper() if listed[0].isupper() else found[0][0].isupper()
