"""Entropy and its relatives, in bits unless `base` says otherwise (e for nats, 10 for hartleys).

A distribution is a list or a table of probabilities whose entries together sum to 1. One that is
within 0.001 of that, as rounded figures are, is rescaled.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from ._numerics.checks import Floats, as_nonnegative, as_number, refuse_entries

__all__ = [
    "conditional_entropy",
    "cross_entropy",
    "entropy",
    "joint_entropy",
    "kl_divergence",
    "mutual_information",
    "normalize",
    "surprise",
]


def normalize(counts: ArrayLike) -> Floats:
    """Counts or weights of any shape, divided by their sum."""
    counts = as_nonnegative("counts", counts)
    if not counts.any():
        raise ValueError("counts are all zero; at least one must be positive.")
    # Scaling by a power of two is exact, and keeps the sum of huge weights finite.
    counts = np.ldexp(counts, -np.frexp(counts.max())[1])
    return counts / counts.sum()


def surprise(p: ArrayLike, base: float = 2) -> Floats:
    """The information content −log p of each probability. It is infinite at 0."""
    p = as_nonnegative("p", p)
    refuse_entries("p", p, p > 1, "a probability is at most 1")
    with np.errstate(divide="ignore"):
        return np.abs(np.log2(p)) / math.log2(as_number("base", base, above=1))


def entropy(p: ArrayLike, base: float = 2) -> float:
    """H(P) = −Σ p log p, the average surprise."""
    p = _distribution("p", p)
    return _average(p, surprise(p, base))


def cross_entropy(p: ArrayLike, q: ArrayLike, base: float = 2) -> float:
    """H(P, Q) = −Σ p log q, the average surprise of believing Q when P is true."""
    p, q = _distribution("p", p), _distribution("q", q)
    if p.squeeze().shape != q.squeeze().shape:
        raise ValueError(
            f"p has shape {p.shape} and q {q.shape}; they must list the same outcomes."
        )
    return _average(p, surprise(q.reshape(p.shape), base))


def kl_divergence(p: ArrayLike, q: ArrayLike, base: float = 2) -> float:
    """KL(P ‖ Q) = Σ p log(p/q) = H(P, Q) − H(P). It is infinite if Q rules out what P allows."""
    return _not_negative(cross_entropy(p, q, base) - entropy(p, base))


def joint_entropy(joint: ArrayLike, base: float = 2) -> float:
    """H(X, Y) of a table with X down the rows and Y across the columns."""
    return entropy(_table(joint), base)


def conditional_entropy(joint: ArrayLike, base: float = 2) -> float:
    """H(X | Y) = H(X, Y) − H(Y), with X down the rows. For H(Y | X), transpose the table."""
    joint = _table(joint)
    return _not_negative(entropy(joint, base) - entropy(joint.sum(axis=0), base))


def mutual_information(joint: ArrayLike, base: float = 2) -> float:
    """I(X; Y) = H(X) − H(X | Y), with X down the rows."""
    joint = _table(joint)
    return _not_negative(entropy(joint.sum(axis=1), base) - conditional_entropy(joint, base))


def _average(p: Floats, values: Floats) -> float:
    """Σ p·values, in which an outcome that never happens counts for nothing: 0 log 0 = 0."""
    return float(p[p > 0] @ values[p > 0])


def _not_negative(difference: float) -> float:
    """These differences cannot be negative, except by rounding."""
    return max(0.0, difference)


def _distribution(name: str, values: ArrayLike) -> Floats:
    p = np.atleast_1d(as_nonnegative(name, values))
    if round(abs(p.sum() - 1), 12) > 0.001:
        raise ValueError(f"{name} sums to {p.sum():.6g}, not 1; for counts, use normalize({name}).")
    return p / p.sum()


def _table(joint: ArrayLike) -> Floats:
    table = _distribution("joint", joint)
    if table.ndim != 2:
        raise ValueError(f"joint has shape {table.shape}; pass a table, with X down the rows.")
    return table
