"""Who "he" and "she" are. A pronoun is resolved only when one person, named in the article, can be meant."""

import re

from teller.text.facts import FUNCTION_WORDS, MONTHS, WEEKDAYS, words

_NAME = re.compile(r"[A-ZÀ-Þ][\w’'.-]*(?: (?:(?:de|van|von|der|bin|al|da) )?[A-ZÀ-Þ][\w’'.-]*)*")
_MALE, _FEMALE = words("mr sir lord king prince"), words("mrs ms miss dame lady queen princess")
_TITLES = (
    _MALE
    | _FEMALE
    | words(
        "dr prof professor president minister secretary mayor governor gov senator sen rep councillor "
        "cllr judge "
        "chancellor commissioner chief director sheriff gen"
    )
)
_NOT_PEOPLE = words(
    "council university college school hospital department ministry office house court party police bank "
    "company group inc ltd corp institute agency authority committee commission association union service "
    "trust centre center city county street road park river north south east west new united states kingdom "
    "news times post national international health water energy airlines motors"
)
_OTHER_PERSON = re.compile(
    r"\b(?:man|woman|boy|girl|son|daughter|father|mother|brother|sister|husband|wife|friend|lawyer|"
    r"spokes\w+|predecessor|successor|deputy|rival|opponent|victim|suspect|officer|driver)\b"
)
_PLACE_OR_THING = re.compile(r"\b(?:[Tt]he|[Ii]n|[Aa]t|[Nn]ear|[Aa]cross) $")


class Cast:
    """Follows an article sentence by sentence, keeping track of whom it is about."""

    def __init__(self) -> None:
        self._by_surname: dict[str, set[str]] = {}
        self._genders: dict[str, str] = {}
        self._subject: str | None = None

    def resolve(self, pronoun: str) -> str | None:
        """The person that the next sentence's he, she, his or her stands for."""
        gender = "he" if pronoun.lower() in {"he", "his"} else "she"
        if self._subject and self._genders.setdefault(self._subject, gender) == gender:
            return self._subject
        return None

    def in_full(self, name: str) -> str:
        """The name under which a "Smith" or "Dr Smith" was introduced, if only one person had it."""
        bare = _without_titles(name)
        known = self._by_surname.get(bare, set())
        return next(iter(known)) if len(known) == 1 else name

    def read(self, sentence: str, speaker: str | None) -> None:
        people = self._people(sentence)
        named = {person for person, _ in people}
        lead = (speaker or sentence).split()[0].lower()
        if lead in {"he", "she", "his", "her"}:
            carried = self.resolve(lead)
            self._subject = carried if named <= {carried} else None
        elif len(named) == 1:
            person, start = people[0]
            opening = sentence[:start]
            # A role may come first ("The council leader, Ann Lee, ..."), but no verb.
            leads = re.fullmatch(
                r"(?:[\w’'-]+ ){0,4}[\w’'-]+, |(?:[\w’'-]+ ){0,3}", opening
            ) and not re.search(r"(?:ed|told|met|with|by|to|of|for) $", opening)
            self._subject = person if leads or person.split()[-1] in (speaker or "") else None
        elif named or not sentence.startswith(('"', "“")):
            self._subject = None
        if _OTHER_PERSON.search(sentence[people[0][1] :] if people else sentence):
            self._subject = None

    def _people(self, sentence: str) -> list[tuple[str, int]]:
        people = []
        for found in _NAME.finditer(sentence):
            parts = re.sub(r"['’]s\b.*|\.$", "", found[0]).split()
            parts = [part for part in parts if part.lower() not in FUNCTION_WORDS | WEEKDAYS]
            titles = {part.lower().rstrip(".") for part in parts} & _TITLES
            bare = _without_titles(" ".join(parts))
            lowered = set(bare.lower().split())
            if not bare or bare.isupper() or lowered & _NOT_PEOPLE or lowered <= MONTHS:
                continue
            if not titles and (
                found[0].startswith("The ") or _PLACE_OR_THING.search(sentence[: found.start()])
            ):
                continue
            if 2 <= len(bare.split()) <= 4:
                self._by_surname.setdefault(bare.split()[-1], set()).add(bare)
                person = bare
            elif titles or bare in self._by_surname:
                person = self.in_full(" ".join(parts))
            else:
                continue
            if titles & (_MALE | _FEMALE):
                self._genders[person] = "he" if titles & _MALE else "she"
            people.append((person, found.start()))
        return people


def _without_titles(name: str) -> str:
    parts = name.split()
    last_title = max((at for at, part in enumerate(parts) if part.lower().rstrip(".") in _TITLES), default=-1)
    return " ".join(parts[last_title + 1 :])
