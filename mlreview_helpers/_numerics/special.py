"""The special functions that the course needs, in NumPy alone, so that they run in a browser."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .checks import Floats

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(10)


def xlogy(x: ArrayLike, y: ArrayLike, log: np.ufunc = np.log) -> Floats:
    """x log y, with 0 log 0 = 0."""
    with np.errstate(divide="ignore"):
        return x * log(np.where(np.equal(x, 0), 1.0, y))


def logit(p: ArrayLike) -> Floats:
    """log(p / (1 − p)), which is infinite at 0 and 1."""
    with np.errstate(divide="ignore"):
        return np.log(np.divide(p, np.subtract(1, p)))


def dirichlet_density(theta: Floats, alpha: Floats) -> Floats:
    """The density at points θ (..., C) of the simplex.

    It is worked out relative to the mean, where the huge terms of log Γ cancel on paper.
    """
    total = alpha.sum()
    mean = alpha / total
    at_mean = ((len(alpha) - 1) * np.log(total / (2 * np.pi)) - np.log(mean).sum()) / 2
    at_mean += _stirling_error(total) - sum(map(_stirling_error, alpha))
    # The second terms sum to 0. They cancel the rounding of θ, which α would magnify.
    ratio = theta / mean
    terms = xlogy(alpha - 1, ratio) - alpha * (ratio - 1)
    # Where one factor is 0 and another infinite there is no limit. We call the density 0.
    terms[(terms == -np.inf).any(axis=-1)] = -np.inf
    with np.errstate(over="ignore"):
        return np.exp(at_mean + terms.sum(axis=-1))


def _stirling_error(a: float) -> float:
    """log Γ(a), less Stirling's approximation to it."""
    if a < 30:
        return math.lgamma(a) - (a - 0.5) * math.log(a) + a - math.log(2 * math.pi) / 2
    small = (1 / a) ** 2
    return float(1 / 12 - small * (1 / 360 - small * (1 / 1260 - small / 1680))) / a


def beta_quantiles(alpha: ArrayLike, beta: ArrayLike, p: ArrayLike, digits: int = 13) -> Floats:
    """The θ that leaves a mass p (K,) below it, for each of M Beta distributions: (M, K)."""
    a, b = (np.reshape(shape, (-1, 1, 1)).astype(float) for shape in (alpha, beta))
    heads, tails = (a + 1) / (a + b + 2), (b + 1) / (a + b + 2)

    def log_growth(share: Floats, t: Floats) -> Floats:
        """log(1 − share + share eᵗ)."""
        near = np.minimum(t, 700)
        return np.log1p(np.maximum(share * np.expm1(near), 1e-16 - 1)) + (t - near)

    def log_density(t: Floats) -> Floats:
        """Of t, the log-odds of θ less those of `heads`."""
        return -a * log_growth(tails, -t) - b * log_growth(heads, t)

    t = _quantiles(log_density, np.sqrt(1 / (a + 1) + 1 / (b + 1)), np.minimum(a, b), p, digits)
    up, down = heads[:, 0] * np.exp(np.minimum(t, 0)), tails[:, 0] * np.exp(-np.maximum(t, 0))
    return up / (up + down)


def gamma_quantiles(alpha: ArrayLike, p: ArrayLike) -> Floats:
    """The x that leaves a mass p (K,) or (M, K) below it, for each of M Gamma(α): (M, K)."""
    a = np.reshape(alpha, (-1, 1, 1)).astype(float)
    t = _quantiles(lambda t: a * t - (a + 1) * np.expm1(t), 1 / np.sqrt(a + 1), a, p)
    return (a[:, 0] + 1) * np.exp(t)


def _quantiles(
    log_density: Callable[[Floats], Floats],
    width: Floats,
    decay: Floats,
    p: ArrayLike,
    digits: int = 13,
) -> Floats:
    """Quantiles (M, K) of M log-concave densities of t, which need not be normalised.

    Each bends near t = 0 over `width`, and far away falls at least as fast as exp(−decay |t|).
    The mass is summed over strips that widen outwards, so the time does not grow with α.
    """

    def density(t: Floats) -> Floats:
        return np.exp(np.minimum(log_density(t), 50))  # Only rounding, past α = 10³⁰, reaches 50.

    def mass(start: Floats, end: Floats) -> Floats:
        half = (end - start)[..., None] / 2
        return np.abs(half * density(start[..., None] + half * (1 + _NODES))) @ _WEIGHTS

    with np.errstate(all="ignore"):
        p = np.clip(p, 1e-20, 1 - 1e-16)
        # How far the log density must fall before the mass beyond is too small to matter.
        drop = np.log(10.0**digits / np.minimum(p, 1 - p).min())
        reach = np.arcsinh(min(np.max(np.sqrt(2 * drop) + drop / (decay * width)), 1e305))
        edges = width[:, 0] * np.sinh(np.linspace(-reach, reach, int(reach * drop / 5)))
        strips = mass(edges[:, :-1], edges[:, 1:])
        # Each tail is summed from its own end, which keeps a small one accurate.
        upper, row, last = p > 0.5, np.arange(len(edges))[:, None], strips.shape[1] - 1
        wanted = np.minimum(p, 1 - p) * strips.sum(axis=1, keepdims=True)
        sums = np.pad(np.cumsum([strips, strips[:, ::-1]], axis=2), [(0, 0), (0, 0), (1, 0)])
        tails = sums[upper.astype(int), row]
        passed = np.sum(tails[..., 1:-1] < wanted[..., None], axis=-1)
        before = np.take_along_axis(tails, passed[..., None], axis=-1)[..., 0]
        strip = np.where(upper, last - passed, passed)
        outer, t = edges[row, strip + upper], edges[row, strip + ~upper]
        low, high, tail = edges[row, strip], edges[row, strip + 1], before + strips[row, strip]
        for _ in range(30):  # Newton's method on the tail's log, which is concave
            step = np.log(tail / wanted) * tail / density(t[..., None])[..., 0]
            step[np.isnan(step)] = 0
            t = np.clip(t + np.where(upper, step, -step), low, high)
            if (np.abs(step) <= 10 ** (-digits / 2) * (high - low)).all():
                break
            tail = before + mass(outer, t)
    return t
