"""Judging a classifier by its decisions, its ranking and its probabilities.

`positive` names the class that is looked for, and every other label is negative. It may be left
out for 0/1, ±1 and booleans, where it is 1. A higher score speaks for the positive class, and an
example is flagged if its score is at least the threshold. A ratio that would be 0/0 is None.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._numerics import checks
from ._numerics.checks import Floats, Indices
from ._numerics.checks.positives import as_decisions, as_forecasts, as_scored

__all__ = [
    "ConfusionMatrix",
    "PrecisionRecallCurve",
    "Reliability",
    "RocCurve",
    "auc",
    "brier_score",
    "confusion_at",
    "confusion_matrix",
    "log_loss",
    "precision_recall_curve",
    "reliability",
    "roc_curve",
]


@dataclass(frozen=True, kw_only=True)
class ConfusionMatrix:
    """True positives, false negatives, false positives and true negatives: counts, or shares.

    >>> silent = ConfusionMatrix(tp=0, fn=10, fp=0, tn=990)
    >>> silent.accuracy, silent.precision, silent.recall
    (0.99, None, 0.0)
    """

    tp: float
    fn: float
    fp: float
    tn: float

    def __post_init__(self) -> None:
        for name, count in vars(self).items():
            checks.as_number(name, count, at_least=0)
            if isinstance(count, np.generic | np.ndarray):  # NumPy's small integers wrap round.
                object.__setattr__(self, name, count.item())

    @property
    def accuracy(self) -> float | None:
        return _share(self.tp + self.tn, self.fp + self.fn)

    @property
    def prevalence(self) -> float | None:
        return _share(self.tp + self.fn, self.fp + self.tn)

    @property
    def precision(self) -> float | None:
        return _share(self.tp, self.fp)

    @property
    def recall(self) -> float | None:
        return _share(self.tp, self.fn)

    @property
    def false_positive_rate(self) -> float | None:
        return _share(self.fp, self.tn)

    @property
    def f1(self) -> float | None:
        """2TP / (2TP + FP + FN): the harmonic mean of precision and recall, where they have one."""
        return _share(2 * self.tp, self.fp + self.fn)


def _share(part: float, rest: float) -> float | None:
    return float(part / (part + rest)) if part + rest else None


def confusion_matrix(y: ArrayLike, prediction: ArrayLike, positive: Any = None) -> ConfusionMatrix:
    """Count the four outcomes, for true and predicted labels (N,).

    >>> confusion_matrix(["ill", "ill", "well"], ["ill", "well", "well"], positive="ill")
    ConfusionMatrix(tp=1, fn=1, fp=0, tn=1)
    """
    actual, flagged = as_decisions(y, prediction, positive)
    tn, fp, fn, tp = np.bincount(2 * actual + flagged, minlength=4).tolist()
    return ConfusionMatrix(tp=tp, fn=fn, fp=fp, tn=tn)


def confusion_at(
    y: ArrayLike, scores: ArrayLike, threshold: float, positive: Any = None
) -> ConfusionMatrix:
    """The outcomes of flagging each score ≥ threshold, which may be infinite."""
    actual, numbers = as_scored(y, scores, positive)
    precision = checks.coarsest_float(scores, threshold)
    if not (isinstance(threshold, float | np.floating) and np.isinf(threshold)):
        threshold = checks.as_number("threshold", threshold)
    return confusion_matrix(actual, checks.is_at_most(threshold, numbers, precision))


class RocCurve(NamedTuple):
    false_positive_rate: Floats
    recall: Floats
    thresholds: Floats


class PrecisionRecallCurve(NamedTuple):
    recall: Floats
    precision: Floats
    thresholds: Floats


def _sweep(y: ArrayLike, scores: ArrayLike, positive: Any) -> tuple[Indices, Indices, Floats]:
    """TP, FP and the threshold, as it falls through the distinct scores. Ties cross it together."""
    actual, scores = as_scored(y, scores, positive)
    if not actual.any():
        raise ValueError("y has no positive example, so recall is undefined at every threshold.")
    rising, places = np.unique(scores, return_inverse=True)
    at_each_score = (np.bincount(places[kind], minlength=len(rising)) for kind in (actual, ~actual))
    tp, fp = (np.cumsum(counts[::-1]) for counts in at_each_score)
    return tp, fp, rising[::-1]


def _roc_counts(y: ArrayLike, scores: ArrayLike, positive: Any) -> tuple[Floats, Floats, Floats]:
    """The same sweep, from the threshold ∞, where nothing is flagged."""
    tp, fp, thresholds = _sweep(y, scores, positive)
    if not fp[-1]:
        raise ValueError("y has no negative example, so the false positive rate is undefined.")
    return np.r_[0.0, tp], np.r_[0.0, fp], np.r_[np.inf, thresholds]


def roc_curve(y: ArrayLike, scores: ArrayLike, positive: Any = None) -> RocCurve:
    """A point for each distinct score, from high to low, after (0, 0) at the threshold ∞."""
    tp, fp, thresholds = _roc_counts(y, scores, positive)
    return RocCurve(fp / fp[-1], tp / tp[-1], thresholds)


def precision_recall_curve(
    y: ArrayLike, scores: ArrayLike, positive: Any = None
) -> PrecisionRecallCurve:
    """A point for each distinct score, from high to low. Above them all, precision is undefined."""
    tp, fp, thresholds = _sweep(y, scores, positive)
    return PrecisionRecallCurve(tp / tp[-1], tp / (tp + fp), thresholds)


def auc(y: ArrayLike, scores: ArrayLike, positive: Any = None) -> float:
    """The area under the ROC curve: the chance that a positive outscores a negative, ties half.

    >>> round(auc([1, 1, 0, 1, 0, 0], [0.9, 0.8, 0.7, 0.4, 0.4, 0.1]), 4)
    0.8333
    """
    tp, fp, _ = _roc_counts(y, scores, positive)
    # Measured in pairs and divided once, so that a perfect ranking gives exactly 1.
    return float(np.trapezoid(tp, fp) / (tp[-1] * fp[-1]))


def log_loss(y: ArrayLike, probabilities: ArrayLike, positive: Any = None) -> float:
    """The mean of −log P(true class), in nats, given P(positive) (N,). A sure mistake costs ∞."""
    actual, p = as_forecasts(y, probabilities, positive)
    with np.errstate(divide="ignore"):
        return float(0 - np.mean(np.where(actual, np.log(p), np.log1p(-p))))


def brier_score(y: ArrayLike, probabilities: ArrayLike, positive: Any = None) -> float:
    """The mean of (p − y)², given p = P(positive) (N,), with y as 1 or 0."""
    actual, p = as_forecasts(y, probabilities, positive)
    return float(np.mean((p - actual) ** 2))


class Reliability(NamedTuple):
    """For each bin that is not empty: its mean probability, its share of positives, its size."""

    predicted: Floats
    observed: Floats
    counts: Indices


def reliability(
    y: ArrayLike, probabilities: ArrayLike, bins: int = 10, positive: Any = None
) -> Reliability:
    """Group the examples by P(positive) (N,), in equal bins: [0, 0.1], (0.1, 0.2], and so on."""
    actual, p = as_forecasts(y, probabilities, positive)
    bins = checks.as_integer("bins", bins, at_least=1, at_most=10**6)
    # In float32, 0.1 is a little above 0.1. Round the edges alike, so that the two still tie.
    edges = (np.arange(1, bins) / bins).astype(checks.coarsest_float(probabilities))
    in_bin = np.searchsorted(edges, p)
    _, places, counts = np.unique(in_bin, return_inverse=True, return_counts=True)
    predicted, observed = (np.bincount(places, weights=values) / counts for values in (p, actual))
    return Reliability(predicted, observed, counts)
