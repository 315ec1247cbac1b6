"""Losses for regression, and the constant and the line that minimise them.

Each loss maps residuals r = y − ŷ, of any shape, to a loss for each.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ._numerics import checks
from ._numerics.centring import Centred, centre
from ._numerics.checks import Floats
from ._numerics.search import falling_root, huber_centre
from .linear import LinearModel

__all__ = ["absolute", "best_constant", "best_line", "huber", "pinball", "squared"]

_Loss = Callable[..., Floats]


def squared(residuals: ArrayLike) -> Floats:
    """r², the ℓ2 loss. The constant that minimises it is the mean."""
    return checks.as_floats("residuals", residuals) ** 2


def absolute(residuals: ArrayLike) -> Floats:
    """|r|, the ℓ1 loss. The constant that minimises it is the median."""
    return np.abs(checks.as_floats("residuals", residuals))


def huber(residuals: ArrayLike, *, delta: float = 1) -> Floats:
    """r²/2 up to |r| = δ, and δ(|r| − δ/2) beyond: smooth at zero, and mild on outliers."""
    size = absolute(residuals)
    slope = np.minimum(size, checks.as_number("delta", delta, above=0))
    return slope * (size - slope / 2)


def pinball(residuals: ArrayLike, *, quantile: float = 0.5) -> Floats:
    """τr where ŷ is too low, and (τ − 1)r where too high. The τ quantile minimises it."""
    r, tau = (
        checks.as_floats("residuals", residuals),
        checks.as_number("quantile", quantile, above=0, below=1),
    )
    return np.abs(r) * np.where(r > 0, tau, 1 - tau)


def best_constant(y: ArrayLike, loss: _Loss, **options: float) -> float:
    """The one prediction for all of y (N,) with the least mean loss. Of equals, it returns one.

    `loss` is one of this module's four, and `options` are its keywords.
    """
    _check_loss(loss, options)
    return _balance_point(checks.as_vector("y", y), loss, **options)


def best_line(x: ArrayLike, y: ArrayLike, loss: _Loss, **options: float) -> LinearModel:
    """The line with the least mean of loss(y − wx − b), for x (N,) and y (N,).

    Given w, the best b is the `best_constant` for y − wx; see there for `loss` and `options`.
    Only the squared loss has a formula for w, so the body searches for it.

    >>> best_line([1, 2, 3, 4, 5], [3, 5, 7, 9, 99], absolute).parameters.round(3)
    array([1., 2.])
    """
    _check_loss(loss, options)
    features, targets = Centred(x, "x"), checks.as_vector("y", y)
    checks.check_paired(x, y, ("x", "y"))
    # Measured from the medians, an outlier costs the other points no digits.
    x = checks.as_vector("x", features.given)
    u, v = x - np.median(x), targets - np.median(targets)

    def torque(slope: float) -> float:
        return float(u @ _pulls(v - slope * u, loss, **options))

    slope = falling_root(torque, reach=np.ptp(v) / np.ptp(u)) if features.X.any() else 0.0
    height = _balance_point(targets - slope * u, loss, **options)
    return LinearModel(**features.model(np.array([slope]), height, at=np.median(x, keepdims=True)))


def _balance_point(y: Floats, loss: _Loss, *, delta: float = 1, quantile: float = 0.5) -> float:
    """Where the pulls of the points cancel. A point pulls with the slope of its loss."""
    if loss is squared or np.ptp(y) == 0:
        return float(centre(y)[1])
    if loss is huber:
        return huber_centre(y, delta)
    ordered = np.sort(y)
    if loss is absolute:
        return float(ordered[(len(y) - 1) // 2] + ordered[len(y) // 2]) / 2
    return float(ordered[int(np.ceil(quantile * len(y))) - 1])


def _pulls(y: Floats, loss: _Loss, *, delta: float = 1, quantile: float = 0.5) -> Floats:
    """Each point's pull on the balance point, up to a common factor."""
    if loss is squared:
        return y - y.mean()
    if loss is huber:
        return (y - huber_centre(y, delta)).clip(-delta, delta)
    # Points above pull with τ and points below with τ − 1. The one between makes up the balance.
    ranks = np.empty(len(y))
    ranks[y.argsort(kind="stable")] = np.arange(len(y))
    return quantile - (quantile * len(y) - ranks).clip(0, 1)


def _check_loss(loss: _Loss, options: dict[str, float]) -> None:
    if loss not in (squared, absolute, huber, pinball):
        raise ValueError(
            f"loss is {loss!r}; pass losses.squared, losses.absolute, losses.huber or "
            "losses.pinball itself, without quotes or brackets."
        )
    loss(0, **options)  # Each loss checks its own options.
