"""Accurate stand-ins for single NumPy calls, and the two routines that speed up the lasso."""

import numpy as np

from .checks import Floats, Indices
from .coordinates import column_lengths


def least_squares(A: Floats, b: Floats) -> Floats:
    """`np.linalg.lstsq(A, b)[0]`, for independent columns in any units. AᵀA is never formed."""
    lengths = column_lengths(A)
    Q, R = np.linalg.qr(A / lengths)
    return (np.linalg.solve(R, Q.T @ b).T / lengths).T


def inverse_root(A: Floats) -> Floats:
    """The triangular S with SSᵀ = (AᵀA)⁻¹, for independent columns. AᵀA is never formed."""
    R = np.linalg.qr(A, mode="r")
    # Fixing the signs makes the draws from one seed move smoothly with the data and λ.
    return np.linalg.inv(R) * np.sign(np.diag(R))


def root_mean_square(X: Floats) -> Floats:
    """`np.sqrt(np.mean(X**2, axis=0))` without underflow, and 1 for a column of zeros."""
    return column_lengths(X / np.sqrt(len(X)))


def subtract(a: Floats, b: Floats) -> Floats:
    """`a - b`, where ∞ − ∞ is 0 and an overflow gives no warning."""
    with np.errstate(over="ignore", invalid="ignore"):
        return np.where(a == b, 0.0, a - b)


def log_sum(terms: Floats) -> Floats:
    """`np.log(terms.sum(axis=-1))`, where the largest term is 1. Tiny terms are not lost."""
    is_one = terms == 1
    return np.log1p((terms - is_one).sum(axis=-1) + (is_one.sum(axis=-1) - 1))


def improvable_weights(X: Floats, y: Floats, w: Floats, lam: float) -> Indices:
    """Weights that break the lasso's optimality conditions, worst first. Empty at the minimum.

    The list is kept short while few weights are in use, or nearly as many as there are examples.
    Most of the others would soon return to zero, which takes time.
    """
    lengths = np.sqrt(np.einsum("nd,nd->d", X, X))
    g = (y - X @ w) @ X
    violations = np.where(w == 0, np.abs(g) - lam, np.abs(g - lam * np.sign(w)))
    rounding = 2e-15 * (np.hypot.reduce(y, initial=0) + np.abs(w) @ lengths)  # ‖y‖, for any size
    improvable = np.flatnonzero(violations > rounding * lengths)
    in_use = np.count_nonzero(w)
    worst_first = np.argsort(-violations[improvable] / lengths[improvable], kind="stable")
    return improvable[worst_first[: max(3, min(2 * in_use, (len(X) - in_use) // 4))]]


def descend_with_fixed_signs(X: Floats, y: Floats, w: Floats, lam: float) -> Floats:
    """Lower the lasso's cost by moving the non-zero weights together.

    While no sign changes the cost is a quadratic, so head straight for its minimum. A weight that
    reaches zero on the way stays there, and the others go on.
    """
    result = w.copy()
    used = np.flatnonzero(w)
    lengths = np.linalg.norm(X[:, used], axis=0)
    X, w = X[:, used] / lengths, w[used] * lengths  # so that the columns' units do not matter
    inverse = _inverse_if_accurate(X.T @ X)
    while (active := w.nonzero()[0]).size:
        downhill = np.where(w == 0, 0, (y - X @ w) @ X - lam / lengths * np.sign(w))
        if inverse is None:
            move = _solve_by_svd(X[:, active], downhill[active])
        else:
            move = (inverse @ downhill)[active]
        overshoot = -move / w[active]
        if overshoot.max() < 1:
            w[active] += move
            break
        w[active] += move / overshoot.max()
        d = active[overshoot.argmax()]
        w[d] = 0
        if inverse is not None:  # The inverse without column d follows from the one with it.
            inverse -= np.outer(inverse[d], inverse[d] / inverse[d, d])
    result[used] = w / lengths
    return result


def _inverse_if_accurate(gram: Floats) -> Floats | None:
    try:
        np.linalg.cholesky(gram - 1e-8 * np.eye(len(gram)))
    except np.linalg.LinAlgError:
        return None
    return np.asarray(np.linalg.inv(gram), float)


def _solve_by_svd(X: Floats, b: Floats) -> Floats:
    """(XᵀX)⁻¹b. Dependent columns leave flat directions, which get a tiny curvature."""
    _, s, Vt = np.linalg.svd(X, full_matrices=len(b) > len(X))
    curvatures = np.full(len(b), 1e-30)
    curvatures[: len(s)] += s**2
    return Vt.T @ (Vt @ b / curvatures)
