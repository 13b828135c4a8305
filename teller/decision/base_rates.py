"""From a rule set's own risk to the published risk, which allows for how rare false claims are.

Rules are fitted as if `training.base_rate` of claims were false, and their thresholds are on that scale. The
desk's base rate multiplies the odds afterwards, so it can never change a status.
"""

from dataclasses import dataclass

from teller.decision.rules import Thresholds
from teller.decision.settings import NEWS_BASE_RATE as NEWS_BASE_RATE
from teller.decision.verdicts import Verdict
from teller.items import Setting

EVEN = 0.5
"""The base rate of the shipped rules, and of written ones."""
ENOUGH_SPOT_CHECKS = 50

# The setting counts for as much as this many spot checks.
_WEIGHT_OF_SETTING = 100
# A new rate scores all recent claims again, so the odds must have moved by this factor.
_LEAST_MOVE = 1.5
# With no passage against it, a claim stays under this risk, and under this many times the base rate's odds.
_UNOPPOSED_RISK, _UNOPPOSED_ODDS = 0.25, 4


@dataclass(frozen=True)
class RiskScale:
    """The desk's base rate, and those that the two DNFs of a rule set were fitted at."""

    base_rate: float = NEWS_BASE_RATE
    evidence: float = EVEN
    triage: float = EVEN


@dataclass(frozen=True)
class SpotChecks:
    """Rulings on claims that were picked at random. Accused ones are contradicted or disputed."""

    ruled: int = 0
    false: int = 0
    accused_ruled: int = 0
    accused_false: int = 0
    accused_share: float = 0.0
    """Of all the claims that they were picked from."""

    @property
    def is_enough(self) -> bool:
        return self.ruled - self.accused_ruled >= ENOUGH_SPOT_CHECKS


def published_risk(
    verdict: Verdict, setting: Setting, thresholds: Thresholds, scale: RiskScale | None = None
) -> float:
    """A claim that no passage speaks against stays below every contradicted one, in the rules' own order.

    With no `scale`, it is for the shipped rules at the default base rate.
    """
    scale = scale or RiskScale()
    factor = _odds(scale.base_rate) / _odds(scale.evidence if setting == "evidence" else scale.triage)
    risk = _times_odds(verdict.risk, factor)
    if "contradicts" in verdict.stances.values():
        return risk
    least_accused = _times_odds(thresholds.contradicted_from, _odds(scale.base_rate) / _odds(scale.evidence))
    ceiling = min(
        _UNOPPOSED_RISK, _times_odds(scale.base_rate, _UNOPPOSED_ODDS), max(least_accused, scale.base_rate)
    )
    # Unchanged up to the knee, and from there a smooth curve that never reaches the ceiling.
    knee = min(scale.base_rate, 0.6 * ceiling)
    room = ceiling - knee
    return risk if risk <= knee else knee + room * (risk - knee) / (risk - knee + room)


def estimated_base_rate(setting: float, checks: SpotChecks) -> float:
    """The share ruled false, drawn towards the setting.

    Editors rule on accusations first, so those count for no more than their share of all claims.
    """
    if not checks.is_enough:
        return setting
    others = checks.ruled - checks.accused_ruled
    fair = others * checks.accused_share / max(1 - checks.accused_share, 1e-6)
    weight = min(1.0, fair / checks.accused_ruled) if checks.accused_ruled else 0.0
    false = checks.false - (1 - weight) * checks.accused_false
    ruled = others + weight * checks.accused_ruled
    return float(f"{(false + _WEIGHT_OF_SETTING * setting) / (ruled + _WEIGHT_OF_SETTING):.3g}")


def has_moved(in_force: float, estimate: float) -> bool:
    return not 1 / _LEAST_MOVE < _odds(estimate) / _odds(in_force) < _LEAST_MOVE


def _odds(probability: float) -> float:
    return probability / max(1 - probability, 1e-9)


def _times_odds(probability: float, factor: float) -> float:
    probability = min(1.0, max(0.0, probability))
    return probability * factor / (probability * factor + 1 - probability)
