"""What the demos of lessons 03 and 04 share when they draw a belief about a coin."""

from functools import lru_cache
from typing import Any

import numpy as np

from ..._numerics.checks import Floats
from ...bayes import Beta, Dirichlet, NoSingleModeError
from ...live import slider

THETA_LABEL = "probability of heads θ"
# Denser towards the ends, where a Beta density can be steep.
THETA = (1 - np.cos(np.linspace(0, np.pi, 301))) / 2


def prior_sliders(alpha: float, beta: float, *, high: float) -> dict[str, Any]:
    return {
        "alpha": slider("prior heads α", alpha, 0.5, high, step=0.5),
        "beta": slider("prior tails β", beta, 0.5, high, step=0.5),
    }


@lru_cache(maxsize=8)
def density_curve(belief: Beta) -> tuple[Floats, Floats]:
    """Points on the density, with enough near the peak however narrow it is."""
    near_peak = belief.mean() + belief.std() * np.linspace(-6, 6, 121)
    theta = np.union1d(THETA, near_peak.clip(0, 1))
    return theta, belief.pdf(theta)


def mode_of(belief: Beta | Dirichlet) -> Any:
    """The mode, or None if there is no single one."""
    try:
        return belief.mode()
    except NoSingleModeError:
        return None


def where_to_mark(estimate: Any) -> list[Any]:
    """The estimate as a list of places, which is empty if it does not exist."""
    return [] if estimate is None else [estimate]
