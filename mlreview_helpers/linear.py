"""Linear regression: least squares, ridge and lasso, and the features they are fitted on.

Every fit minimises ½ Σ (y − ŷ)² plus a penalty on the weights. The intercept is not penalised.
As in lesson 05, A is X after a column of ones, θ = (b, w), and Xc and yc are X and y centred.

A fit's first line checks the inputs, and shifts them towards 0 so that no digits are lost.
At its end, `coordinates` undoes that shift.
"""

import warnings
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ._numerics import checks, inputs
from ._numerics.checks import Floats, Seed
from ._numerics.linear_models import Examples, Training, WeightsAndIntercept, design_matrix
from ._numerics.solvers import (
    descend_with_fixed_signs,
    improvable_weights,
    inverse_root,
    least_squares,
    root_mean_square,
)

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
    """The model ŷ = wᵀx + b, with `weights` w and `intercept` b.

    The weights are (D,) with one intercept, or (D, K) with K intercepts.
    """

    def predict(self, X: ArrayLike) -> Floats:
        """ŷ = Xw + b, of shape (N,) or (N, K) for X (N, D)."""
        X, w, b = self._inputs(X)
        return X @ w + b


def gaussian_log_density(residuals: ArrayLike, noise: ArrayLike) -> Floats:
    """log N(r | 0, σ²) = −r²/(2σ²) − log σ − ½ log 2π, for residuals r and noise σ.

    The arguments broadcast. Summed over the examples, it is the log-likelihood of a regression.
    """
    r, sigma = inputs.entrywise(residuals=residuals, noise=noise)
    return -((r / sigma) ** 2) / 2 - np.log(sigma) - np.log(2 * np.pi) / 2


class Objective(Examples):
    """The cost of ridge regression, J = ½ Σ (y − ŷ)² + (λ/2)‖w‖², as a function of θ = (b, w).

    X is (N, D) and y is (N,). θ has the shape `.shape`, which is (1 + D,). So has `.lam`, which
    holds 0 for the intercept and λ for each weight.
    """

    def __init__(self, X: ArrayLike, y: ArrayLike, lam: float = 0) -> None:
        super().__init__(X, y, checks.as_vector("y", y), lam)

    def cost(self, parameters: ArrayLike) -> Floats:
        """J = ½‖y − Aθ‖² + (λ/2)‖w‖², at one θ or at each θ of a path or grid."""
        theta, A, y = self._inputs(parameters, stacked=True)
        r = y - theta @ A.T
        penalty = theta**2 @ self.lam / 2
        return np.sum(r**2, axis=-1) / 2 + penalty

    def gradient(self, parameters: ArrayLike, batch: ArrayLike | None = None) -> Floats:
        """∇J = Aᵀ(Aθ − y) + λ(0, w), or its unbiased estimate from the rows in `batch`."""
        theta, A, y = self._inputs(parameters, batch)
        scale = self.N / len(y)  # 1 without a batch
        return scale * (A.T @ (A @ theta - y)) + self.lam * theta

    def hessian(self, parameters: ArrayLike | None = None) -> Floats:
        """H = AᵀA + λI at every θ, with no λ for the intercept."""
        return self.A.T @ self.A + np.diag(self.lam)


def fit_least_squares(X: ArrayLike, y: ArrayLike) -> LinearModel:
    """θ = (AᵀA)⁻¹Aᵀy, which minimises ½ Σ (y − ŷ)².

    X is (N, D), and y is (N,) or (N, K). Of several equally good fits, it takes the shortest w.

    >>> fit_least_squares([1, 2, 3, 4, 5], [4, 10, 11, 12, 18]).parameters
    array([2., 3.])
    """
    X, y, coordinates = inputs.for_least_squares(X, y)
    A = design_matrix(X)
    theta = least_squares(A, y)  # θ = (AᵀA)⁻¹Aᵀy: it solves the normal equations AᵀAθ = Aᵀy
    return coordinates.restore(LinearModel(weights=theta[1:], intercept=theta[0]))


def fit_ridge(X: ArrayLike, y: ArrayLike, lam: float) -> LinearModel:
    """w = (XᵀX + λI)⁻¹Xᵀy for centred X and y, and b = ȳ − wᵀx̄. This minimises
    ½ Σ (y − ŷ)² + (λ/2)‖w‖².

    X is (N, D) and y is (N,). For y (N, K) it makes K separate fits.

    >>> fit_ridge([1, 2, 3, 4, 5], [4, 10, 11, 12, 18], lam=5).weights  # 30 / (10 + 5)
    array([2.])
    """
    X, y, lam, coordinates = inputs.for_ridge(X, y, lam)
    Xc, yc = X - X.mean(axis=0), y - y.mean(axis=0)
    # As in lesson 05, the penalty equals D imagined examples with features √λ I and targets 0.
    # Least squares on all the rows gives the formula, more accurately than forming XcᵀXc.
    D = X.shape[1]
    rows = np.concatenate([Xc, np.sqrt(lam) * np.eye(D)])
    targets = np.concatenate([yc, np.zeros((D, *y.shape[1:]))])
    w = least_squares(rows, targets)  # w = (XcᵀXc + λI)⁻¹Xcᵀyc
    b = y.mean(axis=0) - X.mean(axis=0) @ w
    return coordinates.restore(LinearModel(w, b))


def soft_threshold(z: ArrayLike, threshold: ArrayLike) -> Floats:
    """S(z, λ) = sign(z) max(|z| − λ, 0) for the threshold λ. It minimises ½(w − z)² + λ|w|."""
    z, lam = inputs.for_threshold(z, threshold)
    return np.sign(z) * np.maximum(np.abs(z) - lam, 0) + 0.0  # Adding 0 turns −0 into 0.


def fit_lasso(X: ArrayLike, y: ArrayLike, lam: float, *, max_steps: int = 5000) -> LinearModel:
    """Minimise ½ Σ (y − ŷ)² + λ‖w‖₁ by coordinate descent: w_d ← S(X_dᵀu, λ) / ‖X_d‖², where X_d
    is a centred column and u is what the other columns leave unexplained.

    X is (N, D) and y is (N,). It warns if `max_steps` are too few.

    >>> fit_lasso([1, 2, 3, 4, 5], [4, 10, 11, 12, 18], lam=5).weights  # (30 − 5) / 10
    array([2.5])
    """
    X, y, lam, max_steps, coordinates = inputs.for_lasso(X, y, lam, max_steps)
    Xc, yc = X - X.mean(axis=0), y - y.mean()
    w = np.zeros(X.shape[1])
    steps = 0
    improvable = improvable_weights(Xc, yc, w, lam)  # those whose change would lower the cost
    while improvable.size and steps < max_steps:
        r = yc - Xc @ w
        for d in improvable:
            X_d = Xc[:, d]
            u = r + X_d * w[d]
            w[d] = soft_threshold(X_d @ u, lam) / (X_d @ X_d)
            r = u - X_d * w[d]
        # Only for speed: on correlated features, one weight at a time makes slow progress.
        w = descend_with_fixed_signs(Xc, yc, w, lam)
        improvable = improvable_weights(Xc, yc, w, lam)
        steps += 1
    if improvable.size:
        message = f"The lasso did not converge in {max_steps} steps; raise max_steps or lam."
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    b = y.mean() - X.mean(axis=0) @ w
    return coordinates.restore(LinearModel(w, b))


@dataclass(frozen=True, eq=False)
class Posterior:
    """The Gaussian N(`mean`, `covariance`) over θ = (b, w), as `fit_posterior` returns it."""

    mean: Floats
    _root: Floats
    _training: Training = field(default=Training(), repr=False)

    @property
    def covariance(self) -> Floats:
        """σ²(AᵀA + λI)⁻¹, with no λ for the intercept. Its shape is (1 + D, 1 + D)."""
        return self._root @ self._root.T

    def sample(self, n: int, rng: Seed) -> LinearModel:
        """n draws θ = mean + Rε, where RRᵀ is the covariance and ε is standard normal.

        They come as one model with weights (D, n), whose `predict` gives a column for each draw.
        """
        n, rng = checks.as_integer("n", n, at_least=1), checks.as_generator(rng)
        theta = self.mean + rng.standard_normal((n, len(self.mean))) @ self._root.T
        return LinearModel(theta[:, 1:].T, theta[:, 0], _training=self._training)


def fit_posterior(X: ArrayLike, y: ArrayLike, lam: float, noise: float = 1) -> Posterior:
    """The posterior over θ for noise σ: a Gaussian whose mean is the ridge fit, and whose
    covariance is σ²(AᵀA + λI)⁻¹, with no λ for the intercept.

    The prior is Gaussian with precision λ/σ² on each weight. It is flat on b.

    >>> posterior = fit_posterior([1, 2, 3, 4, 5], [4, 10, 11, 12, 18], lam=5, noise=3)
    >>> print(f"{posterior.mean[1]:.1f}, {posterior.covariance[1, 1]:.1f}")  # 30/15, 3²/15
    2.0, 0.6
    """
    A, lam, sigma, coordinates = inputs.for_posterior(X, y, lam, noise)
    mean = fit_ridge(X, y, lam).parameters
    # As in fit_ridge, the penalty is D imagined examples. With them, rowsᵀrows = AᵀA + λI.
    rows = np.concatenate([A, np.sqrt(lam) * np.eye(len(mean))[1:]])
    R = sigma * inverse_root(rows)  # The covariance is RRᵀ = σ²(AᵀA + λI)⁻¹.
    return Posterior(mean, *coordinates.restore_root(R))


def polynomial_features(x: ArrayLike, degree: int) -> Floats:
    """The columns x, x², …, x^degree. The intercept plays the part of x⁰.

    The shape is (N, degree). Degree 0 gives one column of zeros, on which every fit is a constant.
    """
    x, degree = checks.as_vector("x", x), checks.as_integer("degree", degree)
    powers = np.vander(x, degree + 1, increasing=True)  # the columns 1, x, x², …, x^degree
    return powers[:, 1:] if degree else np.zeros((len(x), 1))


def legendre_features(x: ArrayLike, degree: int, interval: ArrayLike = (-1, 1)) -> Floats:
    """The Legendre polynomials P₁(t), …, P_degree(t), where t is x with `interval` mapped to ±1.

    They make the same curves as `polynomial_features`, but are nearly uncorrelated, so a fit of
    high degree stays accurate. A penalty on their weights is a different penalty, though.
    """
    x, degree, ends = inputs.for_legendre(x, degree, interval)
    t = 2 * (x - ends.mean()) / np.ptp(ends)
    P = np.polynomial.legendre.legvander(t, degree)  # the columns 1, P₁(t), …, P_degree(t)
    return P[:, 1:] if degree else np.zeros((len(x), 1))


@dataclass(frozen=True, eq=False)
class Standardizer:
    """The `mean` and the standard deviation, `scale`, of each feature in the training data."""

    mean: Floats
    scale: Floats
    _training: Training = field(default=Training(), repr=False)

    def transform(self, X: ArrayLike) -> Floats:
        """(X − mean) / scale: each feature in standard deviations from its training mean."""
        X, mean = self._training.shift(X, self.mean)
        return (X - mean) / self.scale


def fit_standardizer(X: ArrayLike) -> Standardizer:
    """Each feature's mean x̄ = Σ x / N and standard deviation √(Σ (x − x̄)² / N).

    X is (N, D). A constant feature gets the scale 1.
    """
    X, coordinates = inputs.for_standardizer(X)
    mean = X.mean(axis=0)
    std = root_mean_square(X - mean)  # √(Σ (x − x̄)² / N)
    mean, training = coordinates.restore_mean(mean)
    return Standardizer(mean, std, training)
