"""Whether a draft and a document give the same words to two different people."""

from collections.abc import Sequence

from teller.drafts.passages import SourceWord
from teller.drafts.source_texts import Copy
from teller.text.name_forms import slips_between
from teller.text.places import folded
from teller.text.prose import Prose
from teller.text.titled_names import Person
from teller.text.voices import SPEAKS_FOR_ANOTHER, Voice

_PARAGRAPHS_IN_VIEW = 60


def mark_wrong_speaker(copy: Copy, voice: Voice | None, places: Sequence[SourceWord]) -> None:
    """Marks the draft's speaker if, at each place where the documents have the words, another says them."""
    mine = _people(voice, copy)
    found = []
    for word in places if voice and mine else ():
        theirs = word.voices.at(word.paragraph, word.start)
        people = _people(theirs, word.source)
        if not (voice and theirs and people) or any(_may_be_one(a, b) for a in mine for b in people):
            return
        if _is_relayed(word.source, theirs, word, mine) or _is_relayed(copy, voice, None, people):
            return
        found.append((word, people))
    if voice and found:
        word, people = found[0]
        names = list(dict.fromkeys(_written(each, word.source) for each in people))
        stated, claimed = " or ".join(names), copy.paragraphs[voice.paragraph][voice.start : voice.end]
        meant = _written(mine[0], copy) if claimed.lower() in ("he", "she") else claimed
        in_words = f"The source gives these words to {stated}, not to {meant}."
        quote = word.source.quote(word.paragraph, word.start, word.end)
        copy.mark("speaker", (voice.paragraph, voice.start, voice.end), stated, in_words, quote)


def are_one_speaker(one: Voice | None, other: Voice | None) -> bool:
    return bool(one and other and any(_may_be_one(a, b) for a in one.people for b in other.people))


def _people(voice: Voice | None, prose: Prose) -> tuple[Person, ...]:
    """For "the mayor", the one person whom the text has given that title."""
    if not voice or not voice.office:
        return voice.people if voice else ()
    holders = {
        person.surname: person
        for number in range(max(0, voice.paragraph - _PARAGRAPHS_IN_VIEW), voice.paragraph + 1)
        for sentence in prose.sentences(number)[:_PARAGRAPHS_IN_VIEW]
        for person in prose.people(number, sentence)
        if any(title.office == voice.office and title.is_one_post for title in person.titles)
    }
    return tuple(holders.values()) if len(holders) == 1 else ()


def _may_be_one(one: Person, other: Person) -> bool:
    """A shared or misspelt surname is a matter of spelling, and a firm may be named for its spokesman."""
    for a, b in ((one, other), (other, one)):
        parts = {piece for part in b.parts for piece in (part, *part.split("-"))}
        if a.surname in parts or any(a.surname in title.body for title in b.titles):
            return True
    return slips_between(one.surname[:30], other.surname[:30]) <= min(2, len(one.surname) // 3)


def _is_relayed(prose: Prose, voice: Voice, word: SourceWord | None, others: Sequence[Person]) -> bool:
    """Whether the speaker may be passing on the other's words, as a spokesman or someone who quotes does."""
    frame = prose.sentence_text(voice.paragraph, voice.start)
    if voice.is_label and word:
        return any(each.surname in folded(prose.sentence_text(word.paragraph, word.start)) for each in others)
    return bool(SPEAKS_FOR_ANOTHER.search(frame)) and any(each.surname in folded(frame) for each in others)


def _written(person: Person, prose: Prose) -> str:
    for number, each in prose.called(person.surname):
        if each.parts == person.parts:
            name = prose.paragraphs[number][each.start : each.end]
            return name.title() if name.isupper() else name
    return " ".join(person.parts).title()
