"""Finding the names in a text, and telling which of them could be a person's."""

import re
from dataclasses import dataclass

from teller.text.facts import FUNCTION_WORDS, MONTHS, WEEKDAYS
from teller.text.nouns import BODIES, FEMALE_TITLES, MALE_TITLES, TITLES, can_speak, is_plural
from teller.text.sentences import words

_WORD = r"""(?:
    (?:[A-Z]|Mrs?|Ms|Dr|Prof|Sens?|Reps?|Gov|Gen|Col|Lt|Capt|Sgt|Cmdr|Adm|Rev|St)\.(?=\ ?[A-ZÀ-Þ])
    | [A-ZÀ-Þ](?:[\w-]|['’](?!s\b)\w)*+
)"""
_NAME = re.compile(rf"(?<![\w.-]){_WORD}(?:\ (?:(?:de|van|von|der|bin|al|da|la)\ )?{_WORD})*+", re.VERBOSE)
_NOT_NAMES = (
    FUNCTION_WORDS
    | WEEKDAYS
    | words(
        """
        yet however meanwhile although though because until once even still now today yesterday last earlier
        later both neither unlike like despite asked what why how where whether my your former
        """
    )
)
_DATES = MONTHS | words("jan feb aug sept oct nov dec")
_IN_OTHER_NAMES = (BODIES - words("source")) | words(
    """
    house senate congress inc ltd corp county street road park river north south east west new united states
    kingdom times post journal press national international health water energy airlines motors act tower
    """
)
_BEFORE_A_PLACE_OR_THING = re.compile(r"\b(?:[Tt]he|[Ii]n|[Nn]ear|[Aa]cross) $")


@dataclass(frozen=True)
class Mention:
    name: str
    """The name without its titles."""
    titles: frozenset[str]
    start: int
    end: int
    may_be_a_place: bool

    @property
    def gender(self) -> str | None:
        """ "he" or "she", if a title shows it."""
        return "he" if self.titles & MALE_TITLES else "she" if self.titles & FEMALE_TITLES else None

    @property
    def has_first_name(self) -> bool:
        return " " in self.name and not set(self.name.lower().split()) & _IN_OTHER_NAMES

    @property
    def is_full_name(self) -> bool:
        return 2 <= len(self.name.split()) <= 4 and self.may_be_a_person

    @property
    def may_be_a_person(self) -> bool:
        parts = self.name.lower().split()
        if self.titles:
            return not set(parts) & (_IN_OTHER_NAMES - words("park west north"))
        is_group = can_speak(parts[-1]) and is_plural(parts[-1])
        is_other = self.name.isupper() or set(parts) & _IN_OTHER_NAMES or set(parts) <= _DATES
        return not (self.may_be_a_place or is_group or is_other)


def _is_common_noun(word: str) -> bool:
    return can_speak(word) or bool(re.search(r"(?:tions?|ments?|ity|ics)$", word))


def mentions_in(text: str) -> list[Mention]:
    mentions = []
    for found in _NAME.finditer(text):
        parts, start = found[0].split(), found.start()
        while parts and parts[0].lower() in _NOT_NAMES:
            start += len(parts.pop(0)) + 1
        while parts and parts[-1].lower() in WEEKDAYS:
            parts.pop()
        plain = [part.lower().rstrip(".") for part in parts]
        titled = max((at + 1 for at, part in enumerate(plain[:-1]) if part in TITLES), default=0)
        # In "Head of Statistics Ann Lee" the name starts after the last common noun.
        titled = max([titled, *(at + 1 for at, part in enumerate(plain[:-2]) if _is_common_noun(part))])
        if parts:
            after_the = bool(_BEFORE_A_PLACE_OR_THING.search(text[max(0, start - 8) : start]))
            titles, end = frozenset(plain[:titled]) & TITLES, start + len(" ".join(parts))
            mentions.append(Mention(" ".join(parts[titled:]), titles, start, end, after_the))
    return mentions
