"""Who "he", "she" and a bare surname are.

A name is given only where nobody else can be meant. For a pronoun, the article must also have shown that it
is that person's: by a title such as "Mrs", or by words such as "Ann Lee said she". A first name is no proof.
"""

import re
from collections.abc import Mapping

from teller.text.facts import FUNCTION_WORDS
from teller.text.names import Mention, mentions_in
from teller.text.nouns import MEN, RELATIVES, WOMEN, can_speak, is_person_noun, is_thing_noun, singular
from teller.text.quotations import is_quotation, outside_quotations, quoted_spans
from teller.text.sentences import words

# How many sentences before a pronoun must be free of anyone else whom it could mean.
_SENTENCES_IN_VIEW = 4
_EITHER = frozenset({"he", "she"})
_COURTESIES = words("mr mrs ms")
_ARTICLES = words("the a an")
# The words after a determiner, up to the next function word or mark.
_NOUN_PHRASE = re.compile(
    rf"""
    (?:\b(?:[Tt]he|[Aa]n?|[Hh]is|[Hh]er|their|its|another|one)|(?<!\bhe)(?<!\bshe)(?<!\bit)['’]s)
    ((?:\ (?!(?:{"|".join(sorted(FUNCTION_WORDS))}|will|would|should|could|can|may|must)\b)[\w-]+){{1,6}})
    """,
    re.VERBOSE,
)
_SPEAKS = re.compile(
    r"(?: [\w-]+){0,2}? (?:said|says|told|added|wrote|tweeted|argued|insisted|warned|noted)\b"
)
_SAYS_OF_SELF = re.compile(r" (?:said|says|told reporters)(?: (?:on )?\w+day)?(?: that)? (s?he)\b")
# In "Ann Lee said he hit her" the "he" is not the speaker.
_OF_ANOTHER = {
    "he": re.compile(r"\b(?:she|hers?|herself|him)\b"),
    "she": re.compile(r"\b(?:he|his|him|himself)\b"),
}
# What one person does alone. Any other verb may imply a second person, as "was widowed" and "operated" do.
_DOES_ALONE = re.compile(
    r"""
    \ (?:(?:also|later|then|has|had)\ )?(?:
        said | says | added | told\ reporters | wrote | tweeted | spoke | resigned | retired | stepped\ down
        | left | moved | lives | lived | works | worked | studied | graduated | joined | founded | won
        | grew\ up | served | was\ (?:born|elected|appointed)
    )\b
    """,
    re.VERBOSE,
)
_NATIONALITY = re.compile(r"\w{3,}(?:[eic]an|ese|ish)")
# These tell of a second person, whether or not one is mentioned.
_TAKES_TWO = re.compile(
    r"""
    \b(?:
        sentenc\w+ | convicted | jailed | verdict | case | trial | evidence | testi[fm]\w+ | inquest | court
        | arrest\w* | charged | accus\w+ | complain\w+ | sued | witness\w* | identified | rescued
        | attack\w* | stabb\w+ | shot | kill\w+ | murder\w* | robb\w+ | rap(?:e|ed) | assault\w* | abus\w+
        | harass\w+ | stalk\w+ | threat\w+ | beaten
        | birth | pregnan\w+ | adopt\w+ | marri\w+ | wed | wedding | engage\w+ | divorc\w+ | separat\w+
        | dating | affair | relationship | love | widow\w+ | bereave\w+ | mourn\w+ | funeral | tribute
        | died | death | replaced | succeeded | hired | fired | sacked
    )\b
    """,
    re.VERBOSE,
)
_HER_AS_OBJECT = re.compile(r"\bher(?: (?:to|that|in|on|at|of|for|with|and|an?|the)\b|[.,])")
_ROLE_AFTER_NAME = re.compile(r", (?!who\b|[a-z]+ing\b)[^,“”\"]{2,90}(?:,|\.$)")


class Cast:
    """Follows an article sentence by sentence, keeping track of whom it is about.

    Given the whole `text`, it also knows of namesakes who are introduced further on. The `headline`
    introduces nobody, because its capitals need not be names, but a pronoun may mean someone in it.
    """

    def __init__(self, text: str = "", headline: str = "") -> None:
        self._names_with: dict[str, set[str]] = {}
        self._introductions: dict[str, Mention | None] = {}
        self._genders: dict[str, str] = {}
        self._given_both: set[str] = set()
        self._have_roles: set[str] = set()
        # Each sentence read, less the words for its subject, beside that subject.
        self._read: list[tuple[str | None, str]] = [(None, f"{headline} {headline.lower()}")]
        self._subject_spoke = False
        self._subject_was_alone = False
        self._index(mentions_in(text))

    def resolve(self, pronoun: str, speaking: bool = False) -> str | None:
        """The person that the next sentence's he, she, his or her stands for.

        That is the last sentence's subject, if the pronoun is known to be theirs and nobody else is in view
        or implied. With `speaking`, the pronoun is that of "she said", which goes on from the last speaker
        whoever was mentioned before or inside a quotation.
        """
        gender = "he" if pronoun.lower() in {"he", "his"} else "she"
        person, rest = self._read[-1]
        if not person or self._genders.get(person) != gender:
            return None
        if speaking and self._subject_spoke:
            rest, earlier = outside_quotations(rest), []
        elif not self._subject_was_alone:
            return None
        else:
            earlier = self._read[-_SENTENCES_IN_VIEW:-1]
        for subject, text in [(person, rest), *earlier]:
            is_rival = subject and subject != person and self._genders.get(subject, gender) == gender
            implies_another = _TAKES_TWO.search(text) or _has_unknown_noun(text)
            if is_rival or implies_another or gender in self._others(text, person):
                return None
        return person

    def in_full(self, name: str) -> str:
        """The name under which a "Smith" or "Dr Smith" was introduced, if nobody else can be meant."""
        found = mentions_in(name)
        is_one_name = len(found) == 1 and (found[0].start, found[0].end) == (0, len(name))
        return (self._full_name(found[0]) if is_one_name else None) or name

    def full_names(self, sentence: str) -> dict[str, str]:
        """The full name for each "Lee" or "Mrs Lee" that the article has shown to be a person's.

        Without that proof, "Disney" and "Washington" would become Walt Disney and George Washington.
        """
        return {
            sentence[each.start : each.end]: name
            for each in mentions_in(sentence)
            if each.may_be_a_person
            and (name := self._full_name(each))
            and name != each.name
            and each.titles <= _COURTESIES
            and (each.titles or name in self._have_roles)
        }

    def read(self, sentence: str, speaker: str | None) -> None:
        if is_quotation(sentence):
            person, rest = self._read.pop()
            self._read.append((person, f"{rest} {sentence}"))
            return
        self._introduce(sentence)
        # After a quotation, the subject is whoever follows it.
        lead = speaker or outside_quotations(sentence).removeprefix("“” ")
        person, length = self._subject(lead, bool(speaker))
        at = sentence.lower().rfind(lead[:length].lower()) if speaker else sentence.find(lead[:length])
        before, after = sentence[: max(0, at)], _without_role(sentence[max(0, at) + length :])
        if person and (own := _SAYS_OF_SELF.match(after)) and self._is_own(own[1], person, before, after):
            self._note_gender(person, own[1])
        self._subject_spoke = bool(speaker or _SPEAKS.match(after))
        self._subject_was_alone = bool(speaker or _DOES_ALONE.match(after))
        self._read.append((person, before + after if person else sentence))

    def _note_gender(self, person: str, gender: str) -> None:
        """A person who has been given both pronouns has neither, from then on."""
        if self._genders.get(person, gender) != gender:
            self._given_both.add(person)
            del self._genders[person]
        elif person not in self._given_both:
            self._genders[person] = gender

    def _is_own(self, pronoun: str, person: str, before: str, after: str) -> bool:
        """Whether this sentence and the last leave nobody else for the "he" of "Ray said he" to be."""
        subject, last = self._read[-1]
        if _OF_ANOTHER[pronoun].search(after) or _HER_AS_OBJECT.search(after):
            return False
        if subject not in {None, person} and self._genders.get(subject or "", pronoun) == pronoun:
            return False
        return not _TAKES_TWO.search(last) and pronoun not in self._others(f"{last} {before}", person)

    def _index(self, mentions: list[Mention]) -> None:
        for mention in mentions:
            for word in mention.name.split() if mention.has_first_name else []:
                self._names_with.setdefault(word, set()).add(mention.name)

    def _introduce(self, sentence: str) -> None:
        """Notes each surname's first mention, or None if the surname cannot be trusted to mean one person."""
        mentions = mentions_in(sentence)
        self._index(mentions)
        has_relatives = bool(RELATIVES & set(re.findall(r"[a-z]+", sentence)))
        for mention in mentions:
            surname = mention.name.split()[-1]
            if surname not in self._introductions and mention.may_be_a_person:
                self._introductions[surname] = mention if mention.is_full_name and not has_relatives else None
            elif mention.name == surname and re.search(
                r"\b(?:[Ii]n|at|of) $", sentence[: mention.start][-4:]
            ):
                # The surname is also a place or a firm, as in "Bill Ford, chairman of Ford".
                is_owner = sentence[mention.end : mention.end + 1] in {"'", "’"}
                if not (mention.titles or is_owner):
                    self._introductions[surname] = None
            if mention.is_full_name and _has_a_role(mention, sentence):
                self._have_roles.add(mention.name)
            if mention.gender:
                self._note_gender(self._person(mention, sentence), mention.gender)

    def _full_name(self, mention: Mention) -> str | None:
        first = self._introductions.get(mention.name)
        if not first:
            return None
        # A description can run into a name, so "Texan Ann Lee" and "Ann Lee" are one person.
        names = self._names_with.get(mention.name, {first.name})
        shortest = min(sorted(names), key=len)
        if not all(name.endswith(shortest) for name in names):
            return None
        # Of the capitals in "at Texas Tech Ann Lee" it is not known how many are the name.
        if len(re.findall(r"\b[A-ZÀ-Þ][^\s.]+(?!\S)", shortest)) > (3 if first.titles else 2):
            return None
        # "Mrs Ray" need not be the Tom Ray who was introduced, nor "President Lee" the Ann Lee.
        fits = mention.titles <= first.titles or (
            mention.gender and mention.gender == self._genders.get(shortest)
        )
        return shortest if fits else None

    def _person(self, mention: Mention, text: str) -> str:
        if mention.is_full_name:
            return mention.name
        return self._full_name(mention) or text[mention.start : mention.end]

    def _subject(self, lead: str, is_speaker: bool) -> tuple[str | None, int]:
        """The one person with whom `lead` opens, and the length of the words for them."""
        if pronoun := re.match(r"(?i:s?he)\b(?! and\b)", lead):
            person = self.resolve(pronoun[0], speaking=is_speaker or bool(_SPEAKS.match(lead, pronoun.end())))
            return person, pronoun.end()
        for mention in mentions_in(lead)[:3]:
            role, after = lead[: mention.start].split(), lead[mention.end :]
            is_known = mention.is_full_name or mention.titles or self._introductions.get(mention.name)
            is_head = not re.match(r"['’]| and\b", after) and not can_speak("".join(after.split()[:1]))
            if is_known and mention.may_be_a_person and is_head and (not role or _is_role(role)):
                return self._person(mention, lead), mention.end
        return None, 0

    def _others(self, text: str, person: str) -> set[str]:
        """The pronouns that could stand for someone in the text other than `person`."""
        found = {"she"} if _HER_AS_OBJECT.search(text) else set()
        for mention in mentions_in(text):
            if _NATIONALITY.fullmatch(mention.name) and mention.name not in self._names_with:
                continue
            if mention.may_be_a_person and (other := self._person(mention, text)) != person:
                gender = mention.gender or self._genders.get(other)
                found |= {gender} if gender else _EITHER
        among = re.search(r"\b(?:[Oo]ne|[Ee]ach|[Ee]ither) of\b", text)
        for word in re.findall(r"\b[a-z\d][\w-]*", text):
            if word in MEN or word == "him":
                found.add("he")
            elif word in WOMEN:
                found.add("she")
            elif (
                is_person_noun(word) or word in {"who", "whom"} or (among and is_person_noun(singular(word)))
            ):
                found |= _EITHER
        return found


def with_full_name(claim: str, full_names: Mapping[str, str]) -> str:
    """The claim with a full name for the first person who has only a surname, outside quotation marks."""
    quotations = quoted_spans(claim)
    for each in mentions_in(claim) if full_names else ():
        name = full_names.get(claim[each.start : each.end])
        if not name or name in claim or any(start < each.start < end for start, end in quotations):
            continue
        # In "a Lee aide" the surname only describes the noun.
        if not re.search(r"\b(?i:an?|the|his|her|its|their)(?: [a-z]+)? $", claim[: each.start]):
            return claim[: each.start] + name + claim[each.end :]
    return claim


def _has_a_role(mention: Mention, sentence: str) -> bool:
    """Whether a title, a word for a person or an age stands beside the name."""
    before = re.findall(r"[\w-]+", sentence[: mention.start])[-1:]
    role = re.match(
        r", (?:(\d\d?),|((?:[\w'’.-]+ ){0,4}?[\w-]+)(?:,| (?:of|for|at|in|who|from)\b))",
        sentence[mention.end :],
    )
    is_described = role and (role[1] or is_person_noun(role[2].split()[-1]))
    follows_a_role = sentence[: mention.start].endswith(" ") and any(map(is_person_noun, before))
    is_founder = before in (["founder"], ["co-founder"], ["owner"], ["designer"])
    return bool(mention.titles or is_described or follows_a_role) and not is_founder


def _is_role(opening: list[str]) -> bool:
    """Whether the words before a name only describe its owner, as "The council leader," does."""
    described = opening[1:] if opening[0].lower() in _ARTICLES else opening
    is_clause = any(
        word.lower() in FUNCTION_WORDS or re.fullmatch(r"[a-z]+(?:ed|ing|s)|told|met|said|saw|hit", word)
        for word in described
    )
    return len(opening) <= 5 and is_person_noun(opening[-1].rstrip(",")) and not is_clause


def _without_role(after_name: str) -> str:
    """Drops the ", the mayor," that follows a name and is no second person. People named in it are kept."""
    role = _ROLE_AFTER_NAME.match(after_name)
    if not role:
        return after_name
    named = [
        role[0][each.start : each.end] for each in mentions_in(role[0]) if each.titles or each.is_full_name
    ]
    return after_name[role.end() :] + "".join(f" and {name}" for name in named)


def _has_unknown_noun(text: str) -> bool:
    """Whether a phrase such as "the au pair" might be a person. No list holds every word for one."""
    for found in _NOUN_PHRASE.finditer(text):
        phrase = [word for word in found[1].split() if not re.fullmatch(r"\w+day", word)] or ["day"]
        # In "the au pair stole money" the phrase ends before the verb.
        verb = next((at for at, word in enumerate(phrase) if at and re.fullmatch(r"[a-z]+ed", word)), None)
        *modifiers, head = phrase[:verb]
        is_named_thing = head.isupper() or (
            head[0].isupper() and bool(modifiers) and not is_person_noun(head)
        )
        if sum(word.islower() for word in modifiers) > 1 or not (is_named_thing or is_thing_noun(head)):
            return True
    return False
