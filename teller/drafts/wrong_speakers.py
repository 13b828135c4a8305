"""Whether a draft and a document give the same words to two different speakers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from teller.drafts.passages import SourceWord
from teller.drafts.retellings import Retellings
from teller.drafts.source_texts import Copy
from teller.text.job_titles import IN_ANY_NAME, Title, titles_in
from teller.text.name_forms import NAME_WORD, is_known_word, slips_between
from teller.text.nouns import BODIES, DOCUMENTS, MEN, WOMEN, singular
from teller.text.offices import are_akin, are_apart, are_rival_offices
from teller.text.places import folded, known_place
from teller.text.prose import Span, content_of
from teller.text.roles import head_of, is_role_noun
from teller.text.speaker_forms import initials_of, organisation_key, role_described
from teller.text.speech_frames import Voice
from teller.text.titled_names import Person
from teller.text.voices import Voices

_PROXY = r"(?:spokes\w+|press\ secretary|lawyer|attorney|solicitor|aide|adviser)"
_SPEAKS_FOR_ANOTHER = re.compile(rf"\b(?:{_PROXY}|behalf|joint|through|interpreter)\b", re.VERBOSE | re.I)
_PRINCIPAL = re.compile(
    rf"{_PROXY}\ (?:for|to)\ (?:\S+\ ){{0,4}}(?P<after>\w+)\Z | (?P<before>\w+)(?:['’]s)?\ {_PROXY}\Z",
    re.VERBOSE,
)
_FEWEST_RETOLD, _RETOLD, _ALSO_SAID = 5, 0.6, 0.6
_MOST_MENTIONS = 50


@dataclass(frozen=True)
class _Speaker:
    voice: Voice
    voices: Voices

    @property
    def people(self) -> tuple[Person, ...]:
        return self.voice.people

    @property
    def sentence(self) -> str:
        return self.voices.prose.sentence_text(self.voice.paragraph, self.voice.start)

    @property
    def head(self) -> str:
        return head_of(self.voice.words).lower()

    @property
    def gender(self) -> str | None:
        if self.voice.pronoun or not self.people:
            return self.voice.pronoun or ("he" if self.head in MEN else "she" if self.head in WOMEN else None)
        namesakes = self.voices.prose.called(self.people[0].surname)[:_MOST_MENTIONS]
        is_shared = any(not each.may_be(self.people[0]) for _, each in namesakes)
        return None if is_shared and " " not in self.voice.words else self.people[0].gender

    @property
    def titles(self) -> list[Title]:
        if self.people:
            return [title for each in self.people for title in each.titles]
        return titles_in(self.voice.words, 0, len(self.voice.words))[:1] if is_role_noun(self.head) else []

    @cached_property
    def names(self) -> set[str]:
        """What tells an organisation from others. Empty for any other speaker, and for a country."""
        words = self.voice.words
        if self.people or self.voice.pronoun or is_role_noun(self.head) or singular(self.head) in DOCUMENTS:
            return set()
        written = [each for each in NAME_WORD.findall(words) if each[0].isupper()]
        is_a_body = words.startswith(("the ", "The ")) or self.head in BODIES or words.isupper()
        if not (is_a_body or (organisation_key(words) and (len(written) == 1 or is_known_word(self.head)))):
            return set()
        return {folded(each) for each in written if not known_place(each)} - IN_ANY_NAME

    @property
    def written(self) -> str:
        prose = self.voices.prose
        names = (
            prose.paragraphs[number][each.start : each.end]
            for person in self.people
            for number, each in prose.called(person.surname)[:_MOST_MENTIONS]
            if each.parts == person.parts
        )
        in_full = " or ".join(dict.fromkeys(name.title() if name.isupper() else name for name in names))
        return in_full or re.sub(r"^(?:The|An?) ", lambda found: found[0].lower(), self.voice.words)


class SpeakerCheck:
    def __init__(self, copy: Copy, voices: Voices, retellings: Retellings) -> None:
        self._copy, self._voices, self._retellings = copy, voices, retellings

    def quotation(self, voice: Voice | None, places: Sequence[SourceWord]) -> None:
        """Marks the draft's speaker if, at each place where the documents have the words, another speaks."""
        if voice and places and all(self._is_anothers(voice, each, is_quoted=True) for each in places):
            self._mark(voice, places[0], "these words")

    def statement(self, number: int, sentence: Span) -> None:
        """Marks the speaker of a reported statement that the documents have only from someone else."""
        voice = self._voices.reporting(number, sentence[0])
        if not voice or not voice.words:
            return
        text, (start, end) = self._copy.paragraphs[number], sentence
        first, last = min(voice.start, voice.verb[0]), max(voice.end, voice.verb[1])
        is_trailing = text[start:first].rstrip(" \"”’'").endswith(",") and first - start > end - last
        content = content_of(text[start:first] if is_trailing else text[last:end])
        found = self._retellings.of(content)
        if not found or found[0].shared < max(_FEWEST_RETOLD, _RETOLD * len(content)):
            return
        places = [
            SourceWord(each.voices, each.paragraph, *each.span, is_quoted=False, follows_a_mark=False)
            for each in found
            if each.shared >= _ALSO_SAID * found[0].shared
        ]
        if all(self._is_anothers(voice, each, is_quoted=False) for each in places):
            self._mark(voice, places[0], "this statement")

    def _is_anothers(self, voice: Voice, place: SourceWord, is_quoted: bool) -> bool:
        if not (other := place.voices.at(place.paragraph, place.start)) or not (voice.words and other.words):
            return False
        mine = _Speaker(as_known_to(place.voices, voice), self._voices)
        theirs = _Speaker(other, place.voices)
        told = folded(place.source.sentence_text(place.paragraph, place.start))
        if _is_principal(mine, theirs):
            return True
        # In "Lee said that Ray had promised a vote", the promise is Ray's too.
        if (other.is_label or not is_quoted) and any(each.surname in told for each in mine.people):
            return False
        return (
            not _speaks_for(mine, theirs)
            and not _speaks_for(theirs, mine)
            and _differ(mine, theirs, is_quoted)
        )

    def _mark(self, voice: Voice, place: SourceWord, what: str) -> None:
        if other := place.voices.at(place.paragraph, place.start):
            stated, mine = _Speaker(other, place.voices).written, _Speaker(voice, self._voices)
            meant = mine.written if voice.pronoun and voice.people else f"“{voice.words}”"
            whom = f"someone whom it calls “{stated}”" if stated == other.words and other.pronoun else stated
            in_words = f"The source gives {what} to {whom}, not to {meant}."
            quote = place.source.quote(place.paragraph, place.start, place.end)
            self._copy.mark("speaker", (voice.paragraph, voice.start, voice.end), stated, in_words, quote)


def are_one_speaker(one: Voice, other: Voice) -> bool:
    return any(_may_be_one(a, b) for a in one.people for b in other.people)


def as_known_to(source: Voices, voice: Voice) -> Voice:
    """With the person whom a document calls by a name that the draft does not introduce."""
    parts = tuple(folded(voice.words).split())
    if voice.people or voice.pronoun or not voice.words.istitle():
        return voice
    named = (each for _, each in source.prose.called(parts[-1]) if each.parts[-len(parts) :] == parts)
    known = source.frames.known(person) if (person := next(named, None)) else None
    return replace(voice, people=(known,) if known else ())


def _differ(mine: _Speaker, theirs: _Speaker, is_quoted: bool) -> bool:
    if mine.people and theirs.people:
        return not are_one_speaker(mine.voice, theirs.voice)
    if {mine.gender, theirs.gender} == {"he", "she"}:
        return True
    if mine.people and theirs.voice.pronoun and not mine.voice.pronoun:
        return theirs.voices.is_out_of_view(mine.people[0], theirs.voice)
    if mine.names and theirs.names:
        return _is_named_in(mine.names, theirs.voices) and not _may_be_one_body(mine, theirs)
    if mine.people and theirs.names:
        return _is_not_the_bodys_voice(mine, theirs, is_quoted)
    if mine.names and theirs.people:
        # An organisation is rightly given what one of its people says, and a newspaper what it prints.
        is_direct = mine.voice.verb[0] > mine.voice.start
        has_a_body = any(title.names for title in theirs.titles)
        is_theirs = _is_linked(theirs.people, mine, theirs.voices) or _is_linked(
            theirs.people, mine, mine.voices
        )
        return is_direct and has_a_body and _is_named_in(mine.names, theirs.voices) and not is_theirs
    # "The councillor" is not Holt where the document gives that title only to others.
    if not mine.people and theirs.people and mine.titles and role_described(mine.voice.words):
        holder = theirs.voices.holder(mine.voice.words, len(theirs.voices.prose.paragraphs) - 1)
        if holder and not any(are_akin(a.office, b.office) for a in mine.titles for b in theirs.titles):
            return not any(_may_be_one(holder[0], each) for each in theirs.people)
    pairs = [(a.office, b.office) for a in mine.titles for b in theirs.titles]
    return bool(pairs) and all(are_rival_offices(*each) or are_apart(*each) for each in pairs)


def _is_not_the_bodys_voice(mine: _Speaker, body: _Speaker, is_quoted: bool) -> bool:
    """Whether the documents know the person, and give no reason to think that the body's words are theirs."""
    known = [each for person in mine.people for _, each in body.voices.prose.called(person.surname)]
    titles = [*mine.titles, *(title for each in known[:_MOST_MENTIONS] for title in each.titles)]
    if not known or any(each.surname in folded(body.sentence) for each in mine.people):
        return False
    if any(title.office in ("spokesperson", "press secretary") for title in titles):
        return False
    is_direct = body.voice.verb[0] > body.voice.start
    return (is_quoted and is_direct) or not _is_linked(mine.people, body, body.voices)


def _is_linked(people: Sequence[Person], body: _Speaker, voices: Voices) -> bool:
    """Whether any sentence names one of the people together with the organisation."""
    sentences = (
        voices.prose.sentence_text(number, each.start)
        for person in people
        for number, each in voices.prose.called(person.surname)[:_MOST_MENTIONS]
        if voices is not body.voices or number != body.voice.paragraph
    )
    short = {name for name in (*body.names, initials_of(body.voice.words)) if name}
    for sentence in sentences:
        written = [folded(each) for each in NAME_WORD.findall(sentence) if each[0].isupper()]
        initials = "".join(each[0] for each in written)
        if short & set(written) or (
            body.voice.words.split()[-1].isupper() and any(n in initials for n in short)
        ):
            return True
    return False


def _is_named_in(names: set[str], voices: Voices) -> bool:
    return all(name in voices.prose.capitalised for name in names)


def _may_be_one_body(one: _Speaker, other: _Speaker) -> bool:
    """True of "the Fed" and "the Federal Reserve", and of "the ONS" and what it stands for."""
    return any(
        name[:3] in {each[:3] for each in b.names}
        or name in folded(b.sentence)
        or (len(name) < 6 and re.search(".*".join(map(re.escape, name)), folded(b.voice.words)))
        for a, b in ((one, other), (other, one))
        for name in a.names
    )


def _may_be_one(one: Person, other: Person) -> bool:
    """A shared or misspelt surname is a matter of spelling, and a firm may be named for its spokesman."""
    for a, b in ((one, other), (other, one)):
        parts = {piece for part in b.parts for piece in (part, *part.split("-"))}
        if a.surname in parts or any(
            a.surname in t.body and a.given in (None, *t.body) and not a.titles for t in b.titles
        ):
            return True
    return slips_between(one.surname[:30], other.surname[:30]) <= min(2, len(one.surname) // 3)


def _is_principal(mine: _Speaker, theirs: _Speaker) -> bool:
    """Whether the draft has "Lee said" where the document has "a spokesman for Lee said"."""
    found = None if theirs.people or mine.voice.pronoun else _PRINCIPAL.search(theirs.voice.words)
    is_through = _SPEAKS_FOR_ANOTHER.search(mine.sentence)
    principal = folded(found["after"] or found["before"]) if found and not is_through else None
    return any(each.surname == principal for each in mine.people)


def _speaks_for(one: _Speaker, other: _Speaker) -> bool:
    """Whether the first one's sentence says that it passes on the other's words."""
    sentence = one.sentence
    found = _SPEAKS_FOR_ANOTHER.search(sentence)
    return bool(found) and any(each.surname in folded(sentence) for each in other.people)
