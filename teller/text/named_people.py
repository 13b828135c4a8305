"""The people whom a text names, each with the title or role that stands beside the name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from teller.text.given_names import FAMILY_NAMES_FIRST, gender_of, is_same_given_name
from teller.text.lexicon import is_common_word, lemmas
from teller.text.names import mentions_in
from teller.text.nouns import (
    BODIES,
    DOCUMENTS,
    FEMALE_TITLES,
    MALE_TITLES,
    can_speak,
    is_plural,
    is_thing_noun,
    singular,
)
from teller.text.places import folded, known_place
from teller.text.roles import Role, head_of, is_role_noun, role_of
from teller.text.sentences import sentence_spans, words
from teller.text.vocabulary import PHRASE_ENDS, is_past

_COURTESIES = words("mr mrs ms miss mx dr sir dame lord lady")
_SUFFIX = re.compile(r",? (Jr|Sr|II|III|IV)\b\.?")
_AFFILIATION = re.compile(r",| \(| (?:of|at|from|with|for) ")
_ROLE_AFTER = re.compile(
    r"""(?:,\ \d\d)?,\ (?:who\ is\ )?(?P<article>(?:an?|the)\ )?
        (?P<role>(?: (?:Mrs?|Ms|Dr|Sen|Rep|Gov|[A-Z])\. | [\w'’&-]
                   | \ (?!(?:who|that|which|said|says)\b) ){2,80}+)
        (?=[,.;]|\ who\b|$)""",
    re.VERBOSE,
)
_OF_A_PLACE = re.compile(r"(?: (?:of|for) (?:the )?[A-Z][\w-]*(?: [A-Z][\w-]*)?)?,\Z")
_NEVER_IN_A_ROLE = PHRASE_ENDS | words("told tells met meets asked asks called calls")
_ALSO_SURNAMES = words("Baker King Bishop Pope Major Priest Farmer")
LONGEST_SPEAKER = 200
_LONGEST_ROLE = 6
_LONGEST_SENTENCE = 1_000


@dataclass(frozen=True)
class Named:
    """One mention of a person by name."""

    name: str
    """Without titles: "Ann Lee", "Lee" or "Tom Lee Jr."."""
    courtesy: str = ""
    role: Role | None = None

    @cached_property
    def parts(self) -> list[str]:
        parts = folded(_SUFFIX.sub("", self.name)).split()
        # "J. Ann Lee" goes by Ann.
        return parts[1:] if len(parts) > 2 and len(parts[0]) == 1 < len(parts[1]) else parts

    @cached_property
    def suffix(self) -> str:
        return "".join(_SUFFIX.findall(self.name))

    @cached_property
    def is_full(self) -> bool:
        return len(self.parts) > 1 and self.parts[0] not in words("de van von al bin le da la")

    @cached_property
    def gender(self) -> str | None:
        titles = {folded(self.courtesy), folded(head_of(self.role.wording)) if self.role else ""}
        titled = "he" if titles & MALE_TITLES else "she" if titles & FEMALE_TITLES else None
        return titled or (gender_of(self.parts[0]) if self.is_full else None)

    @property
    def is_married(self) -> bool:
        return folded(self.courtesy) in ("mrs", "lady")

    def is_form_of(self, other: "Named") -> bool:
        """Whether two full names are one, whatever their suffixes: "Bob Lee" and "Robert J. Lee"."""
        (given, *middle, last), (first, *between, surname) = self.parts, other.parts
        is_same = last == surname and is_same_given_name(given, first)
        return is_same and all(map(is_same_given_name, middle, between))

    def is_short_for(self, full: "Named") -> bool:
        """Whether this is the surname of that full name."""
        is_first = (
            self.parts == full.parts[:1] and self.parts[0] in FAMILY_NAMES_FIRST and self.parts[0] != "kim"
        )
        is_last = self.parts == full.parts[-len(self.parts) :]
        return (is_last or is_first) and self.suffix in ("", full.suffix)


@lru_cache(maxsize=4096)
def person_in(speaker: str) -> Named | None:
    """The one person whom the words name: "Mayor Ann Lee", "Ann Lee of Acme". None for "Ann Lee's lawyer"."""
    found = list(_people(speaker)) if len(speaker) < LONGEST_SPEAKER else []
    if " and " in speaker and sum(each.is_full or bool(each.courtesy) for each, _, _ in found) > 1:
        return None
    for person, start, end in found:
        before, after = speaker[:start].replace(",", "").split(), speaker[end:]
        role = person.role.wording.split() if person.role else []
        rest = [word for word in before if word not in role and word.lower() not in ("the", "a", "an")]
        # In "a spokesman for Mayor Lee" the speaker is someone else.
        is_another = any(word.lower() in PHRASE_ENDS or word.endswith("ing") for word in rest)
        is_led = not rest or (bool(role) and role[-1] in speaker[:end].split() and not is_another)
        is_plain = person.is_full or person.role or person.courtesy
        if is_led and (not after or (is_plain and _AFFILIATION.match(after))):
            return person
    return None


@lru_cache(maxsize=256)
def people_in(text: str) -> tuple[Named, ...]:
    """Each name that may be a person's, with the role that stands beside it."""
    sentences = (text[start:end] for start, end in sentence_spans(text) if end - start < _LONGEST_SENTENCE)
    plain = (each for each in sentences if not _is_title_case(each))
    return tuple(person for sentence in plain for person, _, _ in _people(sentence))


def _is_title_case(sentence: str) -> bool:
    """In such a headline, capitals do not show where a name ends."""
    long = re.findall(r"\b[^\W\d]{4,}", sentence)
    return len(long) > 3 and not any(word.islower() for word in long) and not sentence.endswith(".")


def _people(sentence: str) -> Iterator[tuple[Named, int, int]]:
    """Each with its span, which starts at any capitalised title."""
    for mention in mentions_in(sentence):
        written = _SUFFIX.sub("", sentence[mention.start : mention.end]).split()
        titled = max(
            (at + 1 for at, word in enumerate(written[:-1]) if _is_title(word, written[at + 1 :])), default=0
        )
        while len(written) - titled > 2 and _is_qualifier(written[titled]):
            titled += 1
        titles, name = written[:titled], written[titled:]
        start = mention.start + len(" ".join([*titles, ""]))
        end = start + len(" ".join(name))
        suffix = _SUFFIX.match(sentence, end)
        end = suffix.end() if suffix else end
        courtesy = next((each for each in titles if folded(each) in _COURTESIES), "")
        is_owner = sentence[end : end + 1] in ("'", "’")
        role = _role_before(sentence[:start].removesuffix(f"{courtesy} ").rstrip())
        after = None if is_owner else _role_after(sentence, end)
        role = max(role or "", after or "", key=len) if len(name) > 1 or courtesy else role
        if _may_be_a_person(name, bool(courtesy or role)) and (
            role or courtesy or not mention.may_be_a_place
        ):
            yield Named(sentence[start:end], courtesy, role_of(role) if role else None), mention.start, end


def _is_title(word: str, rest: list[str]) -> bool:
    """In "Christian Lee" and "Norman Lee" the first word only ends as a word for a person does."""
    if folded(word) in _COURTESIES:
        return True
    is_given = (
        len(rest) == 1
        and word.endswith(("an", "ist"))
        and folded(word) not in MALE_TITLES | FEMALE_TITLES | {"chairman", "republican"}
    )
    return is_role_noun(word) and not is_given and not gender_of(folded(word))


def _is_qualifier(word: str) -> bool:
    return (
        not gender_of(folded(word))
        and len(word) > 2
        and (can_speak(word) or word in ("State", "Staff") or bool(known_place(word)))
    )


def _may_be_a_person(name: list[str], is_titled: bool) -> bool:
    if not 0 < len(name) <= 4 or name[-1].isupper() or (len(name) > 1 and known_place(" ".join(name))):
        return False
    if any(singular(word) in BODIES | DOCUMENTS for word in name):
        return False
    if len(name) > 1 and gender_of(folded(name[0])):
        return True
    is_a_role = is_role_noun(singular(name[-1])) and is_common_word(name[-1])
    if is_a_role and not (name[-1] in _ALSO_SURNAMES and (is_titled or not is_common_word(name[0]))):
        return False
    return is_titled or bool((found := mentions_in(" ".join(name))) and found[0].may_be_a_person)


def _role_before(opening: str) -> str | None:
    """The role in "Leeds mayor Ann Lee" or "the mayor of Leeds, Ann Lee", from the words before the name."""
    tail = _OF_A_PLACE.search(opening) or re.search(r" of (?:State|[Ss]taff|Defen[cs]e)\Z", opening)
    before = opening[: tail.start() if tail else None].split()
    if not before or not is_role_noun(before[-1]) or not before[-1][0].isalpha():
        return None
    role = [before.pop()]
    while before and len(role) < _LONGEST_ROLE and _describes(before[-1], role[0]):
        role.insert(0, before.pop())
    is_apposed = tail and tail[0].endswith(",")
    if is_apposed and not (
        re.search(r"['’]s ", " ".join(role)) or "".join(before[-1:]).lower() in ("the", "a", "an")
    ):
        return None
    if is_apposed and len(before) > 1 and before[-2].lower() in PHRASE_ENDS - {"said", "says", "but", "that"}:
        return None  # "In a letter to the mayor, Ann Lee said..."
    return re.sub(r"\b(Sen|Rep)s\.", r"\1.", " ".join(role)) + (tail[0].rstrip(",") if tail else "")


def _describes(word: str, following: str) -> bool:
    if word.lower() in _NEVER_IN_A_ROLE and not word.isupper():
        return False
    if not re.fullmatch(r"[^\W\d][\w'’&-]*|(?:[A-Z]\.)+|Lt\.", word) or re.fullmatch(r"\w+day", word):
        return False
    if word[0].isupper():
        return not word.endswith("ing") or word in ("Acting", "Outgoing")
    is_verb = (
        is_past(word) or is_plural(word) or word.endswith(("ing", "ly")) or set(lemmas(word)) == {"VERB"}
    )
    is_rank = word in ("former", "acting", "retired", "outgoing", "deputy", "then", "late") or word.endswith(
        ("'s", "’s")
    )
    return is_rank or (following[0].islower() and not is_verb)


def _role_after(sentence: str, end: int) -> str | None:
    """The "mayor of Leeds" of "Ann Lee, the mayor of Leeds, said"."""
    found = _ROLE_AFTER.match(sentence, end)
    if not found or not (head := head_of(found["role"])) or is_plural(head):
        return None
    opening = [each for each in found["role"].partition(head)[0].split() if not each.isupper()]
    if any(word.lower() in _NEVER_IN_A_ROLE for word in opening):
        return None
    if opening and not found["article"] and opening[0].endswith(("ed", "ing", "ly")):
        return None
    is_trade = found["article"] in ("a ", "an ") and head.endswith(("er", "or")) and not is_thing_noun(head)
    return found["role"].strip() if is_role_noun(head) or is_trade else None
