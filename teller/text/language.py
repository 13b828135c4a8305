"""Which language a text is in. A headline says little, so the language expected of it counts too."""

import re
from collections.abc import Iterable
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

_SAMPLE_CHARACTERS = 1_500
_ENOUGH_FOR_A_FEED = 200
# How much likelier another language must be, in nats, to overrule the expected one.
_MARGIN = 25.0


def detect_language(text: str, expected: str | None = None) -> str | None:
    """An ISO 639-1 code, or None when there are no words. With nothing `expected`, English is."""
    sample = re.sub(r"https?://\S+|[\d_]+", " ", text[:_SAMPLE_CHARACTERS])
    if not re.search(r"[^\W\d_]", sample):
        return None
    # The model has seen little Title Case, and takes it for German or for names.
    scores = dict(_identifier().rank(sample.lower()))
    expected = _code(expected)
    scores[expected if expected in scores else "en"] += _MARGIN
    return max(scores, key=scores.__getitem__)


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
