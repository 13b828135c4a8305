"""What each passage says of a claim, once the conditions that hold for every rule set are applied."""

from collections.abc import Iterable, Sequence

from teller.cognition.questions import CORRECTION_SUPPORTED
from teller.decision.status import Witness
from teller.evidence.measures import CONFLICT_PLAIN, LOOSE, SAMENESS, SERIES_AGREES, SERIES_DIFFERS
from teller.items import BY_A_PAIR, Atom, Bearing, CalculatedConflict, Conflict, Item, Passage

RELEVANT_ENOUGH_TO_ACCUSE = 0.8
# As an atom: the model gives the corrected claim three chances in four.
_CONFIRMED = 0.5
# An unconfirmed conflict needs 96 chances in 100 of a contradiction. A loose one needs 99, and no passage
# that supports the claim.
_SURE, _CERTAIN = 0.92, 0.98


def witnesses(item: Item, atoms: Iterable[Atom], supports: str, contradicts: str) -> list[Witness]:
    """A fact-check's stance is its rating, and a calculation's is its outcome.

    Any other passage must be about the same thing, and assert it.
    It never supports if it gives another figure, and never contradicts unless a conflict can be named.
    """
    best: dict[tuple[str, str | None], float] = {}
    parts: dict[int, dict[str | None, float]] = {}
    for atom in atoms:
        if atom.question == supports and 0 < atom.part < BY_A_PAIR:
            said = parts.setdefault(atom.part, {})
            said[atom.passage_id] = max(
                -1.0 if atom.value is None else atom.value, said.get(atom.passage_id, -1.0)
            )
        elif atom.value is not None:
            key = atom.question, atom.passage_id
            best[key] = max(atom.value, best.get(key, -1.0))
    weakest = min((max(each.values()) for each in parts.values()), default=-1.0)
    is_backed = max([weakest, *(value for (name, _), value in best.items() if name == supports)]) > 0

    def witness(passage: Passage) -> Witness:
        said = {name: value for (name, passage_id), value in best.items() if passage_id == passage.passage_id}
        of_a_part = max((each.get(passage.passage_id, -1.0) for each in parts.values()), default=-1.0)
        backing = max(
            said.get(supports, -1.0),
            said.get("rated_true", -1.0),
            said.get(SERIES_AGREES, -1.0),
            min(of_a_part, weakest),
        )
        opposing = max(
            said.get(contradicts, -1.0), said.get("rated_false", -1.0), said.get(SERIES_DIFFERS, -1.0)
        )
        is_heard = all(said.get(name, 1.0) > 0 for name in SAMENESS)
        return Witness(
            passage.passage_id,
            passage.document_id,
            backing if is_heard and said.get("figures_differ", -1.0) <= 0 else -1.0,
            _as_an_accusation(opposing, said, is_backed) if is_heard else -1.0,
        )

    return [witness(passage) for passage in item.passages]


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
        if (atom.value or -1) >= _CONFIRMED
    )
    plain = (each for each in bearing.corrections if each.is_plain)
    found = next(confirmed, None) or next(plain, None)
    return found.conflict if found else None


def awaits_corrections(atoms: Sequence[Atom], contradicts: str) -> bool:
    """Whether a passage seems to contradict the claim, and its corrections are still to be asked about."""
    opposing = {atom.passage_id for atom in atoms if atom.question == contradicts and (atom.value or 0) > 0}
    return any(
        atom.question == CORRECTION_SUPPORTED and atom.state == "not_asked" and atom.passage_id in opposing
        for atom in atoms
    )


def _as_an_accusation(opposing: float, said: dict[str, float], is_backed: bool) -> float:
    """A confirmed correction settles a mere lean. Without one, the passage must be squarely on the subject.

    Atoms from before conflicts were named have no `conflict_plain`, and are read as they were then.
    """
    if opposing > 0 and said.get(CORRECTION_SUPPORTED, -1.0) >= _CONFIRMED:
        return 1.0
    is_marginal = (said.get("passage_relevant", 1.0) + 1) / 2 < RELEVANT_ENOUGH_TO_ACCUSE
    plain = said.get(CONFLICT_PLAIN, 1.0)
    is_named = (plain > LOOSE and (opposing >= _SURE or CONFLICT_PLAIN not in said)) or (
        plain > 0 and opposing >= _CERTAIN and not is_backed
    )
    return opposing if is_named and not is_marginal else -1.0
