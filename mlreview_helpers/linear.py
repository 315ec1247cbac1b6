"""Linear regression: least squares, ridge and lasso, and the features they are fitted on.

Every fit minimises ½ Σ (y − ŷ)² plus a penalty on the weights. The intercept is not penalised.
As in lesson 05, A is X after a column of ones, and θ is the intercept followed by the weights.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ._numerics import checks
from ._numerics.centring import Centred, Training, centre, column_lengths
from ._numerics.checks import Floats, Seed
from ._numerics.linear_models import PenalisedObjective, WeightsAndIntercept
from ._numerics.solvers import inverse_root, solve_lasso, solve_ridge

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
class LinearModel(WeightsAndIntercept):
    """ŷ = wᵀx + b. Weights (D,) and one intercept, or weights (D, K) and K intercepts."""

    def predict(self, X: ArrayLike) -> Floats:
        """Predictions (N,) or (N, K) for X (N, D)."""
        return self._weighted_sum(X)


def gaussian_log_density(residuals: ArrayLike, noise: ArrayLike) -> Floats:
    """log N(r | 0, σ²) for each residual r and standard deviation σ, which broadcast together.

    Summed over the examples, it is the log-likelihood of a regression.
    """
    r, sigma = checks.as_floats("residuals", residuals), checks.as_floats("noise", noise)
    checks.check_same_entries(residuals=residuals, noise=noise)
    checks.refuse_entries("noise", sigma, sigma <= 0, "a standard deviation must be above 0")
    return -((r / sigma) ** 2) / 2 - np.log(sigma) - np.log(2 * np.pi) / 2


class Objective(PenalisedObjective):
    """J = ½ Σ (ŷ − y)² + (λ/2)‖w‖², for X (N, D) and y (N,).

    Parameters have the shape `.shape`, which is (1 + D,): the intercept, then the weights.
    """

    def __init__(self, X: ArrayLike, y: ArrayLike, lam: float = 0) -> None:
        super().__init__(X, y, checks.as_vector("y", y), lam)

    @staticmethod
    def summed_loss(theta: Floats, A: Floats, y: Floats) -> Floats:
        return np.sum((y - theta @ A.T) ** 2, axis=-1) / 2

    @staticmethod
    def loss_gradient(theta: Floats, A: Floats, y: Floats) -> Floats:
        return A.mT @ (A @ theta - y)  # .mT is .T, for each of a stack of designs too

    def hessian(self, parameters: ArrayLike | None = None) -> Floats:
        """The curvature Σ xxᵀ + λI, (1 + D, 1 + D), which is the same for all parameters."""
        return self._A.T @ self._A + np.diag(self._lam)


def fit_least_squares(X: ArrayLike, y: ArrayLike) -> LinearModel:
    """Minimise ½ Σ r² for X (N, D) and y (N,) or (N, K): the normal equations AᵀAθ = Aᵀy.

    The body is ridge with λ = 0, which also copes with equally good fits: it takes the shortest w.

    >>> fit_least_squares([1, 2, 3, 4, 5], [4, 10, 11, 12, 18]).parameters
    array([2., 3.])
    """
    return fit_ridge(X, y, 0)


def fit_ridge(X: ArrayLike, y: ArrayLike, lam: float) -> LinearModel:
    """Minimise ½ Σ r² + (λ/2)‖w‖² for X (N, D) and y (N,), or K separate fits for y (N, K).

    For centred X and y, w = (XᵀX + λI)⁻¹Xᵀy. Then b = ȳ − wᵀx̄.
    The body calls a solver, because forming XᵀX would lose twice as many digits.

    >>> fit_ridge([1, 2, 3, 4, 5], [4, 10, 11, 12, 18], lam=5).weights  # 30 / (10 + 5)
    array([2.])
    """
    # The best plane passes through the means, so centring takes the intercept out of the problem.
    features, (targets, y_mean) = Centred(X), centre(checks.as_targets(y))
    checks.check_paired(X, y)
    weights = solve_ridge(features, targets, checks.as_number("lam", lam, at_least=0))
    return LinearModel(**features.model(weights, y_mean))


def soft_threshold(z: ArrayLike, threshold: ArrayLike) -> Floats:
    """Move z towards zero by `threshold`, and stop there: argmin of ½(w − z)² + threshold·|w|."""
    values, limit = checks.as_floats("z", z), checks.as_nonnegative("threshold", threshold)
    checks.check_same_entries(z=z, threshold=threshold)
    is_within = checks.is_at_most(np.abs(values), limit, checks.coarsest_float(z, threshold))
    return np.where(is_within, 0.0, values - np.sign(values) * limit)[()]


def fit_lasso(X: ArrayLike, y: ArrayLike, lam: float, *, max_steps: int = 5000) -> LinearModel:
    """Minimise ½ Σ r² + λ‖w‖₁ for X (N, D) and y (N,). Warns if `max_steps` are too few.

    Coordinate descent repeats w_d ← soft_threshold(x_dᵀr, λ) / x_dᵀx_d, where x_d is a centred
    column and r is what the other columns leave unexplained.
    The body calls a solver, because one weight at a time zigzags on correlated features.

    >>> fit_lasso([1, 2, 3, 4, 5], [4, 10, 11, 12, 18], lam=5).weights  # (30 − 5) / 10
    array([2.5])
    """
    features, (targets, y_mean) = Centred(X), centre(checks.as_vector("y", y))
    checks.check_paired(X, y)
    lam = checks.as_number("lam", lam, at_least=0)
    max_steps = checks.as_integer("max_steps", max_steps, at_least=1)
    if lam == 0:
        return fit_least_squares(X, y)
    weights = solve_lasso(features.X, targets, lam, soft_threshold, max_steps)
    return LinearModel(**features.model(weights, y_mean))


@dataclass(frozen=True, eq=False)
class Posterior:
    """A Gaussian over (intercept, weights), with mean (1 + D,)."""

    mean: Floats
    _covariance_root: Floats
    _training: Training = field(default=Training(), repr=False)

    @property
    def covariance(self) -> Floats:
        """Shape (1 + D, 1 + D)."""
        return self._covariance_root @ self._covariance_root.T

    def sample(self, n: int, rng: Seed) -> LinearModel:
        """n draws, as one model with weights (D, n): its `predict` gives a column per draw."""
        normal = checks.as_generator(rng).standard_normal(
            (checks.as_integer("n", n, at_least=1), len(self.mean))
        )
        draws = self.mean + normal @ self._covariance_root.T
        return LinearModel(draws[:, 1:].T, draws[:, 0], _training=self._training)


def fit_posterior(X: ArrayLike, y: ArrayLike, lam: float, noise: float = 1) -> Posterior:
    """The posterior for noise σ: the ridge fit is its mean, and σ²(AᵀA + λI)⁻¹ its covariance.

    The prior is Gaussian with precision λ/σ² on each weight. It is flat on b, so λI spares b.
    The body finds a square root of the covariance, which is more accurate and gives the draws.

    >>> posterior = fit_posterior([1, 2, 3, 4, 5], [4, 10, 11, 12, 18], lam=5, noise=3)
    >>> print(f"{posterior.mean[1]:.1f}, {posterior.covariance[1, 1]:.1f}")  # 30/15, 3²/15
    2.0, 0.6
    """
    checks.as_vector("y", y)
    features, mean = Centred(X), fit_ridge(X, y, lam).parameters
    root = checks.as_number("noise", noise, above=0) * inverse_root(features, lam)
    return Posterior(mean, root, Training(features.columns))


def polynomial_features(x: ArrayLike, degree: int) -> Floats:
    """The columns x, x², …, x^degree: (N, degree). The intercept plays the part of x⁰.

    Degree 0 gives one column of zeros, on which every fit is a constant.
    """
    x, degree = checks.as_vector("x", x), checks.as_integer("degree", degree)
    return np.vander(x, degree + 1, increasing=True)[:, 1:] if degree else np.zeros((len(x), 1))


def legendre_features(x: ArrayLike, degree: int, interval: ArrayLike = (-1, 1)) -> Floats:
    """Legendre polynomials P₁ … P_degree on `interval`, shaped like `polynomial_features`.

    They make the same curves as the powers do, but are nearly uncorrelated, so a fit of high
    degree stays accurate. A penalty on their weights is a different penalty, though.
    """
    x, degree = checks.as_vector("x", x), checks.as_integer("degree", degree)
    ends = checks.as_vector("interval", interval)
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
    _training: Training = field(default=Training(), repr=False)

    def transform(self, X: ArrayLike) -> Floats:
        """X (N, D) in standard deviations from the training mean."""
        X = checks.as_features(X, len(self.mean), self._training.columns)
        return (X - self.mean - self._training.correction) / self.scale


def fit_standardizer(X: ArrayLike) -> Standardizer:
    """Measure the training features X (N, D). A constant feature gets the scale 1."""
    features = Centred(X)
    scale = column_lengths(features.X / np.sqrt(len(features.X)))
    correction = features.offset - (features.mean - features.origin)
    return Standardizer(features.mean, scale, Training(features.columns, None, correction))
