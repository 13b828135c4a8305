"""What a fact-checker's rating says, from its words. Their numbers do not compare: 1 is true for some."""

import re
import unicodedata

from teller.items import Rating

_LABELS: dict[Rating, str] = {
    "true": (
        "true|correct|accurate|correct attribution|verified|confirmed|legit|geppetto checkmark|"
        "vrai|wahr|richtig|verdadero|cierto|verdadeiro|vero|waar|正確|صحيح|सच"
    ),
    "false": (
        "false|fake|fake news|incorrect|inaccurate|wrong|untrue|not true|hoax|scam|fabricated|"
        "pants on fire|pants fire|barely true|misattributed|incorrect attribution|debunked|baseless|"
        "four pinocchios|4 pinocchios|three pinocchios|3 pinocchios|"
        "faux|falsch|frei erfunden|falso|falsa|bulo|onwaar|yanlıs|錯誤|زائف|خطا|झूठ"
    ),
    "mixed": (
        "half true|half right|mixture|mixed|misleading|exaggerated|exaggerates|exaggeration|outdated|"
        "(missing|needs|lacks|out of) context|cherry picks|distorts the facts|spins the facts|miscaptioned|"
        "(partly|partially|half|somewhat) (false|true|correct|incorrect|accurate)|not the whole story|"
        "(one|two|1|2) pinocchios?|trompeur|irrefuhrend|teilweise falsch|enganoso|nao e bem assim|部分錯誤"
    ),
}
_STRESS = r"(?:(?:mostly|largely|totally|completely|entirely|really|mainly) )?"
_SUBJECT = r"(?:(?:this|that|it|(?:the|this|user s) claim) (?:is|s) |rating |verdict )?"
_PATTERNS = {rating: re.compile(f"{_SUBJECT}{_STRESS}(?:{words})") for rating, words in _LABELS.items()}
_HEDGE = re.compile(r"\b(?:but|however|although)\b")


def normalise_rating(wording: str) -> Rating:
    """Only a label that opens the wording, as a whole phrase, counts. All else is `unknown`."""
    folded = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", wording[:300]))
    folded = unicodedata.normalize("NFC", folded)
    opening, *rest = re.split(r"[.:;!,(]| [-–—] ", folded.casefold().strip(), maxsplit=1)
    label = " ".join(re.sub(r"[-_'’\"“”«»]", " ", opening).split())
    for rating, pattern in _PATTERNS.items():
        if pattern.fullmatch(label):
            return "mixed" if rating == "true" and _HEDGE.search(" ".join(rest)) else rating
    return "unknown"
