"""Judging a classifier by its decisions, its ranking and its probabilities.

`positive` names the class that is looked for, and every other label is negative. It may be left
out for 0/1, ±1 and booleans, where it is 1. A higher score means more likely positive, and an
example is flagged if its score is at least the threshold. A ratio that would be 0/0 is None.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._numerics import checks
from ._numerics.checks import Floats, Indices, positives
from ._numerics.special import times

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
    """True positives TP, false negatives FN, false positives FP and true negatives TN, of N in all.

    They may be counts or shares.

    >>> silent = ConfusionMatrix(tp=0, fn=10, fp=0, tn=990)
    >>> silent.accuracy, silent.precision, silent.recall
    (0.99, None, 0.0)
    """

    tp: float
    fn: float
    fp: float
    tn: float

    def __post_init__(self) -> None:
        cells = {name: positives.as_cell(name, count) for name, count in vars(self).items()}
        checks.set_fields(self, **cells)

    @property
    def accuracy(self) -> float | None:
        """(TP + TN) / N, the share of the decisions that are right."""
        N = self.tp + self.fn + self.fp + self.tn
        return (self.tp + self.tn) / N if N else None

    @property
    def prevalence(self) -> float | None:
        """π = (TP + FN) / N, the share of the examples that are positive."""
        N = self.tp + self.fn + self.fp + self.tn
        return (self.tp + self.fn) / N if N else None

    @property
    def precision(self) -> float | None:
        """TP / (TP + FP), the share of the flagged examples that are positive."""
        return self.tp / (self.tp + self.fp) if self.tp + self.fp else None

    @property
    def recall(self) -> float | None:
        """TP / (TP + FN), the share of the positives that are flagged: sensitivity, or TPR."""
        return self.tp / (self.tp + self.fn) if self.tp + self.fn else None

    @property
    def false_positive_rate(self) -> float | None:
        """FPR = FP / (FP + TN), the share of the negatives that are flagged."""
        return self.fp / (self.fp + self.tn) if self.fp + self.tn else None

    @property
    def f1(self) -> float | None:
        """F₁ = 2 TP / (2 TP + FP + FN), the harmonic mean of precision and recall."""
        tp, fp, fn = self.tp, self.fp, self.fn
        return 2 * tp / (2 * tp + fp + fn) if tp + fp + fn else None


def confusion_matrix(y: ArrayLike, prediction: ArrayLike, positive: Any = None) -> ConfusionMatrix:
    """The counts TP, FN, FP and TN, for true labels y (N,) and predicted labels (N,).

    >>> confusion_matrix(["ill", "ill", "well"], ["ill", "well", "well"], positive="ill")
    ConfusionMatrix(tp=1, fn=1, fp=0, tn=1)
    """
    is_positive, is_flagged = positives.as_decisions(y, prediction, positive)
    return ConfusionMatrix(
        tp=(is_positive & is_flagged).sum(),
        fn=(is_positive & ~is_flagged).sum(),
        fp=(~is_positive & is_flagged).sum(),
        tn=(~is_positive & ~is_flagged).sum(),
    )


def confusion_at(
    y: ArrayLike, scores: ArrayLike, threshold: float, positive: Any = None
) -> ConfusionMatrix:
    """The counts TP, FN, FP and TN, if each score s ≥ t is flagged. The threshold t may be ±∞."""
    is_positive, scores, threshold = positives.as_thresholded(y, scores, threshold, positive)
    return confusion_matrix(is_positive, scores >= threshold)


class RocCurve(NamedTuple):
    """The points of the ROC curve, with the threshold of each."""

    false_positive_rate: Floats
    recall: Floats
    thresholds: Floats


def roc_curve(y: ArrayLike, scores: ArrayLike, positive: Any = None) -> RocCurve:
    """FPR = FP / (FP + TN) and recall = TP / (TP + FN), at ∞ and at each score from the highest."""
    is_positive, scores = positives.as_ranking(y, scores, positive, needs_negatives=True)
    thresholds = np.append(np.inf, np.unique(scores)[::-1])
    tp, fn = _count_flagged_and_not(scores[is_positive], thresholds)
    fp, tn = _count_flagged_and_not(scores[~is_positive], thresholds)
    return RocCurve(fp / (fp + tn), tp / (tp + fn), thresholds)


class PrecisionRecallCurve(NamedTuple):
    """The points of the precision–recall curve, with the threshold of each."""

    recall: Floats
    precision: Floats
    thresholds: Floats


def precision_recall_curve(
    y: ArrayLike, scores: ArrayLike, positive: Any = None
) -> PrecisionRecallCurve:
    """Recall = TP / (TP + FN) and precision = TP / (TP + FP), at each score from the highest."""
    is_positive, scores = positives.as_ranking(y, scores, positive, needs_negatives=False)
    thresholds = np.unique(scores)[::-1]
    tp, fn = _count_flagged_and_not(scores[is_positive], thresholds)
    fp, _ = _count_flagged_and_not(scores[~is_positive], thresholds)
    return PrecisionRecallCurve(tp / (tp + fn), tp / (tp + fp), thresholds)


def _count_flagged_and_not(scores: Floats, thresholds: Floats) -> tuple[Indices, Indices]:
    """For each threshold, how many scores are at least as high, and how many are lower."""
    lower = np.searchsorted(np.sort(scores), thresholds)  # It counts the smaller values.
    return len(scores) - lower, lower


def auc(y: ArrayLike, scores: ArrayLike, positive: Any = None) -> float:
    """The area under the ROC curve: (pairs in the right order + ½ tied pairs) / (N₊ N₋), over the
    pairs of one of the N₊ positives and one of the N₋ negatives.

    >>> round(auc([1, 1, 0, 1, 0, 0], [0.9, 0.8, 0.7, 0.4, 0.4, 0.1]), 4)
    0.8333
    """
    is_positive, scores = positives.as_ranking(y, scores, positive, needs_negatives=True)
    plus, minus = np.sort(scores[is_positive]), np.sort(scores[~is_positive])
    # For each positive, count the negatives that score lower, and those that score the same.
    in_order = np.searchsorted(minus, plus, side="left")
    tied = np.searchsorted(minus, plus, side="right") - in_order
    return float(np.sum(in_order + tied / 2) / (len(plus) * len(minus)))


@np.errstate(divide="ignore")  # log 0 = −∞, and `times` makes 0 log 0 = 0.
def log_loss(y: ArrayLike, probabilities: ArrayLike, positive: Any = None) -> float:
    """The mean of −y log p − (1 − y) log(1 − p), in nats, for p = P(positive) and y as 1 or 0."""
    y, p = positives.as_forecasts(y, probabilities, positive)
    log_p, log_1_minus_p = np.log(p), np.log1p(-p)
    return float(np.mean(times(y, -log_p) + times(1 - y, -log_1_minus_p)))


def brier_score(y: ArrayLike, probabilities: ArrayLike, positive: Any = None) -> float:
    """The mean of (p − y)², for p = P(positive) and y as 1 or 0."""
    y, p = positives.as_forecasts(y, probabilities, positive)
    return float(np.mean((p - y) ** 2))


class Reliability(NamedTuple):
    """For each bin that is not empty: its mean probability, its share of positives, its size."""

    predicted: Floats
    observed: Floats
    counts: Indices


def reliability(
    y: ArrayLike, probabilities: ArrayLike, bins: int = 10, positive: Any = None
) -> Reliability:
    """The mean of p = P(positive) and of y, in equal bins of p such as [0, 0.1] and (0.1, 0.2]."""
    y, p, edges = positives.as_binned_forecasts(y, probabilities, bins, positive)
    # Number the bins that are not empty, and count the examples in each.
    _, bin_index, counts = np.unique(edges.searchsorted(p), return_inverse=True, return_counts=True)
    predicted = np.bincount(bin_index, weights=p) / counts  # Σ p / count, in each bin
    observed = np.bincount(bin_index, weights=y) / counts  # Σ y / count
    return Reliability(predicted, observed, counts)
