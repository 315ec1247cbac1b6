"""Softmax regression: C classes, taken in sorted order, and P(class | x) = softmax(Wᵀx + b)."""

import itertools
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ._numerics.checks import Floats, as_floats, as_integer, refuse_entries
from ._numerics.examples import Examples, Labels, as_features, as_labels, number_classes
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


def _shift(z: ArrayLike) -> tuple[Floats, Floats]:
    """z − max z, which is safe to exponentiate, and max z."""
    z = np.atleast_1d(as_floats("z", z, allow_infinite=True))
    top = z.max(axis=-1, keepdims=True)
    with np.errstate(over="ignore"):
        # Leaving the largest entries at 0 avoids ∞ − ∞.
        return np.subtract(z, top, out=np.zeros_like(z), where=z != top), top[..., 0]


def logsumexp(z: ArrayLike) -> Floats:
    """log Σ eᶻ along the last axis: (...) for z (..., C)."""
    shifted, top = _shift(z)
    return top + np.log(np.exp(shifted).sum(axis=-1))


def log_softmax(z: ArrayLike) -> Floats:
    """z − logsumexp(z) along the last axis: (..., C). Logits of +∞ share all the probability."""
    shifted, top = _shift(z)
    refuse_entries("the largest of z", top, top == -np.inf, "at least one class must be possible")
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


def softmax(z: ArrayLike) -> Floats:
    """eᶻ / Σ eᶻ along the last axis: (..., C)."""
    return np.exp(log_softmax(z))


def one_hot(y: ArrayLike, classes: int | ArrayLike | None = None) -> Floats:
    """(N, C), with a 1 in the column of each example's class.

    `classes` lists the columns. A number C stands for 0 … C − 1, and None for those in y, sorted.
    """
    y = as_labels(np.atleast_1d(y) if np.ndim(y) == 0 else y)
    if classes is None:
        classes = np.unique(y)
    elif np.ndim(classes) == 0:
        classes = np.arange(as_integer("classes", classes, at_least=1))
    classes = as_labels(classes, "classes")
    matches = y[:, None] == classes
    if (unmatched := np.flatnonzero(matches.sum(axis=1) != 1)).size:
        row = unmatched[0]
        raise ValueError(f"y[{row}] is {y[row].item()!r}; it must occur once in classes {classes}.")
    return matches.astype(float)


@dataclass(frozen=True, eq=False)
class SoftmaxModel:
    """Weights (D, C), intercepts (C,) and the classes (C,).

    `diverged` says that the fit had no minimum, because λ was 0 and some class is separable.
    """

    weights: Floats
    intercept: Floats
    classes: Labels
    diverged: bool = False

    @property
    def parameters(self) -> Floats:
        """The intercepts, then the weights: (1 + D, C)."""
        return np.vstack([self.intercept, self.weights])

    def logits(self, X: ArrayLike) -> Floats:
        """z = Wᵀx + b: (N, C) for X (N, D)."""
        return as_features(X, len(self.weights)) @ self.weights + self.intercept

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Probabilities (N, C), a column for each of `classes`."""
        return softmax(self.logits(X))

    def predict(self, X: ArrayLike) -> Labels:
        """The likeliest class of each example: (N,)."""
        return self.classes[self.logits(X).argmax(axis=1)]


class Objective(Examples):
    """J = −Σ (yᵀz − logsumexp z) + (λ/2)‖W‖², for X (N, D) and labels (N,), made one-hot.

    Parameters have the shape `.shape`, which is (1 + D, C): the intercepts, then the weights.
    """

    def __init__(self, X: ArrayLike, y: ArrayLike, lam: float = 0) -> None:
        self.classes, places = number_classes(y)
        super().__init__(X, one_hot(places), lam)

    def cost(self, parameters: ArrayLike) -> float:
        """J at the parameters."""
        theta = self._parameters(parameters)
        log_likelihood = np.sum(self._targets * log_softmax(self._design @ theta))
        return float(np.sum(self._precision @ theta**2) / 2 - log_likelihood)

    def gradient(self, parameters: ArrayLike, batch: ArrayLike | None = None) -> Floats:
        """∇J = Σ x(p̂ − y)ᵀ + λW, or its unbiased estimate from the rows in `batch`."""
        theta = self._parameters(parameters)
        X, y, scale = self._batch(batch)
        return scale * (X.T @ (softmax(X @ theta) - y)) + self._precision[:, None] * theta

    def hessian(self, parameters: ArrayLike) -> Floats:
        """The curvature in `parameters.ravel()`; classes a ≠ b share −Σ p̂[a] p̂[b] xxᵀ."""
        X, (rows, C) = self._design, self.shape
        p = softmax(X @ self._parameters(parameters))
        H = np.zeros((rows, C, rows, C))
        for a, b in itertools.combinations(range(C), 2):
            weighted = X * np.sqrt(p[:, a] * p[:, b])[:, None]
            H[:, a, :, b] = H[:, b, :, a] = -(weighted.T @ weighted)
        for a in range(C):
            # 1 − p̂ₐ as the sum of the other probabilities stays accurate when p̂ₐ is nearly 1.
            H[:, a, :, a] = np.diag(self._precision) - H[:, a].sum(axis=-1)
        return H.reshape(rows * C, rows * C)

    def model(self, parameters: ArrayLike) -> SoftmaxModel:
        """The classifier with these parameters, such as a point on an optimizer's path."""
        theta = self._parameters(parameters)
        return SoftmaxModel(theta[1:], theta[0], self.classes)


def fit_softmax(X: ArrayLike, y: ArrayLike, lam: float = 0, *, warn: bool = True) -> SoftmaxModel:
    """Minimise the `Objective` for X (N, D) and labels y (N,), by Newton's method.

    Adding the same to every class changes no probability; this fit sums to zero over the classes.
    With λ = 0, separable classes give large finite weights, `.diverged`, and a warning if `warn`.
    """
    theta, diverged = fit_classifier(Objective, X, y, lam, warn)
    return SoftmaxModel(theta[1:], theta[0], number_classes(y)[0], diverged)
