"""Setting one sentence of a draft beside the documents that it was written from.

A sentence is called wrong at a point where the two are otherwise nearly the same, or where mending that
point satisfies the model, or else as a whole if one line on its subject surely contradicts it. Whatever else
the source does not entail is not borne out.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from teller.cognition.protocols import Answerer, Prompt
from teller.drafts.alterations import alterations
from teller.drafts.hedges import dropped_hedges, made_certain
from teller.drafts.records import Problem, Quote
from teller.drafts.shelf import Line, Match, Shelf, clause_spans
from teller.drafts.slips import Slip, mended, shared, slips_in
from teller.text.figures import agreed_wording
from teller.text.terms import keys_of, terms_in

_ENTAILED, _ENTAILED_UNSEEN, _MENDED = 0.7, 0.9, 0.7
_ENDED, _CONTRADICTED, _SURE = 0.05, 0.5, 0.9
_TELLING_FIT, _SAME_SUBJECT = 1.3, 0.2
_MOST_TRIED, _MOST_CLAUSES = 3, 5
_WIDER_WORDS = 170
_UNRELATED = 0.25


@dataclass(frozen=True)
class Compared:
    is_borne_out: bool = False
    problems: Sequence[Problem] = ()
    passages: Sequence[Quote] = ()
    """The nearest sentences of the documents, the nearest first."""
    likeness: float = 0.0
    """How near in meaning the nearest is, for a sentence that is neither wrong nor borne out."""
    rewording: Problem | None = None
    """Where such a sentence departs from one that it otherwise copies."""


class _Reading(NamedTuple):
    """A model's probabilities."""

    entailed: float
    contradicted: float


@dataclass
class Comparer:
    shelf: Shelf
    model: Answerer
    _read: dict[tuple[str, ...], _Reading] = field(default_factory=dict)

    def compare(self, sentence: str, before: str = "") -> Compared:
        if copy := self.shelf.copy_of(sentence) or self.shelf.quoted_in(sentence):
            return Compared(True, passages=[copy.quote])
        match = self.shelf.match(sentence, before)
        if not match or match.likeness < _UNRELATED:
            return Compared()
        slips = _slips(sentence, match)
        plain = _apart([each for each in slips if each.is_plain])
        if found := plain or list(islice(made_certain(sentence, match, self._entails), 1)):
            return _wrong(sentence, found, match)
        first = self._reading(match.lines, sentence)
        if first.entailed >= _enough(sentence, match.lines):
            return Compared(True, passages=[each.quote for each in match.lines])
        wider = self._wider(match, self.shelf.by_clause(sentence, before))
        second = self._reading(wider, sentence)
        if second.entailed >= _enough(sentence, wider):
            # More text can talk a model out of a contradiction, without having the disputed words.
            keys = keys_of(*(each.text for each in wider))
            slips = [each for each in slips if not keys_of(sentence[each.start : each.end]) & keys]
            if first.contradicted >= _SURE and (found := self._confirmed(sentence, match.lines, slips)):
                return _wrong(sentence, found, match)
            return Compared(True, passages=[each.quote for each in wider])
        lines = wider if second.contradicted > first.contradicted + 0.2 else match.lines
        found = self._confirmed(sentence, lines, slips)
        if not found and max(first.contradicted, second.contradicted) >= _CONTRADICTED:
            found = self._in_a_clause(sentence)
        found = found or self._dated_otherwise(sentence, slips)
        if not found and min(first.contradicted, second.contradicted) >= _SURE:
            found = self._loosely(sentence, [*match.lines, *wider], slips)
        if found:
            return _wrong(sentence, found, match)
        reworded = next((each for each in slips if each.is_in_a_copy), None)
        passages = [each.quote for each in match.lines]
        return Compared(
            False, (), passages, match.likeness, _problem(sentence, reworded) if reworded else None
        )

    def _wider(self, match: Match, by_clause: Sequence[Line]) -> list[Line]:
        """A second reading, for a sentence that was reworded or leans on its setting."""
        best = match.nearest[0]
        wider: list[Line] = []
        near = [best, match.alike[0], *by_clause, *self.shelf.around(best), *match.lines, *match.alike]
        for line in dict.fromkeys(near):
            if not wider or sum(len(each.text.split()) for each in (*wider, line)) <= _WIDER_WORDS:
                wider.append(line)
        return wider

    def _confirmed(self, sentence: str, lines: Sequence[Line], slips: Sequence[Slip]) -> list[Slip]:
        """The first whose mending makes the lines entail the sentence, or ends their sure contradiction."""
        contradicted = self._reading(lines, sentence).contradicted
        distinct = {(mended(sentence, each), each.if_certain): each for each in reversed(slips)}
        tried = [each for each in slips if each in distinct.values() and contradicted >= _needed(each)]
        for each in tried[:_MOST_TRIED]:
            line = each.line
            if each.if_certain:
                line = replace(line, quote=replace(line.quote, text=each.if_certain))
            if each.is_in_a_copy and contradicted >= _CONTRADICTED:
                return [each]
            after = self._reading([*lines, line], mended(sentence, each))
            is_ended = (
                contradicted >= _SURE and after.contradicted <= _ENDED and each.kind in ("date", "figure")
            )
            if after.entailed >= _MENDED or (is_ended and line in lines):
                return [each]
        return []

    def _in_a_clause(self, sentence: str) -> list[Slip]:
        """A clause may have a source of its own, which the rest of the sentence outweighed."""
        for start, end in clause_spans(sentence)[:_MOST_CLAUSES]:
            clause = sentence[start:end]
            if clause == sentence or not (match := self.shelf.match(clause, sentence)):
                continue
            slips = [each for each in _slips(clause, match) if each.kind not in ("wording", "name", "hedge")]
            if slips and self._reading(match.lines, clause).contradicted >= _SURE:
                for each in self._confirmed(clause, match.lines, slips):
                    return [replace(each, start=start + each.start, end=start + each.end)]
        return []

    def _dated_otherwise(self, sentence: str, slips: Sequence[Slip]) -> list[Slip]:
        """August is no contradiction of October, but may be a slip for it if the line has all the rest."""
        for each in [each for each in slips if each.kind in ("date", "unit") and each.edit][:_MOST_TRIED]:
            if each.stated.lower() in sentence.lower():
                continue
            start, end = next(
                (span for span in clause_spans(sentence) if span[0] <= each.start and each.end <= span[1]),
                (0, len(sentence)),
            )
            clause = f"{sentence[start : each.start]}{each.stated}{sentence[each.end : end]}"
            lines = self.shelf.match(sentence[start:end], sentence)
            is_mended = lines and self._reading([each.line], clause).entailed >= _SURE
            if lines and is_mended and self._reading(lines.nearest, sentence[start:end]).entailed <= _ENDED:
                return [each]
        return []

    def _loosely(self, sentence: str, lines: Sequence[Line], slips: Sequence[Slip]) -> list[Slip]:
        """Where one sentence on the same subject says otherwise, though no single edit would mend it."""
        near = sorted(dict.fromkeys(lines), key=lambda each: -shared(sentence, each.text))[:_MOST_TRIED]
        for line in (
            each for each in near if shared(sentence, each.text) >= _SAME_SUBJECT and not each.is_row
        ):
            if self._reading([line], sentence).contradicted >= _SURE:
                pointed = [each for each in slips if each.line == line and each.fit >= _TELLING_FIT]
                return pointed[:1] or [Slip("wording", 0, len(sentence), line.text, line, 0.0, False)]
        return []

    def _entails(self, premise: str, statement: str) -> float:
        return self._answer(premise, statement).entailed

    def _reading(self, lines: Sequence[Line], sentence: str) -> _Reading:
        return self._answer(self.shelf.as_read(lines), sentence)

    def _answer(self, *pair: str) -> _Reading:
        if pair not in self._read:
            prompts = [Prompt(pair[0], pair[1], label) for label in ("entailment", "contradiction")]
            answers = self.model.answer(prompts)
            values = [(each.value + 1) / 2 for each in answers if each.value is not None]
            if len(values) < len(answers):
                raise ValueError(f"The model gave no answer: {answers[0].reason}")
            self._read[pair] = _Reading(*values)
        return self._read[pair]


def _slips(sentence: str, match: Match) -> list[Slip]:
    """The likeliest first."""
    found = [*slips_in(sentence, match), *alterations(sentence, match), *dropped_hedges(sentence, match)]
    return sorted(
        (each for each in found if not each.line.is_row or each.kind in ("figure", "unit")),
        key=lambda each: (not each.is_plain, each.kind == "wording", -each.fit),
    )


def _enough(sentence: str, lines: Sequence[Line]) -> float:
    """How likely entailment must be. A model is quick to grant a figure or a date that it was not shown."""
    texts = [each.text for each in lines]
    keys, agreed = keys_of(*texts), agreed_wording(sentence, texts)
    unseen = (each for each in terms_in(sentence) if each.kind in ("number", "date") and each.key not in keys)
    is_unshown = any(sentence[each.start : each.end] not in agreed for each in unseen)
    return _ENTAILED_UNSEEN if is_unshown else _ENTAILED


def _needed(slip: Slip) -> float:
    """How likely a contradiction must be. A lost hedge makes none, and a figure may be the writer's sum."""
    if slip.kind == "hedge" or (slip.kind not in ("wording", "direction") and slip.fit >= _TELLING_FIT):
        return 0.0
    return _SURE if slip.kind == "figure" else _CONTRADICTED


def _apart(slips: Sequence[Slip]) -> list[Slip]:
    """The first for each stretch of the sentence."""
    kept: list[Slip] = []
    for slip in slips:
        if all(slip.end <= each.start or each.end <= slip.start for each in kept):
            kept.append(slip)
    return kept


def _wrong(sentence: str, slips: Sequence[Slip], match: Match) -> Compared:
    lines = dict.fromkeys([*(each.line for each in slips), *match.lines])
    return Compared(False, [_problem(sentence, each) for each in slips], [each.quote for each in lines])


def _problem(sentence: str, slip: Slip) -> Problem:
    claimed = sentence[slip.start : slip.end]
    in_words = f"Says “{claimed}”, the source says “{slip.stated}”."
    if not slip.fit:
        in_words = "The source seems to say otherwise."
    elif slip.kind == "negation" and not keys_of(claimed) & keys_of(slip.stated):
        in_words = f"Says “{claimed}”, and the source says the opposite."
    elif slip.kind == "hedge":
        in_words = f"Says “{claimed}”, the source says only “{slip.stated}”."
    return Problem(slip.kind, claimed, slip.stated, slip.start, slip.end, in_words, slip.line.quote)
