"""Figures with their 95% intervals, and what a set of verdicts scores."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from teller.decision.metrics import separation

Column = NDArray[Any]

_RESAMPLES = 1000
_BINS = 5
_NEWS_FALSE_SHARE = 0.02


def with_interval(measure: Callable[..., Any], *columns: Column) -> str:
    """By the percentile bootstrap."""
    draws = np.random.default_rng(0).integers(len(columns[0]), size=(_RESAMPLES, len(columns[0])))
    low, high = np.percentile([measure(*(column[rows] for column in columns)) for rows in draws], [2.5, 97.5])
    return f"{measure(*columns):.3f} ({low:.3f} to {high:.3f})"


def share(count: int, total: int) -> str:
    """With Wilson's interval, which holds for small counts and for none."""
    if not total:
        return "0 of 0"
    z = 1.96
    middle = (count + z * z / 2) / (total + z * z)
    reach = z * math.sqrt(count * (total - count) / total + z * z / 4) / (total + z * z)
    return f"{count / total:.3f} ({max(0.0, middle - reach):.3f} to {middle + reach:.3f}), {count} of {total}"


def macro_f1(given: Column, labels: Column) -> float:
    scores = [
        2 * ((given == label) & (labels == label)).sum() / ((given == label).sum() + (labels == label).sum())
        for label in np.union1d(given, labels)
    ]
    return float(np.mean(scores))


def calibration_error(risks: Column, false: Column) -> float:
    """The mean gap between risk and the share that is false, over five bins of equal width."""
    bins = np.minimum((risks * _BINS).astype(int), _BINS - 1)
    return float(np.abs(np.bincount(bins, risks - false)).sum() / len(risks))


def verdict_scores(
    labels: Sequence[str], statuses: Sequence[str], risks: Sequence[float], with_evidence: int
) -> dict[str, str]:
    """`unverified` is a miss, and no error."""
    false, risk = np.array([label == "false" for label in labels]), np.array(risks)
    counts, totals = Counter(zip(statuses, labels, strict=True)), Counter(labels)
    scores = {
        "claims": f"{len(labels)}, of which {false.sum()} false",
        "found evidence": share(with_evidence, len(labels)),
        "macro-F1 of risk": with_interval(macro_f1, risk >= 0.5, false),
        "AUC of risk": with_interval(lambda *each: separation(*each)[0], risk, false)
        if len(totals) > 1
        else "",
        "calibration error": with_interval(calibration_error, risk, false),
    }
    for status, right, wrong in (("contradicted", "false", "true"), ("supported", "true", "false")):
        hits = counts[status, right]
        scores[f"{status}: precision"] = share(hits, hits + counts[status, wrong])
        scores[f"{status}: recall"] = share(hits, totals[right])
    caught = _NEWS_FALSE_SHARE * counts["contradicted", "false"] / max(1, totals["false"])
    accused = (1 - _NEWS_FALSE_SHARE) * counts["contradicted", "true"] / max(1, totals["true"])
    agreed = counts["contradicted", "false"] + counts["supported", "true"]
    given = agreed + counts["contradicted", "true"] + counts["supported", "false"]
    return scores | {
        "either status: precision": share(agreed, given),
        "either status: coverage": share(given, len(labels)),
        "true claims contradicted": share(counts["contradicted", "true"], totals["true"]),
        "contradicted: precision if 2% were false": f"{caught / (caught + accused):.3f}" if caught else "",
        "disputed": share(statuses.count("disputed"), len(labels)),
    }
