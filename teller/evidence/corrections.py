"""The corrections of a claim that a passage could support. Each is a point of conflict that can be named.

Any sentence can be edited into another, so an edit counts only if the rest of the claim shows that the
passage is about the same thing. A name, place or date needs most, since like events differ in just those.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from teller.evidence.row_cells import misreads_a_row
from teller.evidence.sameness import passage_keys
from teller.evidence.timeliness import has_moved_on
from teller.items import ClaimContext, Conflict, Correction, Passage
from teller.text.alignment import Edit
from teller.text.developments import is_fresh_incident, tells_a_toll, tells_of_the_day
from teller.text.edits import edits_for, main_difference
from teller.text.headlines import names_a_record
from teller.text.parts import parts_of
from teller.text.terms import Term, keys_of, terms_in, weight_of

_MOST = 3
_IDENTIFYING = ("name", "place", "date")
# The least weight of the rest of the claim that the passage must have, and the least share of it.
_TO_IDENTIFY, _TO_REWORD, _TO_CORRECT = (5.5, 0.7), (5.0, 0.7), (3.0, 0.5)
_TO_BE_PLAIN, _TO_BE_PLAIN_BY_NAME, _TO_BE_PLAIN_IN_NEWS = (4.0, 0.3), (4.0, 0.2), (8.0, 0.9)
_A_FULL_NAME = 4.0
_FEWEST_TERMS = 4
_LOOSEST_FIT, _CLOSE_FIT = 0.1, 0.8


@dataclass(frozen=True)
class _Rest:
    """The claim without the edited words, set beside the passage."""

    shared: list[Term]
    lacking: list[Term]
    has_rivals: bool
    """The passage has another country or date in place of the claim's, or lacks most of its names."""

    @property
    def has_a_full_name(self) -> bool:
        return _hold_a_full_name(self.shared)

    @property
    def tells_one_event(self) -> bool:
        """Two rare words, as in "wildfire spreads", weigh enough and yet fit any number of events."""
        return len(self.shared) + any(term.kind != "word" for term in self.shared) >= _FEWEST_TERMS

    def reaches(self, least: tuple[float, float]) -> bool:
        weight = weight_of(self.shared)
        return weight >= least[0] and weight >= least[1] * (weight + weight_of(self.lacking))


def corrections_of(
    claim: str, context: ClaimContext, passage: Passage, is_recent: bool
) -> Iterator[tuple[Correction, str]]:
    """Each with the whole claim as it would then read. Of two facts, the model reads only the one edited."""
    read = passage.as_read(claim)
    are_dated = bool(context.date and passage.published_at)
    is_of_the_day = are_dated or is_recent or tells_of_the_day(claim) or tells_of_the_day(read)
    is_record = names_a_record(passage.title or "")
    is_news = is_of_the_day and not is_record
    may_be_news = is_news or (bool(context.headline or context.lead) and not is_record)
    edits = [*edits_for(claim, read), *([] if may_be_news else main_difference(claim, read))]
    found = 0
    for edit in edits:
        if has_moved_on(claim, context.date, passage, edit) or _is_its_subject(claim, context, edit):
            continue
        if misreads_a_row(claim, read, edit):
            continue
        whole = edit.applied_to(claim)
        changed = [each for each in parts_of(whole) if each not in parts_of(claim)]
        rest = _rest(claim, edit, passage)
        of_its_fact = _rest(claim, edit, passage, changed[0]) if len(changed) == 1 else rest
        is_plain = _is_plain(edit, rest, is_news or _may_be_another_incident(claim, edit, rest, is_record))
        if found < _MOST and (
            is_plain or _may_be_confirmed(edit, rest) or _may_be_confirmed(edit, of_its_fact)
        ):
            found += 1
            conflict = Conflict(edit.kind, edit.claimed, edit.stated)
            corrected = changed[0] if len(changed) == 1 else whole
            yield Correction(conflict, corrected, is_plain, edit.is_loose), whole


def _is_its_subject(claim: str, context: ClaimContext, edit: Edit) -> bool:
    """A name that the rest of the article repeats, while it never gives the other, is no slip of the pen."""
    elsewhere = keys_of(
        *(text.replace(claim.rstrip("."), "") for text in (context.headline, context.lead) if text)
    )
    is_repeated, is_other_given = (bool(keys_of(each) & elsewhere) for each in (edit.claimed, edit.stated))
    return edit.kind in ("name", "place") and is_repeated and not is_other_given


def _rest(claim: str, edit: Edit, passage: Passage, fact: str | None = None) -> _Rest:
    keys, own, within = passage_keys(passage), keys_of(claim), keys_of(fact or claim)
    terms = [
        term
        for term in terms_in(claim)
        if term.key in within
        and (edit.is_loose or edit.kind == "negation" or term.end <= edit.start or edit.end <= term.start)
    ]
    lacking = [term for term in terms if term.key not in keys]
    shared = [term for term in terms if term.key in keys]
    others = [term for term in terms_in(passage.as_read(claim)) if term.key not in own]
    is_elsewhere = any(
        any(map(is_sort, lacking)) and any(map(is_sort, others)) for is_sort in (_is_country, _is_date)
    )
    named, unnamed = (weight_of(term for term in each if term.is_name) for each in (shared, lacking))
    is_of_others = unnamed > named and not _hold_a_full_name(shared)
    return _Rest(shared, lacking, is_elsewhere or is_of_others)


def _hold_a_full_name(terms: list[Term]) -> bool:
    return weight_of(term for term in terms if term.kind == "name") >= _A_FULL_NAME


def _is_country(term: Term) -> bool:
    return bool(term.place and term.place.is_country)


def _is_date(term: Term) -> bool:
    return term.kind == "date"


def _may_be_confirmed(edit: Edit, rest: _Rest) -> bool:
    if edit.kind in _IDENTIFYING:
        return (
            rest.reaches(_TO_IDENTIFY)
            and rest.tells_one_event
            and all(term.kind == "word" for term in rest.lacking)
        )
    if edit.kind == "wording":
        return not edit.is_loose and rest.reaches(_TO_REWORD)
    return rest.reaches(_TO_CORRECT)


def _may_be_another_incident(claim: str, edit: Edit, rest: _Rest, is_record: bool) -> bool:
    is_located = any(term.place for term in terms_in(claim)) or tells_a_toll(claim)
    is_identified = edit.kind != "figure" and (is_record or rest.has_a_full_name)
    return is_fresh_incident(claim) and is_located and not is_identified


def _is_plain(edit: Edit, rest: _Rest, is_news: bool) -> bool:
    """Two pieces of news on one subject mostly tell of two events, so they must share nearly every word."""
    if rest.has_rivals or (edit.kind == "figure" and edit.fit < _LOOSEST_FIT):
        return False
    if is_news:
        return edit.kind != "wording" and edit.fit >= _CLOSE_FIT and rest.reaches(_TO_BE_PLAIN_IN_NEWS)
    least = _TO_BE_PLAIN_BY_NAME if rest.has_a_full_name else _TO_BE_PLAIN
    return edit.kind not in _IDENTIFYING and rest.reaches(least)
