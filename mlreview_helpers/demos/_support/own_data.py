"""What demos share when they take the user's own x and y."""

import numpy as np
from numpy.typing import ArrayLike

from ..._numerics.checks import Floats, as_vector


def is_given(x: ArrayLike | None, y: ArrayLike | None) -> bool:
    """Whether the user passed data. Half of it is an error."""
    if (x is None) != (y is None):
        raise ValueError(f"{'x' if x is None else 'y'} is missing; pass both x and y, or neither.")
    return x is not None


def own_points(x: ArrayLike | None, y: ArrayLike | None) -> tuple[Floats, Floats] | None:
    """The user's points for a regression on one feature, or None if none were passed."""
    if not is_given(x, y) or x is None or y is None:
        return None
    x, y = as_vector("x", x), as_vector("y", y)
    if x.shape != y.shape:
        raise ValueError(f"x has shape {x.shape} and y has shape {y.shape}; give one y for each x.")
    if np.ptp(x) == 0:
        raise ValueError(f"Every x is {x[0]:g}; a fit needs at least two different values of x.")
    return x, y


def span(values: ArrayLike, margin: float = 0.08) -> tuple[float, float]:
    """Axis limits that hold all the values, with room to spare even if they are all equal."""
    values = np.asarray(values, dtype=float)
    low, high = float(values.min()), float(values.max())
    room = margin * (high - low or abs(high) or 1.0)
    return low - room, high + room
