"""Estimating the error on new data, and splitting it into bias, variance and noise."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._numerics import checks
from ._numerics.checks import Floats, Indices, Labels, Seed, as_integer, procedures

__all__ = [
    "BiasVariance",
    "CrossValidation",
    "bias_variance",
    "cross_validate",
    "error_rate",
    "exact_bias_variance",
    "kfold",
    "mean_squared_error",
    "one_standard_error_choice",
    "stratified_kfold",
    "train_test_split",
]


def mean_squared_error(y: ArrayLike, prediction: ArrayLike) -> float:
    """MSE = the mean of (y − ŷ)², for two arrays (N,) or (N, K)."""
    y, prediction = checks.as_matching(checks.as_targets, y, prediction)
    return float(np.mean((y - prediction) ** 2))


def error_rate(y: ArrayLike, prediction: ArrayLike) -> float:
    """The fraction of the examples with ŷ ≠ y, for two arrays of labels (N,)."""
    y, prediction = checks.as_comparable(y, prediction)
    return float(np.mean(y != prediction))


def _row_order(n: int, rng: Seed | None) -> Indices:
    return np.arange(n) if rng is None else checks.as_generator(rng).permutation(n)


def train_test_split(
    n: int, test_fraction: float = 0.25, rng: Seed | None = 0
) -> tuple[Indices, Indices]:
    """The (train, test) rows of n examples. With `rng=None` the test rows are the last ones."""
    n, fraction = procedures.as_split(n, test_fraction)
    n_test = min(max(round(fraction * n), 1), n - 1)
    order = _row_order(n, rng)
    return order[:-n_test], order[-n_test:]


def kfold(n: int, k: int, rng: Seed | None = None) -> list[tuple[Indices, Indices]]:
    """k pairs of (train, validation) rows that hold out each of n examples once.

    The folds are consecutive blocks, unless `rng` shuffles them. k = n is leave-one-out.
    """
    n, k = as_integer("n", n, at_least=2), as_integer("k", k, at_least=2, at_most=n)
    folds = np.array_split(_row_order(n, rng), k)
    return [(np.delete(np.arange(n), fold), np.sort(fold)) for fold in folds]


def stratified_kfold(
    y: ArrayLike, k: int, rng: Seed | None = None
) -> list[tuple[Indices, Indices]]:
    """k pairs of (train, validation) rows, with each class of y shared evenly among the folds.

    The rows are sorted by class, and each fold takes every k-th. `rng` shuffles them first.
    """
    labels, k = procedures.as_strata(y, k)
    order = _row_order(len(labels), rng)
    by_class = order[np.argsort(labels[order], kind="stable")]
    folds = [by_class[first::k] for first in range(k)]
    return [(np.delete(np.arange(len(by_class)), fold), np.sort(fold)) for fold in folds]


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """For K `folds` of (train, validation) rows: the `errors` Eₖ, and the fitted `models`."""

    errors: Floats
    models: list[Any] = field(repr=False)
    folds: list[tuple[Indices, Indices]] = field(repr=False)

    @property
    def mean(self) -> float:
        """CV = Σ Eₖ / K."""
        return float(self.errors.mean())

    @property
    def standard_error(self) -> float:
        """SE = s/√K, where s² = Σ (Eₖ − CV)² / (K − 1). It is rough, as training sets overlap."""
        return float(self.errors.std(ddof=1) / np.sqrt(len(self.errors)))


def cross_validate(
    fit: Callable[[Floats, Labels], Any],
    X: ArrayLike,
    y: ArrayLike,
    folds: int | Iterable[tuple[ArrayLike, ArrayLike]] = 5,
    loss: Callable[[Labels, Any], ArrayLike] = mean_squared_error,
    rng: Seed | None = 0,
) -> CrossValidation:
    """Eₖ = the mean loss on fold k of a model fitted to the other rows, for each of K folds.

    `fit(X, y)` gets X as (n, D), and returns a model with `.predict`, or a function that predicts.
    It sees no held-out row, so scaling and feature selection belong inside it. `folds` is the
    (train, validation) pairs, or K: then the rows are shuffled, unless `rng=None`.
    `loss(y, prediction)` is averaged.
    """
    X, y, folds = procedures.as_cross_validation(fit, X, y, folds, loss, mean_squared_error)
    if isinstance(folds, int):
        is_leave_one_out = folds == len(X)  # This needs no shuffle.
        folds = kfold(len(X), folds, None if is_leave_one_out else rng)
    errors, models = [], []
    for train, held_out in folds:
        model = fit(X[train], y[train])
        prediction = procedures.predict(model, X[held_out])
        errors.append(procedures.mean_loss(loss, y[held_out], prediction))
        models.append(model)
    return CrossValidation(np.array(errors), models, folds)


def one_standard_error_choice(
    means: ArrayLike, standard_errors: ArrayLike, *, lams: ArrayLike | None = None
) -> int:
    """The index of the simplest model with CV ≤ CV_best + SE_best, where "best" has the least CV.

    Pass each model's penalty as `lams`, in any order: the largest is the simplest. Without them,
    list the models from the simplest to the most flexible, as by rising degree.
    """
    cv, se, simplest_first = procedures.as_model_choice(means, standard_errors, lams)
    best = min(simplest_first, key=lambda model: cv[model])
    return next(int(model) for model in simplest_first if cv[model] <= cv[best] + se[best])


@dataclass(frozen=True)
class BiasVariance:
    """The parts of the expected squared error: `bias_squared`, `variance` and `noise_variance`."""

    bias_squared: float
    variance: float
    noise_variance: float

    @property
    def total(self) -> float:
        """E[(y − ŷ)²] = bias² + variance + σ²."""
        return self.bias_squared + self.variance + self.noise_variance


def bias_variance(predictions: ArrayLike, truth: ArrayLike, noise: float) -> BiasVariance:
    """bias² = (f̄ − f)², variance = E[(ŷ − f̄)²] and noise σ², where f̄ = E[ŷ] is the mean of R
    refits. Each is averaged over M test points.

    `predictions` is (M, R), a column per refit, as a fit with vector outputs predicts them. `truth`
    (M,) is the noiseless function at those points, and `noise` the standard deviation σ.
    """
    y_hat, f, sigma = procedures.as_refits("predictions", predictions, truth, noise)
    f_bar = y_hat.mean(axis=1)
    return BiasVariance(
        bias_squared=float(np.mean((f_bar - f) ** 2)),
        variance=float(np.mean((y_hat - f_bar[:, None]) ** 2)),
        noise_variance=sigma**2,
    )


def exact_bias_variance(
    influence: ArrayLike, training_truth: ArrayLike, truth: ArrayLike, noise: float
) -> BiasVariance:
    """For ŷ = Σ sₙyₙ (s: `influence`), bias² = (Σ sₙf(xₙ) − f)², variance = σ² Σ sₙ² and noise σ².
    Each is averaged over M test points.

    This is the limit of `bias_variance` for many refits, if the predictions are `influence @ y`.
    That holds for least squares, ridge and nearest neighbours at fixed training inputs. Column n of
    `influence` (M, N) is the prediction of a fit to column n of the identity. `training_truth` (N,)
    and `truth` (M,) are the noiseless function at the training and at the test points.
    """
    f_train, S, f, sigma = procedures.as_influence(influence, training_truth, truth, noise)
    return BiasVariance(
        bias_squared=float(np.mean((S @ f_train - f) ** 2)),
        variance=sigma**2 * float(np.vdot(S, S)) / len(f),  # vdot(S, S) sums the squares of S.
        noise_variance=sigma**2,
    )
