"""An article's sentences as statements that stand alone. Every word added comes from the article."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from teller.claims.reasons import is_comment, kind_of, with_debunked_set_aside
from teller.claims.records import ArticlePart, ArticleText, Sentence, Statement
from teller.text.attribution import Attributed, attribute
from teller.text.descriptions import Described
from teller.text.facts import facts_of
from teller.text.people import Cast, with_full_name
from teller.text.pronouns import (
    as_quotation,
    is_in_first_person,
    may_mean_the_speaker,
    opening_pronoun,
    points_back,
    with_name,
)
from teller.text.quotations import (
    is_in_inner_quotation,
    is_quotation,
    outside_quotations,
    quoted_spans,
    unquoted,
    with_own_marks,
)
from teller.text.sentences import sentence_spans
from teller.text.signposts import news_span
from teller.text.speakers import PRONOUNS, pronouns_for
from teller.text.trimmings import (
    capitalised,
    is_cut_off,
    is_link,
    opening_length,
    with_full_stop,
    without_connective,
    without_outlet,
)

MAX_SENTENCES = 300
MAX_SENTENCE_CHARACTERS = 600
_MAX_CHARACTERS = 100_000


@dataclass(frozen=True)
class _Reading:
    """A sentence, with what the sentences before it say of who is speaking and who is meant."""

    sentence: Sentence
    whole: str
    """The wording without an opening connective, and with the marks of any quotation that it is inside."""
    said: Attributed
    continues_quotation: bool
    is_second_hand: bool
    """Whether it is inside a quotation within a quotation, and so is not the speaker's own."""
    speaker: str | None
    person: str | None
    """Who is meant by the he, she, his or her that opens the sentence."""
    full_names: dict[str, str]
    """For each surname in the sentence that is surely one person's."""


def statements_in(article: ArticleText) -> list[Statement]:
    """A statement for each sentence of a claim's length, in the article's order and not yet scored."""
    headline, text = _headline(article), article.text[:_MAX_CHARACTERS]
    statements = [
        *_statements(headline, "title", Cast(), Described()),
        *_statements(text, "text", Cast(text, headline), Described(headline)),
    ]
    statements = with_debunked_set_aside(article, statements)
    if is_comment(article):
        statements = [
            replace(each, reason=each.reason or "opinion") if each.sentence.part == "title" else each
            for each in statements
        ]
    return [each for each in statements if _is_long_enough(each) and not _is_furniture(each, headline)]


def _headline(article: ArticleText) -> str:
    host = "".join((article.url or "").split("/")[2:3])
    limit = MAX_SENTENCE_CHARACTERS + 1
    return without_outlet(article.title[:limit], article.text[:limit], host)


def _is_long_enough(statement: Statement) -> bool:
    return len(statement.claim.split()) >= 3 and len(facts_of(statement.claim).stems) >= 2


def _is_furniture(statement: Statement, headline: str) -> bool:
    """Links to other articles, and an aggregator's summary that is the headline and an outlet's name."""
    wording = statement.sentence.wording
    echoes = statement.sentence.part == "text" and len(headline) > 20 and wording.startswith(headline)
    return is_link(wording) or (echoes and not re.search(r"[.!?]\W?$", wording))


def _statements(source: str, part: ArticlePart, cast: Cast, described: Described) -> Iterator[Statement]:
    for paragraph in _paragraphs(source, part):
        readings = list(_readings(source, paragraph, cast))
        for at, reading in enumerate(readings):
            if len(reading.sentence.wording) <= MAX_SENTENCE_CHARACTERS:
                speaker = (
                    _speaker_of_quotation(readings, at) if is_quotation(reading.whole) else reading.speaker
                )
                yield _with_names(_statement(reading, speaker), reading, described)
            described.read(reading.whole)


def _paragraphs(source: str, part: ArticlePart) -> list[list[Sentence]]:
    paragraphs: list[list[Sentence]] = []
    last_end = 0
    for start, end in sentence_spans(source)[:MAX_SENTENCES]:
        if not paragraphs or "\n" in source[last_end:start]:
            paragraphs.append([])
        last_end = end
        start += opening_length(source[start:end], source)
        if part == "title" and start < end:
            first, last = news_span(source[start:end])
            start, end = start + first, start + last
        if start < end:
            paragraphs[-1].append(Sentence(source[start:end], part, start, end))
    return [paragraph for paragraph in paragraphs if paragraph]


def _readings(source: str, paragraph: list[Sentence], cast: Cast) -> Iterator[_Reading]:
    offset = paragraph[0].start_offset
    text = source[offset : paragraph[-1].end_offset]
    quotations = quoted_spans(text)
    for sentence in paragraph:
        start, end = sentence.start_offset - offset, sentence.end_offset - offset
        whole = without_connective(" ".join(with_own_marks(text, quotations, start, end).split()))
        said = attribute(whole)
        pronoun = opening_pronoun(whole)
        speaker = _named(said.speaker, cast)
        person = speaker if said.speaker == pronoun else pronoun and cast.resolve(pronoun)
        continues = any(first < start < last for first, last in quotations)
        second_hand = any(is_in_inner_quotation(text, quotations, at) for at in (start + 2, end))
        person = person if pronoun else None
        yield _Reading(sentence, whole, said, continues, second_hand, speaker, person, cast.full_names(whole))
        cast.read(whole, said.speaker)


def _named(speaker: str | None, cast: Cast) -> str | None:
    if speaker and speaker.lower() in PRONOUNS:
        return cast.resolve(speaker, speaking=True) if opening_pronoun(f"{speaker} ") else None
    return speaker and cast.in_full(speaker)


def _speaker_of_quotation(paragraph: list[_Reading], at: int) -> str | None:
    """Who speaks a sentence that is wholly inside quotation marks: the speaker named for that quotation."""
    first = last = at
    while first and paragraph[first].continues_quotation and is_quotation(paragraph[first].whole):
        first -= 1
    while is_quotation(paragraph[last].whole) and last + 1 < len(paragraph):
        if not paragraph[last + 1].continues_quotation:
            break
        last += 1
    opener, closer = paragraph[first], paragraph[last]
    if not is_quotation(opener.whole):
        return opener.speaker if opener.said.speaker_first and is_quotation(opener.said.statement) else None
    if not is_quotation(closer.whole):
        return closer.speaker if is_quotation(closer.said.statement) else None
    # In '"It is done," Lee said. "Rents fell."' the second quotation goes on from the first.
    before = paragraph[first - 1] if first else None
    goes_on = before and before.said.speaker and is_quotation(before.said.statement)
    return before.speaker if before and goes_on else None


def _statement(reading: _Reading, speaker: str | None) -> Statement:
    said = reading.said
    claim = with_full_stop(without_connective(capitalised(unquoted(said.statement))), reading.whole)
    kind = kind_of(claim)
    if reading.is_second_hand:
        return Statement(reading.sentence, claim, reason=kind or "needs_context")
    if is_quotation(said.statement):
        if speaker and is_in_first_person(claim):
            return Statement(reading.sentence, capitalised(as_quotation(claim, speaker)), speaker, kind)
        needs_context = is_in_first_person(claim)
    else:
        claim = _reported(reading, claim)
        needs_context = is_in_first_person(outside_quotations(claim)) and not speaker
    # With no speaker, someone's words would be held against the outlet that reported them.
    is_nobodys = not speaker and bool(said.speaker or is_quotation(said.statement))
    needs_context = needs_context or is_nobodys or points_back(claim) or is_cut_off(reading.sentence.wording)
    return Statement(reading.sentence, claim, speaker, kind or ("needs_context" if needs_context else None))


def _with_names(statement: Statement, reading: _Reading, described: Described) -> Statement:
    """Puts in names for descriptions and surnames. Words that are quoted stay as they were spoken."""
    speaker = statement.speaker and described.with_name(statement.speaker, reading.whole)
    if is_quotation(reading.said.statement):
        return replace(statement, speaker=speaker)
    claim = with_full_name(described.with_name(statement.claim, reading.whole), reading.full_names)
    return replace(statement, claim=claim, speaker=speaker)


def _reported(reading: _Reading, statement: str) -> str:
    """The claim in a sentence that is not a quotation: its statement alone, if that keeps its meaning."""
    said, whole = reading.said, reading.whole
    if said.speaker:
        leans_on_speaker = may_mean_the_speaker(statement, pronouns_for(said.speaker))
        if not (leans_on_speaker or is_in_first_person(statement)):
            return statement
    if reading.person and (pronoun := opening_pronoun(whole)):
        return with_name(whole, pronoun, reading.person)
    if said.speaker and reading.speaker and said.speaker_first and whole.startswith(said.speaker):
        return reading.speaker + whole.removeprefix(said.speaker)
    return capitalised(whole)
