"""Entropy and its relatives, in bits unless `base` says otherwise (e for nats, 10 for hartleys).

A distribution is a list or a table of probabilities whose entries together sum to 1. One that is
within 0.001 of that, as rounded figures are, is rescaled.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._numerics import checks
from ._numerics.checks import Floats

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


def normalize(counts: ArrayLike) -> Any:
    """Counts or weights of any shape, divided by their sum.

    The result is an array, but a pandas Series or DataFrame stays one, and keeps its labels.
    """
    weights = checks.as_counts("counts", counts)
    if not weights.any():
        raise ValueError("counts are all zero; at least one must be positive.")
    # Scaling by a power of two is exact, and keeps the sum of huge weights finite.
    weights = np.ldexp(weights, -np.frexp(weights.max())[1])
    return checks.labelled_like(counts, weights / weights.sum())


def surprise(p: ArrayLike, base: float = 2) -> Floats:
    """The information content −log p of each probability. It is infinite at 0."""
    p = checks.as_probabilities("p", p)
    with np.errstate(divide="ignore"):
        return np.abs(np.log2(p)) / math.log2(checks.as_number("base", base, above=1))


def weighted_surprise(p: ArrayLike, q: ArrayLike, base: float = 2) -> Floats:
    """Each outcome's −p log q, where p and q broadcast. One that never happens costs nothing."""
    checks.check_same_entries(p=p, q=q)
    p = checks.as_nonnegative("p", p)
    return p * np.where(p > 0, surprise(q, base), 0)


def kl_terms(p: ArrayLike, q: ArrayLike, base: float = 2) -> Floats:
    """Each outcome's p log(p/q), where p and q broadcast."""
    return weighted_surprise(p, q, base) - weighted_surprise(p, p, base)


def entropy(p: ArrayLike, base: float = 2) -> float:
    """H(P) = −Σ p log p, the average surprise."""
    return cross_entropy(p, p, base)


def cross_entropy(p: ArrayLike, q: ArrayLike, base: float = 2) -> float:
    """H(P, Q) = −Σ p log q, the average surprise of believing Q when P is true."""
    p, q = checks.same_outcomes(
        p=(checks.as_distribution("p", p), checks.names_of(p)),
        q=(checks.as_distribution("q", q), checks.names_of(q)),
    )
    if p.shape != q.shape:
        raise ValueError(
            f"p has shape {p.shape} and q {q.shape}; they must list the same outcomes."
        )
    return float(weighted_surprise(p, q, base).sum())


def kl_divergence(p: ArrayLike, q: ArrayLike, base: float = 2) -> float:
    """KL(P ‖ Q) = Σ p log(p/q) = H(P, Q) − H(P). It is infinite if Q rules out what P allows."""
    return _not_negative(cross_entropy(p, q, base) - entropy(p, base))


def joint_entropy(joint: ArrayLike, base: float = 2) -> float:
    """H(X, Y) of a table with X down the rows and Y across the columns."""
    return entropy(checks.as_joint_table(joint), base)


def conditional_entropy(joint: ArrayLike, base: float = 2) -> float:
    """H(X | Y) = H(X, Y) − H(Y), with X down the rows. For H(Y | X), transpose the table."""
    joint = checks.as_joint_table(joint)
    return _not_negative(entropy(joint, base) - entropy(joint.sum(axis=0), base))


def mutual_information(joint: ArrayLike, base: float = 2) -> float:
    """I(X; Y) = H(X) − H(X | Y), with X down the rows."""
    joint = checks.as_joint_table(joint)
    return _not_negative(entropy(joint.sum(axis=1), base) - conditional_entropy(joint, base))


def _not_negative(difference: float) -> float:
    """These differences cannot be negative, except by rounding."""
    return max(0.0, difference)
