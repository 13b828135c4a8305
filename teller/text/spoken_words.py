"""Speech as a row of words, without the differences that come only from how it was written down."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from teller.text.numerals import numerals_in, plain_digits
from teller.text.places import folded
from teller.text.sentences import words
from teller.text.vocabulary import PHRASE_ENDS

_WORD = re.compile(r"(?:[^\W\d_]\.){2,}|[^\W_]+(?:['’][^\W\d_]+)*|[%&]")
_CONTRACTION = re.compile(r"(.+?)(n't|'(?:s|d|re|ve|ll|m))")
_ENDINGS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'m": "am", "'s": "'s", "'d": "'d"}
_WRITTEN_OUT = {
    "can't": "can not", "cannot": "can not", "won't": "will not", "shan't": "shall not", "gonna": "going to",
    "wanna": "want to", "gotta": "got to", "kinda": "kind of", "em": "them", "til": "until", "till": "until",
    "%": "percent", "pc": "percent", "&": "and", "ok": "okay", "mister": "mr", "doctor": "dr", "saint": "st",
    "first": "1 st", "second": "2 nd", "third": "3 rd", "fourth": "4 th", "fifth": "5 th", "sixth": "6 th",
    "seventh": "7 th", "eighth": "8 th", "ninth": "9 th", "tenth": "10 th", "twentieth": "20 th",
    "jan": "january", "feb": "february", "aug": "august", "sept": "september", "oct": "october",
    "nov": "november", "dec": "december", "sen": "senator", "gov": "governor", "gen": "general",
    "rep": "representative", "prof": "professor", "km": "kilometers", "mph": "miles per hour",
    "um": "", "umm": "", "uh": "", "er": "", "erm": "", "ah": "", "hmm": "", "mm": "",
}  # fmt: skip
_CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros"}
_STANDS_FOR = {"'s": words("is has us"), "'d": words("would had did")}
_BRITISH = re.compile(
    r"""(?<=\w{3})our | (?<=\w\w[iy])s(?=e|ing|ation) | (?<=[tb])re(?=s?$) | (?<=\w\wen)c(?=es?$) | mme(?=s?$)
      | (?<=\w\w[eao]l)l(?=ed|ing|er|or|ous) | (?<=\w)[ao](?=e[dmst]\w\w) | (?<=log)ue | (?<=dg)e(?=ment)""",
    re.VERBOSE,
)
_AMERICAN = {"our": "or", "s": "z", "re": "er", "c": "s", "mme": "m"}
_OTHER_SPELLINGS = {
    "grey": "gray", "tyre": "tire", "tyres": "tires", "cheque": "check", "sceptical": "skeptical",
    "ageing": "aging", "aluminium": "aluminum", "towards": "toward", "whilst": "while", "amongst": "among",
    "learnt": "learned", "burnt": "burned", "practise": "practice", "advisor": "adviser", "mum": "mom",
    "advisors": "advisers", "fulfil": "fulfill", "enrol": "enroll", "mould": "mold", "storey": "story",
    "tonnes": "tons", "kerb": "curb", "plough": "plow", "jewellery": "jewelry", "manoeuvre": "maneuver",
    "dollar": "dollars", "pound": "pounds", "euro": "euros", "afterwards": "afterward", "centred": "centered",
}  # fmt: skip
_FILLERS = re.compile(
    r"(?:(?:you know|i mean|sort of|kind of|like|well|so|okay|right|look|yeah|oh|basically|quote|unquote) )+"
)
_LINKS = words("and but so because now well that")
SMALL_WORDS = PHRASE_ENDS | words("'s 'd am very get got going one any")


class Word(NamedTuple):
    key: str
    start: int
    end: int


def spoken_words(text: str) -> list[Word]:
    """Contractions are written out and figures put in digits, so that one written word may give several."""
    found: list[Word] = []
    at = 0
    for numeral in numerals_in(text):
        if numeral.form in ("digits", "words") and numeral.start >= at:
            found += _words(text, at, numeral.start)
            currency = _CURRENCIES.get(text[numeral.start - 1 : numeral.start])
            keys = filter(None, (plain_digits(numeral.value), currency))
            found += (Word(key, numeral.start - bool(currency), numeral.end) for key in keys)
            at = numeral.end
    return [*found, *_words(text, at, len(text))]


def _words(text: str, start: int, end: int) -> Iterator[Word]:
    for found in _WORD.finditer(text, start, end):
        key = found[0].lower()
        if not (key.isascii() and key.isalpha()):
            key = folded(key)
        if key in _WRITTEN_OUT:
            yield from (Word(each, *found.span()) for each in _WRITTEN_OUT[key].split())
        elif "'" in key and (parts := _CONTRACTION.fullmatch(key)):
            yield from (Word(each, *found.span()) for each in (parts[1], _ENDINGS[parts[2]]))
        else:
            yield Word(key, *found.span())


def american(word: str) -> str:
    """The same for a word's British and American spellings, though not always either of them."""
    return _BRITISH.sub(lambda found: _AMERICAN.get(found[0], ""), _OTHER_SPELLINGS.get(word, word))


def sound_the_same(these: Sequence[str], those: Sequence[str]) -> bool:
    """True of "health care" and "healthcare", "colour" and "color", and "'s" and "is"."""
    if "".join(map(american, these)).replace("'", "") == "".join(map(american, those)).replace("'", ""):
        return True
    return len(these) == len(those) and all(
        american(a) == american(b) or a in _STANDS_FOR.get(b, ()) or b in _STANDS_FOR.get(a, ())
        for a, b in zip(these, those, strict=True)
    )


def is_filler(keys: Sequence[str], before: Sequence[str], after: Sequence[str]) -> bool:
    """Whether the words are such as "you know", or a stumble that repeats the words beside them."""
    rest = _FILLERS.sub("", "".join(f"{key} " for key in keys)).split()
    if not rest:
        return True
    return len(rest) <= 4 and rest in (list(before[-len(rest) :]), list(after[: len(rest)]))


def only_links(keys: Sequence[str]) -> bool:
    """Whether the words only tie a sentence to the one before, as "and so" does."""
    return is_filler([key for key in keys if key not in _LINKS], (), ())
