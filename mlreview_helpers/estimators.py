"""Maximum likelihood for four families, and priors on a Gaussian's mean and on a rate.

The data x have shape (N,). A log-likelihood is summed over them, and is given for each value of
the parameter at once.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ._numerics import checks
from ._numerics.checks import Floats
from ._numerics.special import xlogy
from .linear import gaussian_log_density

__all__ = [
    "Gamma",
    "Gaussian",
    "exponential_log_likelihood",
    "exponential_mle",
    "gaussian_log_likelihood",
    "gaussian_mle",
    "poisson_log_likelihood",
    "poisson_mle",
    "poisson_pmf",
    "uniform_log_likelihood",
    "uniform_mle",
]


def gaussian_log_likelihood(mean: ArrayLike, variance: ArrayLike, x: ArrayLike) -> Floats:
    """−(N/2) log(2πσ²) − Σ (x − μ)² / (2σ²). The mean and the variance broadcast together."""
    checks.check_same_entries(mean=mean, variance=variance)
    mean, variance = checks.as_floats("mean", mean), _positive("variance", variance)
    x = checks.as_vector("x", x)
    if any(1 != m != v != 1 for m, v in zip(mean.shape[::-1], variance.shape[::-1], strict=False)):
        raise ValueError(
            f"mean has shape {mean.shape} and variance has shape {variance.shape}; "
            "for a table of every pair, make one of them a column."
        )
    # Σ (x − μ)² = N (x̄ − μ)² + Σ (x − x̄)², which spares a pass over x for each μ.
    squares = len(x) * ((x.mean() - mean) ** 2 + x.var())
    return -len(x) / 2 * np.log(2 * np.pi * variance) - squares / (2 * variance)


def gaussian_mle(x: ArrayLike) -> tuple[float, float]:
    """The mean x̄ and the variance Σ (x − x̄)² / N, which is not the unbiased one.

    >>> gaussian_mle([2, 4, 4, 5, 7, 8])
    (5.0, 4.0)
    """
    x = checks.as_vector("x", x)
    if x.min() == x.max():
        raise ValueError(f"Every x is {x[0]:g}, so the likelihood grows for ever as σ shrinks.")
    with np.errstate(over="ignore", invalid="ignore"):
        variance = float(np.mean((x - x.mean()) ** 2))
    if not 0 < variance < math.inf:
        raise ValueError("The variance of x is too large or small for a float; change its unit.")
    return float(x.mean()), variance


def poisson_pmf(rate: float, x: ArrayLike) -> Floats:
    """λˣ exp(−λ) / x! for each count x, worked in logs so that x! cannot overflow."""
    rate, x = checks.as_number("rate", rate, at_least=0), _whole(checks.as_nonnegative("x", x))
    return np.exp(xlogy(x, rate) - rate - _log_factorials(x))


def poisson_log_likelihood(rate: ArrayLike, x: ArrayLike) -> Floats:
    """(Σ x) log λ − Nλ − Σ log x!, with 0 log 0 = 0."""
    rate, x = checks.as_nonnegative("rate", rate), _counts(x)
    return xlogy(x.sum(), rate) - len(x) * rate - _log_factorials(x).sum()


def poisson_mle(x: ArrayLike) -> float:
    """The rate x̄.

    >>> poisson_mle([3, 0, 2, 4, 1])
    2.0
    """
    return float(_counts(x).mean())


def exponential_log_likelihood(rate: ArrayLike, x: ArrayLike) -> Floats:
    """N log λ − λ Σ x."""
    rate, x = _positive("rate", rate), _not_negative(x)
    return len(x) * np.log(rate) - rate * x.sum()


def exponential_mle(x: ArrayLike) -> float:
    """The rate 1 / x̄. Its reciprocal, the mean wait, is the scale.

    >>> exponential_mle([0.5, 1.5, 2, 4])
    0.5
    """
    x = _not_negative(x)
    if not x.any():
        raise ValueError("Every x is 0, so the likelihood grows for ever with the rate.")
    return float(1 / x.mean())


def uniform_log_likelihood(theta: ArrayLike, x: ArrayLike) -> Floats:
    """−N log θ if [0, θ] holds every x, and −∞ if not."""
    ends, values = _positive("theta", theta), _not_negative(x)
    holds_all = checks.is_at_most(values.max(), ends, checks.coarsest_float(theta, x))
    return np.where(holds_all, -len(values) * np.log(ends), -np.inf)[()]


def uniform_mle(x: ArrayLike) -> float:
    """The smallest θ for which [0, θ] holds every x.

    >>> uniform_mle([0.5, 1.5, 2, 4])
    4.0
    """
    x = _not_negative(x)
    if not x.any():
        raise ValueError("Every x is 0, so the likelihood grows for ever as θ shrinks.")
    return float(x.max())


@dataclass(frozen=True)
class Gaussian:
    """A belief N(mean, variance) about the mean μ of Gaussian data. Its peak is its mean.

    >>> posterior = Gaussian(0, 1).update([2, 4, 4, 5, 7, 8], noise_variance=4)
    >>> print(posterior, posterior.predictive(noise_variance=4))
    N(3, 0.4) N(3, 4.4)
    """

    mean: float
    variance: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "mean", checks.as_number("mean", self.mean))
        object.__setattr__(self, "variance", checks.as_number("variance", self.variance, above=0))

    def __str__(self) -> str:
        return f"N({self.mean:.10g}, {self.variance:.10g})"

    def update(self, x: ArrayLike, noise_variance: float) -> "Gaussian":
        """The posterior after seeing x, whose variance σ² is known. Precisions add."""
        noise_variance = checks.as_number("noise_variance", noise_variance, above=0)
        if not checks.as_array("x", x).size:
            return self
        x = checks.as_vector("x", x)
        precision = 1 / self.variance + len(x) / noise_variance
        mean = (self.mean / self.variance + x.sum() / noise_variance) / precision
        return Gaussian(mean, 1 / precision)

    def predictive(self, noise_variance: float) -> "Gaussian":
        """The distribution of the next x, which is μ plus noise. Variances add."""
        noise_variance = checks.as_number("noise_variance", noise_variance, above=0)
        return Gaussian(self.mean, self.variance + noise_variance)

    def pdf(self, x: ArrayLike) -> Floats:
        """The density at each x."""
        x = checks.as_floats("x", x)
        return np.exp(gaussian_log_density(x - self.mean, self.variance**0.5))


@dataclass(frozen=True)
class Gamma:
    """A belief ∝ λ^(α − 1) exp(−βλ) about a rate λ. SciPy's `scale` is 1/β.

    >>> posterior = Gamma(2, 1).update(events=10, time=5)
    >>> print(posterior, round(posterior.mode(), 4), posterior.mean())
    Gamma(12, 6) 1.8333 2.0
    """

    alpha: float
    beta: float

    def __post_init__(self) -> None:
        for name in ("alpha", "beta"):
            object.__setattr__(self, name, checks.as_number(name, getattr(self, name), above=0))

    def __str__(self) -> str:
        return f"Gamma({self.alpha:.10g}, {self.beta:.10g})"

    def update(self, events: float, time: float) -> "Gamma":
        """The posterior. N counts are Σ x events in time N; N waits are N events in time Σ x."""
        events = checks.as_number("events", events, at_least=0)
        return Gamma(self.alpha + events, self.beta + checks.as_number("time", time, at_least=0))

    def pdf(self, x: ArrayLike) -> Floats:
        """The density at each x, and 0 below 0."""
        x = checks.as_floats("x", x)
        scaled = self.beta * np.maximum(x, 0)
        log_density = xlogy(self.alpha - 1, scaled) - scaled - math.lgamma(self.alpha)
        return np.where(x >= 0, self.beta * np.exp(log_density), 0.0)[()]

    def mean(self) -> float:
        """The expected λ, which is also the expected next count."""
        return self.alpha / self.beta

    def std(self) -> float:
        """The standard deviation of λ."""
        return self.alpha**0.5 / self.beta

    def mode(self) -> float:
        """The λ of highest density. For α ≤ 1 that is the edge, 0."""
        return max(self.alpha - 1, 0) / self.beta


def _log_factorials(x: Floats) -> Floats:
    counts, places = np.unique(x, return_inverse=True)
    return np.array([math.lgamma(count + 1) for count in counts])[places]


def _positive(name: str, values: ArrayLike) -> Floats:
    array = checks.as_floats(name, values)
    checks.refuse_entries(name, array, array <= 0, "it must be above 0")
    return array


def _not_negative(x: ArrayLike) -> Floats:
    return checks.as_nonnegative("x", checks.as_vector("x", x))


def _counts(x: ArrayLike) -> Floats:
    return _whole(_not_negative(x))


def _whole(x: Floats) -> Floats:
    checks.refuse_entries("x", x, x % 1 != 0, "a count must be a whole number")
    return x
