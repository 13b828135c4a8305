"""The English words that tell an outlet's name from the rest of its feed's title."""

from teller.text.sentences import words

SECTION_WORDS = words(
    "all and article articles asia africa americas breaking business culture east education entertainment "
    "europe feed feeds front headlines health home international latest local middle national news opinion "
    "page pages politics posts public rss science sport sports stories tech technology the top uk us world"
)
# A name's initials leave these out.
UNINITIALLED_WORDS = words("the of and")


def without_article(letters: str) -> str:
    """A domain may have or lack the name's "the", so both are compared without it."""
    return letters.removeprefix("the")


def is_part_of_name(word: str, position: int) -> bool:
    """Whether a word continues a name. A section's name ends it, but for the "News" of "Sky News"."""
    return word[0].isupper() and (word.lower() not in SECTION_WORDS or (position, word) == (1, "News"))
