"""Linear regression: least squares, ridge and lasso, and the features they are fitted on.

Every fit minimises ½ Σ (y − ŷ)² plus a penalty on the weights. The intercept is not penalised.
"""

import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ._numerics import examples
from ._numerics.checks import (
    Floats,
    Seed,
    as_floats,
    as_generator,
    as_integer,
    as_nonnegative,
    as_number,
    as_vector,
    refuse_entries,
)
from ._numerics.examples import as_features, as_targets, centre, check_lengths, column_lengths
from ._numerics.solvers import descend_with_fixed_signs, solve_ridge

__all__ = [
    "LinearModel",
    "Objective",
    "Posterior",
    "Standardizer",
    "fit_lasso",
    "fit_least_squares",
    "fit_posterior",
    "fit_ridge",
    "fit_standardizer",
    "gaussian_log_density",
    "legendre_features",
    "polynomial_features",
    "soft_threshold",
]


@dataclass(frozen=True, eq=False)
class LinearModel:
    """ŷ = wᵀx + b. Weights (D,) and one intercept, or weights (D, K) and K intercepts."""

    weights: Floats
    intercept: float | Floats

    @property
    def parameters(self) -> Floats:
        """The intercept, then the weights: (1 + D,) or (1 + D, K)."""
        return np.concatenate([np.array([self.intercept]), self.weights])

    def predict(self, X: ArrayLike) -> Floats:
        """Predictions (N,) or (N, K) for X (N, D)."""
        return as_features(X, len(self.weights)) @ self.weights + self.intercept


def gaussian_log_density(residuals: ArrayLike, noise: ArrayLike) -> Floats:
    """log N(r | 0, σ²) for each residual r and standard deviation σ, which broadcast together.

    Summed over the examples, it is the log-likelihood of a regression.
    """
    r, sigma = as_floats("residuals", residuals), as_floats("noise", noise)
    refuse_entries("noise", sigma, sigma <= 0, "a standard deviation must be above 0")
    return -((r / sigma) ** 2) / 2 - np.log(sigma) - np.log(2 * np.pi) / 2


class Objective(examples.Examples):
    """J = ½ Σ (ŷ − y)² + (λ/2)‖w‖², for X (N, D) and y (N,).

    Parameters have the shape `.shape`, which is (1 + D,): the intercept, then the weights.
    """

    def __init__(self, X: ArrayLike, y: ArrayLike, lam: float = 0) -> None:
        super().__init__(X, as_vector("y", y), lam)

    def cost(self, parameters: ArrayLike) -> Floats:
        """J at the parameters, or at each of a path or grid of them (..., 1 + D)."""
        theta = self._parameters(parameters, stacked=True)
        errors = theta @ self._design.T - self._targets
        return (np.sum(errors**2, axis=-1) + theta**2 @ self._precision) / 2

    def gradient(self, parameters: ArrayLike, batch: ArrayLike | None = None) -> Floats:
        """∇J = Σ x(ŷ − y) + λw, or its unbiased estimate from the rows in `batch`."""
        theta = self._parameters(parameters)
        X, y, scale = self._batch(batch)
        return scale * (X.T @ (X @ theta - y)) + self._precision * theta

    def hessian(self) -> Floats:
        """The curvature Σ xxᵀ + λI, (1 + D, 1 + D), which is the same everywhere."""
        return self._design.T @ self._design + np.diag(self._precision)


def fit_least_squares(X: ArrayLike, y: ArrayLike) -> LinearModel:
    """Minimise ½ Σ r² for X (N, D) and y (N,) or (N, K). Of equal fits, take the shortest w."""
    return fit_ridge(X, y, 0)


def fit_ridge(X: ArrayLike, y: ArrayLike, lam: float) -> LinearModel:
    """Minimise ½ Σ r² + (λ/2)‖w‖² for X (N, D) and y (N,) or (N, K).

    The K columns of y are K separate fits, for little more than the price of one.
    """
    X, y, lam = as_features(X), as_targets(y), as_number("lam", lam, at_least=0)
    check_lengths(X, y)
    # The best plane passes through the means, so centring takes the intercept out of the problem.
    (X, x_mean), (y, y_mean) = centre(X), centre(y)
    weights = solve_ridge(X, y, lam, x_mean)
    return LinearModel(weights, y_mean - x_mean @ weights)


def soft_threshold(z: ArrayLike, threshold: ArrayLike) -> Floats:
    """Move z towards zero by `threshold`, and stop there: argmin of ½(w − z)² + threshold·|w|."""
    z, threshold = as_floats("z", z), as_nonnegative("threshold", threshold)
    return z - np.clip(z, -threshold, threshold)


def fit_lasso(X: ArrayLike, y: ArrayLike, lam: float, *, max_steps: int = 5000) -> LinearModel:
    """Minimise ½ Σ r² + λ‖w‖₁ for X (N, D) and y (N,), by coordinate descent.

    Warns if `max_steps` are too few to reach the minimum.
    """
    X, y, lam = as_features(X), as_vector("y", y), as_number("lam", lam, at_least=0)
    max_steps = as_integer("max_steps", max_steps, at_least=1)
    check_lengths(X, y)
    if lam == 0:
        return fit_least_squares(X, y)
    (X, x_mean), (y, y_mean) = centre(X), centre(y)
    # With columns of length 1, each weight's best value given the others is a soft threshold.
    lengths = column_lengths(X)
    X, thresholds = X / lengths, lam / lengths
    w = np.zeros(X.shape[1])
    for step in range(max_steps + 1):
        best = soft_threshold(w + X.T @ (y - X @ w), thresholds)
        j = np.argmax(np.abs(best - w))
        if abs(best[j] - w[j]) <= 1e-14 * (np.linalg.norm(y) + np.abs(w).sum()):
            break  # No single weight can do better, and so neither can several.
        if step == max_steps:
            message = f"The lasso did not converge in {max_steps} steps; raise max_steps or lam."
            warnings.warn(message, RuntimeWarning, stacklevel=2)
            break
        w[j] = best[j]
        # One weight at a time would zigzag for millions of steps on correlated features.
        w = descend_with_fixed_signs(X, y, w, thresholds)
    return LinearModel(w / lengths, y_mean - x_mean @ (w / lengths))


@dataclass(frozen=True, eq=False)
class Posterior:
    """A Gaussian over (intercept, weights), with mean (1 + D,)."""

    mean: Floats
    _root: Floats

    @property
    def covariance(self) -> Floats:
        """Shape (1 + D, 1 + D)."""
        return self._root @ self._root.T

    def sample(self, n: int, rng: Seed) -> LinearModel:
        """n draws, as one model with weights (D, n): its `predict` gives a column per draw."""
        normal = as_generator(rng).standard_normal((as_integer("n", n, at_least=1), len(self.mean)))
        draws = self.mean + normal @ self._root.T
        return LinearModel(draws[:, 1:].T, draws[:, 0])


def fit_posterior(X: ArrayLike, y: ArrayLike, lam: float, noise: float = 1) -> Posterior:
    """The posterior whose mean is the ridge fit, when the noise has standard deviation σ.

    The prior is flat on the intercept and Gaussian with precision λ/σ² on each weight.
    """
    noise = as_number("noise", noise, above=0)
    mean = fit_ridge(X, as_vector("y", y), lam).parameters
    X = as_features(X)
    # The covariance is σ²(AᵀA)⁻¹ = σ²R⁻¹R⁻ᵀ, where A = QR is the design above the prior's rows.
    prior = np.sqrt(lam) * np.eye(len(mean))[1:]
    A = np.vstack([np.column_stack([np.ones(len(X)), X]), prior])
    if np.linalg.matrix_rank(A / column_lengths(A)) < len(mean):
        raise ValueError(f"X leaves some weights undetermined with lam = {lam:g}; raise lam.")
    R = np.linalg.qr(A, mode="r")
    # Fixing the signs makes the draws from one seed move smoothly with the data and λ.
    return Posterior(mean, noise * np.linalg.inv(R) * np.sign(np.diag(R)))


def polynomial_features(x: ArrayLike, degree: int) -> Floats:
    """The columns x, x², …, x^degree: (N, degree). The intercept plays the part of x⁰.

    Degree 0 gives one column of zeros, on which every fit is a constant.
    """
    x, degree = as_vector("x", x), as_integer("degree", degree)
    return np.vander(x, degree + 1, increasing=True)[:, 1:] if degree else np.zeros((len(x), 1))


def legendre_features(x: ArrayLike, degree: int, interval: ArrayLike = (-1, 1)) -> Floats:
    """Legendre polynomials P₁ … P_degree on `interval`, shaped like `polynomial_features`.

    They make the same curves as the powers do, but are nearly uncorrelated, so a fit of high
    degree stays accurate. A penalty on their weights is a different penalty, though.
    """
    x, degree, ends = (
        as_vector("x", x),
        as_integer("degree", degree),
        as_vector("interval", interval),
    )
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise ValueError(f"interval is {ends.tolist()}; pass (low, high) with low below high.")
    if degree == 0:
        return polynomial_features(x, 0)
    return np.polynomial.legendre.legvander(2 * (x - ends.mean()) / np.ptp(ends), degree)[:, 1:]


@dataclass(frozen=True, eq=False)
class Standardizer:
    """The mean (D,) and standard deviation (D,) of each feature in the training data."""

    mean: Floats
    scale: Floats

    def transform(self, X: ArrayLike) -> Floats:
        """X (N, D) in standard deviations from the training mean."""
        return (as_features(X, len(self.mean)) - self.mean) / self.scale


def fit_standardizer(X: ArrayLike) -> Standardizer:
    """Measure the training features X (N, D). A constant feature gets the scale 1."""
    centred, mean = centre(as_features(X))
    return Standardizer(mean, column_lengths(centred / np.sqrt(len(centred))))
