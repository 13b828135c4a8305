"""A person to whom a draft gives another given name or initial than its documents do."""

from collections.abc import Sequence

from teller.drafts.name_uses import Names
from teller.drafts.source_texts import Copy, SourceText
from teller.text.name_forms import (
    KIN,
    is_given_name,
    is_known_word,
    is_title_case,
)
from teller.text.offices import COURTESIES
from teller.text.places import folded
from teller.text.prose import shared_content
from teller.text.titled_names import Person

_MOST_USES = 30
_RETOLD = 0.5


def mark_given_name(
    copy: Copy, number: int, person: Person, sources: Sequence[SourceText], theirs: Names
) -> None:
    """Marks "Mark Lee" where the documents tell the same of "Tom Lee", and know no Mark Lee."""
    sentence, given = copy.sentence_text(number, person.start), person.given
    if not given or not _is_a_given_name(person) or is_title_case(sentence):
        return
    named = [(source, *each) for source in sources for each in source.called(person.surname)]
    full = [(source, at, each) for source, at, each in named if each.given and _is_a_given_name(each)]
    if agreeing := [(source, at, each) for source, at, each in full if each.may_be(person)]:
        if all(_have_other_initials(person, each) for _, _, each in agreeing):
            _mark_person(copy, number, person, *agreeing[0])
        return
    if given in theirs.beside.get(("", person.surname), ()):
        return
    offices = {title.office for title in person.titles} - COURTESIES
    in_draft = [each for _, each in copy.called(person.surname) if each.given]
    for source, at, other in full[:_MOST_USES]:
        told = source.sentence_text(at, other.start)
        names = " ".join((*person.parts, *other.parts))
        shared = shared_content(sentence, told, apart_from=names)
        may_be_kin = KIN.search(sentence) or any(each.may_be(other) for each in in_draft)
        has_the_office = bool(offices & {title.office for title in other.titles})
        if other.given and other.given in folded(sentence).split():
            continue
        if shared >= (0.9 if may_be_kin else _RETOLD) or (has_the_office and not may_be_kin):
            _mark_person(copy, number, person, source, at, other)
            return


def _is_a_given_name(person: Person) -> bool:
    given = person.given or ""
    if len(given) == 1 or is_given_name(given):
        return True
    return not is_known_word(given) and (bool(person.titles) or not is_known_word(person.surname))


def _have_other_initials(one: Person, other: Person) -> bool:
    """True of "Ann B. Lee" and "Ann C. Lee"."""
    if len(one.parts) != 3 or len(other.parts) != 3 or min(len(one.parts[1]), len(other.parts[1])) > 1:
        return False
    return one.parts[1][0] != other.parts[1][0]


def _mark_person(copy: Copy, number: int, person: Person, source: SourceText, at: int, right: Person) -> None:
    claimed = copy.paragraphs[number][person.start : person.end]
    stated = source.paragraphs[at][right.start : right.end]
    stated = stated.title() if stated.isupper() else stated
    in_words = f"The source gives this name as “{stated}”, not “{claimed}”."
    quote = source.quote(at, right.start, right.end)
    copy.mark("name", (number, person.start, person.end), stated, in_words, quote)
