"""The one reader of numbers: digits however they are grouped, words, fractions, and scales such as "bn"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from typing import Literal
from unicodedata import normalize, numeric

from text_to_num import alpha2digit, text2num

from teller.text.units import currency_before
from teller.text.vocabulary import MONTHS, NAMING_WORDS, word_before

_ONES = "zero|one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
NUMBERS: dict[str, int] = {word: text2num(word, "en") for word in f"{_ONES}|{_TEENS}|{_TENS}".split("|")}
SCALES = {
    "dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12,
}  # fmt: skip
_USUAL_SHORT_SCALES = {"k": 10**3, "m": 10**6, "bn": 10**9, "tn": 10**12}
_UNUSUAL_SCALES = {
    word: 10**power
    for power, spellings in {
        5: "lakh lakhs lac lacs",
        6: "mn mln mil mio mm",
        7: "crore crores cr",
        9: "b bln bil",
        12: "t tr trn tln trln tril",
    }.items()
    for word in spellings.split()
}
_ALL_SCALES = SCALES | _USUAL_SHORT_SCALES | _UNUSUAL_SCALES
# After a sum of money these are scales. Elsewhere they may be units, or part of a name.
_ONLY_FOR_MONEY = ("mm", "t", "tr", "cr", "b")
_PARTS = {
    "half": 2, "halve": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7,
    "eighth": 8, "ninth": 9, "tenth": 10,
}  # fmt: skip

_SMALL = rf"(?:(?:{_TENS})(?:[\s-](?:{_ONES})\b)?|{_TEENS}|{_ONES})\b"
_LARGE = r"(?:hundred|thousand|million|billion)\b"
_NUMERAL = re.compile(
    rf"""
    # The first letters are looked at first, since nearly every position fails there.
    (?=[0-9.¼½¾⅓⅔⅕⅛]|\b[abdefhmnostzABDEFHMNOSTZ])
    (?: (?<![0-9])(?=[0-9.¼½¾⅓⅔⅕⅛])(?:
        (?P<slashed>(?<![/⁄.,])(?:(?P<units>[0-9]{{1,3}})\ )?
            (?P<over>[1-9])[/⁄](?P<under>[0-9]{{1,3}})(?![0-9/]))
      | (?P<glyph>[0-9]{{0,3}}\ ?(?<!\D\ )[¼½¾⅓⅔⅕⅛])
      | (?P<commas>[1-9][0-9]{{0,2}}(?:,[0-9]{{3}}){{1,5}}(?:[.·][0-9]{{1,9}})?(?!,?[0-9]))
      | (?P<indian>[1-9][0-9]?(?:,[0-9]{{2}}){{1,6}},[0-9]{{3}}(?:\.[0-9]{{1,9}})?(?![0-9]))
      | (?P<spaced>(?<![0-9][.,:/])[1-9][0-9]{{0,2}}
            (?:[\ \u00a0\u2007\u2009\u202f'’][0-9]{{3}}(?![0-9]|,[0-9]{{3}})){{1,5}}
            (?:[.,·][0-9]{{1,9}})?)
      | (?P<dotted>(?<![0-9]\.)[1-9][0-9]{{0,2}}
            (?:(?:\.[0-9]{{3}}){{1,5}},[0-9]{{1,2}}|(?:\.[0-9]{{3}}){{2,5}})(?!\.?[0-9]))
      | (?P<comma>(?<![0-9],)(?:0,[0-9]{{1,9}}|[0-9]{{1,3}},[0-9]{{1,2}})(?![,.]?[0-9]))
      | (?P<plain>[0-9]{{1,18}}+(?:[.·][0-9]{{1,9}}+)?(?![0-9])|(?<![\w.)%])\.[0-9]{{1,9}}(?![0-9]))
    )
    | \b(?=(?ai:an?[\s-]|bi|do|e[il]|f[io]|h[au]|mi|n[io]|on|s[ei]|t[ehrw]|ze))(?ai:
        (?P<fraction>(?:(?P<parts>an?|{_ONES})[\s-]|(?=half))(?P<part>{"|".join(_PARTS)})s?\b)
      | (?P<vague>(?:(?P<many>tens|hundreds)\sof\s)?
            (?P<order>dozen|hundred|thousand|million|billion|trillion)s\b
            | (?:several|a\sfew)\s(?P<few>dozen|hundred|thousand|million|billion)\b)
      | (?P<decimal>(?:{_SMALL}|nought)\spoint(?:\s(?:{_ONES})\b){{1,6}})
      | (?P<spelt>(?:{_SMALL}|an?[\s-]{_LARGE})
            (?: [\s-]{_LARGE}
                # "And" does not join the two numbers of "two hundred and three hundred".
              | (?<=hundred)[\s-](?:and[\s-])?(?>{_SMALL})(?![\s-]hundred)
              | (?<=thousand),\s(?>{_SMALL})(?=\shundred)
              | (?<=thousand)\s(?:{_SMALL}|and\s(?>{_SMALL})(?!\s{_LARGE}))
              | (?<=illion),?\s(?>{_SMALL})(?=\s(?:hundred|thousand))
            ){{0,12}})
      | (?P<folded>(?:{_ONES}|{_TEENS}|{_TENS})(?=fold))
      | (?P<article>an?(?=[\s-](?:dozen|trillion|lakh|crore)\b
            |\s(?:minute|hour|day|week|month|year|decade|century|mile|foot|inch)\sand\sa\shalf\b))
    )(?!(?!fold)\w))
    """,
    re.VERBOSE,
)
_SCALE = re.compile(rf"(?:\s|-)?((?ai:{'|'.join(sorted(_ALL_SCALES, key=len, reverse=True))}))(?![\w/²³&])")
_POWER = re.compile(r"\s?[×x]\s?10(\^[0-9]{1,2}|[⁰¹²³⁴-⁹]{1,2})(?![0-9])")
_AND_A_PART = re.compile(r"[\s-]and[\s-]a[\s-](half|quarter)\b", re.IGNORECASE | re.ASCII)
_OF_A_SCALE = re.compile(rf"(?:[\s-]of)?[\s-]a(?=[\s-](?:{'|'.join(SCALES)})\b)", re.IGNORECASE | re.ASCII)
_ORDINAL_END = re.compile(r"-(?:first|second|third|fourth|fifth|sixth|seventh|eighth|ninth)\b", re.IGNORECASE)
_METRES_BEFORE = re.compile(
    r"""\b(?:(?:height|depth|length|width|altitude|distance|elevation|waves?|swells?)s?\s(?:of|at)
        |(?:wo)?men['’]s|within|tall|plunged|swam)\s(?:[a-z]{2,8}\s){0,2}\Z
      | (?:ft|feet|foot|yards?)\s\(\Z""",
    re.VERBOSE | re.IGNORECASE,
)
_METRES_AFTER = re.compile(
    r"""[\s-](?:high(?:er)?|tall(?:er)?|long(?:er)?|wide|deep|thick|away|apart|above|below|underground|offshore
        |from\sthe|in\s(?:height|length|depth|width|diameter)|waves?|wall|cliff|drop|tower|yacht|boat|radius
        |final|heats?|race|sprint|relay|hurdles|freestyle|backstroke|breaststroke|butterfly|medley|steeplechase
        |gold|silver|bronze|title|champion|record|world)\b""",
    re.VERBOSE | re.IGNORECASE,
)

Form = Literal["digits", "words", "fraction", "vague"]


@dataclass(frozen=True)
class Numeral:
    """A number as written, with its scale but not its sign or unit. It may be an amount, a date or a name."""

    start: int
    end: int
    face: Decimal
    """The number before its scale, to as many places as were written: 3.60 in "3.60bn"."""
    form: Form = "digits"
    scale: int = 1
    is_unusual: bool = False
    """Spelled in a way that is rare in English news, such as "48 500", "3·5" or "3.6 bln"."""

    @property
    def value(self) -> Decimal:
        return self.face * self.scale


@lru_cache(maxsize=256)
def numerals_in(text: str) -> tuple[Numeral, ...]:
    return tuple(_numerals(text))


def _numerals(text: str) -> Iterator[Numeral]:
    position = 0
    while found := _NUMERAL.search(text, position):
        numeral = _in_digits(found) if found.lastgroup in _DIGIT_FORMS else _in_words(found)
        if numeral:
            yield (numeral := _scaled(text, numeral))
        position = numeral.end if numeral else found.end()


_DIGIT_FORMS = ("slashed", "glyph", "commas", "indian", "spaced", "dotted", "comma", "plain")


def _in_digits(found: re.Match[str]) -> Numeral:
    written, form, (start, end) = found[0], found.lastgroup, found.span()
    if form == "glyph":
        face = int(written[:-1].strip() or 0) + Decimal(f"{numeric(written[-1]):.6g}")
        return Numeral(start, end, face, "digits" if face > 1 else "fraction")
    if form == "slashed" and int(found["over"]) < int(found["under"]) and found["under"] != "11":
        face = int(found["units"] or 0) + Decimal(found["over"]) / int(found["under"])
        return Numeral(start, end, face, "digits" if found["units"] else "fraction")
    if form == "slashed" or (form == "spaced" and _is_two_numbers(found)):
        first = re.split(r"\D", written)[0]
        return Numeral(start, start + len(first), Decimal(first))
    if form in ("dotted", "comma", "spaced"):
        written = (written.replace(".", "") if form == "dotted" else written).replace(",", ".")
    face = Decimal(re.sub(r"[^0-9.]", "", written.replace("·", ".")))
    return Numeral(start, end, face, is_unusual=form not in ("commas", "plain") or "·" in written)


def _is_two_numbers(found: re.Match[str]) -> bool:
    """Whether an ordinary space parts a date or a name from a count: "On May 3 500 people marched"."""
    first, space, rest = found[0].partition(" ")
    if not (space and first.isdigit()) or rest[0] == "0":
        return False
    joined = re.search(r"[A-Za-z]-?\Z", found.string[max(0, found.start() - 2) : found.start()])
    if joined and not currency_before(found.string, found.start()):
        return True  # "Covid-19 500 cases"
    before = word_before(found.string, found.start())
    is_day = before.lower() in MONTHS and int(first) <= 31
    if is_day and word_before(found.string, found.start() - len(before) - 1).lower() == "in":
        return False
    return is_day or (before.lower() in NAMING_WORDS and not before.islower()) or before in ("aged", "S&P")


def _in_words(found: re.Match[str]) -> Numeral | None:
    written, (start, end) = " ".join(re.findall("[a-z]+", found[0].lower())), found.span()
    if found["fraction"]:
        face = Decimal(NUMBERS.get((found["parts"] or "").lower(), 1)) / _PARTS[found["part"].lower()]
        if scaled := _OF_A_SCALE.match(found.string, end):
            return Numeral(start, scaled.end(), face, "words")
        return Numeral(start, end, face, "fraction")
    if found["vague"]:
        face = Decimal({"tens": 10, "hundreds": 100}.get((found["many"] or "").lower(), 1))
        return Numeral(start, end, face, "vague", SCALES[(found["order"] or found["few"]).lower()])
    if found["article"]:
        return Numeral(start, end, Decimal(1), "words")
    if written.endswith("ty") and _ORDINAL_END.match(found.string, end):
        return None
    digits = alpha2digit(re.sub(r"^an? ", "one ", written), "en", 0)
    if not re.fullmatch(r"[0-9]{1,18}(?:\.[0-9]+)?", digits):
        return None
    scale, count = SCALES.get(written.split()[-1], 1), len(written.split())
    return Numeral(start, end, Decimal(digits) / scale, "words", scale, is_unusual=count > 2)


def _scaled(text: str, numeral: Numeral) -> Numeral:
    """Takes in "and a half" and up to two scales, as in "two and a half million" or "1.5 lakh crore"."""
    if numeral.form in ("vague", "fraction"):
        return numeral
    if part := _AND_A_PART.match(text, numeral.end):
        numeral = replace(numeral, end=part.end(), face=numeral.face + Decimal(1) / _PARTS[part[1].lower()])
    if power := _POWER.match(text, numeral.end):
        return replace(numeral, end=power.end(), scale=10 ** int(normalize("NFKC", power[1].lstrip("^"))))
    for second in (False, True):
        found = _SCALE.match(text, numeral.end)
        if not found or (len(found[1]) < 4 and (second or not _is_short_scale(text, numeral, found))):
            break
        word = found[1].lower()
        numeral = replace(
            numeral,
            end=found.end(),
            scale=numeral.scale * _ALL_SCALES[word],
            is_unusual=numeral.is_unusual
            or (word in _UNUSUAL_SCALES and len(found[0]) > 1),  # "$2B" is usual
        )
    return numeral


def _is_short_scale(text: str, numeral: Numeral, found: re.Match[str]) -> bool:
    word, is_attached = found[1].lower(), found[0] == found[1]
    if numeral.form != "digits" or (len(word) == 1 and not is_attached and text[found.end() :][:1] == "-"):
        return False
    if currency_before(text, numeral.start):
        return True
    if word in _ONLY_FOR_MONEY:
        return found[0] == "B" and numeral.face % 1 != 0
    if word == "m":
        is_length = _METRES_AFTER.match(text, found.end()) or _METRES_BEFORE.search(
            text, max(0, numeral.start - 40), numeral.start
        )
        return is_attached and not is_length and numeral.face < 1000
    return word != "k" or (is_attached and found[0] + str(numeral.face) not in ("K4", "K8", "k401"))


def plain_digits(value: Decimal) -> str:
    """One spelling for each value: 25, 25.0 and 0.025 thousand are all "25"."""
    return f"{value.normalize():f}"
