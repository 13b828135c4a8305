"""A claim's marks, grouped into clauses that each say something of a figure."""

import re
from dataclasses import dataclass, field

from teller.text.clauses import has_auxiliary
from teller.text.debunking import disowns
from teller.text.statistical.marks import Mark
from teller.text.statistical.patterns import UNMEASURED
from teller.text.statistical.words import Word, is_incidental
from teller.text.vocabulary import is_past

OPERATIONS = ("figure", "move", "factor", "comparative", "superlative", "record", "run", "ranked")

_OPENS_A_STATEMENT = (".", "!", ";", "but", "while", "whilst", "whereas", "although", "though")
_OPENS_AN_ASIDE = (
    "as",
    "amid",
    "despite",
    "after",
    "following",
    "with",
    "including",
    "which",
    "(",
    "—",
    "-",
    "–",
)
_COMMENTS = re.compile(r"(?!exclud|includ|count|liv|work|account)[a-z]{3,}ing")
_LONGEST_PHRASE = 3
_GIVES_A_CAUSE = ("because", "due to", "thanks to", "driven by")
_COMPARES = ("compared with", "compared to", "versus", "vs", "against")


@dataclass
class Clause:
    marks: list[Mark] = field(default_factory=list)
    openers: list[str] = field(default_factory=list)
    """The marks of punctuation and the conjunctions before it."""
    sentence: int = 0

    def of(self, *kinds: str) -> list[Mark]:
        return [each for each in self.marks if each.kind in kinds]

    @property
    def content(self) -> list[Mark]:
        return [each for each in self.of("word") if not is_incidental(Word(each.key, each.text))]

    @property
    def bases(self) -> list[Mark]:
        return [each for each in self.marks if each.time and each.time.base]

    @property
    def is_about_another(self) -> bool:
        return bool(self.content or self.of("place"))

    @property
    def compares(self) -> bool:
        return any(each in _COMPARES for each in self.openers)

    @property
    def is_new(self) -> bool:
        return any(each in _OPENS_A_STATEMENT for each in self.openers)

    @property
    def is_aside(self) -> bool:
        openers = set(self.openers)
        is_participle = openers == {","} and _COMMENTS.fullmatch(self.marks[0].text)
        return bool(is_participle or openers & set(_OPENS_AN_ASIDE)) and not openers & {
            *_GIVES_A_CAUSE,
            ";",
            "and",
            "but",
        }

    def text(self, claim: str) -> str:
        return claim[self.marks[0].start : self.marks[-1].end]


@dataclass(frozen=True)
class Clauses:
    live: list[Clause]
    asides: list[Clause]
    """They add colour to a figure, and the claim can be supported without them."""
    unread: list[Clause]
    """They assert something that no arithmetic checks."""


def clauses_of(claim: str, marks: list[Mark]) -> Clauses:
    found = Clauses([], [], [])
    if claim.rstrip("\"”’') ").endswith("?") or disowns(claim):
        return found
    fragments = _fragments([each for each in marks if each.kind != "unchecked"])
    waiting: Clause | None = None
    for at, each in enumerate(fragments):
        if waiting and each.is_aside and "(" not in each.openers and not each.of(*OPERATIONS):
            found.asides.append(each)
            continue
        if waiting and (each.is_new or (waiting.is_aside and not each.content)):
            (found.asides if waiting.is_aside else found.unread).append(waiting)
        elif waiting:
            each = Clause([*waiting.marks, *each.marks], waiting.openers, each.sentence)
        waiting = None
        last = found.live[-1] if found.live and found.live[-1].sentence == each.sentence else None
        goes_on = any(
            other.of(*OPERATIONS) for other in fragments[at + 1 :] if other.sentence == each.sentence
        )
        if each.of(*OPERATIONS):
            found.live.append(each)
        elif (
            last
            and fragments[at - 1].marks[-1] in last.marks
            and _narrows(claim, each, last, goes_on=goes_on)
        ):
            last.marks += each.marks
            # In "fell by 628 (0.5%) among clerks" the clerks belong to both figures.
            if "(" in last.openers and ")" in each.openers and len(found.live) > 1:
                found.live[-2].marks += each.of("word", "place", "unsure", "denial")
        elif goes_on and not (last and each.is_aside):
            waiting = each
        else:
            is_aside = each.is_aside or (
                found.asides and found.asides[-1] is fragments[at - 1] and not each.is_new
            )
            (found.asides if is_aside and not each.of("denial") else found.unread).append(each)
    return _without_forecasts(claim, marks, found)


def _fragments(marks: list[Mark]) -> list[Clause]:
    fragments = [Clause()]
    for mark in marks:
        if mark.kind != "break":
            fragments[-1].marks.append(mark)
            continue
        if fragments[-1].marks:
            fragments.append(Clause(sentence=fragments[-1].sentence))
        fragments[-1].openers.append(mark.text.lower())
        fragments[-1].sentence += mark.text in ".!"
    return [each for each in fragments if each.marks]


def _narrows(claim: str, fragment: Clause, last: Clause, *, goes_on: bool) -> bool:
    """Whether it belongs to the clause before it, as "and women" or ", excluding food" does."""
    if fragment.is_new or (goes_on and "and" in fragment.openers and ")" not in fragment.openers):
        return False
    is_joined = set(fragment.openers) <= {"and", ",", "(", ")", *_COMPARES}
    is_joined = is_joined and ("(" in fragment.openers or not fragment.is_aside)
    is_phrase = len(fragment.content) <= _LONGEST_PHRASE and not has_auxiliary(fragment.text(claim))
    # Until a clause has had its verb, as after "19% of horse and", all that follows is part of it.
    said = last.text(claim)
    is_open = not (has_auxiliary(said) or last.of(*OPERATIONS[1:]) or any(map(is_past, said.split())))
    return not fragment.content or (is_joined and (is_phrase or is_open))


def _without_forecasts(claim: str, marks: list[Mark], found: Clauses) -> Clauses:
    """A word that was blanked, as in "more than expected", is no forecast."""
    starts = {each.start for each in marks}
    doubted = [each for each in UNMEASURED.finditer(claim) if starts & set(range(*each.span()))]
    first = min((each.start() for each in doubted), default=len(claim))
    kept = [each for each in found.live if each.marks[-1].end <= first]
    return Clauses(kept, found.asides, [*found.unread, *(each for each in found.live if each not in kept)])
