"""Coordinates in which a fit is accurate, whatever the features' offsets, units and precision."""

from dataclasses import replace
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Floats
from .linear_models import Training, WeightsAndIntercept

_EPS = np.finfo(float).eps
_Model = TypeVar("_Model", bound=WeightsAndIntercept)


class Coordinates:
    """The caller's features, `given` (N, D), and `X`, the same measured from a nearby `origin`.

    A column that is constant, apart from rounding, is exactly 0 in `X`. A model is fitted to `X`,
    and `restore` converts it to a model of the given features.
    """

    def __init__(self, X: ArrayLike, name: str = "X") -> None:
        self.given = given = checks.as_features(X, name=name)
        self.columns = checks.columns_of(X)
        self.origin = nearest_zero(given)
        self.X = given - self.origin
        self.y_origin: Floats | float = 0.0
        self.offset = np.zeros(given.shape[1])  # subtracted as well as the origin
        self.basis: Floats | None = None
        # Small whole numbers are exact. Others carry the rounding of a few sums and products.
        eps = checks.precision_of(X)
        is_exact = ((given == np.rint(given)) & (np.abs(given) < 2 / eps)).all(axis=0)
        rounding = np.where(is_exact, 0, np.maximum(1.5 * eps, 4 * _EPS)) * column_lengths(given)
        spread = column_lengths(self.X - self.X.mean(axis=0))
        self.X[:, spread <= rounding] = 0
        self._rounding = rounding + _EPS * max(given.shape) * spread

    def centre(self) -> None:
        """Subtract each column's mean from `X`."""
        self.offset = self.X.mean(axis=0)
        self.X = self.X - self.offset

    def merge_dependent_columns(self) -> Floats:
        """Replace `X` by R independent columns, X @ basis, and return it.

        The basis (D, R) is orthonormal, so ‖w‖ is unchanged. Weights outside it would fit only
        rounding, so of all the equally good fits, the one with the shortest w lies within it.
        """
        varying = np.flatnonzero(self.X.any(axis=0))
        centred = (self.X - self.X.mean(axis=0))[:, varying]
        basis = _row_space(centred, self._rounding[varying])
        self.basis = np.zeros((self.X.shape[1], basis.shape[1]))
        self.basis[varying] = basis
        self.X = self.X @ self.basis
        return self.X

    def decorrelate(self, *, rescale: bool) -> Floats:
        """Replace `X` by centred, uncorrelated columns, and return it. `rescale` changes ‖w‖."""
        self.centre()
        if not self.merge_dependent_columns().size:
            self.basis = np.zeros((len(self.origin), 1))  # An Objective needs a column.
            return np.zeros((len(self.X), 1))
        lengths = column_lengths(self.X) if rescale else np.ones(self.X.shape[1])
        rotation = np.linalg.svd(self.X / lengths, full_matrices=False).Vh.T / lengths[:, None]
        self.X, self.basis = self.X @ rotation, self.basis @ rotation
        return self.X

    def restore(self, model: _Model) -> _Model:
        """The same model, with weights and an intercept for the features as they were given."""
        w = model.weights if self.basis is None else self.basis @ model.weights
        at_origin = self.y_origin + model.intercept - self.offset @ w
        b = at_origin - self.origin @ w
        training = Training(self.columns, self.origin, at_origin - (self.origin @ w + b))
        return replace(model, weights=w, intercept=b, _training=training)

    def restore_mean(self, mean: Floats) -> tuple[Floats, Training]:
        """The mean of the given features, from that of `X`, and what to remember with it."""
        given_mean = self.origin + mean
        return given_mean, Training(self.columns, self.origin, mean - (given_mean - self.origin))

    def restore_root(self, R: Floats) -> tuple[Floats, Training]:
        """As `restore_mean`, for the root R of the covariance RRᵀ of θ = (b, w)."""
        return np.vstack([R[0] - self.origin @ R[1:], R[1:]]), Training(self.columns)


def _row_space(X: Floats, rounding: Floats) -> Floats:
    """An orthonormal basis (D, R) for the rows of X, apart from each column's `rounding`."""
    if X.shape[1] == 1:
        return np.eye(1)
    # Each column is measured in its own rounding, so that its unit does not matter.
    _, singular_values, Vt = np.linalg.svd(X / rounding, full_matrices=False)
    Vt = Vt[singular_values > 1]
    if len(Vt) in (0, X.shape[1]):
        return np.eye(X.shape[1], len(Vt))
    lengths = column_lengths(X)
    kept = _pivot_columns(Vt, lengths)
    coefficients = np.linalg.solve(Vt[:, kept], Vt)  # each column as a sum of the kept ones
    # A term that is only rounding would tie together columns of very different units.
    terms = np.abs(coefficients) * (lengths / rounding)[kept, None]
    coefficients[terms < np.linalg.norm(coefficients, axis=0)] = 0
    coefficients[:, kept] = np.eye(len(kept))
    coefficients *= rounding / rounding[kept, None]
    return np.linalg.solve(np.linalg.cholesky(coefficients @ coefficients.T), coefficients).T


def _pivot_columns(rows: Floats, lengths: Floats) -> list[int]:
    """As many independent columns as there are rows, by Gram–Schmidt. Long ones are preferred."""
    rest = rows.copy()
    kept = []
    for _ in rows:
        norms = np.linalg.norm(rest, axis=0)
        best = int(np.argmax(np.where(norms > 1e-4 * norms.max(), norms * lengths, 0)))
        kept.append(best)
        direction = rest[:, best] / norms[best]
        rest -= np.outer(direction, direction @ rest)
    return kept


def nearest_zero(values: Floats) -> Floats:
    """For each column, the point of its range that is nearest 0. Subtracting it loses nothing."""
    return np.minimum(np.maximum(values.min(axis=0), 0), values.max(axis=0))


def column_lengths(X: Floats) -> Floats:
    """The length of each column, or 1 for a column of zeros, so that it is safe to divide by."""
    largest = np.abs(X).max(axis=0)
    unit = np.where(largest > 0, largest, 1.0)  # Squares of tiny numbers would underflow.
    return unit * np.maximum(np.sqrt(np.square(X / unit).sum(axis=0)), 1)
