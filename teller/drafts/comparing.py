"""Setting one sentence of a draft beside the documents that it was written from.

A sentence is called wrong only at a named point, and only if mending that point makes the source entail it.
Whatever else the source does not entail is "not found".
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from teller.cognition.protocols import Answerer, Prompt
from teller.drafts.records import Problem, Quote
from teller.drafts.shelf import Line, Match, Shelf
from teller.drafts.slips import Slip, mended, slips_in

_ENTAILED = 0.5
_MOST_TRIED = 3


@dataclass(frozen=True)
class Compared:
    is_borne_out: bool = False
    problems: Sequence[Problem] = ()
    passages: Sequence[Quote] = ()
    contradiction: float = 0.0


@dataclass
class Comparer:
    shelf: Shelf
    model: Answerer
    _read: dict[tuple[str, str], tuple[float, float]] = field(default_factory=dict)

    def compare(self, sentence: str, before: str = "") -> Compared:
        if copy := self.shelf.copy_of(sentence):
            return Compared(True, passages=[copy.quote])
        if not (match := self.shelf.match(sentence, before)):
            return Compared()
        passages = [each.quote for each in match.lines]
        entailed, contradicted = self._reading(match.lines, sentence)
        slips = slips_in(sentence, match)
        found = [each for each in slips if each.is_plain][:1]
        if not found and entailed < _ENTAILED:
            found = self._confirmed(sentence, match, slips)
        problems = [_problem(sentence, each) for each in found]
        return Compared(entailed >= _ENTAILED and not found, problems, passages, contradicted)

    def _confirmed(self, sentence: str, match: Match, slips: Sequence[Slip]) -> list[Slip]:
        for each in slips[:_MOST_TRIED]:
            if self._reading([*match.lines, each.line], mended(sentence, [each]))[0] >= _ENTAILED:
                return [each]
        return []

    def _reading(self, lines: Sequence[Line], sentence: str) -> tuple[float, float]:
        """The probabilities that the lines entail the sentence, and that they contradict it."""
        pair = self.shelf.as_read(lines), sentence
        if pair not in self._read:
            answers = self.model.answer([Prompt(*pair, label) for label in ("entailment", "contradiction")])
            yes, no = ((each.value + 1) / 2 for each in answers)
            self._read[pair] = yes, no
        return self._read[pair]


def _problem(sentence: str, slip: Slip) -> Problem:
    claimed = sentence[slip.start : slip.end]
    return Problem(
        slip.kind,
        claimed,
        slip.stated,
        slip.start,
        slip.end,
        f"Says “{claimed}”, the source says “{slip.stated}”.",
        slip.line.quote,
    )
