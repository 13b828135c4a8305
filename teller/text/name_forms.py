"""Names as they are written, and which differences between two of them are differences of spelling."""

import re
from collections.abc import Iterator
from itertools import combinations

from teller.text.given_names import gender_of, is_same_given_name
from teller.text.lexicon import is_common_word
from teller.text.places import known_place
from teller.text.sentences import words
from teller.text.spoken_words import american
from teller.text.vocabulary import MONTHS, PHRASE_ENDS, WEEKDAYS

NAME_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|['’](?!(?i:s|d|ll|ve|re|m)\b)[^\W\d_])*+(?![\d_])")
_JOINT = re.compile(r"\s|-|\s(?:[A-Z]\.?\s?){1,2}(?<=\s)|\s(?:de|van|von|der|bin|al|el|da|la)[\s-]")
NEVER_NAMES = (
    (PHRASE_ENDS - {"will"})
    | WEEKDAYS
    | MONTHS
    | words("jan feb aug sept oct nov dec mr mrs ms dr however meanwhile asked speaking")
)
# What makes a plural, a people or an adjective of a name, and the endings that give way to it.
_SUFFIX = r"(?:e?s|i?an?s?|ns?|is?|ese|ish|ern|ic|ists?|ism|ites?|ers?|ed|ing|al|ly)"
_DERIVED = re.compile(rf"{_SUFFIX}\|(?:{_SUFFIX}|[aeoy])?|ies\|y|men\|man")
_LONGEST_HEADLINE = 300
_GROUP = re.compile(r"e?s")
# Forms that no rule of shortening gives.
_FORMS = """
    abigail abby, albert al bert, alexander alex sandy sasha, andrew drew andy, barbara barb,
    benjamin ben benny, charles chuck chas charlie, christopher chris kit, cynthia cindy, daniel dan danny,
    donald don donnie, edward ed ned ted teddy eddie, elizabeth eliza liz lizzie libby betsy, eugene gene,
    frances fran, francis frank, frederick fred freddie, gabrielle gabby, gerald jerry gerry, gregory greg,
    harold hal harry, jacob jake, jerome jerry jay, john johnny jack, joseph joe joey, joshua josh,
    judith judy, kenneth ken kenny, leonard len lenny, margaret meg marge, martin marty, matthew matt,
    michael mick mickey, nathaniel nate nat, patricia pat patty trish, philip phil, phillip phil,
    randall randy, raphael rafael ted, richard rich richie, robert rob robbie bert, ronald ron ronnie,
    rudolph rudy, samuel sam sammy, sandra sandy, susan susie, terence terry, theodore ted teddy,
    timothy tim timmy, victoria vicky, vincent vince, willard mitt, william will willie liam,
    zachary zach zack
    """
_NICKNAMES = [words(row) for row in _FORMS.split(",")]
_SAME_NAME = [words(row) for row in ("stephen steven", "katherine catherine", "raphael rafael")]
KIN = re.compile(
    r"""\b(?:wife|husband|sons?|daughters?|brothers?|sisters?|father|mother|widow|cousin|nephew|niece|uncle|aunt
        |grand(?:son|daughter|father|mother)|family|couple|married|parents|children|first\ lady|Jr|Sr)\b""",
    re.VERBOSE | re.IGNORECASE,
)


def are_joined(text: str, end: int, start: int) -> bool:
    """Whether the word that ends at `end` and the one at `start` may be parts of one name."""
    return bool(_JOINT.fullmatch(text, end, start))


def is_title_case(text: str) -> bool:
    """Whether ordinary words have capitals, as in some headlines, so that a capital marks no name."""
    long = re.findall(r"(?<![\w'’-])[^\W\d_]{4,}", text[:_LONGEST_HEADLINE])
    lower = [word for word in long if word.islower() and word not in PHRASE_ENDS]
    return len(long) > 2 and not lower and not text.rstrip("\"”’' ").endswith(".")


def slips_between(one: str, other: str) -> int:
    """How many letters must be added, dropped, changed or swapped with the next."""
    rows = [list(range(len(other) + 1))]
    for i, mine in enumerate(one, 1):
        row = [i]
        for j, theirs in enumerate(other, 1):
            cost = min(row[-1] + 1, rows[-1][j] + 1, rows[-1][j - 1] + (mine != theirs))
            if i > 1 and j > 1 and mine == other[j - 2] and one[i - 2] == theirs:
                cost = min(cost, rows[-2][j - 2] + 1)
            row.append(cost)
        rows.append(row)
    return rows[-1][-1]


def look_up_keys(word: str) -> Iterator[str]:
    """Two words that differ by one slip, or by two if they are long, have a key in common."""
    yield sound_of(word)
    for dropped in range(3 if 7 < len(word) < 20 else 2):
        yield from map("".join, combinations(word, max(0, len(word) - dropped)))


def sound_of(word: str) -> str:
    """The same for "Stephen" and "Steven", "Phillips" and "Philipps", "Mohammed" and "Muhammad"."""
    for letters, sound in (
        ("ph|v", "f"),
        ("c?k|c(?!h)|q", "k"),
        ("z", "s"),
        ("^mak", "mk"),
        ("[aeiouy]+", "a"),
    ):
        word = re.sub(letters, sound, word)
    return re.sub(r"(.)\1+", r"\1", word)


def is_derived(one: str, other: str) -> bool:
    """True of "Houthi" and "Houthis", "Kenya" and "Kenyan", "Centre" and "Center"."""
    shared = next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)
    shared = min(len(one), len(other)) if shared is None else shared
    return american(one) == american(other) or any(
        _DERIVED.fullmatch(f"{a[cut:]}|{b[cut:]}")
        for cut in range(max(3, shared - 2), shared + 1)
        for a, b in ((one, other), (other, one))
    )


def is_plural_of(one: str, other: str) -> bool:
    return one.startswith(other) and bool(_GROUP.fullmatch(one, len(other)))


def is_nickname(one: str, other: str) -> bool:
    """Whether one person may go by both given names. "Stephen" and "Steven" are two spellings instead."""
    if any({one, other} == row for row in _SAME_NAME):
        return False
    short, long = sorted((one, other), key=len)
    stem = short[:-1] if short.endswith("y") and len(short) > 4 else short
    is_cut = long.startswith(stem) and len(long) - len(short) > 1
    return is_cut or is_same_given_name(one, other) or any({one, other} <= row for row in _NICKNAMES)


def is_given_name(word: str) -> bool:
    return bool(gender_of(word)) or any(word in row for row in _NICKNAMES)


def is_known_word(word: str) -> bool:
    """Whether the word is right as it stands in some other use: an ordinary word, or a place."""
    return is_common_word(word) or is_common_word(american(word)) or bool(known_place(word))
