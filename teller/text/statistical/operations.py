"""The operations that one clause asserts, each with the times that go with it."""

import re
from dataclasses import replace

from teller.text.areas import WORLD, countries_in
from teller.text.statistical.assertions import ALL_PARTS, ALL_PLACES, CHANGES, Assertion, Operation
from teller.text.statistical.clauses import Clause
from teller.text.statistical.marks import Mark
from teller.text.statistical.patterns import NTH
from teller.text.statistical.times import Time

SPEED = re.compile(r"(?:fast|slow)e(?:r|st)", re.IGNORECASE)
_LEAD = re.compile(
    r"\b(?P<word>from|to|at|by|of)\s+(?:(?:an?|mere|just|only|record|further|larger|smaller)\s+)*\Z",
    re.IGNORECASE,
)
_ONLY_ADVERBS = re.compile(r"(?:\s+(?:\w+ly|a|further|another))*\s*")
# What may stand between the figure and its word in "a 5% annual rise" and "5,000 more jobs".
_BEFORE_ITS_MOVE = re.compile(r"\s+(?:(?:annual|monthly|quarterly|real|overall)\s+)?")
_CROSSES = re.compile(r"(?:(?:just|well) )?(?:above|below)\b", re.IGNORECASE)
_SETS_AGAINST = re.compile(r"\b(?:than|as|what|th(?:at|ose) of)\b")
_NEEDS_NO_THAN = re.compile(
    r"(?:above|below|behind|ahead|overt|exceed|surpass).*|.*(?:twice|double|times)", re.I
)
_SPANS: dict[str, Operation] = {"throughout": "throughout", "total": "total", "average": "average"}


def operations_in(text: str, clause: Clause, before: Assertion | None) -> list[Assertion]:
    """None at all if any part of the clause is not understood. `before` ends the clause before it."""
    drafts = sorted(_drafts(text, clause, before), key=lambda each: each.position)
    if not drafts or clause.of("unsure") or (clause.of("denial") and not drafts[0].is_denied):
        return []
    opening = [each for each in clause.of("time") if each.start < drafts[0].position]
    timed = []
    for draft, end in zip(drafts, [*(each.position for each in drafts[1:]), len(text)], strict=True):
        own = [each for each in clause.of("time") if draft.position <= each.start < end]
        times = [each.time for each in (own if draft.is_start else [*own, *opening]) if each.time]
        ats = sorted((each.at for each in times if each.at), key=lambda each: each == Time())
        if len({each for each in ats if each != Time()}) > 1:
            return []
        base = draft.base or next((each.base for each in times if each.base), None)
        timed.append(replace(draft, at=next(iter(ats), None), base=base))
    # In "life expectancy at 65 was 18.5" one of the two is not the figure.
    levels = [each.at for each in timed if each.operation == "level" and not each.is_start]
    return timed if len(levels) < 2 or len({*levels} - {None}) == len(levels) else []


def _drafts(text: str, clause: Clause, before: Assertion | None) -> list[Assertion]:
    moves, figures = clause.of("move"), clause.of("figure", "factor")
    standing = _record_or_rank(text, clause)
    if clause.of("superlative", "ranked", "peers", "record") and not standing:
        return []
    standing = standing or _comparison(text, clause)
    if standing:
        figures = [each for each in figures if each.amount is not standing.amount]
    elif clause.of("comparative"):
        if not (figures or clause.bases):
            return []
        moves = clause.of("move", "comparative")
    drafts = [_figure(text, clause, each, moves, before) for each in figures]
    if any(
        draft.operation not in CHANGES and _lead(text, mark) == "by"
        for draft, mark in zip(drafts, figures, strict=True)
    ):
        return []  # it moved by that much, and no word shows which way
    for run in clause.of("run"):
        if drafts and not moves:  # "above 2% for six months running"
            base = Time(months_back=run.count * run.months)
            return [replace(each, operation="throughout", base=base) for each in drafts]
        direction = moves[0].direction if moves else before.direction if before and not figures else 0
        draft = Assertion("run", run.text, run.start, direction=direction, count=run.count, pace=run.months)
        drafts.append(replace(draft, is_at_least=not re.search(rf"\b{NTH}\b", run.text, re.IGNORECASE)))
    is_spent = any(each.operation in (*CHANGES, "run") for each in drafts)
    if moves and not is_spent and not (standing and SPEED.search(standing.wording)):
        if len({each.direction for each in moves}) > 1:
            return []
        drafts.append(_direction(text, clause, moves[0], is_implied=bool(figures or standing)))
    return [*drafts, *filter(None, [standing])]


def _direction(text: str, clause: Clause, move: Mark, *, is_implied: bool) -> Assertion:
    denials = clause.of("denial")
    is_denied = len(denials) == 1 and denials[0].start < move.start and not is_implied
    wording = text[denials[0].start : move.end] if is_denied else move.text
    draft = Assertion("direction", wording, move.start, direction=move.direction)
    return replace(draft, is_denied=is_denied, is_implied=is_implied)


def _figure(text: str, clause: Clause, mark: Mark, moves: list[Mark], before: Assertion | None) -> Assertion:
    draft = Assertion("level", mark.text, mark.start, amount=mark.amount)
    lead = _lead(text, mark)
    previous = next((each for each in reversed(moves) if each.end <= mark.start), None)
    following = next((each for each in moves if each.start >= mark.end), None)
    if mark.amount and mark.amount.kind == "times":
        move = previous or following
        return replace(draft, operation="factor", direction=move.direction if move else 1)
    move = None
    if previous and (lead in ("by", "of") or _ONLY_ADVERBS.fullmatch(text, previous.end, mark.start)):
        move = previous
    elif following and lead not in ("to", "from", "at"):
        move = following if _BEFORE_ITS_MOVE.fullmatch(text, mark.end, following.start) else None
    # "Fell below 1%" gives a level.
    if move and move.direction and not _CROSSES.match(mark.text):
        return replace(draft, operation="change", direction=move.direction)
    # As in "fell by 23,000 (1.0%) on the quarter and 85,000 on the year".
    goes_on = (lead == "by" or "(" in clause.openers or clause.bases) and lead not in ("to", "from", "at")
    if before and before.operation == "change" and goes_on and not (moves or clause.content):
        return replace(draft, operation="change", direction=before.direction)
    is_start = lead == "from" or bool(clause.compares and clause.of("time") and not clause.is_about_another)
    operation = next((_SPANS[each.kind] for each in clause.of(*_SPANS)), draft.operation)
    return replace(draft, operation=operation, is_start=is_start)


def _lead(text: str, figure: Mark) -> str:
    found = _LEAD.search(text, 0, figure.start)
    return found["word"].lower() if found else ""


def _record_or_rank(text: str, clause: Clause) -> Assertion | None:
    """A superlative is a record if it looks back in time, and a rank if it looks across places."""
    records = clause.of("record")
    tops = clause.of("superlative", "ranked") or (
        clause.of("comparative") if clause.of("peers", "record") else []
    )
    top = next((each for each in (*tops, *records) if each.direction), None)
    if top is None:
        return None
    after = next((each for each in clause.marks if each.start >= top.end), None)
    if after and after.kind == "move" and not SPEED.search(top.text):
        return None  # "the biggest fall" ranks changes, and not levels
    draft = Assertion("record", top.text, top.start, direction=top.direction, count=top.count)
    if since := records or [each for each in clause.bases if each.start >= top.end]:
        base = Time(months_back=since[0].months) if records else None
        wording = " ".join(dict.fromkeys([top.text, since[0].text]))
        record = replace(draft, wording=wording, base=base, first_year=since[0].count)
        return record if top.kind == "record" or top.count == 1 else None
    peers, places = clause.of("peers"), clause.of("place")
    groups = [each for each in places if countries_in(each.key)] or [
        p for p in places[1:] if p.start > top.end
    ]
    if groups:
        rival = groups[-1].key
    elif any(re.search("countr|nation", each.text) for each in peers):
        rival = WORLD
    elif peers or top.kind == "ranked":
        rival = ALL_PLACES
    elif text[: top.start].endswith("the "):
        rival = ALL_PARTS
    else:
        return None
    return replace(
        draft, operation="rank", wording=" ".join(each.text for each in (top, *peers)), rival=rival
    )


def _comparison(text: str, clause: Clause) -> Assertion | None:
    places, sizes = clause.of("place"), clause.of("figure", "factor")
    signs = [
        each
        for each in clause.marks
        if each.kind == "comparative" or (each.amount and each.amount.kind == "times")
    ]
    if not (signs and places and places[-1].start > signs[-1].start):
        return None
    sign, rival = signs[-1], places[-1]
    if not (_SETS_AGAINST.search(text, sign.end, rival.start) or _NEEDS_NO_THAN.fullmatch(sign.text)):
        return None
    size = next((each for each in sizes if each is sign or text[each.end : sign.start] == " "), sign)
    size = next((each for each in sizes if each.start > rival.end and _lead(text, each) == "by"), size)
    draft = Assertion(
        "comparison",
        text[min(size.start, sign.start) : max(size.end, rival.end)],
        sign.start,
        amount=size.amount,
    )
    return replace(draft, direction=sign.direction or 1, rival=rival.key)
