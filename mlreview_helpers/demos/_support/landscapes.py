"""Costs to descend, and what becomes of gradient descent on them."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..._numerics.checks import Floats
from ...optimizers import GradientDescent, Run
from .own_rule import Rule

CRAWL = 0.1  # Below this ηL, a step covers less than a tenth of the way.
_LONG_RUN = 4000
_STUCK = "stuck: the slope is 0"


@dataclass(frozen=True)
class Well:
    """A minimum, with its curvature as a multiple of the landscape's L."""

    name: str
    place: float
    curvature: float


@dataclass(frozen=True)
class Landscape:
    """A cost and its slope for L = 1, which L multiplies. `height` is how much of it to show."""

    cost: Callable[[Any], Any]
    slope: Callable[[Any], Any]
    wells: tuple[Well, ...]
    height: float


BOWL = Landscape(lambda w: w**2 / 2, lambda w: w, (Well("bowl", 0, 1),), height=4.4)
TWO_WELLS = Landscape(
    lambda w: (w - 1) ** 2 * (15 * w**2 + 34 * w + 23) / 144,
    lambda w: (w + 1) * (w + 0.2) * (w - 1) / 2.4,
    (Well("deep well", 1, 1), Well("shallow well", -1, 2 / 3)),
    height=1.3,
)


class Valley:
    """A quadratic cost of two weights, with curvature 1 along its floor and L across it.

    The start and the minimum turn with the valley, so every angle poses the same problem.
    """

    def __init__(self, L: float, degrees: float) -> None:
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        turn = np.array([[cos, -sin], [sin, cos]])
        self.hessian = turn @ np.diag([1, L]) @ turn.T
        self.start, self.minimum = turn @ np.array([-2, 1]), turn @ np.array([2, 0])
        self._axes = turn / np.sqrt([1, L])

    def gradient(self, w: Floats) -> Floats:
        return self.hessian @ (w - self.minimum)

    def rings(self, circles: Any) -> Floats:
        """Contours (2, rings, points), from circles (rings, points) in the complex plane."""
        squeezed = np.tensordot(self._axes, [circles.real, circles.imag], axes=1)
        return self.minimum[:, None, None] + squeezed


def quick_path(
    gradient: Callable[[Floats], Floats], start: Floats, rule: Rule, steps: int
) -> Floats:
    """The steps of `minimize` without its checks, which take longer than a step on two weights.

    The path may overflow, so pass it to `as_run`.
    """
    path, state = [start], 0.0
    with np.errstate(all="ignore"):
        for _ in range(steps):
            w, state = rule(path[-1], gradient(path[-1]), state)
            path.append(w)
    return np.array(path)


def as_run(path: Floats) -> Run:
    """A path (points, weights), cut off before it passes 10¹²."""
    within = np.logical_and.accumulate(np.abs(path).max(axis=1) < 1e12)
    return Run(path[within], diverged=not within[-1])


def fate(landscape: Landscape, L: float, eta: float, w0: float) -> tuple[str, Well | None]:
    """What descent from w0 does in the long run, in words, and the well that it settles in.

    The few steps in a picture cannot tell a slow blow-up from an oscillation that dies down.
    """
    if landscape.slope(w0) == 0:
        return _STUCK, next((well for well in landscape.wells if well.place == w0), None)
    if landscape is BOWL:
        [well] = landscape.wells
        return _near_a_minimum(eta * L), well if _is_stable(eta * L) else None

    # Only close to a minimum is a well a bowl, so follow the run until it is there.
    step, tail = GradientDescent(eta), deque[Any]([w0], maxlen=50)
    for _ in range(_LONG_RUN):
        w, _ = step(tail[-1], L * landscape.slope(tail[-1]))
        if abs(w) > 1e6:
            return "diverges", None
        if w == tail[-1]:
            break
        tail.append(w)
    well = min(landscape.wells, key=lambda one: abs(one.place - tail[-1]))
    distances = np.abs(np.array(tail) - well.place)
    closing_in = distances[-1] < 1e-3 or (np.diff(distances) < 0).all()
    if closing_in and _is_stable(eta * L * well.curvature):
        return _near_a_minimum(eta * L * well.curvature), well
    if landscape.slope(tail[-1]) == 0:  # A step can land exactly on a point that is unstable.
        return _STUCK, well if closing_in else None
    if math.isclose(eta * L * well.curvature, 2) and distances[-1] < 0.05:
        return "oscillates at the limit", None
    return "oscillates for ever", None


def _is_stable(eta_times_curvature: float) -> bool:
    return round(eta_times_curvature, 9) < 2


def _near_a_minimum(eta_times_curvature: float) -> str:
    # Rounded, because a log slider reaches 2/L only to within its last digit.
    share = round(eta_times_curvature, 9)
    if share < CRAWL:
        return "crawls"
    if share <= 1:
        return "converges"
    if share < 2:
        return "oscillates, then settles"
    return "oscillates for ever" if share == 2 else "diverges"
