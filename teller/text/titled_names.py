"""Where a sentence names people, with every title that stands before or after each name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from teller.text.given_names import gender_of
from teller.text.job_titles import Title, is_rank, is_title_word, party_tag, titles_in
from teller.text.lexicon import is_common_word, lemmas
from teller.text.name_forms import NEVER_NAMES, is_given_name, is_nickname, is_title_case
from teller.text.nouns import BODIES, DOCUMENTS, FEMALE_TITLES, MALE_TITLES, singular
from teller.text.offices import COURTESIES
from teller.text.places import folded, known_place
from teller.text.sentences import words
from teller.text.vocabulary import PHRASE_ENDS, is_past

_SHORT = r"(?:Mrs?|Ms|Dr|Prof|Sens?|Reps?|Gov|Gen|Col|Lt|Maj|Brig|Capt|Sgt|Cmdr|Adm|Rev|Det|Insp|Supt|St)\."
_CAPITALISED = rf"(?:(?i:{_SHORT})|(?:[A-Z]\.)++|[A-ZÀ-ÞĀ-Ž](?:[\w&-]|['’](?![sS]\b)\w)*+)"
_RUN = re.compile(
    rf"(?<![\w.]){_CAPITALISED}(?:\s(?:(?:de|van|von|der|bin|al|el|da|la)[\s-])*{_CAPITALISED})*+"
)
_TOKEN = re.compile(r"[^\s—]+|—")
_PLAIN_WORD = re.compile(rf"{_SHORT}|(?:[A-Z]\.)+|[^\W\d_][\w&'’-]*")
_SUFFIX = re.compile(r",?\s(?:Jr|Sr|II|III|QC|KC|OBE|MBE|CBE)\b\.?")
_PARTY_TAG = re.compile(
    r""",?\s\(?(?P<tag>(?P<party>[RDI])(?:\s?[-–]\s?|,\s)
            (?P<state>(?:(?:New|North|South|West|Rhode)\s)?[A-Z][A-Za-z.]+))\)?
      | \s\((?P<alone>[RDI])\)""",
    re.VERBOSE,
)
_OF_A_PLACE = re.compile(rf"\s(?:of|from)\s(?:the\s)?{_CAPITALISED}(?:\s{_CAPITALISED})*+(?!['’])")
_DESCRIPTION = re.compile(
    rf"""(?:,\s\d\d)?(?P<joint>,\s(?:who\s(?:is|serves\sas)\s)?|\s\(|\s[–—-]{{1,2}}\s
            |\s(?:is|was)\s(?=(?:the|an?)\s)|\s(?=MP\b))
        (?P<article>(?i:an?|the|its|their)\s)?
        (?P<role>(?:{_SHORT}|(?:[A-Z]\.)+|[\w'’&-]
            |\s(?!(?:who|whose|that|which|said|says|told|has|had|is|was|will|when|since|until)\b)){{2,120}}+)""",
    re.VERBOSE,
)
_COMPLEMENT = re.compile(r"\s(?:of|for|at|to|in)\s(?:the\s)?(?:[\w.&'’-]+\s){0,5}?[\w.&'’-]*\Z")
_OPENS_A_PHRASE = re.compile(
    r"""(?:\A|[,;:"“”]\s?|\b(?:said|says|but|and|that|by|with|words\sof|according\sto)\s)
        (?:(?:the|an?|its|their|his|her)\s)?\Z""",
    re.VERBOSE | re.IGNORECASE,
)
_NOT_IN_A_TITLE = PHRASE_ENDS | words("told tells met meets asked asks called calls urges backs slams fellow")
_PLACES_AND_THINGS = words(
    """house senate congress inc ltd corp county street road river united states times post journal press act
    airport square avenue island valley bay cup league day award prize building library museum"""
)
_ONLY_SURNAMES_TOO = words("king bishop pope major priest baker farmer judge lord prince duke christian")
_LONGEST_TITLE, _LONGEST_NAME, _LOOK_BACK = 7, 4, 200


@dataclass(frozen=True)
class Person:
    """One mention of a name that may be a person's."""

    parts: tuple[str, ...]
    """Folded, and without titles."""
    start: int
    end: int
    titles: tuple[Title, ...] = ()

    @property
    def surname(self) -> str:
        return self.parts[-1]

    @property
    def given(self) -> str | None:
        return self.parts[0] if len(self.parts) > 1 and self.parts[0] not in _PARTICLES else None

    @property
    def first(self) -> int:
        """Where the name starts, or the title before it."""
        return min([self.start, *(title.start for title in self.titles)])

    @property
    def gender(self) -> str | None:
        offices = {title.office for title in self.titles}
        titled = "he" if offices & MALE_TITLES else "she" if offices & FEMALE_TITLES else None
        return titled or gender_of(self.given or "")

    @property
    def is_surely_a_person(self) -> bool:
        return bool(self.titles) or is_given_name(self.given or "")

    def may_be(self, other: "Person") -> bool:
        """Whether the two names can be one person's: "Lee", "Bob Lee" and "Robert J. Lee"."""
        if self.surname != other.surname or {self.gender, other.gender} == {"he", "she"}:
            return False
        if not (self.given and other.given):
            return True
        pairs = ((a.parts[0], part) for a, b in ((self, other), (other, self)) for part in b.parts[:-1])
        return any(
            a == b or (is_nickname(a, b) and (len(b) > 1 or b in (self.given, other.given))) for a, b in pairs
        )


_PARTICLES = words("de van von der bin al el da la le")


def people_named(text: str, start: int, end: int) -> list[Person]:
    """Those in the sentence from `start` to `end`. A lone capitalised word counts, as it may be a surname."""
    is_headline = is_title_case(text[start:end])
    people: list[Person] = []
    for run in _RUN.finditer(text, start, end):
        if person := _name_in(text, run, is_headline):
            before = _titles_before(text, max(start, person.start - _LOOK_BACK), person, end)
            people.append(replace(person, titles=(*before, *_titles_after(text, person, before, end))))
    return people


def _name_in(text: str, run: re.Match[str], is_headline: bool) -> Person | None:
    found = list(_TOKEN.finditer(text, *run.span()))
    while found and (folded(found[-1][0]) in NEVER_NAMES - {"may"} or _SUFFIX.fullmatch(f" {found[-1][0]}")):
        found.pop()
    if found and found[-1][0] == "MP":
        found.pop()
    plain = [folded(each[0]) for each in found]
    first = max((at + 1 for at in range(len(plain) - 1) if _precedes_a_name(plain, at)), default=0)
    if is_headline:
        given = first < len(plain) and is_given_name(plain[first])
        found, plain = found[: first + 1 + given], plain[: first + 1 + given]
    # In "Secretary of State Ann Lee" and "Director of Public Health Ann Lee" the name is only the end.
    is_in_a_title = first > 0 or text.endswith((" of ", " for ", " at ", " the "), 0, run.start())
    while (
        len(plain) - first > 2
        and not is_given_name(plain[first])
        and _may_qualify(plain, first, is_in_a_title)
    ):
        first += 1
    name = plain[first:]
    if not 0 < len(name) <= _LONGEST_NAME or len(name[-1]) < 2:
        return None
    if is_title_word(name[-1]) and is_common_word(name[-1]) and name[-1] not in _ONLY_SURNAMES_TOO:
        return None
    if singular(name[-1]) in BODIES | DOCUMENTS or _PLACES_AND_THINGS & set(name):
        return None
    if is_headline and is_common_word(name[-1]) and len(name) == 1:
        return None
    return Person(tuple(name), found[first].start(), found[-1].end())


def _precedes_a_name(plain: list[str], at: int) -> bool:
    word = plain[at]
    if word in NEVER_NAMES:
        return len(word) > 1 and not (word in ("april", "june", "may", "jan") and at == len(plain) - 2)
    # "Christian Lee" and "Norman Lee" only begin as titles do.
    is_given = at == len(plain) - 2 and word.endswith(("an", "ist")) and not is_common_word(word)
    return is_title_word(word) and not is_given_name(word) and (not is_given or word == "republican")


def _may_qualify(plain: list[str], at: int, is_in_a_title: bool) -> bool:
    is_a_word = is_common_word(plain[at]) or bool(known_place(plain[at]))
    return len(plain[at]) > 1 and (is_a_word or (is_in_a_title and is_given_name(plain[at + 1])))


def _titles_before(text: str, start: int, person: Person, end: int) -> list[Title]:
    opening = text[start : person.start].rstrip()
    is_apposed = opening.endswith(",")
    if is_apposed and not (person.given or "Mr" in opening[-4:]):
        return []
    if is_apposed and not re.match(r"[,.;]|\s\(|\Z", text[person.end : min(end, person.end + 2)]):
        return []
    opening = opening.removesuffix(",")
    first = _start_of_title(opening)
    # The office may come earlier, as in "Minister for Health Ann Lee" and "the mayor of Leeds, Ann Lee,".
    reach = len(opening) if first is None else first
    for joint in reversed(list(re.finditer(r"\s(?:of|for|at|to|in)\s", opening[: reach + 1]))[-2:]):
        tail = opening[joint.start() :]
        is_named = all(
            word[0].isupper() or word in ("of", "for", "the", "and", "staff") for word in tail.split()
        )
        is_whole = _COMPLEMENT.fullmatch(tail) and len(tail.split()) > 1 and tail.split()[-1] != "the"
        if is_whole and first is None and (is_apposed or (is_named and person.given)):
            first = _start_of_title(opening[: joint.start()])
    if first is None:
        return []
    if is_apposed and not _OPENS_A_PHRASE.search(opening[:first]):
        return []
    # "The president Lee worked for" is not Lee.
    if not person.given and opening[first].islower() and opening[:first].lower().endswith("the "):
        return []
    titles = titles_in(text, start + first, start + len(opening))
    return [replace(each, is_prefix=not is_apposed) for each in titles]


def _start_of_title(opening: str) -> int | None:
    """Where the title starts with which the words end, if they end with one."""
    found = list(_TOKEN.finditer(opening))[-_LONGEST_TITLE - 1 :]
    if not found or not is_title_word(found[-1][0].lstrip("\"“‘'(")):
        return None
    first = len(opening)
    for at in range(len(found) - 1, -1, -1):
        word = found[at][0].lstrip("\"“‘'(")
        joins = word in ("and", "&") and at > 0 and _is_lone_title(found[at - 1][0])
        if not joins and at < len(found) - 1 and not _describes(word):
            break
        first = found[at].end() - len(word)
        if word != found[at][0]:
            break
    return first


def _is_lone_title(word: str) -> bool:
    return word.isalpha() and is_title_word(word) and is_common_word(word)


def _describes(word: str) -> bool:
    plain = word.lower()
    if not _PLAIN_WORD.fullmatch(word) or (plain in NEVER_NAMES and folded(word) not in COURTESIES | {"dr"}):
        return word in ("US", "Under", "WHO", "Dr.", "Mr.", "Ms.", "Mrs.")
    if word[0].isupper() or is_rank(word) or plain in ("managing", "operating", "outgoing"):
        return plain not in _NOT_IN_A_TITLE
    is_verb = is_past(plain) or plain.endswith(("ing", "ly")) or set(lemmas(plain)) == {"VERB"}
    return not (is_verb or plain in _NOT_IN_A_TITLE)


def _titles_after(text: str, person: Person, before: list[Title], end: int) -> Iterator[Title]:
    at = suffix.end() if (suffix := _SUFFIX.match(text, person.end, end)) else person.end
    if tag := _PARTY_TAG.match(text, at, end):
        span = tag.span("tag" if tag["tag"] else "alone")
        yield party_tag(tag["party"] or tag["alone"], tag["state"] or "", *span)
        at = tag.end()
    elif place := _OF_A_PLACE.match(text, at, end):
        if before:
            yield replace(seat_of(text, *place.span()), office=before[-1].office, ranks=before[-1].ranks)
        at = place.end()
    for _ in range(2):
        found = _DESCRIPTION.match(text, at, end)
        titles = titles_in(text, *found.span("role")) if found else []
        if not (found and titles and _is_description(text, found, titles[0], person)):
            return
        yield from titles
        at = found.end()


def seat_of(text: str, start: int, end: int) -> Title:
    """The "of Ohio" that follows the name in "Senator Lee of Ohio"."""
    lead = "senator"
    title = titles_in(lead + text[start:end], 0, len(lead) + end - start)[0]
    return replace(title, start=start + 1, end=end)


def _is_description(text: str, found: re.Match[str], title: Title, person: Person) -> bool:
    """False where what follows the comma is the next person in a list, or the subject of the sentence."""
    opening = text[found.start("role") : title.end].split()
    if title.start != found.start("role") or (not found["article"] and not _describes(opening[0])):
        return False
    head = next((at for at, word in enumerate(opening) if is_title_word(word)), 0)
    if not all(_describes(word) or found["article"] for word in opening[:head]):
        return False
    # "Senator Ray" is another person.
    if re.match(r"\.?\s(?!MP\b)[A-Z][a-z]", text[title.end : found.end()]):
        return False
    # In "Lee, key senator spar over tax" the verb shows that the comma stands for "and".
    rest = text[title.end : found.end()].split()
    if not found["article"] and rest and rest[0].islower() and rest[0] not in PHRASE_ENDS | {"and"}:
        return False
    is_closed = (
        found.end() == found.endpos or text[found.end()] in ',.;:)"“' or text.startswith(" who", found.end())
    )
    # "Leeds, a port" and "Allegedly, the mayor" name nobody.
    is_named = bool(person.given) or not (
        known_place(person.surname) or person.surname.endswith(("dly", "lly", "tly"))
    )
    return is_named and (is_closed or found["joint"] != ", " or text[found.end() :][:2] in (" (", " –", " —"))
