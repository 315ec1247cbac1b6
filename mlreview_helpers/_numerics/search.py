"""Searches over one number. They follow slopes, since an outlier's loss would swamp the rest."""

from collections.abc import Callable

import numpy as np

from .checks import Floats


def falling_root(pull: Callable[[float], float], reach: float) -> float:
    """Where a falling function passes 0, to the last digit. `reach` guesses how far out that is."""
    side = float(np.sign(pull(0)))
    if side == 0:
        return 0.0
    while side * pull(side * reach) > 0:
        reach = 2 * reach or 1e-300
    # Positive doubles are ordered like their bits, so 63 halvings find a root of any size.
    low, high = 0, int(np.float64(reach).view(np.int64))
    while high - low > 1:
        middle = (low + high) // 2
        if side * pull(side * float(np.int64(middle).view(np.float64))) > 0:
            low = middle
        else:
            high = middle
    return side * float(np.int64(high).view(np.float64)) if low else 0.0


def huber_centre(y: Floats, delta: float) -> float:
    """The c at which the residuals y − c, each clipped to ±δ, sum to 0."""
    ordered = np.sort(y)
    median = (ordered[(len(y) - 1) // 2] + ordered[len(y) // 2]) / 2
    # c is within δ of the median, so a point over 2δ away may as well be at 2δ.
    delta = min(delta, ordered[-1] - ordered[0])
    near = np.minimum(np.maximum(ordered - median, -2 * delta), 2 * delta)
    if np.count_nonzero(near >= delta) == np.count_nonzero(near <= -delta) == len(y) / 2:
        return float(median)
    # The sum falls from Nδ along straight pieces, which meet where a point is δ from c.
    knots = np.concatenate([near - delta, near + delta])
    order = knots.argsort(kind="stable")
    knots, unclipped = knots[order], np.where(order < len(y), 1, -1).cumsum()
    fallen = np.concatenate([[0], (unclipped[:-1] * (knots[1:] - knots[:-1])).cumsum()])
    return float(median + np.interp(len(y) * delta, fallen, knots))
