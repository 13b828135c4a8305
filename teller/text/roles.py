"""What a person is said to be, such as "the mayor of Leeds", and whether two roles can be one person's."""

import re
from dataclasses import dataclass
from functools import lru_cache

from teller.text.nouns import is_person_noun
from teller.text.places import Place, folded, known_place
from teller.text.sentences import words
from teller.text.terms import terms_in
from teller.text.vocabulary import FUNCTION_WORDS

_CALLINGS = {
    calling: words(nouns)
    for calling, nouns in {
        "state": """senator representative congressman congresswoman lawmaker legislator mp minister premier
            governor chancellor whip speaker democrat republican candidate nominee politician ambassador
            envoy diplomat""",
        "town": "mayor councillor councilman councilwoman alderman",
        "law": "lawyer attorney solicitor barrister counsel prosecutor judge justice",
        "arms": "general colonel lieutenant major admiral commander soldier",
        "police": "sheriff detective inspector constable sergeant superintendent",
        "medicine": "doctor physician surgeon gp",
        "learning": "professor lecturer researcher scientist scholar economist historian",
        "church": "priest pastor bishop archbishop cardinal pope reverend rabbi imam vicar",
        "sport": "player striker midfielder defender goalkeeper quarterback coach athlete footballer",
        "press": "journalist reporter correspondent columnist editor presenter",
        "stage": "actor actress singer musician comedian",
    }.items()
}
_TRADES = words(
    """baker builder plumber electrician mechanic cleaner shopkeeper midwife paramedic headteacher nurse chef
    student pupil pilot clerk architect accountant librarian technician vet"""
)
# One person often has both, as a senator who is a lawyer does.
_HELD_TOGETHER = [
    {"state", "law"}, {"state", "arms"}, {"state", "town"}, {"learning", "law"}, {"learning", "medicine"},
]  # fmt: skip
_OF_THE_STATE = re.compile(r"\b(?:senate|house|congress\w*|parliament\w*|minister|secretary|democratic)\b")
# Anyone may be one of these besides.
_SIDELINES = words(
    """president secretary chair chairman chairwoman chief director executive ceo head leader boss manager
    officer official member deputy assistant aide adviser advisor spokesman spokeswoman spokesperson founder
    owner partner businessman businesswoman billionaire author expert analyst activist campaigner advocate
    critic ally rival opponent supporter friend colleague resident neighbor neighbour witness victim survivor
    man woman person mother father son daughter wife husband brother sister parent widow commissioner star
    host incumbent successor predecessor conservative liberal teenager organiser organizer volunteer
    voter donor protester passenger customer visitor grandmother grandfather winner strategist lobbyist
    administrator coordinator supervisor treasurer principal coauthor"""
)
_HIGH_OFFICES = words("president pm premier chancellor pope king queen senator governor minister secretary")
_IN_FULL = {
    "sen": "senator", "sens": "senator", "rep": "representative", "reps": "representative", "gov": "governor",
    "prof": "professor", "gen": "general", "col": "colonel", "lt": "lieutenant", "sgt": "sergeant",
    "adm": "admiral", "rev": "reverend", "cllr": "councillor", "pm": "prime minister",
    "ceo": "chief executive",
    "spokesman": "spokesperson", "spokeswoman": "spokesperson", "chairman": "chair", "chairwoman": "chair",
}  # fmt: skip
_RANKS = words("former ex late retired vice deputy assistant shadow elect")
_FOR_NOW = words("acting interim outgoing incoming new current prime")
_OF_ANY_PLACE = words("city town country state nation")
_AFTER_THE_HEAD = re.compile(r" (?:of|for|at|in|from|with|on|to|and|who) ")


@dataclass(frozen=True)
class Role:
    wording: str
    head: str
    terms: frozenset[str]
    """All its words of content, with abbreviations written out."""
    callings: frozenset[str]
    """Empty when anyone may have the role besides another."""
    places: tuple[Place, ...]
    names: frozenset[str]

    @property
    def ranks(self) -> frozenset[str]:
        """Such as "former" and "deputy", whose holder is not the one meant by "the mayor"."""
        return self.terms & _RANKS

    @property
    def leads_a_nation(self) -> bool:
        is_head = self.head in ("president", "premier", "chancellor") or {"prime", "minister"} <= self.terms
        return (is_head and "state" in self.callings) or self.head in ("pope", "king", "queen")

    @property
    def has_one_holder(self) -> bool:
        return self.head in {"mayor", "sheriff", *_HIGH_OFFICES} - {"senator"}

    def is_within(self, others: "list[Role]") -> bool:
        """Whether those roles say all that this one does, as "mayor of Leeds" does of "mayor"."""
        terms = {term for each in others for term in each.terms} | _OF_ANY_PLACE
        places = [place for each in others for place in each.places]
        placed = {
            folded(word)
            for word in re.findall(r"\w+", self.wording)
            if (place := known_place(word)) and any(place.key == each.key for each in places)
        }
        return self.terms <= terms | placed


def is_role_noun(word: str) -> bool:
    plain = folded(word).rpartition("-")[2] if not word.endswith("-elect") else "president"
    is_listed = plain in _SIDELINES | _TRADES | _HIGH_OFFICES or plain in _IN_FULL
    return is_listed or any(plain in each for each in _CALLINGS.values()) or is_person_noun(word)


def head_of(phrase: str) -> str:
    """ "mayor" in "the former mayor of Leeds"."""
    return "".join(_AFTER_THE_HEAD.split(phrase)[0].split()[-1:])


@lru_cache(maxsize=4096)
def role_of(wording: str) -> Role:
    terms = frozenset(_written_out(wording)) - FUNCTION_WORDS
    opening = _written_out(_AFTER_THE_HEAD.split(wording)[0])
    head = "".join([each for each in opening if each != "elect"][-1:])
    if (
        head == "general"
        and len(opening) > 1
        and is_role_noun(opening[-2])
        and opening[-2] not in _CALLINGS["arms"]
    ):
        head = opening[-2]
    located = [each for each in terms_in(wording) if each.place]
    places = tuple(each.place for each in located if each.place)
    capitals = (
        each
        for each in re.finditer(r"\b[A-Z][\w&]+", wording)
        if not any(place.start <= each.start() < place.end for place in located)
    )
    names = frozenset(folded(each[0]) for each in capitals if not is_role_noun(each[0])) - _RANKS - _FOR_NOW
    callings = {calling for calling, nouns in _CALLINGS.items() if head in nouns}
    is_bare = terms - _RANKS - _FOR_NOW == {"president"} or any(each.is_country for each in places)
    if head in _SIDELINES or head in _IN_FULL.values():
        is_of_state = _OF_THE_STATE.search(wording.lower()) or (head == "president" and is_bare and not names)
        callings |= {"state"} if is_of_state else set()
    is_a_trade = head in _TRADES or (head.endswith(("er", "or", "ist")) and head not in _SIDELINES)
    return Role(wording, head, terms, frozenset(callings or ({head} if is_a_trade else ())), places, names)


def _written_out(wording: str) -> list[str]:
    plain = re.findall(r"\w+", re.sub(r"'s\b", "", folded(wording)))
    return " ".join(_IN_FULL.get(each, each) for each in plain).split()


def conflict(one: Role, other: Role) -> bool:
    """Whether the holders are two people even in one story: a mayor and a nurse, or two towns' mayors."""
    if one.ranks & other.ranks != one.ranks | other.ranks and (one.ranks | other.ranks) & {
        "former",
        "ex",
        "retired",
    }:
        return False
    if one.head == other.head:
        return _are_elsewhere(one, other)
    callings = set(one.callings | other.callings)
    return bool(one.callings and other.callings) and len(callings) > 1 and callings not in _HELD_TOGETHER


def are_akin(one: Role, other: Role) -> bool:
    """Whether namesakes with these roles, in two stories, may be taken for one person."""
    is_elsewhere = _are_elsewhere(one, other) or (one.names and other.names and not one.names & other.names)
    if "state" in one.callings & other.callings:
        return not _are_elsewhere(one, other)
    if bool(one.callings) != bool(other.callings):
        return bool(one.names & other.names)
    return not is_elsewhere and bool(
        one.head == other.head or one.callings & other.callings or one.names & other.names
    )


def _are_elsewhere(one: Role, other: Role) -> bool:
    meets = any(mine.meets(theirs) for mine in one.places for theirs in other.places)
    return bool(one.places and other.places) and not meets
