"""Classifiers made by Bayes' rule: P(class | x) ∝ P(class) p(x | class)."""

import itertools
import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ._numerics import checks
from ._numerics.checks import Floats, Labels
from ._numerics.special import logit, xlogy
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
    """Prior (C,) times likelihood (..., C), divided by its sum over the classes.

    >>> class_posterior([0.99, 0.01], [0.05, 0.9]).round(6)
    array([0.846154, 0.153846])
    """
    if not checks.as_floats("prior", prior).ndim:
        raise ValueError("prior is one number; give one per class, as in [1 - p, p].")
    given, wanted = checks.names_of(likelihood), checks.names_of(prior)
    prior = checks.as_distribution("prior", prior)
    likelihood = checks.as_nonnegative("likelihood", likelihood)
    if likelihood.shape[-1:] != prior.shape:
        raise ValueError(
            f"prior has shape {prior.shape} and likelihood has shape {likelihood.shape}; "
            "give one of each per class."
        )
    # This refuses classes in an order that nobody chose, unless both sides name them.
    checks.same_outcomes(prior=(prior, wanted), likelihood=(np.ones(len(prior)), given[-1:]))
    if given and wanted:
        order = checks.column_order("likelihood", given[-1].labels, wanted[0].labels)
        likelihood = likelihood[..., order]
    return _normalised(xlogy(1, prior) + xlogy(1, likelihood), "Check the zeros in both.")


def cost_threshold(*, false_alarm: float, miss: float) -> float:
    """The P(class 1 | x) above which it is cheaper to say 1, given the cost of each mistake.

    >>> cost_threshold(false_alarm=1, miss=9)
    0.1
    """
    false_alarm = checks.as_number("false_alarm", false_alarm, above=0)
    return false_alarm / (false_alarm + checks.as_number("miss", miss, above=0))


@dataclass(frozen=True, init=False)
class TwoGaussians:
    """Classes 0 and 1 with these means and standard deviations. `prior` is P(class 1).

    >>> classes = TwoGaussians(means=(0, 2), sds=(1, 1), prior=0.5)
    >>> classes.boundary(), round(classes.bayes_error(), 4)
    (array([1.]), 0.1587)
    """

    means: tuple[float, ...]
    sds: tuple[float, ...]
    prior: float

    def __init__(self, means: ArrayLike, sds: ArrayLike = (1, 1), prior: float = 0.5) -> None:
        for name, given in (("means", means), ("sds", sds)):
            pair = checks.as_vector(name, given)
            if len(pair) != 2:
                raise ValueError(f"{name} has {len(pair)} entries; give class 0's, then class 1's.")
            if any(names.shuffled for names in checks.names_of(given)[:1]):
                raise ValueError(f"{name} lists class 1 first; pass {name}.sort_index().")
            object.__setattr__(self, name, tuple(pair.tolist()))
        checks.check_same_rows(means=means, sds=sds)
        checks.as_number("each of sds", min(self.sds), above=0)
        object.__setattr__(self, "prior", checks.as_number("prior", prior, above=0, below=1))

    def log_joint(self, x: ArrayLike) -> Floats:
        """log P(class) + log p(x | class): (..., 2) for x (...)."""
        sds, priors = np.array(self.sds), np.array([1 - self.prior, self.prior])
        standard = (checks.as_floats("x", x)[..., None] - self.means) / sds
        return np.log(priors / (sds * np.sqrt(2 * np.pi))) - standard**2 / 2

    def posterior(self, x: ArrayLike) -> Floats:
        """P(class 1 | x) for each x."""
        return softmax(self.log_joint(x))[..., 1][()]

    def boundary(self, threshold: float = 0.5) -> Floats:
        """Each x at which P(class 1 | x) crosses the threshold, in order: none, one or two."""
        return self._decisions(threshold)[0]

    def error_rates(self, threshold: float = 0.5) -> tuple[float, float]:
        """P(say 1 | class 0) and P(say 0 | class 1), if we say 1 above the threshold."""
        crossings, say = self._decisions(threshold)
        rates = [0.0, 0.0]
        for ends in itertools.pairwise([-math.inf, *crossings, math.inf]):
            loser = 1 - say
            rates[loser] += _normal_mass(*(np.array(ends) - self.means[loser]) / self.sds[loser])
            say = loser
        return rates[0], rates[1]

    def bayes_error(self) -> float:
        """The least error of any classifier: the area under the lower of the two joint curves."""
        false_alarms, misses = self.error_rates()
        return (1 - self.prior) * false_alarms + self.prior * misses

    def _decisions(self, threshold: float) -> tuple[Floats, int]:
        """The boundary, and the class that is said to the left of it all."""
        threshold = checks.as_number("threshold", threshold, above=0, below=1)
        gap, (sd0, sd1) = self.means[1] - self.means[0], self.sds
        # The log-odds, less those of the threshold, are au² + bu + c in u = x − μ₀.
        offset = float(logit(self.prior) - logit(threshold)) + math.log(sd0 / sd1)
        a, b, c = (1 / sd0**2 - 1 / sd1**2) / 2, gap / sd1**2, offset - gap**2 / (2 * sd1**2)
        discriminant = (gap / (sd0 * sd1)) ** 2 - 4 * a * offset
        roots = []
        if discriminant > 0:
            # Unlike the school formula, this form keeps its digits as a goes to 0.
            q = -(b + math.copysign(math.sqrt(discriminant), b)) / 2
            roots = [c / q, q / a] if a else [c / q]
        return self.means[0] + np.sort(roots), int((a or -b or c) > 0)


def smoothed_share(count: ArrayLike, total: ArrayLike, alpha: ArrayLike = 1) -> Floats:
    """(count + α) / (total + 2α): the predictive probability under a Beta(α, α) prior.

    Arrays broadcast as in NumPy, so a table with a row for each class needs a column of totals.
    A pandas series of totals goes with a frame's rows, unless it is labelled by the columns.

    >>> smoothed_share([3, 0], 4).round(4)
    array([0.6667, 0.1667])
    """
    table, totals = ([names.labels for names in checks.names_of(one)] for one in (count, total))
    by_column = len(table) == 2 and totals == table[1:]
    by_row = (len(table), len(totals)) == (2, 1) and not by_column
    if by_row:
        checks.check_same_rows(count=count, total=total)
    else:
        checks.check_same_entries(count=count, total=total)
    checks.check_same_entries(count=count, alpha=alpha)
    count, total = checks.as_nonnegative("count", count), checks.as_nonnegative("total", total)
    alpha = checks.as_nonnegative("alpha", alpha)
    if by_row:
        total = total[:, None]
    try:
        count, total, alpha = np.broadcast_arrays(count, total, alpha)
    except ValueError:
        raise ValueError(
            f"count, total and alpha have the shapes {count.shape}, {total.shape} and "
            f"{alpha.shape}; give one total, one for each count, or a column of them."
        ) from None
    checks.refuse_entries("count", count, count > total, "a count is at most its total")
    checks.refuse_entries("total", total, total + alpha == 0, "with no examples, use alpha > 0")
    return (count + alpha) / (total + 2 * alpha)


@dataclass(frozen=True, eq=False)
class NaiveBayesModel:
    """The classes (C,), their prior (C,), and theta (C, D), each P(feature is 1 | class)."""

    classes: Labels
    prior: Floats
    theta: Floats
    _columns: checks.Columns | None = field(default=None, kw_only=True, repr=False)

    def __post_init__(self) -> None:
        classes = checks.as_labels(self.classes, "classes")
        prior = checks.as_distribution("prior", self.prior)
        theta = checks.as_probabilities("theta", self.theta)
        if not classes.shape == prior.shape == theta.shape[:-1]:
            raise ValueError(
                f"classes, prior and theta have the shapes {classes.shape}, {prior.shape} and "
                f"{theta.shape}; give each class one prior and one row of theta."
            )
        checks.check_same_rows(prior=self.prior, theta=self.theta)
        for name in ("prior", "theta"):
            checks.check_class_order(name, getattr(self, name), classes.tolist())
        if self._columns is None and hasattr(self.theta, "columns"):
            object.__setattr__(self, "_columns", checks.columns_of(self.theta))
        for name, array in (("classes", classes), ("prior", prior), ("theta", theta)):
            object.__setattr__(self, name, array)

    def log_joint(self, X: ArrayLike) -> Floats:
        """log P(class) + Σ (x log θ + (1 − x) log(1 − θ)): (N, C) for X (N, D) of 0s and 1s."""
        X = _zeros_and_ones(checks.as_features(X, self.theta.shape[1], self._columns))
        # Choosing θ or 1 − θ before the log avoids 0 × −∞ where a θ is 0 or 1.
        sums = [xlogy(1, np.where(X, row, 1 - row)).sum(axis=1) for row in self.theta]
        return xlogy(1, self.prior) + np.transpose(sums)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Probabilities (N, C), a column for each of `classes`."""
        return _normalised(self.log_joint(X), "Smooth the counts, with alpha > 0.")

    def predict(self, X: ArrayLike) -> Labels:
        """The likeliest class of each example: (N,)."""
        return self.classes[self.predict_proba(X).argmax(axis=1)]


def fit_naive_bayes(X: ArrayLike, y: ArrayLike, alpha: float = 1) -> NaiveBayesModel:
    """Bernoulli naive Bayes for X (N, D) of 0s and 1s. α smooths the features, not the prior.

    >>> fit_naive_bayes([1, 1, 0, 0, 0], ["spam", "spam", "spam", "other", "other"]).theta
    array([[0.25],
           [0.6 ]])
    """
    features, (classes, places) = _zeros_and_ones(checks.as_features(X)), checks.number_classes(y)
    checks.check_paired(X, y)
    members, alpha = one_hot(places), checks.as_number("alpha", alpha, at_least=0)
    sizes = members.sum(axis=0)
    theta = smoothed_share(members.T @ features, sizes[:, None], alpha)
    return NaiveBayesModel(classes, sizes / sizes.sum(), theta, _columns=checks.columns_of(X))


def _zeros_and_ones(X: Floats) -> Floats:
    checks.refuse_entries("X", X, (X != 0) & (X != 1), "a feature is 0 or 1, so pass X > threshold")
    return X


def _normalised(log_joint: Floats, mend: str) -> Floats:
    if (impossible := np.flatnonzero(np.isneginf(log_joint).all(axis=-1))).size:
        raise ValueError(
            f"Example {impossible[0]} has probability 0 in every class, so its posterior is 0/0. "
            + mend
        )
    return softmax(log_joint)


def _normal_mass(low: float, high: float) -> float:
    """Φ(high) − Φ(low), taken in the nearer tail so that a tiny mass keeps its digits."""
    if high < -low:
        low, high = -high, -low
    return (math.erfc(low / math.sqrt(2)) - math.erfc(high / math.sqrt(2))) / 2
