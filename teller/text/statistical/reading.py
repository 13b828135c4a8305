"""Reading a claim into assertions. A clause takes from the ones before it what it leaves unsaid."""

import re
from collections.abc import Container, Iterator
from dataclasses import replace
from datetime import date
from itertools import pairwise
from typing import Literal

from teller.text.attribution import attribute
from teller.text.intervals import months_between
from teller.text.lexicon import is_common_word
from teller.text.statistical.assertions import CHANGES, OVER_A_SPAN, Assertion, ClaimReading, Subject
from teller.text.statistical.clauses import OPERATIONS, Clause, clauses_of
from teller.text.statistical.marks import IsNamed, marks_of
from teller.text.statistical.operations import SPEED, operations_in
from teller.text.statistical.times import Time
from teller.text.statistical.words import GDP, GROWTH, PRICE, PRICE_INDEXES, UNKNOWN, Word

_LONGEST_CLAIM = 700
_PAST = re.compile(r"\b(?:was|were|had|stood|hit|made|came|rose|fell|grew|spent|[a-z]{3,}ed)\b")
_PRESENT = re.compile(r"\b(?:is|are|has|have|stands?)\b|['’](?:re|ve)\b")
_MOMENTS: dict[Literal["moved to", "hit", "peaked"], re.Pattern[str]] = {
    "peaked": re.compile(r"\bpeak(?:ed|ing|s)?\b"),
    "hit": re.compile(r"\b(?:hits?|reach(?:ed|es)|topped|exceeded|(?:sur)?passed|as (?:high|low) as)\b"),
    "moved to": re.compile(r"\b(?:rose|fell|\w+ed) (?:to|above|below)\b"),
}
_SHARE = re.compile(r"\b(?:of|share|proportion|percentage|in|account\w*|up)\b")
_YEARLY = re.compile(r"\b(?:annual(?:ly)?|yearly)\b", re.IGNORECASE)
_EVERYONE = re.compile(
    r"""\b(?:population|populous|inhabitants|residents|home\ to|(?:live[ds]?|living)\ in)\b
        | \b(?:ha(?:s|d|ve)|are)\ (?:more|fewer)\ people\b
        | \b(?:ha[sd]|have|there\ (?:are|were))\b[^,;]*\bpeople(?:\ in\ [\w ]+)?$""",
    re.VERBOSE | re.IGNORECASE,
)
# Read as bounds, these would agree with any smaller figure.
_A_CEILING = re.compile(r"as (?:high|much|many) as|up to", re.IGNORECASE)
_WIDER = re.compile(r"\b(?:overall|national\w*|average|total|all|whole)\b", re.IGNORECASE)


def read_claim(
    claim: str, today: date, places: Container[str] = (), named: IsNamed = lambda *_: False
) -> ClaimReading:
    """`places` and `named` are those of the series that are held: see `marks_of`."""
    if len(claim) > _LONGEST_CLAIM:
        return ClaimReading()
    text = " ".join(attribute(claim).statement.split())
    marks = marks_of(text, today, places, named)
    clauses = clauses_of(text, marks)
    unread = [each.text(text) for each in clauses.unread] + [m.text for m in marks if m.kind == "unchecked"]
    first_unread = min((each.marks[0].start for each in clauses.unread), default=len(text))
    keys = frozenset(each.key for each in marks if each.kind == "word")
    sentences: dict[int, list[Assertion]] = {}
    last: Assertion | None = None
    subject = None
    for clause in clauses.live:
        drafts = operations_in(text, clause, last)
        subject = _subject(text, clause, drafts, subject, keys)
        if clause.marks[0].start > first_unread and not clause.of("place"):
            subject = replace(subject, is_plain=False)
        if _starts_from_growth(last, drafts, subject):
            subject = replace(subject, words=(*subject.words, Word(GROWTH, "")), is_plain=False)
        if drafts:
            sentence = sentences.setdefault(clause.sentence, [])
            sentence += _with_rivals_figures([_in_its_clause(each, text, clause, subject) for each in drafts])
            last = sentence[-1]
            subject = replace(subject, words=last.subject.words)
        else:
            unread.append(clause.text(text))
            subject = replace(subject, words=(*subject.words, UNKNOWN))
    timed = [each for sentence in sentences.values() for each in _sharing_times(sentence)]
    return ClaimReading(tuple(timed), tuple(each.text(text) for each in clauses.asides), tuple(unread))


def _with_rivals_figures(assertions: list[Assertion]) -> list[Assertion]:
    """In "higher than Germany's 1.5", the figure is Germany's."""
    compared = next((each for each in assertions if each.rival), None)
    return [
        replace(each, subject=replace(each.subject, places=(compared.rival,)))
        if compared
        and compared.rival
        and each.operation == "level"
        and each.position > compared.position
        and re.search(rf"['’]s? {re.escape(each.wording)}", each.clause)
        else each
        for each in assertions
    ]


def _starts_from_growth(last: Assertion | None, drafts: list[Assertion], subject: Subject) -> bool:
    """In "prices grew 3.4%, down from 3.5%" the second figure is growth too, over a span that is not said."""
    is_after_growth = last is not None and last.operation == "change" and last.is_percent
    is_from_a_rate = any(each.is_start and each.is_percent for each in drafts)
    return is_after_growth and is_from_a_rate and bool(subject.keys & {PRICE, GDP})


def _in_its_clause(draft: Assertion, text: str, clause: Clause, subject: Subject) -> Assertion:
    said = clause.text(text)
    is_past = bool(_PAST.search(text)) and not _PRESENT.search(said)
    # An index is not a percentage, so "CPI was 3%" is about its growth.
    if draft.is_percent and draft.operation not in CHANGES and subject.keys & PRICE_INDEXES:
        subject = replace(subject, words=(*subject.words, Word(GROWTH, "")))
    # "Was below 4% for 27 straight months" does not say when.
    if (
        is_past
        and not draft.at
        and (draft.is_at_least or draft.operation == "throughout")
        and not clause.bases
    ):
        subject = replace(subject, is_plain=False)
    if draft.amount and _A_CEILING.match(draft.amount.wording):
        draft, subject = (
            replace(draft, amount=replace(draft.amount, hedge="about")),
            replace(subject, is_plain=False),
        )
    return replace(
        draft,
        subject=subject,
        clause=said,
        is_past=is_past,
        moment=next((name for name, pattern in _MOMENTS.items() if pattern.search(said)), None),
        is_share=bool(_SHARE.search(said)),
        is_aside=clause.is_aside and not draft.amount and bool(clause.content),
        pace=draft.pace or (12 if _YEARLY.search(said) else None),
    )


def _subject(
    text: str, clause: Clause, drafts: list[Assertion], before: Subject | None, keys: frozenset[str]
) -> Subject:
    words = [Word(each.key, each.text, each.start) for each in clause.of("word")]
    words += [Word(GROWTH, each.text) for each in clause.marks if SPEED.search(each.text)]
    rivals = {each.rival for each in drafts}
    places = tuple(dict.fromkeys(each.key for each in clause.of("place") if each.key not in rivals))
    rate = next((each.rate for each in clause.of("rate")), None)
    if before and not {each.key for each in clause.content} - {GROWTH} - before.keys:
        # In "37% versus 29%" the second figure is for something else, and so it is in "4% overall".
        is_bare = not (places or clause.of("time", *OPERATIONS[1:]) or (drafts[:1] and drafts[0].is_start))
        is_bare = is_bare and (clause.compares or "and" in clause.openers)
        is_bare = is_bare or (clause.compares and not (places or clause.of("time")))
        is_plain = before.is_plain and not (is_bare or _WIDER.search(clause.text(text)))
        words = [*before.words, *words]
        return replace(
            before,
            words=tuple(words),
            places=places or before.places,
            rate=rate or before.rate,
            is_plain=is_plain,
        )
    if places and {each.key for each in clause.content} == {GROWTH}:
        words.append(Word(GDP, ""))
    pairs = ((a.key, b.key) for a, b in pairwise(clause.content) if text[a.end : b.start] == " and ")
    return Subject(
        tuple(words),
        borrowed=keys,
        names=frozenset(
            each.key for each in words if each.text[:1].isupper() and not is_common_word(each.text)
        ),
        places=places or (before.places if before else ()),
        rate=rate,
        is_plain=before is None or bool(places),
        counts_everyone=bool(_EVERYONE.search(clause.text(text))),
        pair=next(pairs, None),
    )


def _sharing_times(sentence: list[Assertion]) -> Iterator[Assertion]:
    """A sentence names its period once, and what it starts from once."""
    main = next(
        (each.at for each in sentence if each.at and not (each.is_start or each.at.months_back)), None
    )
    start = next((each.at for each in sentence if each.is_start and each.at), None)
    bases = [each for each in sentence if each.base and each.operation != "record"]
    has_change = any(each.operation in CHANGES or each.is_start for each in sentence)
    for each in sentence:
        distances = (
            (other.position < each.position, abs(other.position - each.position), n)
            for n, other in enumerate(bases)
        )
        nearest = bases[min(distances)[2]].base if bases else None
        at = _counted_from(main, each.at) or main
        if each.is_start:
            own = _counted_from(main, each.at or nearest)
            yield replace(each, at=own or main, base=None, is_implied=not own)
        elif each.operation in CHANGES:
            base = start or nearest if each.is_implied and not each.base else nearest or start
            yield replace(each, at=at, base=base)
        elif each.operation == "record":
            yield replace(each, at=at)
        elif each.subject.is_growth and (pace := _pace(at, each)):
            yield replace(each, at=at, base=None, pace=pace)
        elif each.operation in OVER_A_SPAN:
            is_span = each.base or (at and at.interval and at.interval.frequency == "span")
            yield replace(each, at=at, operation=each.operation if is_span else "level")
        else:
            yield replace(each, at=at, base=None if has_change else each.base)


def _pace(at: Time | None, level: Assertion) -> int:
    """ "Inflation was 3% between May 2014 and May 2015" gives the months that the rate is over."""
    base = level.base
    if (
        base
        and base.interval
        and at
        and at.interval
        and at.interval.months < 12
        and level.operation == "level"
    ):
        months = months_between(base.interval.end, at.interval.end)
        return months if months in (at.interval.months, 12) else 0
    return base.months_back if base and base.months_back <= 12 else 0


def _counted_from(main: Time | None, time: Time | None) -> Time | None:
    """ "A year earlier" counts from the sentence's period, if it names one."""
    if time and time.months_back and main and main.interval:
        return Time(main.interval.moved(-time.months_back))
    return time
