"""Two passages that may support between them a claim that neither supports alone."""

from itertools import combinations

from teller.evidence.sameness import passage_keys
from teller.evidence.timeliness import are_days_apart
from teller.items import Item, Passage
from teller.text.figures import compare
from teller.text.terms import terms_in, weight_of

_LEAST_COVERED = 0.5


def pair_for(item: Item) -> tuple[Passage, ...]:
    """The two with most of the claim's words, if they have all its names and figures and each adds some.

    There are none where any passage may conflict with it, lest a wrong name be borne out by another story.
    """
    if any(each.to_confirm for each in item.bearings.values()):
        return ()
    terms = terms_in(item.message)
    agreeing = [
        each
        for each in item.heard
        if each.is_prose and all(figure.agrees for figure in compare(item.message, each.text))
    ]

    keys = {each: passage_keys(each) for each in agreeing}

    def weight(*passages: Passage) -> float:
        return weight_of(term for term in terms if any(term.key in keys[each] for each in passages))

    def may_support(pair: tuple[Passage, Passage]) -> bool:
        both = keys[pair[0]] | keys[pair[1]]
        return (
            _may_tell_one_event(*pair)
            and all(term.key in both for term in terms if term.kind != "word")
            and weight(*pair) > max(map(weight, pair))
            and weight(*pair) >= _LEAST_COVERED * weight_of(terms)
        )

    pairs = filter(may_support, combinations(agreeing, 2))
    return max(pairs, key=lambda pair: (weight(*pair), sum(map(weight, pair))), default=())


def _may_tell_one_event(one: Passage, other: Passage) -> bool:
    """Two events in one place, read as one, bear out things that happened in neither."""
    mine, theirs = (
        {term.key for text in (each.text, each.title or "") for term in terms_in(text) if not term.place}
        for each in (one, other)
    )
    is_linked = one.document_id == other.document_id or bool(mine & theirs)
    return is_linked and not are_days_apart(one.published_at, other.published_at)
