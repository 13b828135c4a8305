"""Which language a text is in. A headline says little, so the language expected of it counts too."""

import re
from collections.abc import Iterable
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

_SAMPLE_CHARACTERS = 1_500
_ENOUGH_FOR_A_FEED = 200
# How much likelier another language must be, in nats, to overrule the expected one.
_MARGIN = 25.0
_LONGEST_HEADLINE = 300
# The same margin, for a headline's words without its names.
_NAMELESS_MARGIN = 1.0
_WORD = re.compile(r"[^\W\d]+(?:['’-][^\W\d]+)*")
_LATIN = re.compile(r"[\0-\u024f\u1e00-\u2bff]*")
# What joins the parts of a name, as in "Rio de Janeiro" and "Ursula von der Leyen".
_PARTICLE = re.compile(
    r" (?:d[aeiou]|d[ao]s|del|della|(?:de )?l[ao]s?|el|al|bin|van|v[ao]n de[nr])(?= [A-ZÀ-Þ])"
)


def detect_language(text: str, expected: str | None = None) -> str | None:
    """An ISO 639-1 code, or None when there are no words. With nothing `expected`, English is."""
    sample = re.sub(r"https?://\S+|[\d_]+", " ", text[:_SAMPLE_CHARACTERS])
    if not re.search(r"[^\W\d_]", sample):
        return None
    # The model has seen little Title Case, and takes it for German or for names.
    scores = dict(_identifier().rank(sample.lower()))
    expected = _code(expected)
    expected = expected if expected in scores else "en"
    scores[expected] += _MARGIN
    found = max(scores, key=scores.__getitem__)
    return "en" if found != expected == "en" and _is_english_but_for_names(sample, found) else found


def _is_english_but_for_names(headline: str, rival: str) -> bool:
    """Foreign names can outweigh the few other words of a headline, so those words are judged alone."""
    if len(headline) > _LONGEST_HEADLINE or headline.isupper() or not _LATIN.fullmatch(headline):
        return False
    words = _WORD.findall(_PARTICLE.sub("", headline))
    rest = [word for word in words if word.islower()]
    if not rest:
        # Title Case is an English habit. A few capitalised words may as well be German nouns.
        return len(words) > 4
    scores = dict(_identifier().rank(f" {' '.join(rest)} "))
    return scores["en"] + _NAMELESS_MARGIN >= scores[rival]


def feed_language(texts: Iterable[str], declared: str | None) -> str | None:
    """What a feed is mostly written in. Many declare their software's default, so the text comes first."""
    sample = " ".join(text[:150] for text in texts)
    return detect_language(sample, declared) if len(sample) >= _ENOUGH_FOR_A_FEED else _code(declared)


def _code(tag: str | None) -> str:
    return re.split("[-_]", (tag or "").strip().lower())[0]


@cache
def _identifier() -> LanguageIdentifier:
    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    identifier.set_languages([label for label in identifier.labels if len(label) == 2])
    return identifier
