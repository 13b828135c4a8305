"""Who is speaking at a place in an article, a press release or a transcript."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

from teller.text.job_titles import is_title_word, titles_in
from teller.text.lexicon import is_common_word
from teller.text.name_forms import is_given_name, is_known_word
from teller.text.nouns import can_speak
from teller.text.prose import Prose, Span
from teller.text.titled_names import Person, people_named

_LABEL = re.compile(
    r"""^[ \t]*(?:[\[(]?\d\d?:\d\d(?::\d\d)?[\])]?[ \t]+)?
        (?P<who>[A-ZÀ-Þ][\w.'’-]{0,24}(?:\ (?:[A-ZÀ-Þ\d][\w.'’-]{0,24}|de|van|von|al|of|for)){0,6})
        (?:,\ [A-Z][^:\n"“”]{1,70}|\ ?[\[(][^:\n\])]{1,70}(?::\d\d){0,2}[\])])?:(?=\s|$)""",
    re.VERBOSE | re.MULTILINE,
)
_VERB = re.compile(
    r"""\b(?:said|says|told|tells|added|adds|wrote|writes|tweeted|posted|argued|argues|insisted|insists|warned
        |warns|noted|explained|explains|stated|declared|continued|replied|responded|asked|testified|commented
        |recalled|claimed|admitted|acknowledged|announced|concluded|remarked|joked|quipped|shouted|vowed
        |observed|complained|stressed|countered|called|described|(?P<source>[Aa]ccording\ to))\b""",
    re.VERBOSE,
)
_BEFORE_ITS_VERB = re.compile(
    r"""(?:,?\ (?:Jr|Sr|MP)\.?)?(?:\ (?:of|at|from)(?:\ the)?(?:\ [A-Z][\w.&-]*){1,5})?(?:\ ?\([^()]{1,60}\))?
        (?P<aside>,(?:[^,□]{1,140},){0,3})?
        (?:\ (?:has|had|also|later|then|previously|once|recently|himself|herself
            |(?:on\ )?[A-Z]\w+day)){0,3}\ """,
    re.VERBOSE,
)
_PRONOUN = re.compile(r"\b(?P<pronoun>[Hh]e|[Ss]he)(?: (?:has|had|also|later|then))? \Z")
_DESCRIPTION = re.compile(r"(?:\A|(?<=[,□] ))[Tt]he (?P<role>(?:[\w.-]+ ){1,4}?)(?:(?:has|also|later) )?\Z")
_PASSIVE = re.compile(r" (?:by|about|to have|to be|whether|if)\b")
_REPEATS_ANOTHER = re.compile(
    r"""\b(?: quot(?:ed|ing|es) | cit(?:ed|ing) | echo\w* | recall\w* | repeat\w* | read(?:ing)?
        | referr\w+ | recount\w* | mock\w* | paraphras\w+ | retweet\w*
        | remark | comment | claim | assertion | words )\b""",
    re.VERBOSE,
)
SPEAKS_FOR_ANOTHER = re.compile(
    r"\b(?:spokes\w+|press secretary|lawyer|attorney|solicitor|aide|behalf|joint|through|interpreter)\b", re.I
)
_SENTENCES_IN_VIEW = 8
_LONGEST_SENTENCE = 2_000


@dataclass(frozen=True)
class Voice:
    """The words for a speaker, and everyone whom they may mean: nobody where that is not known."""

    paragraph: int
    start: int
    end: int
    people: tuple[Person, ...] = ()
    office: str | None = None
    """For a speaker who is only described, as "the mayor"."""
    is_label: bool = False
    verb: Span = (0, 0)


class Voices:
    def __init__(self, prose: Prose) -> None:
        self.prose = prose
        self.frames = cache(lambda number, sentence: list(self._frames(number, sentence)))
        self._narration = cache(self._without_quotations)

    def at(self, number: int, at: int) -> Voice | None:
        """The speaker of the quoted, reported or transcribed words at an offset of a paragraph."""
        if quotation := self.prose.quotation_at(number, at):
            is_whole_turn = (
                not self.prose.paragraphs[number][: max(0, quotation[0])].rpartition(":")[2].strip()
            )
            return self._of_quotation(number, quotation) or (self.turn(number, at) if is_whole_turn else None)
        return self.turn(number, at) or self.reporting(number, at)

    def reporting(self, number: int, at: int) -> Voice | None:
        """The one speaker whom the sentence reports."""
        frames = self.frames(number, self.prose.sentence_at(number, at))
        return frames[0] if len(frames) == 1 else None

    def turn(self, number: int, at: int) -> Voice | None:
        """The speaker whose label was the last. Outside a transcript, a label holds for one paragraph."""
        place = bisect_right(self.labels, (number, at), key=lambda each: (each[0], each[1].start()))
        if not place or (self.labels[place - 1][0] != number and not self.is_transcript):
            return None
        paragraph, label = self.labels[place - 1]
        text, (start, end) = self.prose.paragraphs[paragraph], label.span("who")
        named = people_named(f"{text[:end]}.", start, end + 1)[-1:] or self._with_initials(label["who"])
        people = tuple(filter(None, (self._known(each, is_label=self.is_transcript) for each in named)))
        return Voice(paragraph, start, end, people, is_label=True) if people or self.is_transcript else None

    @cached_property
    def labels(self) -> list[tuple[int, re.Match[str]]]:
        found = ((n, each) for n, text in enumerate(self.prose.paragraphs) for each in _LABEL.finditer(text))
        return [(number, each) for number, each in found if not _VERB.search(each[0])]

    @cached_property
    def is_transcript(self) -> bool:
        """Whether two speakers take turns, or most paragraphs have a label."""
        names = [each["who"].split()[-1].lower() for _, each in self.labels]
        repeated = {name for at, name in enumerate(names[:200]) if name in names[:at]}
        return len(names) > 1 and (len(repeated) > 1 or 3 * len(names) > len(self.prose.paragraphs))

    def _with_initials(self, label: str) -> list[Person]:
        """Interview notes often give a name once and its initials afterwards."""
        found = {
            each.parts: each
            for number in range(min(10, len(self.prose.paragraphs)))
            for sentence in self.prose.sentences(number)[:10]
            for each in self.prose.people(number, sentence)
            if each.given and "".join(part[0] for part in each.parts) == label.lower()
        }
        return list(found.values()) if len(found) == 1 else []

    def _known(self, person: Person, is_label: bool = False) -> Person | None:
        """With the full name and the titles that the text gives. None if it may be no person's name."""
        if is_label and len(person.surname) < 4 and not person.given and not person.titles:
            person = next(iter(self._with_initials(person.surname)), person)
        same = [each for _, each in self.prose.called(person.surname) if each.may_be(person)]
        full = next((each for each in (person, *same) if each.given), person)
        titles = tuple(title for each in (person, *same[:50]) for title in each.titles)
        known = replace(full, titles=titles)
        is_a_name = not any(is_known_word(part) or can_speak(part) for part in known.parts)
        # A firm is seldom called by its last word alone.
        goes_by_surname = (
            known.given and any(not each.given for each in same) and not is_known_word(known.given)
        )
        is_person = (
            known.is_surely_a_person or goes_by_surname or (is_label and is_a_name and len(known.surname) > 3)
        )
        return known if is_person else None

    def _without_quotations(self, number: int) -> str:
        letters = list(self.prose.paragraphs[number])
        for start, end in self.prose.quotations(number):
            start, end = max(0, start), min(end, len(letters))
            letters[start:end] = "□" * (end - start)
        return "".join(letters)

    def _named(self, number: int, sentence: Span) -> list[Person]:
        return [
            each for each in self.prose.people(number, sentence) if self._narration(number)[each.start] != "□"
        ]

    def _of_quotation(self, number: int, quotation: Span, depth: int = 0) -> Voice | None:
        text, (start, end) = self._narration(number), quotation
        first, last = self.prose.sentence_at(number, max(0, start)), self.prose.sentence_at(number, end - 1)
        stands_alone = not text[first[0] : max(0, start)].strip("□ ")
        after = [each for each in self.frames(number, last) if min(each.start, each.verb[0]) >= end]
        is_open = not self.prose.paragraphs[number][:end].rstrip("\"”’'").endswith(".")
        if after and is_open and _leads_to(text[end : min(after[0].start, after[0].verb[0])]):
            others = [each for each in self.frames(number, first) if each.end <= start]
            return after[0] if stands_alone or not others else None
        if not stands_alone:
            frames = [each for each in self.frames(number, first) if each.end <= start]
            return frames[0] if len(frames) == 1 and self._runs_on(number, first, frames[0], start) else None
        if text[end : last[1]].strip("□ .,") or depth > _SENTENCES_IN_VIEW:
            return None
        return self._carried_on(number, first, depth)

    def _runs_on(self, number: int, sentence: Span, frame: Voice, start: int) -> bool:
        """Whether nobody else, who might be the one quoted, comes between a speaker and a quotation."""
        text, end = self._narration(number), max(frame.end, frame.verb[1])
        between = text[end:start]
        if _REPEATS_ANOTHER.search(between) or re.search(
            r"['’]s |\b(?:who|but|while|saying that)\b", between
        ):
            return False
        is_introduced = between.rstrip().endswith((":", ",")) and len(between) < 80
        others = (each for each in self._named(number, sentence) if end <= each.start < start)
        return is_introduced or not any(map(self._known, others))

    def _carried_on(self, number: int, sentence: Span, depth: int) -> Voice | None:
        """The speaker of a quotation that has no words around it, from the sentence before."""
        for paragraph, earlier in self._before(number, sentence):
            text = self.prose.paragraphs[paragraph]
            quotations = [each for each in self.prose.quotations(paragraph) if each[0] < earlier[1]]
            last = quotations[-1] if quotations and quotations[-1][1] > earlier[0] else None
            is_announced = text[: earlier[1]].endswith(":")
            if last and not is_announced:
                is_an_answer = "?" in text[last[1] - 3 : last[1]]
                is_attributed = bool(self.frames(paragraph, earlier))
                goes_on = paragraph == number or last[1] > len(text) or is_attributed
                return (
                    self._of_quotation(paragraph, last, depth + 1) if goes_on and not is_an_answer else None
                )
            voice = self.reporting(paragraph, earlier[0]) if is_announced or paragraph == number else None
            return voice if voice and self._runs_on(paragraph, earlier, voice, earlier[1]) else None
        return None

    def _before(self, number: int, sentence: Span) -> Iterator[tuple[int, Span]]:
        for paragraph in range(number, max(-1, number - _SENTENCES_IN_VIEW), -1):
            spans = self.prose.sentences(paragraph)
            stop = bisect_right(spans, sentence) - 1 if paragraph == number else len(spans)
            yield from (
                (paragraph, each) for each in reversed(spans[max(0, stop - _SENTENCES_IN_VIEW) : stop])
            )

    def _frames(self, number: int, sentence: Span, resolve: bool = True) -> Iterator[Voice]:
        """A voice for each verb of speech outside quotation marks."""
        text, (start, end) = self._narration(number), sentence
        for verb in _VERB.finditer(text, start, min(end, start + _LONGEST_SENTENCE)):
            opening, voice = text[start : verb.start()], Voice(number, *verb.span(), verb=verb.span())
            if _PASSIVE.match(text, verb.end()) or re.search(r"\b(?:was|were|been|is|so)[ -]\Z", opening):
                continue
            if person := self._subject(number, sentence, verb):
                known = self._known(person)
                yield replace(voice, start=person.start, end=person.end, people=(known,) if known else ())
            elif pronoun := _PRONOUN.search(opening):
                at = start + pronoun.start()
                people = self._meant_by(pronoun["pronoun"].lower(), number, sentence, at) if resolve else ()
                yield replace(voice, start=at, end=start + pronoun.end("pronoun"), people=people)
            elif (role := _DESCRIPTION.search(opening)) and is_title_word(role["role"].split()[-1]):
                titles = titles_in(role["role"], 0, len(role["role"]))
                office = titles[-1].office if titles else None
                yield replace(
                    voice, start=start + role.start(), end=start + role.end("role") - 1, office=office
                )
            else:
                yield voice

    def _subject(self, number: int, sentence: Span, verb: re.Match[str]) -> Person | None:
        text, people = self._narration(number), self._named(number, sentence)
        opening = text[sentence[0] : verb.start()].rstrip()
        is_inverted = verb["source"] or (opening.endswith(("□", "□,")) and verb[0] not in ("told", "called"))
        for person in people:
            first = min([person.start, *(title.start for title in person.titles)])
            lead = text[sentence[0] : first]
            if is_inverted and first > verb.start():
                is_next = re.fullmatch(r" (?:the |an? )?", text[verb.end() : first])
                is_alone = not re.match(r"['’]| and [A-Z]| [a-z]+ [A-Z]\w+ [A-Z]", text[person.end :][:40])
                is_alone = is_alone or text.startswith((" of ", " at ", " in ", " on "), person.end)
                is_qualifier = any(t.start <= person.start < t.end for each in people for t in each.titles)
                if is_next and is_alone and not is_qualifier:
                    return person
            elif not is_inverted and (gap := _BEFORE_ITS_VERB.fullmatch(text, person.end, verb.start())):
                is_object = re.search(
                    r"\b(?:of|for|to|with|by|from|about|against|at|in|on|and|or) (?:the )?\Z", lead, re.I
                )
                opens = not gap["aside"] or re.search(
                    r"(?:\A|[,□:]|\b(?:But|but|that|And))\s*(?:[Tt]he )?\Z", lead
                )
                is_a_word = not person.given and not person.titles and is_common_word(person.surname)
                if opens and not is_object and not (gap["aside"] and (is_a_word or not self._known(person))):
                    return person
        return None

    def _meant_by(self, pronoun: str, number: int, sentence: Span, at: int) -> tuple[Person, ...]:
        """Everyone who fits the pronoun and is named from the last such speaker or subject onwards."""
        found: list[Person] = []
        for paragraph, span in [(number, (sentence[0], sentence[1])), *self._before(number, sentence)]:
            is_own = (paragraph, span) == (number, sentence)
            named = [each for each in self._named(paragraph, span) if not is_own or each.start < at]
            fitting = [
                (each, known)
                for each in named
                if (known := self._known(each)) and known.gender in (None, pronoun)
            ]
            found += (known for _, known in fitting)
            frames = [] if is_own else list(self._frames(paragraph, span, resolve=False))
            text = self._narration(paragraph)
            speakers = [each for each in frames if text[each.start : each.end].lower() not in ("he", "she")]
            if any(not each.people for each in speakers):
                return ()
            opens = any(
                min([each.start, *(t.start for t in each.titles)]) - span[0] < 5 for each, _ in fitting
            )
            if opens or any(person.gender in (None, pronoun) for each in speakers for person in each.people):
                return tuple(found)
            if any(each.given and not self._known(each) and not is_known_word(each.given) for each in named):
                return ()
            if not is_own and not frames and text[slice(*span)].strip("□ .") and not fitting:
                opening = text[slice(*span)].split()[:4]
                if any(is_title_word(word) and not is_given_name(word.lower()) for word in opening):
                    return ()
        return ()


def _leads_to(gap: str) -> bool:
    """Whether the words between a quotation and a speaker's name are no more than that speaker's title."""
    return bool(re.fullmatch(r",? ?(?:[\w.'’&-]+,? ){0,9}", gap)) and not re.search(
        r"\b(?:but|and|while|which)\b", gap
    )
