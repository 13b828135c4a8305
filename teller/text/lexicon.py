"""What a dictionary knows of a word: whether it is an ordinary one, its root, and how rare it is."""

import math
import re
from functools import cache, lru_cache
from typing import Any

from teller.text.vocabulary import PHRASE_ENDS, stem

# Rarity is counted in powers of ten from a word that comes once in 300.
_COMMONEST, _LEAST, _MOST = 2.5, 0.3, 4.0
_BRITISH = re.compile(r"(?<=\w{3})(?:our|is(?=e$|ation)|(?<=en)ce$|(?<=t)re$|mme$)")


@lru_cache(maxsize=50_000)
def lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """By part of speech: "NOUN", "VERB", "ADJ", "ADV" or "AUX". Empty for a name."""
    from lemminflect import getAllLemmas

    return dict(getAllLemmas(word.lower()))


def is_common_word(word: str) -> bool:
    return word.lower() in PHRASE_ENDS or bool(lemmas(word))


def root(word: str) -> str:
    """The same for "strike", "strikes" and "struck"."""
    found = lemmas(word)
    return stem(next((found[part][0] for part in ("VERB", "NOUN") if part in found), word.lower()))


def verb_form(word: str) -> str | None:
    """ "past" or "present" when the word can be a verb that takes a subject, as "rose" and "rises" can."""
    from lemminflect import getAllInflections

    for lemma in lemmas(word).get("VERB", ()):
        forms = getAllInflections(lemma, "VERB")
        if word in forms.get("VBD", ()):
            return "past"
        if word in forms.get("VBZ", ()):
            return "present"
    return None


def inflected(verb: str, form: str) -> str:
    from lemminflect import getAllInflections

    return str(getAllInflections(verb, "VERB").get({"past": "VBD", "present": "VBZ"}[form], (verb,))[0])


@lru_cache(maxsize=50_000)
def rarity(word: str) -> float:
    """From 0.3 for "said" to 4 for a word that is not in the dictionary."""
    counts = word_counts()
    forms = {word.lower(), *(lemma for each in lemmas(word).values() for lemma in each)}
    # The dictionary has American spellings only.
    count = max(counts[each] for form in forms for each in (form, _BRITISH.sub(_american, form)))
    return min(_MOST, max(_LEAST, math.log10(counts.total_words / max(count, 1)) - _COMMONEST))


def _american(found: re.Match[str]) -> str:
    return {"our": "or", "is": "iz", "ce": "se", "re": "er", "mme": "m"}[found[0]]


@cache
def word_counts() -> Any:
    from spellchecker import SpellChecker

    return SpellChecker().word_frequency
