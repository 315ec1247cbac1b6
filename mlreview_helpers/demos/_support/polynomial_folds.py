"""Cross-validation of every degree of polynomial at once, fast enough for a slider."""

import numpy as np
from numpy.typing import NDArray

from ..._numerics.checks import Floats, Indices
from ..._numerics.polynomials import fit_polynomials
from ...losses import squared
from ...validation import CrossValidation, kfold
from .regression import to_unit_interval

MAX_DEGREE = 10
_MOST_AT_ONCE = 200_000  # folds × points, which sets the memory used


class Folds:
    """Polynomials of degree 0 to MAX_DEGREE, fitted to all the points and on the folds of `kfold`.

    By degree, it has the `training_errors`, the `curves` over `grid`, the cross-validation's
    `results`, and the `fold_curves` (degrees, folds, grid). `fold_of` is each point's fold.
    """

    def __init__(self, x: Floats, y: Floats, k: int, rng: int | None) -> None:
        self.x, self.y, self.grid = x, y, np.linspace(x.min(), x.max(), 101)
        folds, self.fold_of = kfold(len(x), k, rng), np.empty(len(x), dtype=int)
        for number, (_, held_out) in enumerate(folds):
            self.fold_of[held_out] = number
        # The last fit holds nothing out, and is scored on its own points.
        used = self.fold_of != np.arange(k + 1)[:, None]
        scored = [held_out for _, held_out in folds] + [np.arange(len(x))]
        step = max(1, _MOST_AT_ONCE // len(x))
        parts = [self._fit(used[i : i + step], scored[i : i + step]) for i in range(0, k + 1, step)]
        errors, curves = (np.hstack(part) for part in zip(*parts, strict=True))
        self.training_errors, self.curves = errors[:, k], curves[:, k]
        self.results = [CrossValidation(row[:k], [], folds) for row in errors]
        self.fold_curves = curves[:, :k]

    def _fit(self, used: NDArray[np.bool_], scored: list[Indices]) -> tuple[Floats, Floats]:
        """Errors (degrees, sets) on the `scored` rows, and curves (degrees, sets, grid)."""
        # Measured from one of the targets, a large offset costs no digits.
        offset = self.y[len(self.y) // 2]
        x, y = to_unit_interval(self.x), self.y - offset
        fitted, curves, _ = fit_polynomials(x, y, MAX_DEGREE, to_unit_interval(self.grid), used)
        fits = zip(fitted, scored, strict=True)
        errors = np.transpose([squared(y[rows] - fit[:, rows]).mean(axis=1) for fit, rows in fits])
        # Rounding must not decide between degrees that all fit perfectly.
        errors[errors <= 1e-20 * np.ptp(y) ** 2] = 0
        return errors, curves.swapaxes(0, 1) + offset
