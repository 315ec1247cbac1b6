"""What linear, logistic and softmax regression share: their parameters, and the penalty."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .centring import Training
from .checks import Floats


@dataclass(frozen=True, eq=False)
class WeightsAndIntercept:
    """Weights (D,) and one intercept, or weights (D, K) and K intercepts."""

    weights: Floats
    intercept: float | Floats
    _training: Training = field(default=Training(), kw_only=True, repr=False)

    @property
    def parameters(self) -> Floats:
        """The intercept, then the weights: (1 + D,) or (1 + D, K)."""
        return np.concatenate([np.array([self.intercept]), self.weights])

    def _weighted_sum(self, X: ArrayLike) -> Floats:
        columns, origin, correction = self._training
        X = checks.as_features(X, len(self.weights), columns)
        if origin is None:
            return X @ self.weights + self.intercept
        # Far from 0, as timestamps are, wᵀx and b would cancel each other's digits.
        return (X - origin) @ self.weights + (origin @ self.weights + self.intercept + correction)


def design_matrix(X: Floats) -> Floats:
    """The lessons' A: a column of ones, then X. So theta[0] is the intercept."""
    return np.column_stack([np.ones(len(X)), X])


class PenalisedObjective(ABC):
    """A model's summed loss plus (λ/2)‖w‖², on examples that are checked only once."""

    def __init__(self, X: ArrayLike, y: ArrayLike, targets: Floats, lam: float) -> None:
        self._A, self._y = design_matrix(checks.as_features(X)), targets
        checks.check_paired(X, y)
        self._training = Training(checks.columns_of(X))
        self.shape = (self._A.shape[1], *targets.shape[1:])
        self._lam = np.full(self.shape, checks.as_number("lam", lam, at_least=0))
        self._lam[0] = 0  # The intercept is not penalised.

    @staticmethod
    @abstractmethod
    def summed_loss(theta: Floats, A: Floats, y: Floats) -> Floats:
        """The cost without the penalty, for each of a stack of theta. It checks nothing."""

    @staticmethod
    @abstractmethod
    def loss_gradient(theta: Floats, A: Floats, y: Floats) -> Floats:
        """The gradient of `summed_loss` at one theta. It checks nothing."""

    @abstractmethod
    def hessian(self, parameters: ArrayLike) -> Floats:
        """The curvature of J."""

    def cost(self, parameters: ArrayLike) -> Floats:
        """J at the parameters, or at each of a path or grid of them (..., *shape)."""
        theta = self._checked(parameters, stacked=True)
        penalty = np.tensordot(theta**2, self._lam, len(self.shape)) / 2
        return self.summed_loss(theta, self._A, self._y) + penalty

    def gradient(self, parameters: ArrayLike, batch: ArrayLike | None = None) -> Floats:
        """∇J = Σ x(ŷ − y) + λw, or its unbiased estimate from the rows in `batch`."""
        theta, N = self._checked(parameters), len(self._y)
        rows = slice(None) if batch is None else checks.as_indices("batch", batch, N)
        A, y = self._A[rows], self._y[rows]
        return N / len(y) * self.loss_gradient(theta, A, y) + self._lam * theta

    def _checked(self, parameters: ArrayLike, *, stacked: bool = False) -> Floats:
        array = checks.as_floats("parameters", parameters)
        if (array.shape[-len(self.shape) :] if stacked else array.shape) != self.shape:
            raise ValueError(
                f"parameters has shape {array.shape}; pass shape {self.shape}: "
                f"{self._shape_advice()}."
            )
        return array

    def _shape_advice(self) -> str:
        return "the intercept first, then the weights"
