"""Classifiers made by Bayes' rule: P(c | x) ∝ π_c p(x | c), where π_c is the prior of class c.

`times(a, b)` is a × b, except that 0 × ∞ is 0. That makes 0 log 0 = 0.
A final `[()]` turns an array that holds a single number into that number.
"""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ._numerics import checks
from ._numerics.checks import Floats, Labels, bayes_rule
from ._numerics.special import Quadratic, logit, normal_mass, scaled_product, times
from .softmax import one_hot, softmax

__all__ = [
    "NaiveBayesModel",
    "TwoGaussians",
    "class_posterior",
    "cost_threshold",
    "fit_naive_bayes",
    "smoothed_share",
]


def class_posterior(prior: ArrayLike, likelihood: ArrayLike) -> Floats:
    """P(c | x) = π_c p(x | c) / Σ_k π_k p(x | k), for the prior (C,) and likelihood (..., C).

    >>> class_posterior([0.99, 0.01], [0.05, 0.9]).round(6)
    array([0.846154, 0.153846])
    """
    prior, likelihood = bayes_rule.as_prior_and_likelihood(prior, likelihood)
    joint = scaled_product(prior, likelihood)  # prior * likelihood, scaled against underflow
    return joint / joint.sum(axis=-1, keepdims=True)


def cost_threshold(*, false_alarm: float, miss: float) -> float:
    """L_alarm / (L_alarm + L_miss): above this P(1 | x) it is cheaper to say 1, given the costs L.

    >>> cost_threshold(false_alarm=1, miss=9)
    0.1
    """
    L_alarm, L_miss = checks.as_numbers({"false_alarm": false_alarm, "miss": miss}, above=0)
    return L_alarm / (L_alarm + L_miss)


@dataclass(frozen=True, init=False)
class TwoGaussians:
    """Classes 0 and 1 with p(x | c) = N(x | μ_c, σ_c²), where `sds` holds σ and `prior` is π₁.

    >>> classes = TwoGaussians(means=(0, 2), sds=(1, 1), prior=0.5)
    >>> classes.boundary(), round(classes.bayes_error(), 4)
    (array([1.]), 0.1587)
    """

    means: tuple[float, ...]
    sds: tuple[float, ...]
    prior: float

    def __init__(self, means: ArrayLike, sds: ArrayLike = (1, 1), prior: float = 0.5) -> None:
        means, sds, prior = bayes_rule.as_two_gaussians(means, sds, prior)
        checks.set_fields(self, means=means, sds=sds, prior=prior)

    def log_joint(self, x: ArrayLike) -> Floats:
        """log π_c − log(σ_c √(2π)) − (x − μ_c)² / (2σ_c²), for c = 0, 1 along a new last axis."""
        x, mu, sigma = checks.as_floats("x", x)[..., None], self.means, np.array(self.sds)
        log_likelihood = -np.log(sigma * np.sqrt(2 * np.pi)) - ((x - mu) / sigma) ** 2 / 2
        return np.log([1 - self.prior, self.prior]) + log_likelihood

    def posterior(self, x: ArrayLike) -> Floats:
        """P(1 | x) = π₁ p(x | 1) / (π₀ p(x | 0) + π₁ p(x | 1)) for each x."""
        posterior = softmax(self.log_joint(x))  # The softmax of logs is joint / Σ joint.
        return posterior[..., 1][()]

    def boundary(self, threshold: float = 0.5) -> Floats:
        """Each x where z = log(π₁/π₀) + log(σ₀/σ₁) + (x − μ₀)²/(2σ₀²) − (x − μ₁)²/(2σ₁²) crosses
        the log-odds of the threshold, in order: none, one or two."""
        return self._log_odds_minus(threshold).roots()

    def _log_odds_minus(self, threshold: float) -> Quadratic:
        """z − logit(threshold), multiplied out as a₂x² + a₁x + a₀. With equal σ it is a line."""
        threshold = checks.as_number("threshold", threshold, above=0, below=1)
        sigma0, sigma1 = self.sds
        # Measuring x from the narrower class's mean keeps the most digits.
        origin = self.means[0] if sigma0 <= sigma1 else self.means[1]
        mu0, mu1 = (mean - origin for mean in self.means)
        log_ratios = float(logit(self.prior) - logit(threshold)) + math.log(sigma0 / sigma1)
        # log_ratios + (x − μ₀)²/(2σ₀²) − (x − μ₁)²/(2σ₁²), by powers of x:
        a2 = 1 / (2 * sigma0**2) - 1 / (2 * sigma1**2)
        a1 = mu1 / sigma1**2 - mu0 / sigma0**2
        a0 = log_ratios + mu0**2 / (2 * sigma0**2) - mu1**2 / (2 * sigma1**2)
        return Quadratic(a2, a1, a0, origin)

    def error_rates(self, threshold: float = 0.5) -> tuple[float, float]:
        """P(say 1 | class 0) and P(say 0 | class 1), if we say 1 where P(1 | x) > threshold. Each
        sums Φ((high − μ_c)/σ_c) − Φ((low − μ_c)/σ_c) over the intervals where we do not say c."""
        say_zero, say_one = self._log_odds_minus(threshold).intervals_by_sign()
        (mu0, mu1), (sigma0, sigma1) = self.means, self.sds
        # normal_mass(a, b) is Φ(b) − Φ(a).
        false_alarms = [normal_mass((lo - mu0) / sigma0, (hi - mu0) / sigma0) for lo, hi in say_one]
        misses = [normal_mass((lo - mu1) / sigma1, (hi - mu1) / sigma1) for lo, hi in say_zero]
        return math.fsum(false_alarms), math.fsum(misses)

    def bayes_error(self) -> float:
        """∫ min(π₀ p(x | 0), π₁ p(x | 1)) dx = π₀ P(say 1 | class 0) + π₁ P(say 0 | class 1)."""
        false_alarms, misses = self.error_rates()
        return (1 - self.prior) * false_alarms + self.prior * misses


def smoothed_share(count: ArrayLike, total: ArrayLike, alpha: ArrayLike = 1) -> Floats:
    """(count + α) / (total + 2α): the predictive probability under a Beta(α, α) prior.

    Arrays broadcast as in NumPy, so a table with a row for each class needs a column of totals.
    A pandas series of totals goes with a frame's rows, unless it is labelled by the columns.

    >>> smoothed_share([3, 0], 4).round(4)
    array([0.6667, 0.1667])
    """
    count, total, alpha = bayes_rule.as_count_and_total(count, total, alpha)
    return (count + alpha) / (total + 2 * alpha)


@dataclass(frozen=True, eq=False)
class NaiveBayesModel:
    """p(x | c) = ∏ θ_cd^x_d (1 − θ_cd)^(1 − x_d), where θ_cd = P(feature d is 1 | class c).

    `classes` and `prior` have shape (C,), and `theta` (C, D).
    """

    classes: Labels
    prior: Floats
    theta: Floats
    _columns: checks.Columns | None = field(default=None, kw_only=True, repr=False)

    def __post_init__(self) -> None:
        if self._columns is None and hasattr(self.theta, "columns"):
            checks.set_fields(self, _columns=checks.columns_of(self.theta))
        classes, prior, theta = bayes_rule.as_class_tables(self.classes, self.prior, self.theta)
        checks.set_fields(self, classes=classes, prior=prior, theta=theta)

    @np.errstate(divide="ignore")  # log 0 = −∞
    def log_joint(self, X: ArrayLike) -> Floats:
        """log π_c + Σ_d (x_d log θ_cd + (1 − x_d) log(1 − θ_cd)): (N, C) for X (N, D) of 0 or 1."""
        X = bayes_rule.as_binary_features(X, self.theta.shape[1], self._columns)
        log_likelihoods = [
            np.sum(times(X, np.log(theta_c)) + times(1 - X, np.log(1 - theta_c)), axis=1)
            for theta_c in self.theta
        ]
        return np.log(self.prior) + np.transpose(log_likelihoods)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """P(c | x) = π_c p(x | c) / Σ_k π_k p(x | k): (N, C), a column for each of `classes`."""
        log_joint = self.log_joint(X)
        bayes_rule.check_possible(log_joint > -np.inf, "Smooth the counts, with alpha > 0.")
        return softmax(log_joint)  # joint / Σ joint

    def predict(self, X: ArrayLike) -> Labels:
        """The class c with the largest P(c | x), for each example: (N,)."""
        return self.classes[self.predict_proba(X).argmax(axis=1)]


def fit_naive_bayes(X: ArrayLike, y: ArrayLike, alpha: float = 1) -> NaiveBayesModel:
    """π_c = N_c / N and θ_cd = (N_cd + α) / (N_c + 2α), if N_cd of the N_c examples of class c have
    feature d. X (N, D) holds 0s and 1s.

    >>> fit_naive_bayes([1, 1, 0, 0, 0], ["spam", "spam", "spam", "other", "other"]).theta
    array([[0.25],
           [0.6 ]])
    """
    features, classes, label_index, alpha = bayes_rule.as_training_set(X, y, alpha)
    in_class = one_hot(label_index)
    N_c = in_class.sum(axis=0)
    N_cd = in_class.T @ features
    prior = N_c / len(features)
    theta = (N_cd + alpha) / (N_c[:, None] + 2 * alpha)
    return NaiveBayesModel(classes, prior, theta, _columns=checks.columns_of(X))
