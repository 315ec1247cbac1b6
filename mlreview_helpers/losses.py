"""Losses for regression. Each maps residuals r = y − ŷ, of any shape, to a loss for each."""

import numpy as np
from numpy.typing import ArrayLike

from ._checks import Floats, as_floats, as_number

__all__ = ["absolute", "huber", "pinball", "squared"]


def squared(residuals: ArrayLike) -> Floats:
    """r², the ℓ2 loss. The constant that minimises it is the mean."""
    return as_floats("residuals", residuals) ** 2


def absolute(residuals: ArrayLike) -> Floats:
    """|r|, the ℓ1 loss. The constant that minimises it is the median."""
    return np.abs(as_floats("residuals", residuals))


def huber(residuals: ArrayLike, *, delta: float = 1) -> Floats:
    """r²/2 up to |r| = δ, and δ(|r| − δ/2) beyond: smooth at zero, and mild on outliers."""
    size = absolute(residuals)
    slope = np.minimum(size, as_number("delta", delta, above=0))
    return slope * (size - slope / 2)


def pinball(residuals: ArrayLike, *, quantile: float = 0.5) -> Floats:
    """τr where ŷ is too low, and (τ − 1)r where too high. The τ quantile minimises it."""
    r, tau = as_floats("residuals", residuals), as_number("quantile", quantile, above=0, below=1)
    return np.abs(r) * np.where(r > 0, tau, 1 - tau)
