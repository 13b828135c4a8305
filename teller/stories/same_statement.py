"""What keeps two sentences that read alike from stating one fact: a figure, a name, a denial or a stage."""

from teller.evidence.sameness import asserts
from teller.items import Passage
from teller.stories.mentions import opening_keys
from teller.stories.records import Excerpt
from teller.text.agreement import agree
from teller.text.developments import are_at_other_stages
from teller.text.figures import Figure, compare, figures_in
from teller.text.opposites import are_alike, are_opposites, denials_in, has_an_opposite
from teller.text.restating import names_a_first_or_most, only_intends, swaps_the_roles
from teller.text.rumours import rejects
from teller.text.terms import keys_of, names_in, terms_in
from teller.text.units import same_kind

_NEAR = 0.1


def may_state_the_same(claim: str, excerpt: Excerpt) -> bool:
    sentence = excerpt.sentence
    return (
        _has_its_figures(claim, sentence)
        and not _has_other_names(claim, excerpt)
        and not _is_turned(claim, sentence)
        and not (rejects(claim, sentence) or rejects(sentence, claim))
        and not are_at_other_stages(claim, sentence)
        and not (only_intends(claim, sentence) or only_intends(sentence, claim))
        and names_a_first_or_most(claim) <= names_a_first_or_most(sentence)
        and not sentence.endswith("?")
        and asserts(claim, Passage("", "", "", sentence))
    )


def _has_its_figures(claim: str, sentence: str) -> bool:
    claimed = figures_in(claim)
    amounts = (each for each in claimed if each.kind not in ("year", "day") and each.shape != "vague")
    return not claimed or (
        all(any(_is_the_figure(each, other) for other in figures_in(sentence)) for each in amounts)
        and all(each.agrees for each in compare(claim, sentence))
    )


def _is_the_figure(claimed: Figure, stated: Figure) -> bool:
    """The words "more than $1bn" allow $1.4bn but do not report it, and 12 injured are not 12 dead."""
    outcomes = {claimed.subject.outcome, stated.subject.outcome} - {""}
    is_of_others = len(outcomes) > 1 or (
        outcomes and not claimed.nouns & stated.nouns and not stated.subject.outcome
    )
    if not same_kind(claimed.kind, stated.kind) or (claimed.kind == "count" and is_of_others):
        return False
    gap = abs(claimed.value - stated.value)
    is_small_count = claimed.kind == "count" and claimed.value < 100
    return not gap or (
        not is_small_count and gap <= _NEAR * abs(claimed.value) and bool(agree(claimed, stated))
    )


def _has_other_names(claim: str, excerpt: Excerpt) -> bool:
    """The claim has a name, place or date that the article lacks, and the sentence has another instead."""
    lacking = _kinds_outside(claim, keys_of(excerpt.sentence) | opening_keys(excerpt.account))
    return bool(lacking and lacking & _kinds_outside(excerpt.sentence, keys_of(claim)))


def _kinds_outside(text: str, keys: frozenset[str]) -> set[str]:
    runs = [*names_in(text), *((term,) for term in terms_in(text) if term.kind == "date")]
    return {run[0].kind for run in runs if not any(term.key in keys for term in run[-2:])}


def _is_turned(claim: str, sentence: str) -> bool:
    if any(denials_in(claim)) != any(denials_in(sentence)) or swaps_the_roles(claim, sentence):
        return True
    these, those = _poles(claim), _poles(sentence)
    return any(
        any(are_opposites(one, other) for other in those - these)
        and not any(are_alike(one, other) for other in those)
        for one in these
    )


def _poles(text: str) -> set[str]:
    words = (text[term.start : term.end].lower() for term in terms_in(text) if term.kind == "word")
    return set(filter(has_an_opposite, words))
