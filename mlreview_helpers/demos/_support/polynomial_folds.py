"""Cross-validation of every degree of polynomial at once, fast enough for a slider."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..._numerics.checks import Floats, Indices
from ..._numerics.polynomials import fit_polynomials
from ...losses import squared
from ...validation import CrossValidation, kfold
from .regression import to_unit_interval

MAX_DEGREE = 10
_MOST_AT_ONCE = 20_000  # folds × points, which sets the memory used


class Polynomials:
    """Least-squares polynomials of degree 0 to MAX_DEGREE, for points that it sorts by x."""

    def __init__(self, x: Floats, y: Floats) -> None:
        order = np.argsort(x, kind="stable")
        self.x, self.y = x[order], y[order]
        self.grid = np.linspace(self.x[0], self.x[-1], 101)
        errors, curves = self._fit(np.ones((1, len(x)), dtype=bool), [np.arange(len(x))])
        self.training_errors, self.curves = errors[:, 0], curves[:, 0]

    def cross_validate(self, k: int, rng: int | None) -> "Folds":
        """Fit and score every degree on the folds of `kfold`."""
        folds = kfold(len(self.x), k, rng)
        held_out = [rows for _, rows in folds]
        used = np.ones((k, len(self.x)), dtype=bool)
        for training, rows in zip(used, held_out, strict=True):
            training[rows] = False
        step = max(1, _MOST_AT_ONCE // len(self.x))
        parts = [self._fit(used[i : i + step], held_out[i : i + step]) for i in range(0, k, step)]
        errors, curves = (np.hstack(part) for part in zip(*parts, strict=True))
        return Folds(held_out, [CrossValidation(row, [], folds) for row in errors], curves)

    def _fit(self, used: NDArray[np.bool_], scored: list[Indices]) -> tuple[Floats, Floats]:
        """Errors (degrees, sets) on the `scored` rows, and curves (degrees, sets, grid)."""
        # Measured from one of the targets, a large offset costs no digits.
        offset = self.y[len(self.y) // 2]
        x, y = to_unit_interval(self.x), self.y - offset
        fitted, curves, _ = fit_polynomials(x, y, MAX_DEGREE, to_unit_interval(self.grid), used)
        losses = zip(squared(y - fitted), scored, strict=True)
        errors = np.transpose([loss[:, rows].mean(axis=1) for loss, rows in losses])
        # Rounding must not decide between degrees that all fit perfectly.
        errors[errors <= 1e-20 * np.ptp(y) ** 2] = 0
        return errors, curves.swapaxes(0, 1) + offset


@dataclass(frozen=True, eq=False)
class Folds:
    """Each fold's held-out rows, each degree's errors, and the fits (degrees, folds, grid)."""

    held_out: list[Indices]
    results: list[CrossValidation]
    curves: Floats
