"""A verdict in at most three sentences: what was claimed, what a source says, and what is still unknown."""

from collections.abc import Sequence
from datetime import datetime

from teller.decision.status import Stance
from teller.decision.verdicts import Verdict
from teller.explain.excerpts import excerpt, holds, nearest_sentence
from teller.items import Conflict, Item, Passage
from teller.statistics.calculations import Calculation
from teller.text.facts import covered, facts_of
from teller.text.headlines import adds_to
from teller.text.sentences import sentence_spans

_WHY_UNHEARD = {
    "same_subject": "is about something else",
    "same_place": "is about another place",
    "same_time": "is about another time",
    "asserts": "only reports what someone says, denies or fears",
}
_DAYS_IN_A_MONTH, _OLD_AFTER_MONTHS = 30.4, 3


def account(item: Item, verdict: Verdict, has_citations: bool = False) -> str:
    against, backing = _taking(item, verdict, "contradicts"), _taking(item, verdict, "supports")
    if verdict.status == "contradicted":
        rest = _working(against[0]) or ("This does not settle its other fact." if item.parts else None)
        return _joined(f"Contradicted: {_objection(item, against[0], verdict.conflict)}", rest, item, against)
    if verdict.status == "disputed":
        other = next((each for each in backing if each.document_id != against[0].document_id), backing[0])
        return (
            f"Disputed: {_objection(item, against[0], verdict.conflict)} "
            f"On the other side, {_statement(item, other)} Which source is right is not known."
        )
    if verdict.status == "supported":
        opening = f"Supported: the claim says {excerpt(item.message)}, and {_statement(item, backing[0])}"
        if (item.parts or item.pair) and backing[1:]:
            return f"{opening} Also, {_statement(item, backing[1])} {_unknown(item, backing, 2)}".strip()
        return _joined(opening, _working(backing[0]), item, backing)
    why = f"Unverified: {_why_unverified(item, verdict, has_citations, against, backing)}."
    nearest = next((each for each in [*against, *backing, *item.heard] if each.is_prose), None)
    return f"{why} {_statement(item, nearest).replace(named(nearest), nearest.source, 1)}" if nearest else why


def named(passage: Passage) -> str:
    """Who the source is, and when it spoke."""
    return source_and_day(passage.review.checker if passage.review else passage.source, passage.published_at)


def who_else(others: Sequence[str], unclear: Sequence[str] = ()) -> str:
    """With no full stop. The `unclear` sources have a passage on the subject that counts for no side."""
    if unclear and not others:
        return (
            f"What {' and '.join(unclear)} say{'s' * (len(unclear) == 1)} of it did not count for either side"
        )
    if not others:
        return "No other source was found to take that side"
    return f"{' and '.join(others)} also take{'s' * (len(others) == 1)} that side"


def source_and_day(source: str, moment: datetime | None) -> str:
    return f"{source} ({moment.day} {moment:%B %Y})" if moment else f"{source} (undated)"


def _taking(item: Item, verdict: Verdict, stance: Stance) -> list[Passage]:
    return [each for each in item.passages if verdict.stances[each.passage_id] == stance]


def _joined(opening: str, middle: str | None, item: Item, passages: Sequence[Passage]) -> str:
    is_rating = passages[0].review is not None
    return " ".join(filter(None, [opening, None if is_rating else middle, _unknown(item, passages)]))


def _objection(item: Item, passage: Passage, conflict: Conflict | None) -> str:
    if conflict is None or passage.review:
        return f"the claim says {excerpt(item.message)}, but {_statement(item, passage)}"
    claimed = excerpt(nearest_sentence(item.message, item.message, conflict.claimed), conflict.claimed)
    if not holds(claimed, conflict.claimed) and holds(item.message, conflict.claimed):
        claimed = excerpt(item.message, conflict.claimed)
    return f"the claim says {claimed}, but {_statement(item, passage, conflict.stated)}"


def _statement(item: Item, passage: Passage, point: str = "") -> str:
    """What a source says, to the end of the sentence."""
    if review := passage.review:
        same = review.claim.strip(" .").casefold() == item.message.strip(" .").casefold()
        return f"{named(passage)} rated {'it' if same else excerpt(review.claim)} “{review.wording}”."
    if calculation := passage.calculation:
        return f"figures from {named(passage)} show {calculation.stated}."
    sentence = nearest_sentence(passage.text, item.message, point)
    title = passage.title or ""
    if adds_to(title, passage.text, item.message) and (not point or holds(title, point)):
        # A teaser leaves its main fact to the headline, and the models read both.
        wanted = facts_of(item.message)
        if point or covered(wanted, facts_of(f"{title} {sentence}")) == covered(wanted, facts_of(title)):
            return f"{named(passage)} says {excerpt(title, point, is_last=True)}"
        return f"{named(passage)} says {excerpt(title)} … {excerpt(sentence, is_last=True)}"
    # The point may run over two sentences, or be in the title that the passage was read under.
    texts = (sentence, passage.text, passage.title or "", passage.as_read(item.message))
    text = next((each for each in texts if not point or holds(each, point)), None)
    return f"{named(passage)} says {excerpt(text or point, point, is_last=True)}"


def _working(passage: Passage) -> str | None:
    calculation: Calculation | None = passage.calculation
    if calculation is None:
        return None
    steps = [
        calculation.arithmetic[start:end].rstrip(".") for start, end in sentence_spans(calculation.arithmetic)
    ]
    periods = list(dict.fromkeys(cell.period for cell in calculation.cells))
    when = " and ".join(periods) if len(periods) < 3 else f"{periods[0]} to {periods[-1]}"
    working = "; ".join(steps).removeprefix(f"{when}: ")
    return f"They are for “{calculation.cells[0].series}”, {when}{': ' if steps else ''}{working}."


def _unknown(item: Item, passages: Sequence[Passage], quoted: int = 1) -> str:
    first = passages[0]
    if calculation := first.calculation:
        caveats = [note for note in calculation.notes if len(sentence_spans(note)) == 1]
        return next(iter(caveats), "The source may yet revise its figures.")
    if first.review:
        return "Teller goes by that rating, and has not checked the reasons for it."
    others = {each.source for each in passages} - {each.source for each in passages[:quoted]}
    unclear = {each.source for each in item.heard} - {each.source for each in passages}
    support = who_else(sorted(others), sorted(unclear))
    if (months := _months_between(first.published_at, item.context.date)) >= _OLD_AFTER_MONTHS:
        age = f"{months} months" if months < 24 else f"{months // 12} years"
        return f"{support}, and things may have changed in the {age} before the claim was made."
    return f"{support}."


def _months_between(earlier: datetime | None, later: datetime | None) -> int:
    return int((later.date() - earlier.date()).days / _DAYS_IN_A_MONTH) if earlier and later else 0


def _why_unverified(
    item: Item, verdict: Verdict, has_citations: bool, against: Sequence[Passage], backing: Sequence[Passage]
) -> str:
    if not item.passages and has_citations:
        return "what trusted sources say is for another time, or is rated neither way"
    if not item.passages:
        return "no trusted source has a relevant passage"
    if not item.heard:
        nearest = item.bearings[item.passages[0].passage_id]
        why = next(reason for name, reason in _WHY_UNHEARD.items() if not getattr(nearest, name))
        return f"the nearest trusted passage {why}"
    if verdict.unanswered and not verdict.final:
        return "a model gave no answer to a question that could decide it"
    if verdict.unanswered and not (against or backing):
        return "no passage was found to take a side, though a model left a question unanswered"
    if against and backing:
        return (
            f"a passage of {named(against[0])} leans against the claim, and one of {named(backing[0])} for it"
        )
    if leaning := [*against, *backing]:
        side = "against" if against else "towards"
        return f"{named(leaning[0])} leans {side} the claim, but not clearly enough for the rules"
    return f"{named(item.heard[0])} touches on the subject, but no passage clearly takes a side"
