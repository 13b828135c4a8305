"""Whether the name of a column, a sheet, a file or a source says what is measured."""

import re

from teller.text.lexicon import is_common_word, word_counts
from teller.text.table_headers import ABBREVIATIONS, CHANGE, is_code

_QUALIFIER = re.compile(
    r"""(?: (?:all\ )? (?:men|women|males?|females?|boys|girls|persons|people|adults|children) | both\ sexes
      | (?:total|all)(?:\ \w+)? | rural | urban | (?:aged?\ )? \d+ (?:\ ?(?:-|to)\ ?\d+ | \ and\ over | \+)
      | (?:not\ )? seasonally\ adjusted | (?:current|constant|\d{4})\ prices | real\ terms
      | (?:full|part)[- ]time | ,?\ )+""",
    re.IGNORECASE | re.VERBOSE,
)
_FILE_WORDS = re.compile(
    r"""(?:\ (?: data(?:set)? | tables? | final | copy | download | latest | clean(?:ed)? | raw
           | tidy | wide | v\d+ | time\ ?series | series | \(\d+\) ))+$ | ^copy\ of\ """,
    re.IGNORECASE | re.VERBOSE,
)
_SAYS_NOTHING = re.compile(
    r"""values? | observations? | obs | figures? | data(?:set)? | numbers? | counts? | amounts? | totals?
    | rate | index | level | estimates? | results? | series | time | stats | statistics | table | sheet
    | export | download | file | book | final | new | copy | latest | output | input | chart | graph | sample
    | example | test | official | annual | monthly | quarterly | plain | tidy | wide | long | and | the""",
    re.IGNORECASE | re.VERBOSE,
)
_PUBLISHER = re.compile(
    r"""\b(?: office | bureau | institute | agency | ministry | department | council(?!\ tax) | eurostat
        | world\ bank | our\ world\ in\ data | federal\ reserve | statistics\ \w+
        | (?:national|official)\ stat\w+ | ons | fred | oecd | imf | bls | owid )\b""",
    re.IGNORECASE | re.VERBOSE,
)


def names_a_measure(header: str) -> bool:
    """A column's header that could be a title by itself, unlike "Women", "Change" or "Ashby"."""
    words = re.findall(r"[^\W_]+", CHANGE.sub("", header))
    is_worded = any(is_common_word(word) or word.upper() in ABBREVIATIONS for word in words)
    return is_worded and says_something(CHANGE.sub("", header)) and not is_qualifier(header)


def is_qualifier(words: str) -> bool:
    """Whether it narrows a measure, and names none: "Women", "Aged 16 to 24", "Seasonally adjusted"."""
    return bool(_QUALIFIER.fullmatch(words))


def without_file_words(name: str) -> str:
    """ "burglaries_data_final_v2" is "burglaries"."""
    return " ".join(_FILE_WORDS.sub(" ", re.sub(r"[_\s]+|(?<=\D)-|-(?=\D)", " ", name)).split())


def says_something(name: str) -> bool:
    """Whether a column's or a file's name tells what is measured. "CPIAUCNS" and "observation" do not."""
    if not re.search("[A-Za-z]", name):
        return any(map(str.isalpha, name))
    if re.search(r"\w\.\w+\.|\b[0-9a-f]{8,}\b", name) or (
        is_code(name) and not re.fullmatch("[A-Z]{4,}", name)
    ):
        return False
    words = re.findall(r"[^\W_]+", name)
    is_phrase = any(len(word) > 2 and is_common_word(word) for word in words)
    return any(
        word.upper() in ABBREVIATIONS
        or (len(word) > 2 and not _SAYS_NOTHING.fullmatch(word) and _is_word(word, is_phrase=is_phrase))
        for word in words
    )


def _is_word(word: str, *, is_phrase: bool) -> bool:
    """One that is in no dictionary counts if it stands beside English, or is written as a name is."""
    if not word.isalpha() or word.isupper():
        return word.isalpha() and is_common_word(word)
    return is_phrase or word.istitle() or not word.isascii() or word.lower() in word_counts()


def names_a_publisher(name: str) -> bool:
    return bool(_PUBLISHER.search(name))
