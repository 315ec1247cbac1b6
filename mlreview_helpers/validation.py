"""Estimating the error on new data, and splitting it into bias, variance and noise."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._numerics import checks
from ._numerics.checks import Floats, Indices, Labels, Seed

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
    """The mean of (y − ŷ)², for two arrays (N,) or (N, K)."""
    y, prediction = checks.as_matching(checks.as_targets, y, prediction)
    return float(np.mean((y - prediction) ** 2))


def error_rate(y: ArrayLike, prediction: ArrayLike) -> float:
    """The fraction of the labels (N,) that are predicted wrongly."""
    y, prediction = checks.as_comparable(*checks.as_matching(checks.as_labels, y, prediction))
    return float(np.mean(y != prediction))


def _row_order(n: int, rng: Seed | None) -> Indices:
    return np.arange(n) if rng is None else checks.as_generator(rng).permutation(n)


def train_test_split(
    n: int, test_fraction: float = 0.25, rng: Seed | None = 0
) -> tuple[Indices, Indices]:
    """The (train, test) rows of n examples. With `rng=None` the test rows are the last ones."""
    n = checks.as_integer("n", n, at_least=2)
    fraction = checks.as_number("test_fraction", test_fraction, above=0, below=1)
    held_out = min(max(round(fraction * n), 1), n - 1)
    order = _row_order(n, rng)
    return order[:-held_out], order[-held_out:]


def kfold(n: int, k: int, rng: Seed | None = None) -> list[tuple[Indices, Indices]]:
    """k pairs of (train, validation) rows that hold out each of n examples once.

    The folds are consecutive blocks, unless `rng` shuffles them. k = n is leave-one-out.
    """
    n = checks.as_integer("n", n, at_least=2)
    folds = np.array_split(_row_order(n, rng), checks.as_integer("k", k, at_least=2, at_most=n))
    return [(np.delete(np.arange(n), fold), np.sort(fold)) for fold in folds]


def stratified_kfold(
    y: ArrayLike, k: int, rng: Seed | None = None
) -> list[tuple[Indices, Indices]]:
    """Like `kfold`, but each class of the labels y (N,) is shared evenly among the folds.

    The rows are sorted by class and dealt out like cards. `rng` shuffles them first.
    """
    classes, places = checks.number_classes(y)
    k, counts = checks.as_integer("k", k, at_least=2), np.bincount(places)
    if counts.min() < k:
        raise ValueError(
            f"y has only {counts.min()} of the class {classes.tolist()[counts.argmin()]!r}, too "
            f"few for one in each of {k} folds; use fewer folds, or more examples."
        )
    order = _row_order(len(places), rng)
    deck = order[np.argsort(places[order], kind="stable")]
    folds = [deck[first::k] for first in range(k)]
    return [(np.delete(np.arange(len(deck)), fold), np.sort(fold)) for fold in folds]


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """For each of K folds: its mean loss, what `fit` returned, and its (train, validation) rows."""

    errors: Floats
    models: list[Any] = field(repr=False)
    folds: list[tuple[Indices, Indices]] = field(repr=False)

    @property
    def mean(self) -> float:
        return float(self.errors.mean())

    @property
    def standard_error(self) -> float:
        """s/√K. It is rough, because the training sets overlap."""
        return float(self.errors.std(ddof=1) / np.sqrt(len(self.errors)))


def cross_validate(
    fit: Callable[[Floats, Labels], Any],
    X: ArrayLike,
    y: ArrayLike,
    folds: int | Iterable[tuple[ArrayLike, ArrayLike]] = 5,
    loss: Callable[[Labels, Any], ArrayLike] = mean_squared_error,
    rng: Seed | None = 0,
) -> CrossValidation:
    """Fit on each fold's training rows, and score on its validation rows.

    `fit(X, y)` gets X as (n, D), and returns a model with `.predict`, or a function that predicts.
    It sees no held-out row, so scaling and feature selection belong inside it. `folds` is the
    (train, validation) pairs, or K: then the rows are shuffled, unless `rng=None`.
    `loss(y, prediction)` is averaged.
    """
    features, shape = checks.as_features(X), checks.as_array("y", y, object).shape
    is_table = len(shape) == 2 and shape[1] > 1
    targets = checks.as_targets(y) if is_table else checks.as_labels(y)
    checks.check_paired(X, y)
    # Single precision is handed on, so that the fit does not take its rounding for data.
    X, y = features.astype(np.float32) if checks.precision_of(X).min() > 1e-8 else features, targets
    checks.check_fit_and_loss(fit, loss)
    if loss is mean_squared_error and y.dtype.kind in "US":
        raise ValueError("y holds strings, which have no squared error; pass loss=error_rate.")
    if np.iterable(folds):
        pairs = checks.as_folds(folds, len(X))
    else:
        k = checks.as_integer("folds", folds, at_least=2, at_most=len(X))
        pairs = kfold(len(X), k, rng if k < len(X) else None)  # Leave-one-out needs no shuffle.
    errors, models = [], []
    for train, held_out in pairs:
        model = fit(X[train], y[train])
        predict = getattr(model, "predict", model)
        if not callable(predict):
            raise ValueError("fit must return a model with .predict, or a function that predicts.")
        errors.append(checks.mean_loss(loss, y[held_out], predict(X[held_out])))
        models.append(model)
    return CrossValidation(np.array(errors), models, pairs)


def one_standard_error_choice(
    means: ArrayLike, standard_errors: ArrayLike, *, lams: ArrayLike | None = None
) -> int:
    """The index of the simplest model within one standard error of the best.

    Pass each model's penalty as `lams`, in any order: the largest is the simplest. Without them,
    list the models from the simplest to the most flexible, as by rising degree.
    """
    checks.check_same_rows(means=means, standard_errors=standard_errors, lams=lams)
    given = means, standard_errors
    means, spreads = (
        checks.as_vector("means", means),
        checks.as_vector("standard_errors", standard_errors),
    )
    if len(means) != len(spreads) or spreads.min() < 0:
        raise ValueError(f"standard_errors must be {len(means)} numbers ≥ 0, one for each mean.")
    order = np.arange(len(means))
    if lams is not None:
        order = np.argsort(-checks.as_vector("lams", lams), kind="stable")
        if len(order) != len(means):
            raise ValueError(f"lams must be {len(means)} numbers, one for each mean.")
    best = order[means[order].argmin()]
    # A mean on the line qualifies, even where the sum is rounded down, as 0.7 + 0.1 is.
    rounding = 2 * np.finfo(checks.coarsest_float(*given)).eps * (abs(means[best]) + spreads[best])
    return int(order[means[order] <= means[best] + spreads[best] + rounding][0])


@dataclass(frozen=True)
class BiasVariance:
    """The three parts of the expected squared error, each averaged over the test points."""

    bias_squared: float
    variance: float
    noise_variance: float

    @property
    def total(self) -> float:
        return self.bias_squared + self.variance + self.noise_variance


def bias_variance(predictions: ArrayLike, truth: ArrayLike, noise: float) -> BiasVariance:
    """Split the error of R refits at M test points.

    `predictions` is (M, R), a column per refit, as a fit with vector outputs predicts them. `truth`
    (M,) is the noiseless function at those points, and `noise` the standard deviation σ.
    """
    checks.check_same_rows(predictions=predictions, truth=truth)
    predictions, truth = (
        checks.as_floats("predictions", predictions),
        checks.as_vector("truth", truth),
    )
    if predictions.ndim != 2 or len(predictions) != len(truth):
        raise ValueError(
            f"predictions has shape {predictions.shape}; pass ({len(truth)}, R), "
            "with a row for each entry of truth and a column for each refit."
        )
    average = predictions.mean(axis=1)
    return BiasVariance(
        bias_squared=float(np.mean((average - truth) ** 2)),
        variance=float(np.mean((predictions - average[:, None]) ** 2)),
        noise_variance=checks.as_number("noise", noise, at_least=0) ** 2,
    )


def exact_bias_variance(
    influence: ArrayLike, training_truth: ArrayLike, truth: ArrayLike, noise: float
) -> BiasVariance:
    """What `bias_variance` tends to with endless refits, if predictions are `influence @ y`.

    That holds for least squares, ridge and nearest neighbours at fixed training inputs. Column n of
    `influence` (M, N) is the prediction of a fit to column n of the identity. `training_truth` (N,)
    and `truth` (M,) are the noiseless function at the training and at the test points.
    """
    checks.check_same_rows(influence=influence, truth=truth)
    checks.check_same_rows(influence=getattr(influence, "T", None), training_truth=training_truth)
    influence, truth = checks.as_floats("influence", influence), checks.as_vector("truth", truth)
    training_truth = checks.as_vector("training_truth", training_truth)
    if influence.shape != (shape := (len(truth), len(training_truth))):
        raise ValueError(
            f"influence has shape {influence.shape}; pass {shape}, "
            "with a row for each entry of truth and a column for each of training_truth."
        )
    noise_variance = checks.as_number("noise", noise, at_least=0) ** 2
    return BiasVariance(
        bias_squared=float(np.mean((influence @ training_truth - truth) ** 2)),
        variance=noise_variance * float(np.vdot(influence, influence)) / len(truth),
        noise_variance=noise_variance,
    )
