"""Jobs, ranks and titles that a draft gives to named people, and that its documents give otherwise."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from teller.drafts.records import DraftText, Problems, Reference
from teller.drafts.source_texts import Copy, SourceText
from teller.text.job_titles import LESSER_RANKS, Title, are_opposite_sides, looks_back, tells_of_leaving
from teller.text.offices import are_akin, are_apart, are_rival_offices, is_a_job, names_the_office
from teller.text.places import folded
from teller.text.prose import Prose, shared_content
from teller.text.sentences import words
from teller.text.titled_names import Person

_RETOLD, _COPIED = 0.6, 0.8
_HELD_BESIDES = words("founder owner president professor lawyer adviser")
_LEADERS = words("senator representative speaker chair president mp councillor director") | {
    "prime minister",
    "chief executive",
}
_KEPT_FOR_LIFE = words("president senator governor ambassador speaker minister mayor general judge")
_SERVES_ANOTHER = words("spokesperson adviser aide lawyer") | {"press secretary", "chief of staff"}


@dataclass(frozen=True)
class _Held:
    """A title that a document gives to the person in hand."""

    title: Title
    source: SourceText
    paragraph: int

    @property
    def words(self) -> str:
        return " ".join(self.source.paragraphs[self.paragraph][self.title.start : self.title.end].split())

    @property
    def sentence(self) -> str:
        return self.source.sentence_text(self.paragraph, self.title.start)


class _Record:
    """What the documents say of one person."""

    def __init__(self, person: Person, sources: Sequence[SourceText]) -> None:
        mentions = [(source, *each) for source in sources for each in source.called(person.surname)]
        own = [(source, number, each) for source, number, each in mentions if each.may_be(person)]
        full = list({each.parts: each for _, _, each in mentions if each.given}.values())
        self.held = [_Held(title, source, number) for source, number, each in own for title in each.titles]
        # Where the surname is two people's, a title beside it alone may be either's.
        is_shared = any(not each.may_be(person if person.given else full[0]) for each in full)
        self.surely_held = [
            _Held(title, source, number)
            for source, number, each in own
            if not is_shared or (each.given and person.given)
            for title in each.titles
        ]
        self.loose_words = " ".join(_without_titles(*each) for each in own)


def title_problems(draft: DraftText, references: Sequence[Reference]) -> Problems:
    copy, sources = Copy(draft), [SourceText(each) for each in references]
    records: dict[tuple[tuple[str, ...], str | None], _Record] = {}
    for number, person in _titled_people(copy) if sources else ():
        full = _in_full(person, copy)
        if (key := (full.parts, full.gender)) not in records:
            records[key] = _Record(full, sources)
        text, sentence = copy.paragraphs[number], copy.sentence_text(number, person.start)
        for title in () if copy.quotation_at(number, person.start) else person.titles:
            if held := _given_otherwise(title, person, sentence, records[key]):
                name, claimed = text[person.start : person.end], text[title.start : title.end]
                in_words = f"The source has “{held.words}” for {name}, not “{claimed}”."
                quote = held.source.quote(held.paragraph, held.title.start, held.title.end)
                copy.mark("title", (number, title.start, title.end), held.words, in_words, quote)
    return copy.problems


def _titled_people(copy: Copy) -> Iterator[tuple[int, Person]]:
    for number in range(len(copy.paragraphs)):
        for sentence in copy.sentences(number):
            yield from ((number, each) for each in copy.people(number, sentence) if each.titles)


def _in_full(person: Person, copy: Copy) -> Person:
    """With the given name that the draft has for the surname, if it has only one."""
    if person.given:
        return person
    full = {each.parts: each for _, each in copy.called(person.surname) if each.given}
    names = [parts for parts, each in full.items() if each.may_be(person)]
    return replace(person, parts=names[0]) if len(names) == 1 else person


def _without_titles(source: Prose, number: int, person: Person) -> str:
    """The sentence that names a person, less all that was read as somebody's title."""
    start, end = source.sentence_at(number, person.start)
    spans = sorted((t.start, t.end) for each in source.people(number, (start, end)) for t in each.titles)
    edges = [start, *(edge for span in spans for edge in span), end]
    return " ".join(source.paragraphs[number][a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))


def _given_otherwise(title: Title, person: Person, sentence: str, record: _Record) -> _Held | None:
    if held := _of_another_party_or_state(title, record):
        return held
    if same := [each for each in record.held if each.title.office == title.office]:
        if all(_is_another_post(title, each, sentence, record) for each in same):
            return next((each for each in record.surely_held if each.title.office == title.office), None)
        return None
    # "Chair and chief executive" adds a role to one that is borne out.
    beside = {each.office for each in person.titles}
    if "former" in title.ranks and not any("former" in each.title.ranks for each in record.held):
        return None
    others = [each for each in record.surely_held if each.title.office not in beside]
    if names_the_office(record.loose_words, title.office):
        # The office may be the person's too, unless the very sentence that is copied has another for it.
        copied = (each for each in others if _retells(sentence, each, _COPIED))
        others = [each for each in copied if not names_the_office(each.sentence, title.office)]
    if rival := next((each for each in others if _is_rival(title, each, sentence, record)), None):
        return rival
    if any(are_akin(title.office, each.title.office) for each in record.held):
        return None
    return next((each for each in others if _is_another_job(title, each, sentence, record)), None)


def _is_another_job(title: Title, held: _Held, sentence: str, record: _Record) -> bool:
    """Whether a job that no document gives to the person stands in place of one that a document does."""
    theirs = held.title
    if theirs.office in _SERVES_ANOTHER and re.search(rf" (?:for|to) .*\b{title.office}\b", held.words, re.I):
        return True
    is_specific = is_a_job(theirs.office) or (theirs.office == "leader" and title.office not in _LEADERS)
    if not (is_a_job(title.office) and is_specific) or "former" in title.ranks ^ theirs.ranks:
        return False
    if _retells(sentence, held, _COPIED):
        return True
    if "former" in title.ranks or looks_back(sentence) or looks_back(held.sentence):
        return False
    if title.names & theirs.names and title.is_one_post and not {title.office, theirs.office} & _HELD_BESIDES:
        return True
    jobs = [each.title.office for each in record.held if is_a_job(each.title.office)]
    return bool(jobs) and all(are_apart(title.office, each) for each in jobs)


def _of_another_party_or_state(title: Title, record: _Record) -> _Held | None:
    parties = {party for each in record.held for party in each.title.parties}
    if title.parties and parties and not title.parties & parties and "former" not in title.ranks:
        return next((each for each in record.surely_held if each.title.parties), None)
    states = {state for each in record.held for state in each.title.states}
    if title.states and title.sits_for_a_state and not title.states & states:
        seats = (each for each in record.surely_held if each.title.states and each.title.sits_for_a_state)
        return next((each for each in seats if "former" not in each.title.ranks ^ title.ranks), None)
    return None


def _is_rival(title: Title, held: _Held, sentence: str, record: _Record) -> bool:
    """Whether the office that the draft gives stands in place of one that a document gives."""
    theirs, offices = held.title, {title.office, held.title.office}
    if offices == {"dr", "professor"}:
        # Most professors are doctors too, so only one prefix for the other is a difference.
        return title.is_prefix and theirs.is_prefix and "doctor" not in {t.title.office for t in record.held}
    if not are_rival_offices(title.office, theirs.office):
        return False
    is_elsewhere = bool(title.names and theirs.names and not title.names & theirs.names)
    is_in_doubt = "former" in title.ranks | theirs.ranks or is_elsewhere or looks_back(sentence)
    if "chair" in offices and title.names and not theirs.names:
        is_in_doubt = True
    return not is_in_doubt or (_retells(sentence, held) and not (title.ranks ^ theirs.ranks) & {"former"})


def _is_another_post(title: Title, held: _Held, sentence: str, record: _Record) -> bool:
    """Whether one office is told apart by its rank, department, country or organisation."""
    theirs, ranks = held.title, title.ranks ^ held.title.ranks
    if title.office == "member":
        return False
    if ranks == {"former"} and (tells_of_leaving(sentence) or tells_of_leaving(held.sentence)):
        return False
    if "former" in title.ranks | theirs.ranks or looks_back(sentence) or not title.is_one_post:
        # A career has many posts, and a general word such as "adviser" covers many at once.
        if ranks == {"former"} and (looks_back(sentence) or looks_back(held.sentence)):
            return _retells(sentence, held, _COPIED) and title.is_prefix == theirs.is_prefix
        if ranks == {"former"}:
            is_a_courtesy = title.office in _KEPT_FOR_LIFE and (title.is_prefix and theirs.is_prefix)
            return (title.is_one_post and not is_a_courtesy) or _retells(sentence, held, _COPIED)
        if not _retells(sentence, held):
            return False
    if ranks & (LESSER_RANKS | {"acting", "former"}):
        return title.office != "spokesperson" or _retells(sentence, held)
    if title.countries and theirs.countries and not title.countries & theirs.countries:
        return True
    if are_opposite_sides(title.sides, theirs.sides):
        return True
    if title.fields and theirs.fields and not title.fields & theirs.fields:
        return title.office in ("minister", "chair", "commissioner") or _retells(sentence, held)
    return _is_of_another_body(title, theirs, record) and (
        title.is_full_time or _retells(sentence, held, _COPIED)
    )


def _is_of_another_body(title: Title, theirs: Title, record: _Record) -> bool:
    if not (title.names and theirs.names) or any(name in folded(record.loose_words) for name in title.names):
        return False
    known = {name[:4] for each in record.held for name in each.title.names}
    return not (any(name[:4] in known for name in title.names) or title.may_abbreviate(theirs))


def _retells(sentence: str, held: _Held, share: float = _RETOLD) -> bool:
    return shared_content(sentence, held.sentence, apart_from=held.words) >= share
