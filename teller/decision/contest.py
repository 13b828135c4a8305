"""Whether a candidate rule set has earned the live one's place."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from teller.decision.examples import Example
from teller.decision.fitting import false_flags
from teller.decision.metrics import log_losses
from teller.decision.rules import LABELS, RuleSet
from teller.decision.verdicts import replay

_HELD_OUT_SHARE = 0.25
_VALIDATION_EVERY = 4
_RESAMPLES = 2000
_CONFIDENCE = 0.95


@dataclass(frozen=True)
class Contest:
    won: bool
    summary: str


def split(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Given oldest first: those to learn from (a quarter validate), and each label's newest quarter."""
    learning: list[Example] = []
    held_out: list[Example] = []
    for label in LABELS:
        same = [example for example in examples if example.label == label]
        cut = len(same) - round(len(same) * _HELD_OUT_SHARE)
        learning += [
            dataclasses.replace(each, validation=n % _VALIDATION_EVERY == 0)
            for n, each in enumerate(same[:cut])
        ]
        held_out += same[cut:]
    return learning, held_out


def contest(candidate: RuleSet, live: RuleSet, held_out: Sequence[Example], seed: int) -> Contest:
    """It must have a lower log loss beyond chance (a paired bootstrap), and accuse no more true claims."""
    false = false_flags(held_out)
    losses, accused = [], []
    for rule_set in (candidate, live):
        verdicts = [replay(rule_set, example.item, example.atoms) for example in held_out]
        losses.append(log_losses(np.array([verdict.risk for verdict in verdicts]), false))
        accused.append(
            sum(v.status == "contradicted" and not f for v, f in zip(verdicts, false, strict=True))
        )
    gains = np.random.default_rng(seed).choice(losses[1] - losses[0], (_RESAMPLES, len(false))).mean(axis=1)
    share = float((gains > 0).mean())
    return Contest(
        won=share >= _CONFIDENCE and accused[0] <= accused[1],
        summary=(
            f"On {len(false)} held-out labels its log loss is {losses[0].mean():.3f} against the live rules' "
            f"{losses[1].mean():.3f} (lower in {share:.0%} of resamples), and it contradicts "
            f"{accused[0]} true claims against {accused[1]}."
        ),
    )
