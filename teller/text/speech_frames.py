"""The verbs of speech outside quotation marks, each with the words that say who speaks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from teller.text.lexicon import is_common_word
from teller.text.name_forms import is_known_word
from teller.text.nouns import can_speak
from teller.text.prose import LONGEST_SENTENCE, Prose, Span
from teller.text.speakers import is_speaker, without_venue
from teller.text.titled_names import Person

QUOTED = "□"
VERB_OF_SPEECH = re.compile(
    r"""\b(?: said|says|told|tells|added|adds|wrote|writes|tweeted|posted|argued|argues|insisted|insists
        |warned|warns|noted|explained|explains|stated|declared|continued|replied|responded|asked|testified
        |commented|recalled|claimed|admitted|acknowledged|announced|concluded|remarked|joked|quipped|shouted
        |vowed|observed|complained|stressed|countered|called|described|cautioned|conceded|predicted|confirmed
        |suggested|maintained|emphasi[sz]ed|urged|promised|pointed\ out|put\ it|went\ on(?=[,.:])
        |(?P<source>[Aa]ccording\ to|[Ii]n\ the\ words\ of) )\b""",
    re.VERBOSE,
)
_ADVERBS = r"""(?:\ (?:has|have|had|also|later|then|previously|once|recently|earlier|himself|herself|today
    |yesterday|last\ (?:night|week|month)|(?:on\ )?[A-Z]\w+day)){0,3}\ """
_BEFORE_ITS_VERB = re.compile(
    rf"""(?:,?\ (?:Jr|Sr|MP|[OMC]BE|[KQ]C)\.?)?(?:\ (?:of|at|from)(?:\ the)?(?:\ [A-Z][\w.&-]*){{1,5}})?
        (?:\ ?\([^()]{{1,60}}\))? (?P<aside>,(?:[^,□]{{1,140}},){{0,3}} | \ [–—]\ [^–—□]{{1,140}}[–—])?
        {_ADVERBS}""",
    re.VERBOSE,
)
_PRONOUN = re.compile(rf"\b(?P<pronoun>[Hh]e|[Ss]he){_ADVERBS}\Z", re.VERBOSE)
_PHRASE_BEFORE = re.compile(
    rf"(?:\A|[,□]\ )(?:(?:But|And)\ )?(?P<who>[^,□]{{2,80}}?){_ADVERBS}\Z", re.VERBOSE
)
_PHRASE_AFTER = re.compile(r"\ (?P<who>[^,□]{2,80}?) (?:,|\.?\Z)", re.VERBOSE)
_NOT_SPEECH = re.compile(r"\ (?:by|about(?!\ \d)|to\ have|to\ be|whether|if)\b", re.VERBOSE)
_PASSIVE = re.compile(r"\b(?:was|were|been|is|so)[ -]\Z", re.VERBOSE)
_MAKES_AN_OBJECT = re.compile(
    r"\b(?:of|for|to|with|by|from|about|against|at|in|on|and|or)\ (?:the\ )?\Z", re.VERBOSE | re.IGNORECASE
)
_OPENS_A_CLAUSE = re.compile(r"(?:\A|[,□:]|\b(?:But|but|that|And))\s*(?:[Tt]he\ )?\Z", re.VERBOSE)
_BEFORE_A_TITLE = re.compile(r"\ (?:(?:the|an?|its|their|his|her)\ )?", re.VERBOSE)
_NAME_GOES_ON = re.compile(
    r"['’] | \ and\ [A-Z] | \ (?!of|at|in|on)[a-z]+\ [A-Z]\w+\ [A-Z]", re.VERBOSE
)  # fmt: skip
_LOOK_BACK, _MOST_MENTIONS = 120, 50


@dataclass(frozen=True)
class Voice:
    """The words for a speaker, and everyone whom they may mean: nobody where that is not known."""

    paragraph: int
    start: int
    end: int
    words: str = ""
    """Such as "Lee", "she" or "the mayor". Empty where the verb's subject could not be read."""
    people: tuple[Person, ...] = ()
    is_label: bool = False
    verb: Span = (0, 0)

    @property
    def pronoun(self) -> str | None:
        return self.words.lower() if self.words.lower() in ("he", "she") else None


class Frames:
    def __init__(self, prose: Prose) -> None:
        self.prose = prose
        self.of = cache(lambda number, sentence: list(self._frames(number, sentence)))
        self.narration = cache(self._without_quotations)
        self.known = cache(self._known)

    def named(self, number: int, sentence: Span) -> list[Person]:
        """Outside quotation marks."""
        text = self.narration(number)
        return [each for each in self.prose.people(number, sentence) if text[each.start] != QUOTED]

    def _known(self, person: Person, is_label: bool = False) -> Person | None:
        """With the full name and the titles that the text gives. None if it may be no person's name."""
        same = [each for _, each in self.prose.called(person.surname)[:_MOST_MENTIONS] if each.may_be(person)]
        full = next((each for each in (person, *same) if each.given), person)
        known = replace(full, titles=tuple(title for each in (person, *same) for title in each.titles))
        is_a_name = not any(is_known_word(part) or can_speak(part) for part in known.parts)
        # A firm is seldom called by its last word alone.
        goes_by_surname = (
            known.given and any(not each.given for each in same) and not is_known_word(known.given)
        )
        is_labelled = is_label and is_a_name and len(known.surname) > 3
        return known if known.is_surely_a_person or goes_by_surname or is_labelled else None

    def _without_quotations(self, number: int) -> str:
        letters = list(self.prose.paragraphs[number])
        for start, end in self.prose.quotations(number):
            start, end = max(0, start), min(end, len(letters))
            letters[start:end] = QUOTED * (end - start)
        return "".join(letters)

    def _frames(self, number: int, sentence: Span) -> Iterator[Voice]:
        text, (start, end) = self.narration(number), sentence
        for verb in VERB_OF_SPEECH.finditer(text, start, min(end, start + LONGEST_SENTENCE)):
            opening = text[start : verb.start()]
            if _NOT_SPEECH.match(text, verb.end()) or _PASSIVE.search(opening[-6:]):
                continue
            follows = opening.endswith((f"{QUOTED} ", ", ")) and verb[0] in ("said", "says")
            is_inverted = bool(verb["source"]) or (
                opening.endswith((f"{QUOTED} ", f"{QUOTED}, ")) and verb[0] not in ("told", "called")
            )
            person = None if is_inverted else self._subject_before(number, sentence, verb)
            if not person and (is_inverted or follows):
                person = self._subject_after(number, sentence, verb)
            # A firm's name seldom follows its verb.
            is_named_after = person and person.given and person.start > verb.start() and not verb["source"]
            known = person and (
                self.known(person) or (person if is_named_after and _is_only_a_name(text, person) else None)
            )
            if person and known:
                span = person.start, person.end
            elif pronoun := _PRONOUN.search(opening, max(0, len(opening) - _LOOK_BACK)):
                span = start + pronoun.start(), start + pronoun.end("pronoun")
            else:
                span = _phrase(text, sentence, verb, is_inverted) or (verb.start(), verb.start())
            yield Voice(number, *span, text[slice(*span)], (known,) if known else (), verb=verb.span())

    def _subject_after(self, number: int, sentence: Span, verb: re.Match[str]) -> Person | None:
        text, people = self.narration(number), self.named(number, sentence)
        for person in people:
            if _BEFORE_A_TITLE.fullmatch(text, verb.end(), person.first) and person.first > verb.end():
                is_in_a_title = any(t.start <= person.start < t.end for each in people for t in each.titles)
                if not is_in_a_title and not _NAME_GOES_ON.match(text, person.end):
                    return person
        return None

    def _subject_before(self, number: int, sentence: Span, verb: re.Match[str]) -> Person | None:
        text = self.narration(number)
        for person in self.named(number, sentence):
            if person.end < verb.start() and (
                gap := _BEFORE_ITS_VERB.fullmatch(text, person.end, verb.start())
            ):
                lead = text[max(sentence[0], person.first - _LOOK_BACK) : person.first]
                is_a_word = not person.given and not person.titles and is_common_word(person.surname)
                opens = _OPENS_A_CLAUSE.search(lead) and not is_a_word and self.known(person)
                if (opens or not gap["aside"]) and not _MAKES_AN_OBJECT.search(lead):
                    return person
        return None


def _is_only_a_name(text: str, person: Person) -> bool:
    return not text.endswith("the ", 0, person.start) and not any(map(is_common_word, person.parts))


def _phrase(text: str, sentence: Span, verb: re.Match[str], is_inverted: bool) -> Span | None:
    """Such as "the ministry" or "a spokesman for Mr Lee"."""
    start, end = sentence
    if is_inverted:
        offset, found = 0, _PHRASE_AFTER.match(text, verb.end(), end)
    else:
        offset = max(start, verb.start() - _LOOK_BACK)
        found = _PHRASE_BEFORE.search(text[offset : verb.start()])
    if not found or not is_speaker(who := without_venue(found["who"])):
        return None
    return offset + found.start("who"), offset + found.start("who") + len(who)
