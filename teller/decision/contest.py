"""Whether a candidate rule set has earned the live one's place."""

import dataclasses
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from teller.decision import layer
from teller.decision.calibration import at_base_rate
from teller.decision.examples import Example, false_flags
from teller.decision.metrics import log_losses
from teller.decision.rules import RuleSet
from teller.decision.settings import TrainingSettings
from teller.decision.training import LayerWeights, Sample
from teller.decision.verdicts import replay

PROMISED_PRECISION = 0.92
PROMISED_FALSE_ACCUSATIONS = 0.02
COST_OF_A_WRONG_STATUS = 3.0
"""In right statuses."""
_HELD_OUT_SHARE = 0.25
_VALIDATION_EVERY = 4
_RESAMPLES = 2000
_CONFIDENCE = 0.95
# Rules that call everything unverified can have a fine log loss, and accuse nobody.
_STATUSES_KEPT = 0.75
_SAYS = {"supported": "true", "contradicted": "false"}


@dataclass(frozen=True)
class Contest:
    won: bool
    summary: str


def split(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Given oldest first: those to learn from (a quarter validate), and the newest quarter.

    Copies of a claim go wherever the oldest of them does.
    """
    groups = {group: n for n, group in enumerate(dict.fromkeys(example.group for example in examples))}
    cut = len(groups) - round(len(groups) * _HELD_OUT_SHARE)
    learning = [each for each in examples if groups[each.group] < cut]
    # Counted within each label, so that both are sure to be validated on.
    validating = {
        group
        for label in ("true", "false")
        for group in list(dict.fromkeys(each.group for each in learning if each.label == label))[
            ::_VALIDATION_EVERY
        ]
    }
    return (
        [dataclasses.replace(each, validation=each.group in validating) for each in learning],
        [each for each in examples if groups[each.group] >= cut],
    )


def contest(
    candidate: RuleSet, live: RuleSet, held_out: Sequence[Example], settings: TrainingSettings
) -> Contest:
    """By a paired bootstrap, it needs better statuses or a lower log loss. It may accuse no more true claims.

    It may give fewer right statuses only if it also gives fewer wrong ones.
    """
    false = false_flags(held_out)
    weights = at_base_rate(false, settings.base_rate) if 0 < false.mean() < 1 else 1.0
    verdicts = [[replay(each, e.item, e.atoms) for e in held_out] for each in (candidate, live)]
    losses = [weights * log_losses(np.array([verdict.risk for verdict in each]), false) for each in verdicts]
    given = np.array([[_SAYS.get(verdict.status, "") for verdict in each] for each in verdicts])
    is_right = given == [each.label for each in held_out]
    is_wrong = (given != "") & ~is_right
    right, wrong, accused = (each.sum(axis=1) for each in (is_right, is_wrong, is_wrong & (given == "false")))
    worth = is_right - COST_OF_A_WRONG_STATUS * is_wrong
    draws = np.random.default_rng(settings.seed).integers(len(false), size=(_RESAMPLES, len(false)))
    surer, better = (
        float((gain[draws].mean(axis=1) > 0).mean()) for gain in (losses[1] - losses[0], worth[0] - worth[1])
    )
    keeps_enough = right[0] >= (_STATUSES_KEPT if wrong[0] < wrong[1] else 1) * right[1]
    return Contest(
        won=bool(max(surer, better) >= _CONFIDENCE and accused[0] <= accused[1] and keeps_enough),
        summary=(
            f"On {len(false)} held-out labels its log loss is {losses[0].mean():.3f} against the live rules' "
            f"{losses[1].mean():.3f} (lower in {surer:.0%} of resamples). It contradicts "
            f"{accused[0]} true claims against {accused[1]}, and gives {right[0]} right statuses "
            f"against {right[1]}, and {wrong[0]} wrong against {wrong[1]} (better in {better:.0%})."
        ),
    )


def new_accusations(candidate: RuleSet, live: RuleSet, examples: Sequence[Example]) -> str | None:
    """In words, if it contradicts more true claims than the live rules. The held-out ones are too few."""
    true = [each for each in examples if each.label == "true"]
    new, old = (
        sum(replay(rules, each.item, each.atoms).status == "contradicted" for each in true)
        for rules in (candidate, live)
    )
    return (
        f"of all {len(true)} claims labelled true it contradicts {new}, against {old}" if new > old else None
    )


def lost_statuses(candidate: RuleSet, live: RuleSet, examples: Sequence[Example]) -> str | None:
    """In words, if the candidate gives either status rightly to far fewer claims than the live rules."""
    new, old = (
        Counter(
            status
            for each in examples
            if _SAYS.get(status := replay(rules, each.item, each.atoms).status) == each.label
        )
        for rules in (candidate, live)
    )
    lost = [
        f"it rightly calls {new[status]} claims {status}, against {count}"
        for status, count in sorted(old.items())
        if new[status] < _STATUSES_KEPT * count
    ]
    return ", and ".join(lost) or None


def broken_promises(rule_set: RuleSet, reference: Sequence[Example]) -> list[str]:
    """In words. A status that is never given breaks none."""
    given = [(replay(rule_set, each.item, each.atoms).status, each) for each in reference]
    broken = []
    for status, label in _SAYS.items():
        right = [each.label == label for said, each in given if said == status]
        if sum(right) < PROMISED_PRECISION * len(right):
            broken.append(f"only {sum(right)} of the {len(right)} claims that it calls {status} are {label}")
    accused = [said == "contradicted" for said, each in given if each.silent and each.label == "true"]
    if sum(accused) > PROMISED_FALSE_ACCUSATIONS * len(accused):
        broken.append(f"it contradicts {sum(accused)} of {len(accused)} true claims whose evidence is silent")
    return broken


def printed_agreement(rule_set: RuleSet, examples: Sequence[Example]) -> float:
    """How often the rules, read as plain logic without their cuts, are on the risk's side of one half."""
    agreed = 0
    for setting in ("evidence", "triage"):
        dnf, chosen = rule_set.dnf(setting), [each for each in examples if each.item.setting == setting]
        if chosen:
            sides = np.array(
                [replay(rule_set, each.item, each.atoms).risk >= 0.5 for each in chosen], np.int64
            )
            sample = Sample(np.array([layer.summaries(dnf.predicates, each.atoms) for each in chosen]), sides)
            weights = LayerWeights(*layer.weights(dnf), np.zeros(2))
            agreed += max(
                int((weights.printed_answers(sample, otherwise) == sides).sum()) for otherwise in (0, 1)
            )
    return agreed / max(1, len(examples))
