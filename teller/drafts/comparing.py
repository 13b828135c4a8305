"""Setting one sentence of a draft beside the documents that it was written from.

A sentence is called wrong only at a named point: where the two are otherwise nearly the same, or where
mending that point makes the source entail it. Whatever else the source does not entail is not borne out.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from teller.cognition.protocols import Answerer, Prompt
from teller.drafts.hedges import dropped_hedges
from teller.drafts.records import Problem, Quote
from teller.drafts.shelf import Line, Match, Shelf
from teller.drafts.slips import Slip, mended, slips_in

_ENTAILED = 0.5
_MOST_TRIED = 3
_WIDER_WORDS = 170
_UNRELATED = 0.25


@dataclass(frozen=True)
class Compared:
    is_borne_out: bool = False
    problems: Sequence[Problem] = ()
    passages: Sequence[Quote] = ()
    """The nearest sentences of the documents, the nearest first."""
    contradiction: float = 0.0
    """How likely a model finds it that they contradict the sentence."""


@dataclass
class Comparer:
    shelf: Shelf
    model: Answerer
    _read: dict[tuple[str, str], tuple[float, float]] = field(default_factory=dict)

    def compare(self, sentence: str, before: str = "") -> Compared:
        if copy := self.shelf.copy_of(sentence):
            return Compared(True, passages=[copy.quote])
        match = self.shelf.match(sentence, before)
        if not match or match.likeness < _UNRELATED:
            return Compared()
        slips = sorted(
            [*slips_in(sentence, match), *dropped_hedges(sentence, match)],
            key=lambda each: (not each.is_plain, each.kind == "wording", -each.fit),
        )
        if plain := _apart([each for each in slips if each.is_plain]):
            return _wrong(sentence, plain, match)
        entailed, contradicted = self._reading(match.lines, sentence)
        if entailed >= _ENTAILED:
            return Compared(True, passages=[each.quote for each in match.lines])
        wider = self._wider(match)
        if self._reading(wider, sentence)[0] >= _ENTAILED:
            return Compared(True, passages=[each.quote for each in wider])
        if found := self._confirmed(sentence, match, slips):
            return _wrong(sentence, found, match)
        contradicted = min(contradicted, self._reading(wider, sentence)[1])
        return Compared(False, (), [each.quote for each in match.lines], contradicted)

    def _wider(self, match: Match) -> list[Line]:
        """A second reading, for a sentence that was reworded or leans on its setting."""
        best = match.nearest[0]
        wider: list[Line] = []
        for line in dict.fromkeys(
            [best, *match.alike[:2], *self.shelf.around(best), *match.lines, *match.nearest]
        ):
            if not wider or sum(len(each.text.split()) for each in (*wider, line)) <= _WIDER_WORDS:
                wider.append(line)
        return wider

    def _confirmed(self, sentence: str, match: Match, slips: Sequence[Slip]) -> list[Slip]:
        for each in slips[:_MOST_TRIED]:
            line = each.line
            if each.if_certain:
                line = replace(line, quote=replace(line.quote, text=each.if_certain))
            if self._reading([*match.lines, line], mended(sentence, [each]))[0] >= _ENTAILED:
                return [each]
        return []

    def _reading(self, lines: Sequence[Line], sentence: str) -> tuple[float, float]:
        """The probabilities that the lines entail the sentence, and that they contradict it."""
        pair = self.shelf.as_read(lines), sentence
        if pair not in self._read:
            answers = self.model.answer([Prompt(*pair, label) for label in ("entailment", "contradiction")])
            values = [(each.value + 1) / 2 for each in answers if each.value is not None]
            if len(values) < len(answers):
                raise ValueError(f"The model gave no answer: {answers[0].reason}")
            self._read[pair] = values[0], values[1]
        return self._read[pair]


def _apart(slips: Sequence[Slip]) -> list[Slip]:
    """The first for each stretch of the sentence."""
    kept: list[Slip] = []
    for slip in slips:
        if all(slip.end <= each.start or each.end <= slip.start for each in kept):
            kept.append(slip)
    return kept


def _wrong(sentence: str, slips: Sequence[Slip], match: Match) -> Compared:
    lines = dict.fromkeys([*(each.line for each in slips), *match.lines])
    return Compared(False, [_problem(sentence, each) for each in slips], [each.quote for each in lines], 1.0)


def _problem(sentence: str, slip: Slip) -> Problem:
    claimed = sentence[slip.start : slip.end]
    in_words = f"Says “{claimed}”, the source says “{slip.stated}”."
    if slip.kind == "hedge":
        in_words = f"Says “{claimed}”, the source says only “{slip.stated}”."
    return Problem(slip.kind, claimed, slip.stated, slip.start, slip.end, in_words, slip.line.quote)
