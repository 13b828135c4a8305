"""The parts of a claim that must never be blurred: its figures, dates, names and negations."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from teller.text.sentences import words

MONTHS = words("january february march april may june july august september october november december")
WEEKDAYS = words("monday tuesday wednesday thursday friday saturday sunday")
FUNCTION_WORDS = words(
    "a an the and or but of in on at to for from by with as is are was were be been being has have had "
    "do does "
    "did that which who it its their his her he she they we i you our this these those there than then so "
    "also after before during while when since about some more most many all not no if into over under"
)
_NEGATIONS = words("not no never none nobody nothing neither nor without nowhere non")
_RELATIVE_DATES = words("yesterday today tonight tomorrow last next ago")
_SMALL_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: value for value, word in enumerate(_SMALL_NUMBERS.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), start=2)
}
SCALES = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "trillion": 10**12,
}
_QUANTITIES = words(
    "% $ £ € ¥ ₹ < > ≤ ≥ half third thirds quarter quarters fifth tenth twice double doubled triple "
    "tripled halved "
    "dozens hundreds thousands millions billions first second fourth point points km kg mg g m mile miles "
    "metre metres tonne tonnes seconds minute minutes hour hours day days week weeks month months year years"
)
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in {
        r"\b(?:can['’]t|cannot)\b": "can not",
        r"\bwon['’]t\b": "will not",
        r"n['’]t\b": " not",
        r"['’]s\b": "",
        r"\bper ?cent\b|\bpct\b": "%",
        r"(?<=\d),(?=\d{3}\b)": "",
        r"(?<=\d) ?bn\b": " billion",
        r"(?<=\d) ?tn\b": " trillion",
        r"([$£€][\d.]{1,12})m\b": r"\1 million",
        r"([$£€][\d.]{1,12})k\b": r"\1 thousand",
        r"\b(?:more than|over) (?=[$£€]?\d)": "> ",
        r"\b(?:(?:less|fewer) than|under) (?=[$£€]?\d)": "< ",
        r"\bat least\b": "≥",
        r"\b(?:at most|up to) (?=[$£€]?\d)": "≤ ",
        r"\b([a-z])\.(?=[a-z]\.)": r"\1",
    }.items()
]
_SAME = {
    word: group.split()[0]
    for group in (
        "rose risen increased climbed",
        "fell fallen dropped declined decreased",
        "km kilometres kilometers",
        "metres meters",
        *(f"{month} {month[:3]}" for month in MONTHS - {"march", "september"}),
        "september sep sept",
    )
    for word in group.split()
}
_TOKEN = re.compile(r"(?<![\w.%])[-−](?=\.?\d)|\d*\.\d+|\d+|[^\W\d_]+|[%$£€¥₹<>≤≥?+]")
_IDLE = words("a an the has have had")


@dataclass(frozen=True)
class Facts:
    tokens: tuple[str, ...]
    """The words in order, with spelling, articles and punctuation evened out. Equal tokens are one claim."""
    figures: tuple[str, ...]
    dates: tuple[str, ...]
    negations: int
    names: tuple[str, ...]
    """The stems of capitalised words. The first word counts, since it may be a name."""
    stems: frozenset[str]

    @property
    def numbers(self) -> set[str]:
        return {token for token in self.tokens if token[0].isdigit()}


@lru_cache(maxsize=20_000)
def facts_of(text: str) -> Facts:
    text = unicodedata.normalize("NFKC", text)
    for pattern, plain in _SPELLINGS:
        text = pattern.sub(plain, text)
    written = _TOKEN.findall(text)
    # The A of "vitamin A" is no article.
    kept = [word for at, word in enumerate(written) if word.lower() not in _IDLE or (at and word == "A")]
    tokens = _with_plain_numbers([_SAME.get(word.lower(), word.lower()) for word in kept])
    dates = [token for token in tokens if _is_date(token)]
    names = [word.lower() for word in kept if word != word.lower()]
    return Facts(
        tokens=tuple(tokens),
        figures=tuple(
            token
            for token in tokens
            if token not in dates and (token[0] in "-−0123456789" or token in _QUANTITIES)
        ),
        dates=tuple(dates),
        negations=sum(token in _NEGATIONS for token in tokens),
        names=tuple(
            stem(_SAME.get(name, name))
            for name in names
            if (name == "a" or name not in FUNCTION_WORDS) and name not in NUMBERS
        ),
        stems=frozenset(stem(token) for token in tokens if token == "a" or token not in FUNCTION_WORDS),
    )


def overlap(one: Facts, other: Facts) -> float:
    """The share of their content words that they have in common (Jaccard)."""
    return len(one.stems & other.stems) / max(1, len(one.stems | other.stems))


def covered(part: Facts, whole: Facts) -> float:
    """The share of `part`'s content words that are in `whole`."""
    return len(part.stems & whole.stems) / max(1, len(part.stems))


def same_facts(one: Facts, other: Facts) -> bool:
    """Whether figures, dates, negations and names all agree, and in the same order."""
    if (one.figures, one.dates, one.negations) != (other.figures, other.dates, other.negations):
        return False
    if not (other.stems.issuperset(one.names) and one.stems.issuperset(other.names)):
        return False
    shared = (set(one.names) & set(other.names)) - {stem(date) for date in one.dates}
    return [name for name in one.names if name in shared] == [name for name in other.names if name in shared]


def _is_date(token: str) -> bool:
    is_year = len(token) == 4 and token.isdigit() and "1800" <= token <= "2100"
    return is_year or token in MONTHS or token in WEEKDAYS or token in _RELATIVE_DATES


def stem(token: str) -> str:
    """Only inflections go, so that Austria and Australia, or Niger and Nigeria, stay apart."""
    for ending in ("ing", "ed", "es", "s", "e"):
        if token.endswith(ending) and len(token) - len(ending) >= 3:
            return token.removesuffix(ending)
    return token


def _with_plain_numbers(tokens: list[str]) -> list[str]:
    """Writes "twenty-five", "25.0" and "0.025 thousand" all as 25."""
    plain: list[str] = []
    previous = ""
    for token in tokens:
        follows_number = bool(plain) and plain[-1][0].isdecimal() and len(plain[-1]) < 20
        if token in SCALES:
            plain.append(_digits(Decimal(plain.pop() if follows_number else 1) * SCALES[token]))
        elif token in NUMBERS:
            compound = NUMBERS.get(previous, 0) >= 20 and 0 < NUMBERS[token] < 10
            plain.append(str(NUMBERS[token] + (int(plain.pop()) if compound else 0)))
        elif "." in token and len(token) < 20:
            plain.append(_digits(Decimal(token)))
        else:
            plain.append(token)
        previous = token
    return plain


def _digits(number: Decimal) -> str:
    return f"{number.normalize():f}"
