"""Logistic regression: two classes, and P(second class | x) = σ(wᵀx + b).

The classes are taken in sorted order, so the second is 1 of 0/1 or ±1, and True of booleans.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ._numerics.checks import Floats, as_floats
from ._numerics.examples import Examples, Labels, as_features, number_classes
from ._numerics.newton import fit_classifier

__all__ = ["LogisticModel", "Objective", "fit_logistic", "sigmoid", "softplus"]


def softplus(z: ArrayLike) -> Floats:
    """log(1 + eᶻ), element by element, without overflow."""
    z = as_floats("z", z, allow_infinite=True)
    return np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z)))


def sigmoid(z: ArrayLike) -> Floats:
    """σ(z) = 1 / (1 + e⁻ᶻ), element by element, without overflow."""
    z = as_floats("z", z, allow_infinite=True)
    return np.exp(np.minimum(z, 0)) / (1 + np.exp(-np.abs(z)))


@dataclass(frozen=True, eq=False)
class LogisticModel:
    """Weights (D,), an intercept and the two classes.

    `diverged` says that the fit had no minimum, because λ was 0 and the classes are separable.
    """

    weights: Floats
    intercept: float
    classes: Labels = field(default_factory=lambda: np.arange(2))
    diverged: bool = False

    @property
    def parameters(self) -> Floats:
        """The intercept, then the weights: (1 + D,)."""
        return np.append(self.intercept, self.weights)

    def logits(self, X: ArrayLike) -> Floats:
        """The log-odds z = wᵀx + b of the second class: (N,) for X (N, D)."""
        return as_features(X, len(self.weights)) @ self.weights + self.intercept

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Probabilities (N, 2), a column for each of `classes`."""
        return sigmoid(np.outer(self.logits(X), [-1, 1]))

    def predict(self, X: ArrayLike) -> Labels:
        """The likelier class of each example: (N,)."""
        return self.classes[(self.logits(X) > 0).astype(int)]


class Objective(Examples):
    """J = Σ −log P(y | x) + (λ/2)‖w‖², for X (N, D) and labels y (N,).

    Parameters have the shape `.shape`, which is (1 + D,): the intercept, then the weights.
    """

    def __init__(self, X: ArrayLike, y: ArrayLike, lam: float = 0) -> None:
        self.classes, places = number_classes(y)
        if len(self.classes) > 2:
            raise ValueError(f"y has {len(self.classes)} classes; pass two, or use fit_softmax.")
        super().__init__(X, places.astype(float), lam)

    def cost(self, parameters: ArrayLike) -> Floats:
        """J at the parameters, or at each of a path or grid of them (..., 1 + D)."""
        theta = self._parameters(parameters, stacked=True)
        margins = (2 * self._targets - 1) * (theta @ self._design.T)
        return np.sum(softplus(-margins), axis=-1) + theta**2 @ self._precision / 2

    def gradient(self, parameters: ArrayLike, batch: ArrayLike | None = None) -> Floats:
        """∇J = Σ x(ŷ − y) + λw, or its unbiased estimate from the rows in `batch`."""
        theta = self._parameters(parameters)
        X, y, scale = self._batch(batch)
        return scale * (X.T @ (sigmoid(X @ theta) - y)) + self._precision * theta

    def hessian(self, parameters: ArrayLike) -> Floats:
        """The curvature Σ ŷ(1 − ŷ) xxᵀ + λI: (1 + D, 1 + D)."""
        X = self._design
        z = X @ self._parameters(parameters)
        return (X.T * (sigmoid(z) * sigmoid(-z))) @ X + np.diag(self._precision)

    def model(self, parameters: ArrayLike) -> LogisticModel:
        """The classifier with these parameters, such as a point on an optimizer's path."""
        theta = self._parameters(parameters)
        return LogisticModel(theta[1:], theta[0], self.classes)


def fit_logistic(X: ArrayLike, y: ArrayLike, lam: float = 0, *, warn: bool = True) -> LogisticModel:
    """Minimise the `Objective` for X (N, D) and labels y (N,), by Newton's method.

    With λ = 0, separable classes give large finite weights, `.diverged`, and a warning if `warn`.
    """
    theta, diverged = fit_classifier(Objective, X, y, lam, warn)
    return LogisticModel(theta[1:], theta[0], number_classes(y)[0], diverged)
