"""Beta densities, modes and prior sliders, for the demos of lessons 03 and 04."""

from functools import lru_cache
from typing import Any

import numpy as np

from mlreview_helpers._numerics.checks import Floats
from mlreview_helpers.bayes import Beta, Dirichlet, NoSingleModeError
from mlreview_helpers.live import slider

THETA_LABEL = "probability of heads θ"
# Denser towards the ends, where a Beta density can be steep.
_THETA = (1 - np.cos(np.linspace(0, np.pi, 151))) / 2
_Z_SCORES = np.linspace(-6, 6, 97)


def prior_sliders(alpha: float, beta: float, *, high: float, step: float = 0.5) -> dict[str, Any]:
    return {
        "alpha": slider("prior α, for heads", alpha, step, high, step, accepts=(0.01, 1e6)),
        "beta": slider("prior β, for tails", beta, step, high, step, accepts=(0.01, 1e6)),
    }


@lru_cache(maxsize=8)
def density_curve(distribution: Beta) -> tuple[Floats, Floats]:
    """Points on the density, with enough near the peak however narrow it is."""
    near_peak = distribution.mean() + distribution.std() * _Z_SCORES
    near_peak = near_peak[(near_peak > 0) & (near_peak < 1)]
    theta = np.sort(np.concatenate([_THETA, near_peak]))
    return theta, distribution.pdf(theta)


@lru_cache(maxsize=8)
def peak_density(distribution: Beta) -> float:
    """The greatest density, or the density at the mean if a spike is infinitely high."""
    highest = density_curve(distribution)[1].max()
    return float(highest if highest < np.inf else distribution.pdf(distribution.mean()))


def mode_of(distribution: Beta | Dirichlet) -> Any:
    """The mode. If there is no single one it is NaN, which a panel leaves out."""
    try:
        return distribution.mode()
    except NoSingleModeError:
        return np.nan * distribution.mean()
