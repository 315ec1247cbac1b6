"""Cross-validation of every degree of polynomial at once, fast enough for a slider."""

from dataclasses import dataclass

import numpy as np

from ..._numerics.checks import Floats, Indices
from ...linear import legendre_features
from ...validation import CrossValidation, kfold

MAX_DEGREE = 10


class Polynomials:
    """Least-squares polynomials of degree 0 to MAX_DEGREE, for points that it sorts by x."""

    def __init__(self, x: Floats, y: Floats) -> None:
        order = np.argsort(x, kind="stable")
        self.x, self.y = x[order], y[order]
        self.grid = np.linspace(self.x[0], self.x[-1], 101)
        # Measured from one of the targets, a large offset costs no digits.
        self._offset = self.y[len(y) // 2]
        self._targets = self.y - self._offset
        # Rounding must not decide between degrees that all fit perfectly.
        self._negligible = 1e-20 * np.ptp(self._targets) ** 2
        self._design, self._grid_design = self._features(self.x), self._features(self.grid)
        everything = np.arange(len(x))
        weights = self._fit([everything])[0]
        self.training_errors = self._errors(weights, everything)
        self.curves = self._curves(weights)

    def cross_validate(self, k: int, rng: int | None) -> "Folds":
        """Fit and score every degree on the folds of `kfold`."""
        folds = kfold(len(self.x), k, rng)
        weights = self._fit([train for train, _ in folds])
        errors = [self._errors(w, rows) for w, (_, rows) in zip(weights, folds, strict=True)]
        results = [CrossValidation(column, [], folds) for column in np.transpose(errors)]
        return Folds([rows for _, rows in folds], results, self._curves(weights))

    def _features(self, x: Floats) -> Floats:
        features = legendre_features(x, MAX_DEGREE, self.x[[0, -1]])
        return np.column_stack([np.ones(len(x)), features])

    def _fit(self, training_sets: list[Indices]) -> Floats:
        """Weights (sets, features, degrees), from one QR factorisation for each set.

        The factor R of the first columns is the corner of the R of all, and so is its inverse.
        Where the points leave a degree undetermined, it gets the fit of the last that they fix.
        """
        size = MAX_DEGREE + 1
        table = np.column_stack([self._design, self._targets])
        R = np.zeros((len(training_sets), size + 1, size + 1))
        for one, rows in zip(R, training_sets, strict=True):
            one[: len(rows)] = np.linalg.qr(table[rows], mode="r")
        factors, projections = R[:, :size, :size], R[:, None, :size, -1]
        pivots = np.abs(factors.diagonal(axis1=1, axis2=2))
        gaps = [[np.count_nonzero(np.diff(self.x[rows]))] for rows in training_sets]
        fixed = (np.arange(size) <= np.array(gaps)) & (pivots > 1e-13 * pivots[:, :1])
        fixed = np.logical_and.accumulate(fixed, axis=1)[:, None]
        factors, projections = np.where(fixed, factors, np.eye(size)), fixed * projections
        return np.cumsum(np.linalg.inv(factors) * projections, axis=-1)

    def _errors(self, weights: Floats, rows: Indices) -> Floats:
        errors = np.mean((self._targets[rows, None] - self._design[rows] @ weights) ** 2, axis=0)
        return np.where(errors > self._negligible, errors, 0)

    def _curves(self, weights: Floats) -> Floats:
        return np.moveaxis(self._grid_design @ weights, -1, 0) + self._offset


@dataclass(frozen=True, eq=False)
class Folds:
    """Each fold's held-out rows, each degree's errors, and the fits (degrees, folds, grid)."""

    held_out: list[Indices]
    results: list[CrossValidation]
    curves: Floats
