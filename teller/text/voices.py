"""Who is speaking at a place in an article, a press release or a transcript."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property

from teller.text.job_titles import titles_in
from teller.text.name_forms import is_known_word
from teller.text.nouns import is_plural
from teller.text.offices import names_the_office
from teller.text.places import folded
from teller.text.prose import Prose, Span
from teller.text.roles import head_of, is_role_noun
from teller.text.speaker_forms import role_described
from teller.text.speech_frames import QUOTED, VERB_OF_SPEECH, Frames, Voice
from teller.text.titled_names import Person, people_named

_LABEL = re.compile(
    r"""^[ \t]{0,8}(?:[\[(]?\d\d?:\d\d(?::\d\d)?[\])]?[ \t]+)?
        (?P<who>[A-ZÀ-Þ][\w.'’-]{0,24}(?:\ (?:[A-ZÀ-Þ\d][\w.'’-]{0,24}|de|van|von|al|of|for)){0,6})
        (?:,\ [A-Z][^:\n"“”]{1,70}|\ ?[\[(][^:\n\])]{1,70}(?::\d\d){0,2}[\])])?:(?=\s|$)""",
    re.VERBOSE | re.MULTILINE,
)
# After these, the words in quotation marks may be another's.
_TURNS_TO_ANOTHER = re.compile(
    r"""['’]s\  | \b(?: quot(?:ed|ing|es) | cit(?:ed|ing) | echo\w* | recall\w* | repeat\w* | read(?:ing)?
        | referr\w+ | recount\w* | mock\w* | paraphras\w+ | retweet\w* | remark | comment | claim | assertion
        | words | who | but | while | saying\ that )\b""",
    re.VERBOSE,
)
_OWNED = re.compile(r"['’]s?((?:\ [a-z]+){1,2})", re.VERBOSE)
_ONLY_A_TITLE = re.compile(r",?\ ?(?:(?!(?:but|and|while|which)\b)[\w.'’&-]+,?\ ){0,9}", re.VERBOSE)
_SENTENCES_IN_VIEW, _PARAGRAPHS_IN_VIEW, _LONGEST_STATEMENT = 12, 60, 20


class Voices:
    def __init__(self, prose: Prose) -> None:
        self.prose, self.frames = prose, Frames(prose)
        self._resolved = cache(self._with_people)
        self._of_quotation = cache(self._speaker_of)
        self._with_initials = cache(self._named_by_initials)

    def at(self, number: int, at: int) -> Voice | None:
        """The speaker of the quoted, reported or transcribed words at an offset of a paragraph."""
        if not (quotation := self.prose.quotation_at(number, at)):
            return self._turn(number, at) or self.reporting(number, at)
        if voice := self._of_quotation(number, quotation):
            return self._resolved(voice)
        opening = self.prose.paragraphs[number][: max(0, quotation[0])]
        return None if opening.rpartition(":")[2].strip() else self._turn(number, at)

    def reporting(self, number: int, at: int) -> Voice | None:
        """The one speaker whom the sentence reports."""
        frames = self.frames.of(number, self.prose.sentence_at(number, at))
        return self._resolved(frames[0]) if len(frames) == 1 else None

    def is_out_of_view(self, person: Person, voice: Voice) -> bool:
        """Whether someone whom the text names elsewhere is too far off for a pronoun to mean them."""
        mentions = [each for _, each in self.prose.called(person.surname)]
        own = voice.paragraph, self.prose.sentence_at(voice.paragraph, voice.start)
        near = [own, *self._before(*own)][:_SENTENCES_IN_VIEW]
        text = " ".join(self.frames.narration(number)[slice(*span)] for number, span in near)
        offices = {title.office for each in mentions for title in each.titles}
        is_in_view = any(part in folded(text) for part in person.parts if len(part) > 1) or any(
            names_the_office(text, each) for each in offices
        )
        has_another = any(
            each.words and not each.pronoun for place in near for each in self.frames.of(*place)
        )
        return bool(mentions) and has_another and not is_in_view

    @cached_property
    def label_spans(self) -> dict[int, list[Span]]:
        """Where each paragraph of a transcript names its speakers."""
        spans: dict[int, list[Span]] = {}
        for number, label in self._labels if self.is_transcript else ():
            spans.setdefault(number, []).append(label.span())
        return spans

    @cached_property
    def _labels(self) -> list[tuple[int, re.Match[str]]]:
        found = ((n, each) for n, text in enumerate(self.prose.paragraphs) for each in _LABEL.finditer(text))
        return [(number, each) for number, each in found if not VERB_OF_SPEECH.search(each[0])]

    @cached_property
    def is_transcript(self) -> bool:
        """Whether two speakers take turns, or most paragraphs have a label."""
        names = [each["who"].split()[-1].lower() for _, each in self._labels]
        repeated = {name for at, name in enumerate(names[:200]) if name in names[:at]}
        return len(names) > 1 and (len(repeated) > 1 or 3 * len(names) > len(self.prose.paragraphs))

    def _turn(self, number: int, at: int) -> Voice | None:
        """The speaker whose label was the last. Outside a transcript, a label holds for one paragraph."""
        place = bisect_right(self._labels, (number, at), key=lambda each: (each[0], each[1].start()))
        if not place or (self._labels[place - 1][0] != number and not self.is_transcript):
            return None
        paragraph, label = self._labels[place - 1]
        who, (start, end) = label["who"], label.span("who")
        named = self._with_initials(who.lower()) or people_named(f"{who}.", 0, len(who) + 1)[-1:]
        people = tuple(filter(None, (self.frames.known(each, self.is_transcript) for each in named)))
        if not (people or self.is_transcript):
            return None
        return Voice(paragraph, start, end, who if people else "", people, is_label=True)

    def _named_by_initials(self, label: str) -> list[Person]:
        """Interview notes often give a name once and its initials afterwards."""
        found = {
            each.parts: each
            for number in range(min(10, len(self.prose.paragraphs)) if len(label) < 4 else 0)
            for sentence in self.prose.sentences(number)[:10]
            for each in self.prose.people(number, sentence)
            if each.given and "".join(part[0] for part in each.parts) == label
        }
        return list(found.values()) if len(found) == 1 else []

    def _speaker_of(self, number: int, quotation: Span, depth: int = 0) -> Voice | None:
        text, (start, end) = self.frames.narration(number), quotation
        first, last = self.prose.sentence_at(number, max(0, start)), self.prose.sentence_at(number, end - 1)
        stands_alone = not text[first[0] : max(0, start)].strip(f"{QUOTED} ")
        before = [each for each in self.frames.of(number, first) if each.end <= start]
        after = [each for each in self.frames.of(number, last) if min(each.start, each.verb[0]) >= end]
        is_open = not self.prose.paragraphs[number][max(0, end - 4) : end].rstrip("\"”’'").endswith(".")
        if after and is_open and _ONLY_A_TITLE.fullmatch(text, end, min(after[0].start, after[0].verb[0])):
            return after[0] if stands_alone or not before else None
        if not stands_alone:
            return before[0] if len(before) == 1 and self._runs_on(first, before[0], start) else None
        if text[end : last[1]].strip(f"{QUOTED} .,") or depth > _LONGEST_STATEMENT:
            return None
        return self._carried_on(number, first, depth)

    def _runs_on(self, sentence: Span, frame: Voice, start: int) -> bool:
        """Whether nobody else, who might be the one quoted, comes between a speaker and a quotation."""
        end = max(frame.end, frame.verb[1])
        between = self.frames.narration(frame.paragraph)[end:start]
        if _TURNS_TO_ANOTHER.search(between):
            return False
        is_introduced = between.rstrip().endswith((":", ",")) and len(between) < 80
        others = (each for each in self.frames.named(frame.paragraph, sentence) if end <= each.start < start)
        return is_introduced or not any(map(self.frames.known, others))

    def _carried_on(self, number: int, sentence: Span, depth: int) -> Voice | None:
        """The speaker of a quotation that has no words around it, from the sentence before."""
        if not (previous := next(self._before(number, sentence), None)):
            return None
        paragraph, earlier = previous
        text, frames = self.prose.paragraphs[paragraph], self.frames.of(paragraph, earlier)
        quotations = self.prose.quotations(paragraph)
        place = bisect_right(quotations, earlier[1] - 1, key=lambda each: each[0])
        last = quotations[place - 1] if place and quotations[place - 1][1] > earlier[0] else None
        is_announced = text[earlier[1] - 1] == ":"
        if last and not is_announced:
            is_an_answer = "?" in text[last[1] - 3 : last[1]]
            # A statement that "said:" announces runs on through paragraphs that are each closed.
            goes_on = paragraph == number or last[1] > len(text) or frames or self._is_announced(paragraph)
            return self._of_quotation(paragraph, last, depth + 1) if goes_on and not is_an_answer else None
        is_introduced = len(frames) == 1 and (is_announced or paragraph == number)
        return frames[0] if is_introduced and self._runs_on(earlier, frames[0], earlier[1]) else None

    def _is_announced(self, number: int) -> bool:
        for each in range(number, max(-1, number - _LONGEST_STATEMENT), -1):
            if text := self.frames.narration(each).strip(f"{QUOTED} ."):
                return text.endswith(":")
        return False

    def _before(self, number: int, sentence: Span) -> Iterator[tuple[int, Span]]:
        for paragraph in range(number, max(-1, number - _SENTENCES_IN_VIEW), -1):
            spans = self.prose.sentences(paragraph)
            stop = bisect_right(spans, sentence) - 1 if paragraph == number else len(spans)
            for each in reversed(spans[max(0, stop - _SENTENCES_IN_VIEW) : stop]):
                yield paragraph, each

    def _with_people(self, voice: Voice) -> Voice:
        if voice.people:
            return voice
        return replace(
            voice,
            people=self._meant_by(voice) if voice.pronoun else self.holder(voice.words, voice.paragraph),
        )

    def holder(self, role: str, paragraph: int) -> tuple[Person, ...]:
        """For "the mayor", the one person whom the text has given that title by the end of a paragraph."""
        if not role_described(role) or len(titles := titles_in(role, 0, len(role))) != 1:
            return ()
        holders = {
            person.surname: person
            for number in range(max(0, paragraph - _PARAGRAPHS_IN_VIEW), paragraph + 1)
            for sentence in self.prose.sentences(number)[:_PARAGRAPHS_IN_VIEW]
            for person in self.prose.people(number, sentence)
            if any(each.is_one_post and each.is_described_by(titles[0]) for each in person.titles)
        }
        return tuple(holders.values()) if len(holders) == 1 else ()

    def _meant_by(self, voice: Voice) -> tuple[Person, ...]:
        """Everyone who fits the pronoun and is named from the last such speaker or subject onwards."""
        own = voice.paragraph, self.prose.sentence_at(voice.paragraph, voice.start)
        found: list[Person] = []
        fits = (None, voice.pronoun)
        for paragraph, span in (own, *self._before(*own)):
            is_own = (paragraph, span) == own
            named = [e for e in self.frames.named(paragraph, span) if not is_own or e.start < voice.start]
            fitting = [(e, known) for e in named if (known := self.frames.known(e)) and known.gender in fits]
            found += (known for _, known in fitting)
            speakers = [] if is_own else [e for e in self.frames.of(paragraph, span) if not e.pronoun]
            # In "Lee agreed, and said", the verb that has no subject of its own shares the first one's.
            unknown = [e for at, e in enumerate(speakers) if not e.people and (e.words or not at)]
            if any(_may_be_one_person(each.words) for each in unknown):
                return ()
            text = self.frames.narration(paragraph)
            owned = (_OWNED.match(text, each.end) for each in named)
            if any(each and any(map(is_role_noun, each[1].split())) for each in owned):
                return ()
            opens = any(each.first - span[0] < 5 for each, _ in fitting)
            if opens or any(person.gender in fits for each in speakers for person in each.people):
                return tuple(found)
            if any(e.given and not self.frames.known(e) and not is_known_word(e.given) for e in named):
                return ()
            opening = text[span[0] : span[0] + 60].split()[:4]
            if not (is_own or speakers or fitting) and any(is_role_noun(word) for word in opening):
                return ()
        return ()


def _may_be_one_person(speaker: str) -> bool:
    """False of "officials", "the report" and "NASA"."""
    head = head_of(speaker)
    is_a_thing = is_plural(head) or is_known_word(head) or head.isupper()
    return is_role_noun(head) or not (head and is_a_thing)
