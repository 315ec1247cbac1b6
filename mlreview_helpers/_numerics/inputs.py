"""The one call with which a fit, or a formula of its lesson, checks and converts its arguments."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Floats, Labels
from .coordinates import Coordinates, column_lengths, nearest_zero
from .linear_models import design_matrix


def entrywise(**arguments: ArrayLike) -> list[Floats]:
    """Arguments that broadcast together, as floats. Each one's name decides its range."""
    checks.check_same_entries(**arguments)
    arrays = []
    for name, values in arguments.items():
        array = checks.as_floats(name, values)
        if name in ("noise", "curvature"):
            checks.refuse_entries(name, array, array <= 0, "it must be above 0")
        if name in ("threshold", "learning_rate", "beta"):
            checks.refuse_entries(name, array, array < 0, "no entry may be negative")
        if name == "beta":
            checks.refuse_entries(name, array, array >= 1, "it must be below 1")
        arrays.append(array)
    return arrays


def for_threshold(z: Any, threshold: Any) -> tuple[Floats, Floats]:
    """z and the threshold. Where they are equal in float32 or float16, they are made equal."""
    are_numbers = isinstance(z, float) and isinstance(threshold, float)
    if are_numbers and threshold >= 0 and math.isfinite(z + threshold):
        return z, threshold  # The lasso calls this many times, so it must be quick.
    values, limit = entrywise(z=z, threshold=threshold)
    if (precision := checks.coarsest_float(z, threshold)) is not np.float64:
        is_within = checks.is_at_most(np.abs(values), limit, precision)
        values = np.where(is_within, values.clip(-limit, limit), values)
    return values, limit


def logits_and_max(z: ArrayLike, *, allow_impossible: bool = False) -> tuple[Floats, Floats]:
    """Logits (..., C), and the largest of each row (..., 1)."""
    # NumPy sums along a short last axis much faster in Fortran order.
    z = np.asfortranarray(checks.as_floats("z", z, allow_infinite=True))
    top = z.max(axis=-1)
    if not allow_impossible:
        advice = "at least one class must be possible"
        checks.refuse_entries("the largest of z", top, top == -np.inf, advice)
    return z, top[..., None]


def for_one_hot(y: ArrayLike, classes: int | ArrayLike | None) -> tuple[Labels, Labels]:
    """The labels (N,) and the classes (C,), among which each label occurs once."""
    y = checks.as_labels(np.atleast_1d(y) if checks.as_array("y", y, object).ndim == 0 else y)
    if classes is None:
        classes = np.unique(y)
    elif np.ndim(classes) == 0:
        classes = np.arange(checks.as_integer("classes", classes, at_least=1))
    classes = checks.as_labels(classes, "classes")
    if (unmatched := np.flatnonzero(np.sum(y[:, None] == classes, axis=1) != 1)).size:
        row = unmatched[0]
        raise ValueError(f"y[{row}] is {y[row].item()!r}; it must occur once in classes {classes}.")
    return y, classes


def for_least_squares(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats, Coordinates]:
    """Like `for_ridge`, with X centred, which keeps it apart from the column of ones."""
    coordinates, y, _ = _regression(X, y, 0, several_outputs=True)
    coordinates.centre()
    return coordinates.merge_dependent_columns(), y, coordinates


def for_ridge(X: ArrayLike, y: ArrayLike, lam: float) -> tuple[Floats, Floats, float, Coordinates]:
    """X with independent columns, y (N,) or (N, K), λ, and the coordinates that X and y are in."""
    coordinates, y, lam = _regression(X, y, lam, several_outputs=True)
    return coordinates.merge_dependent_columns(), y, lam, coordinates


def for_lasso(
    X: ArrayLike, y: ArrayLike, lam: float, max_steps: int
) -> tuple[Floats, Floats, float, int, Coordinates]:
    """Like `for_ridge`, but columns are combined only if λ is 0, since that changes ‖w‖₁."""
    coordinates, y, lam = _regression(X, y, lam)
    X = coordinates.X if lam else coordinates.decorrelate(rescale=True)
    return X, y, lam, checks.as_integer("max_steps", max_steps, at_least=1), coordinates


def for_posterior(
    X: ArrayLike, y: ArrayLike, lam: float, noise: float
) -> tuple[Floats, float, float, Coordinates]:
    """The design matrix A, λ, σ and A's coordinates, if the data and λ determine every weight."""
    coordinates, _, lam = _regression(X, y, lam)
    X = coordinates.X
    if lam:
        rows = np.vstack([X - X.mean(axis=0), np.sqrt(lam) * np.eye(X.shape[1])])
        rank = np.linalg.matrix_rank(rows / column_lengths(rows))
    else:
        rank = coordinates.merge_dependent_columns().shape[1]
    if rank < X.shape[1]:
        raise ValueError(f"X leaves some weights undetermined with lam = {lam:g}; raise lam.")
    return design_matrix(X), lam, checks.as_number("noise", noise, above=0), coordinates


def _regression(
    X: ArrayLike, y: ArrayLike, lam: float, *, several_outputs: bool = False
) -> tuple[Coordinates, Floats, float]:
    coordinates = Coordinates(X)
    targets = checks.as_targets(y) if several_outputs else checks.as_vector("y", y)
    checks.check_paired(X, y)
    coordinates.y_origin = nearest_zero(targets)
    return coordinates, targets - coordinates.y_origin, checks.as_number("lam", lam, at_least=0)


def for_standardizer(X: ArrayLike) -> tuple[Floats, Coordinates]:
    coordinates = Coordinates(X)
    return coordinates.X, coordinates


def for_legendre(x: ArrayLike, degree: int, interval: ArrayLike) -> tuple[Floats, int, Floats]:
    ends = checks.as_vector("interval", interval)
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise ValueError(f"interval is {ends.tolist()}; pass (low, high) with low below high.")
    return checks.as_vector("x", x), checks.as_integer("degree", degree), ends


def for_line(x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats, Coordinates]:
    """x (N,) and y (N,), measured from their medians so that an outlier costs no digits."""
    coordinates = Coordinates(x, "x")
    xs, ys = checks.as_vector("x", coordinates.given), checks.as_vector("y", y)
    checks.check_paired(x, y, ("x", "y"))
    coordinates.origin, coordinates.y_origin = np.median(xs, keepdims=True), np.median(ys)
    xs = xs - coordinates.origin if coordinates.X.any() else np.zeros(len(xs))
    return xs, ys - coordinates.y_origin, coordinates


def for_classifier(X: ArrayLike, y: ArrayLike, lam: float) -> tuple[Floats, float, Coordinates]:
    """X with uncorrelated columns, on which Newton's method is accurate, λ and X's coordinates."""
    coordinates = Coordinates(X)
    lam = checks.as_number("lam", lam, at_least=0)
    checks.number_classes(y)
    checks.check_paired(X, y)
    return coordinates.decorrelate(rescale=lam == 0), lam, coordinates
