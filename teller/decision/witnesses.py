"""What each passage says of a claim, once the conditions that hold for every rule set are applied."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from teller.cognition.questions import CORRECTION_SUPPORTED
from teller.decision.status import Witness
from teller.evidence.measures import CONFLICT_PLAIN, LOOSE, SAMENESS, SERIES_AGREES, SERIES_DIFFERS
from teller.items import BY_A_PAIR, Atom, Bearing, CalculatedConflict, Conflict, Item, Passage
from teller.text.plain_figures import as_written

RELEVANT_ENOUGH_TO_ACCUSE = 0.8
# As an atom: the model gives the corrected claim three chances in four.
CONFIRMED = 0.5
# An unconfirmed conflict needs 96 chances in 100 of a contradiction. A loose one needs 99, and no passage
# that supports the claim.
SURE, CERTAIN = 0.92, 0.98


@dataclass(frozen=True)
class Testimony:
    """A passage's atoms: the highest of each question."""

    passage: Passage
    said: dict[str, float]
    backing: float
    """Its support: by a model, a rating or a calculation. −1 if it has no say, or gives another figure."""
    opposing: float
    """Likewise, whether or not a conflict can be named."""

    @property
    def is_corrected(self) -> bool:
        """It leans against the claim, and supports it once one point is corrected."""
        return self.opposing > 0 and self.said.get(CORRECTION_SUPPORTED, -1.0) >= CONFIRMED


def testimonies(item: Item, atoms: Iterable[Atom], supports: str, contradicts: str) -> list[Testimony]:
    """Support for one of a claim's two facts counts for no more than the best support for the other."""
    said: dict[str | None, dict[str, float]] = defaultdict(dict)
    parts: dict[int, dict[str | None, float]] = defaultdict(dict)
    for atom in atoms:
        if atom.question == supports and 0 < atom.part < BY_A_PAIR:
            value = -1.0 if atom.value is None else atom.value
            parts[atom.part][atom.passage_id] = max(value, parts[atom.part].get(atom.passage_id, -1.0))
        elif atom.value is not None:
            own = said[atom.passage_id]
            own[atom.question] = max(atom.value, own.get(atom.question, -1.0))
    weakest = min((max(each.values()) for each in parts.values()), default=-1.0)

    def testimony(passage: Passage) -> Testimony:
        own = said[passage.passage_id]
        if shares := [each[passage.passage_id] for each in parts.values() if passage.passage_id in each]:
            own[supports] = max(own.get(supports, -1.0), min(max(shares), weakest))
        if not all(own.get(name, 1.0) > 0 for name in SAMENESS):
            return Testimony(passage, own, -1.0, -1.0)
        backing = max(own.get(name, -1.0) for name in (supports, "rated_true", SERIES_AGREES))
        opposing = max(own.get(name, -1.0) for name in (contradicts, "rated_false", SERIES_DIFFERS))
        return Testimony(passage, own, backing if own.get("figures_differ", -1.0) <= 0 else -1.0, opposing)

    return [testimony(passage) for passage in item.passages]


def witnesses(item: Item, atoms: Iterable[Atom], supports: str, contradicts: str) -> list[Witness]:
    """A fact-check's stance is its rating, and a calculation's is its outcome.

    Any other passage must be about the same thing, and assert it.
    It never supports if it gives another figure, and never contradicts unless a conflict can be named.
    """
    heard = testimonies(item, atoms, supports, contradicts)
    is_backed = any(each.said.get(supports, -1.0) > 0 for each in heard)
    return [
        Witness(
            each.passage.passage_id,
            each.passage.document_id,
            each.backing,
            _as_an_accusation(each, is_backed),
        )
        for each in heard
    ]


def conflict_with(item: Item, passage: Passage, atoms: Sequence[Atom]) -> Conflict | None:
    """The narrowest correction that the passage supports, or else the one that its words make plain."""
    if review := passage.review:
        return Conflict("rating", review.claim, review.wording)
    if calculation := passage.calculation:
        return CalculatedConflict(calculation.differs_in, calculation.claimed, calculation.stated)
    bearing = item.bearings.get(passage.passage_id, Bearing())
    answers = sorted(
        (
            atom
            for atom in atoms
            if (atom.question, atom.passage_id) == (CORRECTION_SUPPORTED, passage.passage_id)
        ),
        key=lambda atom: atom.slot,
    )
    confirmed = (
        each
        for each, atom in zip(bearing.to_confirm, answers, strict=False)
        if (atom.value or -1) >= CONFIRMED
    )
    plain = (each for each in bearing.corrections if each.is_plain)
    if (found := next(confirmed, None) or next(plain, None)) is None:
        return None
    return replace(found.conflict, stated=as_written(found.conflict.stated, passage.text, item.message))


def awaits_corrections(atoms: Sequence[Atom], contradicts: str) -> bool:
    """Whether a passage seems to contradict the claim, and its corrections are still to be asked about."""
    opposing = {atom.passage_id for atom in atoms if atom.question == contradicts and (atom.value or 0) > 0}
    return any(
        atom.question == CORRECTION_SUPPORTED and atom.state == "not_asked" and atom.passage_id in opposing
        for atom in atoms
    )


def _as_an_accusation(testimony: Testimony, is_backed: bool) -> float:
    """A confirmed correction settles a mere lean. Without one, the passage must be squarely on the subject.

    Atoms from before conflicts were named have no `conflict_plain`, and are read as they were then.
    """
    if testimony.is_corrected:
        return 1.0
    opposing, said = testimony.opposing, testimony.said
    is_marginal = (said.get("passage_relevant", 1.0) + 1) / 2 < RELEVANT_ENOUGH_TO_ACCUSE
    plain = said.get(CONFLICT_PLAIN, 1.0)
    is_named = (plain > LOOSE and (opposing >= SURE or CONFLICT_PLAIN not in said)) or (
        plain > 0 and opposing >= CERTAIN and not is_backed
    )
    return opposing if is_named and not is_marginal else -1.0
