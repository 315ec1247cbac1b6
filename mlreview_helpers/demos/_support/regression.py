"""What the pictures of least squares and of its penalties share."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..._numerics.checks import Floats, Indices
from ...linear import fit_standardizer
from ...losses import squared

_ANGLES = np.linspace(0, 2 * np.pi, 73)
CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


@dataclass(frozen=True, eq=False)
class Bowl:
    """A quadratic cost of two parameters, measured from its lowest point."""

    minimum: Floats
    hessian: Floats

    def rise(self, w: Floats) -> Floats:
        """The cost above its minimum, at w (..., 2)."""
        return np.sum((w - self.minimum) @ self.hessian * (w - self.minimum), axis=-1) / 2

    def gradient(self, w: Floats) -> Floats:
        return self.hessian @ (w - self.minimum)

    def contours(self, rises: ArrayLike) -> tuple[Floats, Floats]:
        """x and y (rises, points) of the ellipses on which the bowl has risen by so much."""
        units = np.sqrt(np.diag(self.hessian))
        curvatures, directions = np.linalg.eigh(self.hessian / np.outer(units, units))
        # A flat direction has no ellipse. A very long one looks the same.
        stretch = directions / np.sqrt(np.maximum(curvatures, 1e-4))
        # Turning back makes the points the same whichever eigenvectors a library picks.
        outline = stretch @ directions.T @ CIRCLE / units[:, None]
        radii = np.sqrt(2 * np.maximum(np.atleast_1d(rises), 0))
        x, y = self.minimum[:, None, None] + radii[:, None] * outline[:, None]
        return x, y


def spread_of(y: Floats) -> float:
    """The standard deviation, or 1 if every value is the same."""
    return float(fit_standardizer(y).scale[0])


def to_unit_interval(x: Floats) -> Floats:
    """x moved and stretched so that it runs from −1 to 1."""
    return 2 * (x - x.min()) / np.ptp(x) - 1


def rows_to_draw(x: Floats, most: int, *extremes: Floats) -> Indices:
    """Rows that span x from end to end, few enough to draw quickly. Fits still use every row.

    The rows at both ends of each of `extremes`, such as y and the residuals, are always among them.
    """
    if len(x) <= most:
        return np.arange(len(x))
    ends = np.r_[: most // 20, -(most // 20) : 0]
    kept = np.unique(np.array([np.argsort(one, kind="stable")[ends] for one in extremes], np.intp))
    rest = np.setdiff1d(np.argsort(x, kind="stable"), kept, assume_unique=True)
    places = np.linspace(0, len(rest) - 1, most - len(kept)).astype(int)
    return np.sort(np.append(rest[places], kept))


def some_of(shown: int, total: int, what: str, if_all: str = "") -> str:
    """The label that owns up to thinning, as in "500 of 2,000 points"."""
    return f"{shown:,} of {total:,} {what}" if shown < total else if_all


def power_of_ten(value: float) -> float:
    """The largest power of ten that is not above the value."""
    return float(f"1e{np.floor(np.log10(value)):.0f}")


def root_mean_square(residuals: Floats) -> float:
    return float(np.sqrt(squared(residuals).mean()))
