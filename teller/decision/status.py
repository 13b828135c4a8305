"""From risk and the passages' stances to a status. Any status needs a quote, whatever the rules say."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal

from teller.decision.rules import Thresholds
from teller.decision.settings import Status as Status

Stance = Literal["supports", "contradicts", "neutral"]


@dataclass(frozen=True)
class Witness:
    """A relevant passage, with its two stance atoms. One that got no answer is −1."""

    passage_id: str
    document_id: str
    supports: float
    contradicts: float


def stance(witness: Witness, thresholds: Thresholds) -> Stance:
    if witness.contradicts >= thresholds.contradicts and witness.contradicts > witness.supports:
        return "contradicts"
    if witness.supports >= thresholds.supports and witness.supports > witness.contradicts:
        return "supports"
    return "neutral"


def is_disputed(witnesses: Sequence[Witness], thresholds: Thresholds) -> bool:
    """One document at odds with itself is more often a misreading than a dispute."""
    return any(
        one.document_id != other.document_id and min(one.supports, other.contradicts) >= thresholds.disputes
        for one, other in product(witnesses, repeat=2)
        if (stance(one, thresholds), stance(other, thresholds)) == ("supports", "contradicts")
    )


def status(risk: float, witnesses: Sequence[Witness], thresholds: Thresholds) -> Status:
    """Under rules that have no cuts. Anything but `unverified` needs a passage that takes that side."""
    sides = {stance(each, thresholds) for each in witnesses}
    if is_disputed(witnesses, thresholds):
        return "disputed"
    if "contradicts" in sides and risk >= thresholds.contradicted_from:
        return "contradicted"
    if "supports" in sides and risk <= thresholds.supported_up_to:
        return "supported"
    return "unverified"
