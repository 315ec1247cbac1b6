"""Softmax regression: C classes, taken in sorted order, and P(class | x) = softmax(Wᵀx + b)."""

import itertools
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ._numerics import checks
from ._numerics.checks import Floats, Labels
from ._numerics.linear_models import PenalisedObjective, WeightsAndIntercept
from ._numerics.newton import fit_classifier

__all__ = [
    "Objective",
    "SoftmaxModel",
    "fit_softmax",
    "log_softmax",
    "logsumexp",
    "one_hot",
    "softmax",
]


def _subtract_max(z: ArrayLike) -> tuple[Floats, Floats]:
    """z − max z, which is safe to exponentiate, and max z."""
    z = np.atleast_1d(checks.as_floats("z", z, allow_infinite=True))
    top = z.max(axis=-1, keepdims=True)
    with np.errstate(over="ignore"):
        # Leaving the largest entries at 0 avoids ∞ − ∞.
        return np.subtract(z, top, out=np.zeros_like(z), where=z != top), top[..., 0]


def _log_total(shifted: Floats) -> Floats:
    """log Σ eᶻ where the largest z is 0. Its e⁰ = 1 is kept apart, or tiny terms would be lost."""
    is_top = shifted == 0
    return np.log1p((np.exp(shifted) - is_top).sum(axis=-1) + (is_top.sum(axis=-1) - 1))


def logsumexp(z: ArrayLike) -> Floats:
    """log Σ eᶻ along the last axis: (...) for z (..., C)."""
    shifted, top = _subtract_max(z)
    return top + _log_total(shifted)


def log_softmax(z: ArrayLike) -> Floats:
    """z − logsumexp(z) along the last axis: (..., C). Logits of +∞ share all the probability."""
    shifted, top = _subtract_max(z)
    checks.refuse_entries(
        "the largest of z", top, top == -np.inf, "at least one class must be possible"
    )
    return shifted - _log_total(shifted)[..., None]


def softmax(z: ArrayLike) -> Floats:
    """eᶻ / Σ eᶻ along the last axis: (..., C)."""
    return np.exp(log_softmax(z))


def one_hot(y: ArrayLike, classes: int | ArrayLike | None = None) -> Floats:
    """(N, C), with a 1 in the column of each example's class.

    `classes` lists the columns. A number C stands for 0 … C − 1, and None for those in y, sorted.
    """
    y = checks.as_labels(np.atleast_1d(y) if checks.as_array("y", y, object).ndim == 0 else y)
    if classes is None:
        classes = np.unique(y)
    elif np.ndim(classes) == 0:
        classes = np.arange(checks.as_integer("classes", classes, at_least=1))
    classes = checks.as_labels(classes, "classes")
    matches = y[:, None] == classes
    if (unmatched := np.flatnonzero(matches.sum(axis=1) != 1)).size:
        row = unmatched[0]
        raise ValueError(f"y[{row}] is {y[row].item()!r}; it must occur once in classes {classes}.")
    return matches.astype(float)


@dataclass(frozen=True, eq=False)
class SoftmaxModel(WeightsAndIntercept):
    """Weights (D, C), intercepts (C,) and the classes (C,).

    `diverged` says that the fit had no minimum, because λ was 0 and some class is separable.
    """

    classes: Labels
    diverged: bool = False

    def logits(self, X: ArrayLike) -> Floats:
        """z = Wᵀx + b: (N, C) for X (N, D)."""
        return self._weighted_sum(X)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Probabilities (N, C), a column for each of `classes`."""
        return softmax(self.logits(X))

    def predict(self, X: ArrayLike) -> Labels:
        """The likeliest class of each example: (N,)."""
        return self.classes[self.logits(X).argmax(axis=1)]


class Objective(PenalisedObjective):
    """J = −Σ (yᵀz − logsumexp z) + (λ/2)‖W‖², for X (N, D) and labels (N,), made one-hot.

    Parameters have the shape `.shape`, which is (1 + D, C): the intercepts, then the weights.
    If y lacks some classes, as one example does, list all `classes`, or give their number C.
    """

    def __init__(
        self, X: ArrayLike, y: ArrayLike, lam: float = 0, *, classes: int | ArrayLike | None = None
    ) -> None:
        self.classes, indices = checks.number_in_classes(y, classes)
        super().__init__(X, y, one_hot(indices, len(self.classes)), lam)

    @staticmethod
    def summed_loss(theta: Floats, A: Floats, y: Floats) -> Floats:
        return -np.sum(y * log_softmax(A @ theta), axis=(-2, -1))

    @staticmethod
    def loss_gradient(theta: Floats, A: Floats, y: Floats) -> Floats:
        return A.T @ (softmax(A @ theta) - y)

    def _shape_advice(self) -> str:
        return f"{super()._shape_advice()}. If y lacks some of C classes, give Objective classes=C"

    def hessian(self, parameters: ArrayLike) -> Floats:
        """The curvature in `parameters.ravel()`; classes a ≠ b share −Σ p̂[a] p̂[b] xxᵀ."""
        A, (rows, C) = self._A, self.shape
        p = softmax(A @ self._checked(parameters))
        H = np.zeros((rows, C, rows, C))
        for a, b in itertools.combinations(range(C), 2):
            weighted = A * np.sqrt(p[:, a] * p[:, b])[:, None]
            H[:, a, :, b] = H[:, b, :, a] = -(weighted.T @ weighted)
        for a in range(C):
            # 1 − p̂ₐ as the sum of the other probabilities stays accurate when p̂ₐ is nearly 1.
            H[:, a, :, a] = np.diag(self._lam[:, a]) - H[:, a].sum(axis=-1)
        return H.reshape(rows * C, rows * C)

    def model(self, parameters: ArrayLike) -> SoftmaxModel:
        """The classifier with these parameters, such as a point on an optimizer's path."""
        theta = self._checked(parameters)
        return SoftmaxModel(theta[1:], theta[0], self.classes, _training=self._training)


def fit_softmax(X: ArrayLike, y: ArrayLike, lam: float = 0, *, warn: bool = True) -> SoftmaxModel:
    """Minimise the `Objective` for X (N, D) and labels y (N,): solve Aᵀ(softmax(Aθ) − Y) + λW = 0.

    A is X after a column of ones, θ is the intercepts above the weights, and Y is y made one-hot.
    Lesson 07 repeats θ ← θ − η∇J. The body uses Newton's θ ← θ − H⁻¹∇J, which needs no η.
    Adding the same to every class changes no probability; this fit sums to zero over the classes.
    With λ = 0, separable classes give large finite weights, `.diverged`, and a warning if `warn`.

    >>> fit_softmax([0, 0, 0, 0, 1, 1, 1], list("aabcabc")).predict_proba([0]).round(3)
    array([[0.5 , 0.25, 0.25]])
    """
    return SoftmaxModel(**fit_classifier(Objective, X, y, lam, warn))
