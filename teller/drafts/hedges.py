"""Where a sentence states as certain what its source does not."""

import re
from collections.abc import Callable, Iterator

from teller.drafts.shelf import Line, Match
from teller.drafts.slips import Slip, shared
from teller.text.amounts import figures_in
from teller.text.certainty import (
    Caution,
    cause_in,
    cautions_in,
    credits_in,
    flat_clauses_in,
    governs_a_clause,
    hedged_span,
    is_ceiling,
    softeners_in,
    without_caution,
)
from teller.text.terms import Term, terms_in

_LEAST_SHARED, _PLAIN_SHARE = 0.4, 0.8
_GOVERNED = 3
_LEAST_AIM, _FOLLOWS, _DOES_NOT = 0.3, 0.8, 0.3
_WORDS_QUOTED = 6


def dropped_hedges(sentence: str, match: Match) -> Iterator[Slip]:
    """None is raised if another of the nearest sentences of the documents says it as flatly."""
    for line in dict.fromkeys((*match.lines, *match.nearest[:2])):
        others = [each for each in match.nearest if each != line]
        if (share := shared(sentence, line.text)) >= _LEAST_SHARED:
            yield from _ceilings(sentence, line, others)
            for caution in cautions_in(line.text):
                yield from _dropped(sentence, line, caution, share, others)


def made_certain(sentence: str, match: Match, entails: Callable[[str, str], float]) -> Iterator[Slip]:
    """A clause, however reworded, that follows from its source only once the source's hedge is taken out.

    A model takes "may" for "will" too readily to be asked outright. So it is asked about the source made
    certain, and about the documents without the hedged words.
    """
    near = dict.fromkeys((*match.lines, *match.nearest))
    hedged = [
        (line, each) for line in near for each in cautions_in(line.text) if governs_a_clause(line.text, each)
    ]
    for start, end in flat_clauses_in(sentence):
        clause = sentence[start:end]
        ranked = [(_aim(clause, line.text, each), line, each) for line, each in hedged]
        if not ranked or len(terms_in(clause)) < _GOVERNED:
            continue
        aim, line, caution = max(ranked, key=lambda each: each[0])
        if aim < _LEAST_AIM or (caution.sort == "alleged" and credits_in(sentence)):
            continue
        close = hedged_span(line.text, caution)[1]
        if entails(without_caution(line.text, caution), clause) < _FOLLOWS:
            continue
        rest = [each.text for each in near if each != line and not cautions_in(each.text)][:2]
        if (
            entails(" ".join([*rest, line.text[: caution.start] + line.text[close:]]).strip() or ".", clause)
            < _DOES_NOT
        ):
            stated = " ".join(line.text[caution.start : close].split()[:_WORDS_QUOTED]).rstrip(".,;")
            yield Slip("hedge", start, end, stated, line, aim, True)


def _aim(clause: str, source: str, caution: Caution) -> float:
    """The share of the clause's words that the hedged part of the source has."""
    return shared(clause, source[slice(*hedged_span(source, caution))])


def _dropped(sentence: str, line: Line, caution: Caution, share: float, others: list[Line]) -> Iterator[Slip]:
    theirs = [each for each in terms_in(line.text) if each.start >= caution.end][:_GOVERNED]
    mine = [each for each in terms_in(sentence) if each.key in {term.key for term in theirs}]
    cause = cause_in(sentence) if caution.sort == "linked" and not cause_in(line.text) else None
    if not mine or _is_kept(sentence, line.text, caution) or (caution.sort == "linked" and not cause):
        return
    keys = {each.key for each in mine}
    if any(_is_flat(sentence, each, keys, share) for each in others):
        return
    first = next((each for each in mine if each.key == theirs[0].key), mine[0])
    start, end = (min(cause[0], first.start), max(cause[1], first.end)) if cause else _lead(sentence, first)
    stated = line.text[caution.start : next(each.end for each in theirs if each.key == first.key)]
    is_plain = share >= _PLAIN_SHARE and first.key == theirs[0].key and len(keys) >= min(2, len(theirs))
    certain = without_caution(line.text, caution)
    yield Slip("hedge", start, end, stated, line, share + len(keys) / _GOVERNED, is_plain, if_certain=certain)


def _is_kept(sentence: str, source: str, caution: Caution) -> bool:
    """A soft word that the source has besides its hedge stands for nothing. Naming an accuser does."""
    rest = f"{source[: caution.start]} {source[caution.end :]}"
    theirs = [each[0].lower() for each in softeners_in(rest)]
    mine = [each[0].lower() for each in softeners_in(sentence)]
    is_credited = caution.sort == "alleged" and credits_in(sentence) > credits_in(source)
    # "Would" reports a "will", so it cannot stand for "might".
    mine = [each for each in mine if each != "would" or caution.sort != "possible"]
    return is_credited or any(mine.count(each) > theirs.count(each) for each in mine)


def _is_flat(sentence: str, line: Line, keys: set[str], share: float) -> bool:
    return keys <= line.keys and not softeners_in(line.text) and shared(sentence, line.text) >= share - 0.2


def _lead(sentence: str, term: Term) -> tuple[int, int]:
    """The term, with the word before it."""
    before = re.search(r"[\w'’]+ \Z", sentence[: term.start])
    return before.start() if before else term.start, term.end


def _ceilings(sentence: str, line: Line, others: list[Line]) -> Iterator[Slip]:
    """ "400 jobs" for "up to 400 jobs"."""
    bare = {
        (each.kind, each.value)
        for other in (line, *others)
        for each in figures_in(other.text)
        if each.shape == "exact"
    }
    for theirs in (each for each in figures_in(line.text) if is_ceiling(each.wording)):
        for mine in figures_in(sentence):
            is_same = (mine.kind, mine.value, mine.shape) == (theirs.kind, theirs.value, "exact")
            if (
                is_same
                and (mine.kind, mine.value) not in bare
                and (start := sentence.find(mine.wording)) >= 0
            ):
                yield Slip("hedge", start, start + len(mine.wording), theirs.wording, line, 2.0, True)
