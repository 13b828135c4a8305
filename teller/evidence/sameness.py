"""Whether a passage is about a claim's own subject and place, and asserts what it says of them."""

from teller.evidence.timeliness import are_days_apart
from teller.items import ClaimContext, Passage
from teller.text.allegations import tells_who_said, unasserted_in
from teller.text.headlines import names_a_record
from teller.text.parts import parts_of
from teller.text.places import Place
from teller.text.sentences import sentence_spans
from teller.text.terms import Term, keys_of, names_in, terms_in, weight_of

_LEAST_COVERED, _COVERED_DAYS_APART, _COVERED_WITHOUT_NAMES = 0.15, 0.4, 0.6
_MOST_UNASSERTED = 0.35


def passage_keys(passage: Passage) -> frozenset[str]:
    return keys_of(passage.text, passage.title, passage.source.title())


def covered(claim: str, passage: Passage) -> float:
    """The share of the claim's terms, by weight, that the passage has."""
    terms, keys = terms_in(claim), passage_keys(passage)
    return weight_of(term for term in terms if term.key in keys) / (weight_of(terms) or 1)


def same_subject(claim: str, context: ClaimContext, passage: Passage) -> bool:
    """The passage has some of the claim's words and one of its names, or else of its article's names."""
    keys = passage_keys(passage)
    names, share = _names(claim, places=True), covered(claim, passage)
    if names and share >= _COVERED_WITHOUT_NAMES:
        return True
    if (opening := _opening_name(claim)) and not any(each.key in keys for each in opening):
        return False
    if _is_loose_and_old(claim, context, passage):
        return False
    if not names:
        names = _names(context.headline, context.lead, context.speaker, places=True)
    return share >= _LEAST_COVERED and (not names or any(each.key in keys for each in names))


def same_place(claim: str, context: ClaimContext, passage: Passage) -> bool:
    """False only when both name places, and none of them meet."""
    mine = _places(claim) or _given(context.place) + _places(context.headline, context.lead)
    theirs = _places(passage.text, passage.title)
    keys = passage_keys(passage)
    towns = [[each for each in places if not each.is_country] for places in (mine, theirs)]
    if all(towns) and not (_places(claim) or context.headline or context.lead):
        mine, theirs = towns  # whoever gave the place meant that town, and not all its country
    return not (mine and theirs) or any(
        one.key in keys or one.meets(other) for one in mine for other in theirs
    )


def asserts(claim: str, passage: Passage, point: str | None = None) -> bool:
    """False when it only alleges, denies or fears much of what the claim states outright, or of `point`."""
    if unasserted_in(claim) or tells_who_said(claim):
        return True
    stated: set[str] = set()
    reported: set[str] = set()
    for text in (passage.title or "", passage.text):
        for start, end in sentence_spans(text):
            # A question that the passage goes on to answer is part of the answer.
            is_answered = text[start:end].endswith("?") and text is passage.text and end < len(text.rstrip())
            spans = [] if is_answered else unasserted_in(text[start:end])
            for term in (each for each in terms_in(text) if start <= each.start < end):
                is_reported = any(span.start <= term.start - start < span.end for span in spans)
                (reported if is_reported else stated).add(term.key)
    shared = [term for term in terms_in(point or claim) if term.key in stated | reported]
    return weight_of(term for term in shared if term.key not in stated) <= _MOST_UNASSERTED * weight_of(
        shared
    )


def _names(*texts: str | None, places: bool = False) -> list[Term]:
    terms = (term for text in texts for term in terms_in(text or ""))
    return [term for term in terms if term.kind == "name" or (places and term.place)]


def _is_loose_and_old(claim: str, context: ClaimContext, passage: Passage) -> bool:
    """Outlets retell one day's news in other words. Another day's news in other words is another story."""
    return (
        bool(context.headline)
        and are_days_apart(context.date, passage.published_at)
        and not names_a_record(passage.title or "")
        and all(covered(each, passage) < _COVERED_DAYS_APART for each in (claim, *parts_of(claim)))
    )


def _opening_name(claim: str) -> tuple[Term, ...]:
    """The name of two words or more that the claim starts with, if any."""
    first = next(iter(names_in(claim)), ())
    return first if len(first) > 1 and first[0].kind == "name" and first[0] == terms_in(claim)[0] else ()


def _places(*texts: str | None) -> list[Place]:
    return [term.place for text in texts for term in terms_in(text or "") if term.place]


def _given(place: str | None) -> list[Place]:
    return _places(
        *(f"In {each.strip().title() if len(each) > 3 else each}" for each in (place or "").split(","))
    )
