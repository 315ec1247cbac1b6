"""What the pictures of least squares and of its penalties share."""

import numpy as np
from numpy.typing import ArrayLike

from ..._numerics.checks import Floats, Indices

_ANGLES = np.linspace(0, 2 * np.pi, 73)
CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


def ellipses(lowest: Floats, hessian: Floats, rises: ArrayLike) -> Floats:
    """Where a quadratic bowl stands each of `rises` above its lowest point: (2, rises, points)."""
    units = np.sqrt(np.diag(hessian))
    curvatures, directions = np.linalg.eigh(hessian / np.outer(units, units))
    # A flat direction has no ellipse. A very long one looks the same.
    outline = directions / np.sqrt(np.maximum(curvatures, 1e-4)) @ CIRCLE / units[:, None]
    radii = np.sqrt(2 * np.maximum(np.atleast_1d(rises), 0))
    return lowest[:, None, None] + radii[:, None] * outline[:, None]


def few_of(x: Floats, most: int = 300) -> Indices:
    """Rows that span x from end to end, few enough to draw quickly. Fits still use every row."""
    return np.argsort(x, kind="stable")[np.linspace(0, len(x) - 1, min(len(x), most)).astype(int)]


def power_of_ten(value: float) -> float:
    """The largest power of ten that is not above the value."""
    return float(f"1e{np.floor(np.log10(value)):.0f}")


def root_mean_square(values: Floats) -> float:
    return float(np.sqrt(np.mean(values**2)))
