"""Speakers who are not named people: organisations, and descriptions such as "the mayor"."""

import re

from teller.text.lexicon import is_common_word
from teller.text.named_people import LONGEST_SPEAKER, person_in
from teller.text.nouns import BODIES, DOCUMENTS, can_speak, is_plural, singular
from teller.text.places import folded, known_place
from teller.text.roles import Role, head_of, is_role_noun, role_of
from teller.text.sentences import words
from teller.text.terms import terms_in

_ARTICLE = re.compile(r"^[Tt]he ")
_SMALL_WORDS = words("of for and the on &")
# Every country or town has one, so the name needs a place: "the Health Ministry", "City Council".
_EVERYWHERE = BODIES | words("senate parliament congress house hall cabinet guard assembly bureau")
_UNIQUE = frozenset({"white house", "world bank", "world health organization", "state department"})
_ONE_WORD_NAMES = words(
    """nasa nato fifa uefa opec unicef unesco interpol ofcom ofgem ofsted ofwat hamas hezbollah reuters google
    microsoft amazon apple meta facebook tesla boeing airbus openai spacex"""
)
# With a place, these are as good as names: "Gaza's health ministry", "the Israeli military".
_OF_A_PLACE = words("ministry military army navy department government force")
_AS_A_BODY = r"(?:(?:said|says)(?: that)? it (?:has|had|will|would)|Inc|Ltd|Corp|(?:\w+ ){1,2}its)\b"
_ANYONE = re.compile(r"(?i)(?:an?|one|another|his|her|its|their|some|two|three|four|several|other) ")


def plain_form(speaker: str) -> str:
    """The same for "The Police" and "police"."""
    return " ".join(folded(_ARTICLE.sub("", speaker)).split())


def organisation_key(speaker: str) -> str | None:
    """The same for each way of writing one organisation's name. None if the words may mean many."""
    name = _ARTICLE.sub("", speaker)
    head, parts = singular(head_of(name)), [each for each in name.split() if each not in _SMALL_WORDS]
    if not parts or _ANYONE.match(name) or (is_role_noun(head) and not name.isupper()) or head in DOCUMENTS:
        return None
    if len(name) > LONGEST_SPEAKER or name in ("PM", "MP", "CEO") or head in ("source", "staff"):
        return None
    key = plain_form(name).replace("isation", "ization")
    place = next((each for each in terms_in(name) if each.place and each.place.countries), None)
    if place and head in _OF_A_PLACE:
        rest = re.sub(r"'s\b", "", folded(f"{name[: place.start]} {name[place.end :]}")).split()
        return " ".join([place.key, *sorted(set(rest) - _SMALL_WORDS)])
    if not all(each[0].isupper() or each[0].isdigit() for each in parts):
        return None
    if len(parts) == 1:
        is_named = name != speaker and not is_common_word(name)
        return key if name.isupper() or is_named or key in _ONE_WORD_NAMES else None
    is_generic = head in _EVERYWHERE and not place and all(map(is_common_word, parts))
    return None if is_generic and key not in _UNIQUE else key


def is_organisation_in(word: str, text: str) -> bool:
    """Whether a lone name, which might be a surname, is a country's or is spoken of as "it"."""
    if not word.istitle() or " " in word or can_speak(word):
        return False
    place = known_place(word)
    return bool(place and place.is_country) or bool(re.search(rf"\b{re.escape(word)} {_AS_A_BODY}", text))


def initials_of(name: str) -> str:
    parts = [each for each in _ARTICLE.sub("", name).split() if each not in _SMALL_WORDS]
    return "".join(each[0] for each in parts).lower() if len(parts) > 2 else ""


def may_be_anyone(speaker: str) -> bool:
    """True of "a witness" and "her lawyer", who need not be the same in two articles."""
    return bool(_ANYONE.match(speaker))


def role_described(speaker: str) -> Role | None:
    """The role of the one person meant by "the mayor" or "Leeds's mayor"."""
    head = head_of(speaker)
    is_one = head and is_role_noun(head) and not is_plural(head) and not may_be_anyone(speaker)
    return role_of(_ARTICLE.sub("", speaker)) if is_one and len(speaker) < LONGEST_SPEAKER else None


def is_one_person(speaker: str) -> bool:
    """True of "Ann Lee", "the mayor" and "a witness", and false of "the Treasury" and "officials"."""
    head = head_of(speaker)
    if head and (is_role_noun(head) or head == "source") and not speaker.isupper():
        return not is_plural(head)
    return bool(person_in(speaker)) and not ((place := known_place(speaker)) and place.is_country)


def tells_of_a_spouse(text: str) -> bool:
    return bool(re.search(r"\b(?:his|['’]s) (?:wife|widow)\b", text))


def tells_of_another(text: str, role: Role, roles: list[Role], surname: str) -> bool:
    """Whether the text has a holder of the role who is not the one named: "a nurse", "York's mayor"."""
    noun = re.escape(head_of(role.wording))
    own = {each for held in roles for each in held.terms} | {
        place.key for held in roles for place in held.places
    }
    pattern = rf"((?:[\w'’.-]+ ){{0,2}})\b{noun}\b( of (?:the )?[\w-]+)?"
    for line in (each for each in text.splitlines() if noun.lower() in each.lower()):
        for found in re.finditer(pattern, line, re.IGNORECASE):
            if surname in folded(line[max(0, found.start() - 25) : found.end() + 30]):
                continue
            lead = re.split(r"(?i)\bthe |\. ", found[1])[-1]
            words_beside = f"of {lead}{found[2] or ''}"
            names = {
                each.key if each.place else folded(words_beside[each.start : each.end])
                for each in terms_in(words_beside)
                if each.is_name
            }
            if names - own or re.search(r"(?i)\b(?:an?|another|other|new|second|his|her) ", lead):
                return True
    return False
