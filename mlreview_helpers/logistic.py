"""Logistic regression: two classes, and P(second class | x) = σ(wᵀx + b).

The classes are taken in sorted order, so the second is 1 of 0/1 or ±1, and True of booleans.
As in lesson 06, A is X after a column of ones, and θ is the intercept followed by the weights.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ._numerics import checks
from ._numerics.checks import Floats, Labels
from ._numerics.linear_models import PenalisedObjective, WeightsAndIntercept
from ._numerics.newton import fit_classifier

__all__ = ["LogisticModel", "Objective", "fit_logistic", "sigmoid", "softplus"]


def softplus(z: ArrayLike) -> Floats:
    """log(1 + eᶻ), element by element, without overflow."""
    z = checks.as_floats("z", z, allow_infinite=True)
    return np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z)))


def sigmoid(z: ArrayLike) -> Floats:
    """σ(z) = 1 / (1 + e⁻ᶻ), element by element, without overflow."""
    z = checks.as_floats("z", z, allow_infinite=True)
    return np.exp(np.minimum(z, 0)) / (1 + np.exp(-np.abs(z)))


@dataclass(frozen=True, eq=False)
class LogisticModel(WeightsAndIntercept):
    """Weights (D,), an intercept and the two classes.

    `diverged` says that the fit had no minimum, because λ was 0 and the classes are separable.
    """

    classes: Labels = field(default_factory=lambda: np.arange(2))
    diverged: bool = False

    def logits(self, X: ArrayLike) -> Floats:
        """The log-odds z = wᵀx + b of the second class: (N,) for X (N, D)."""
        return self._weighted_sum(X)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Probabilities (N, 2), a column for each of `classes`."""
        return sigmoid(np.outer(self.logits(X), [-1, 1]))

    def predict(self, X: ArrayLike) -> Labels:
        """The likelier class of each example: (N,)."""
        return self.classes[(self.logits(X) > 0).astype(int)]


class Objective(PenalisedObjective):
    """J = Σ −log P(y | x) + (λ/2)‖w‖², for X (N, D) and labels y (N,).

    Parameters have the shape `.shape`, which is (1 + D,): the intercept, then the weights.
    y may hold one class alone. Unless its labels are 0/1, ±1 or booleans, then list both `classes`.
    """

    def __init__(
        self, X: ArrayLike, y: ArrayLike, lam: float = 0, *, classes: int | ArrayLike | None = None
    ) -> None:
        self.classes, indices = checks.number_in_classes(y, classes)
        if len(self.classes) > 2:
            raise ValueError(
                f"y has {len(self.classes)} classes; pass two, or use fit_softmax."
                if np.ptp(indices)
                else "Logistic regression has two classes; list them, as in classes=[1, 2]."
            )
        super().__init__(X, y, indices.astype(float), lam)

    @staticmethod
    def summed_loss(theta: Floats, A: Floats, y: Floats) -> Floats:
        margins = (2 * y - 1) * (theta @ A.T)
        return np.sum(softplus(-margins), axis=-1)

    @staticmethod
    def loss_gradient(theta: Floats, A: Floats, y: Floats) -> Floats:
        return A.T @ (sigmoid(A @ theta) - y)

    def hessian(self, parameters: ArrayLike) -> Floats:
        """The curvature Σ ŷ(1 − ŷ) xxᵀ + λI: (1 + D, 1 + D)."""
        A, z = self._A, self._A @ self._checked(parameters)
        return (A.T * (sigmoid(z) * sigmoid(-z))) @ A + np.diag(self._lam)

    def model(self, parameters: ArrayLike) -> LogisticModel:
        """The classifier with these parameters, such as a point on an optimizer's path."""
        theta = self._checked(parameters)
        return LogisticModel(theta[1:], theta[0], self.classes, _training=self._training)


def fit_logistic(X: ArrayLike, y: ArrayLike, lam: float = 0, *, warn: bool = True) -> LogisticModel:
    """Minimise the `Objective` for X (N, D) and labels y (N,): solve Aᵀ(σ(Aθ) − y) + λw = 0.

    Lesson 06 repeats θ ← θ − η∇J. The body uses Newton's θ ← θ − H⁻¹∇J, which needs no η.
    With λ = 0, separable classes give large finite weights, `.diverged`, and a warning if `warn`.

    >>> fit_logistic([0, 0, 0, 0, 1, 1], [0, 0, 0, 1, 0, 1]).predict_proba([0, 1]).round(3)
    array([[0.75, 0.25],
           [0.5 , 0.5 ]])
    """
    return LogisticModel(**fit_classifier(Objective, X, y, lam, warn))
