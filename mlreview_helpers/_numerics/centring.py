"""Features made ready for a fit, whatever their offsets, their units and their precision."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Floats

_EPS = np.finfo(float).eps


class Training(NamedTuple):
    """What a fit remembers of its features, to read new ones alike and to lose no digits."""

    columns: checks.Columns | None = None
    origin: Floats | None = None  # a point near the features
    correction: Floats | float = 0.0  # what rounding took from the intercept, or from the mean


class Centred:
    """`X` (N, D) is the features less their means. A column that varies only by rounding is 0."""

    def __init__(self, X: ArrayLike, name: str = "X") -> None:
        self.given = given = checks.as_features(X, name=name)
        self.columns, eps = checks.columns_of(X), checks.precision_of(X)
        self.origin = nearest_zero(given)
        self.X, self.offset = centre(given - self.origin)
        self.mean = self.origin + self.offset
        # Small whole numbers are exact. Others carry the rounding of a few sums and products.
        exact = ((given == np.rint(given)) & (np.abs(given) < 2 / eps)).all(axis=0)
        noise = np.where(exact, 0, np.maximum(1.5 * eps, 4 * _EPS)) * column_lengths(given)
        lengths = column_lengths(self.X)
        self.X[:, lengths <= noise] = 0
        self._noise = noise + _EPS * max(given.shape) * lengths

    def model(
        self, weights: Floats, height: Floats | float, at: Floats | None = None
    ) -> dict[str, Any]:
        """The fields of the model with these weights, and this height `at` a point, or the mean."""
        offset = self.offset if at is None else at - self.origin
        at_origin, lever = height - offset @ weights, self.origin @ weights
        intercept = at_origin - lever
        training = Training(self.columns, self.origin, at_origin - (lever + intercept))
        return {"weights": weights, "intercept": intercept, "_training": training}

    def independent(self) -> tuple[Floats, Floats]:
        """Independent features X @ basis (N, R), and that orthonormal basis (D, R).

        Weights outside the basis would fit only rounding, so the shortest best w lies within it.
        """
        varying = np.flatnonzero(self.X.any(axis=0))
        X, noise = self.X[:, varying], self._noise[varying]
        # Each column is measured in its own rounding, so that its unit does not matter.
        _, s, Vt = np.linalg.svd(X / noise, full_matrices=False)
        rank = int(np.sum(s > 1))
        basis = np.zeros((self.X.shape[1], rank))
        if rank in (0, len(varying)):
            basis[varying[:rank], range(rank)] = 1
            return X[:, :rank], basis
        lengths = column_lengths(X)
        kept = _pivots(Vt[:rank], lengths)
        recipes = np.linalg.solve(Vt[:rank, kept], Vt[:rank])  # each column, from the kept ones
        # A share that is only rounding would tie together columns of very different units.
        shares = np.abs(recipes) * (lengths / noise)[kept, None]
        recipes[shares < np.linalg.norm(recipes, axis=0)] = 0
        recipes[:, kept] = np.eye(rank)
        recipes *= noise / noise[kept, None]
        root = np.linalg.cholesky(recipes @ recipes.T)
        basis[varying] = np.linalg.solve(root, recipes).T
        return X[:, kept] @ root, basis


def _pivots(rows: Floats, lengths: Floats) -> list[int]:
    """As many independent columns as there are rows: the longest of those that add enough."""
    rest, kept = rows.copy(), []
    for _ in rows:
        left = np.linalg.norm(rest, axis=0)
        kept.append(best := int(np.argmax(left * lengths * (left > 1e-4 * left.max()))))
        direction = rest[:, best] / left[best]
        rest -= np.outer(direction, direction @ rest)
    return kept


def nearest_zero(values: Floats) -> Floats:
    """For each column, the point of its range that is nearest 0. Subtracting it loses nothing."""
    return np.minimum(np.maximum(values.min(axis=0), 0), values.max(axis=0))


def centre(values: Floats) -> tuple[Floats, Floats]:
    """The columns less their means, and the means. A constant column becomes exactly zero."""
    origin = nearest_zero(values)
    shifted = values - origin
    mean = shifted.mean(axis=0)
    return shifted - mean, origin + mean


def column_lengths(X: Floats) -> Floats:
    """The length of each column, or 1 for a column of zeros, so that it is safe to divide by."""
    largest = np.abs(X).max(axis=0)
    unit = np.where(largest > 0, largest, 1.0)  # Squares of tiny numbers would underflow.
    return unit * np.maximum(np.sqrt(np.square(X / unit).sum(axis=0)), 1)
