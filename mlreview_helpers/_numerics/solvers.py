"""The linear algebra that keeps the regression fits accurate on awkward features."""

import warnings
from collections.abc import Callable

import numpy as np

from .checks import Floats


def centre(values: Floats) -> tuple[Floats, Floats]:
    """The columns less their means, and the means. A constant column becomes exactly zero."""
    shifted = values - values[0]
    mean = shifted.mean(axis=0)
    return shifted - mean, values[0] + mean


def column_lengths(X: Floats) -> Floats:
    """The length of each column, or 1 for a column of zeros, so that it is safe to divide by."""
    lengths = np.linalg.norm(X, axis=0)
    return np.where(lengths > 0, lengths, 1.0)


def rounding_error(X: Floats) -> float:
    """The singular value, relative to the size of X, below which a direction is only rounding."""
    return float(np.finfo(float).eps * max(X.shape))


def solve_ridge(X: Floats, y: Floats, lam: float, x_mean: Floats) -> Floats:
    """The shortest w with (XᵀX + λI)w = Xᵀy, for features X that were centred on `x_mean`.

    XᵀX is never formed, since that would lose twice as many digits.
    """
    N, D = X.shape
    uncentred = X + x_mean  # The rounding in X is relative to its size before centring.
    if D < N or (lam > 0 and D <= 100):  # This route costs D³, too much for very wide data.
        # Ridge is least squares with D more rows. Scaling the columns makes their units harmless.
        prior = np.sqrt(lam) * np.eye(D)
        lengths = column_lengths(np.vstack([uncentred, prior]))
        U, s, Vt = np.linalg.svd(np.vstack([X, prior]) / lengths, full_matrices=False)
        if s[-1] > rounding_error(X):
            return (Vt.T / s / lengths[:, None]) @ (U[:N].T @ y)
    # The data leave some directions free. Scaling would change which w is the shortest.
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    determined = s > rounding_error(X) * np.linalg.norm(uncentred[:, X.any(axis=0)])
    return (Vt[determined].T * (s[determined] / (s[determined] ** 2 + lam))) @ (
        U[:, determined].T @ y
    )


def inverse_root(A: Floats, lam: float) -> Floats:
    """S with SSᵀ = (AᵀA + λI)⁻¹, where λ spares the first column of the design A."""
    rows = np.vstack([A, np.sqrt(lam) * np.eye(A.shape[1])[1:]])
    if np.linalg.matrix_rank(rows / column_lengths(rows)) < A.shape[1]:
        raise ValueError(f"X leaves some weights undetermined with lam = {lam:g}; raise lam.")
    R = np.linalg.qr(rows, mode="r")
    # Fixing the signs makes the draws from one seed move smoothly with the data and λ.
    return np.linalg.inv(R) * np.sign(np.diag(R))


def solve_lasso(
    X: Floats, y: Floats, lam: float, shrink: Callable[[Floats, Floats], Floats], max_steps: int
) -> Floats:
    """The lasso's weights for centred X and y. `shrink` is the soft threshold."""
    # With columns of length 1, each weight's best value given the others is a soft threshold.
    lengths = column_lengths(X)
    X, thresholds = X / lengths, lam / lengths
    w = np.zeros(X.shape[1])
    for step in range(max_steps + 1):
        best = shrink(w + X.T @ (y - X @ w), thresholds)
        j = np.argmax(np.abs(best - w))
        if abs(best[j] - w[j]) <= 1e-14 * (np.linalg.norm(y) + np.abs(w).sum()):
            break  # No single weight can do better, and so neither can several.
        if step == max_steps:
            message = f"The lasso did not converge in {max_steps} steps; raise max_steps or lam."
            warnings.warn(message, RuntimeWarning, stacklevel=3)
            break
        w[j] = best[j]
        w = _descend_with_fixed_signs(X, y, w, thresholds)
    return w / lengths


def _descend_with_fixed_signs(X: Floats, y: Floats, w: Floats, thresholds: Floats) -> Floats:
    """Lower ½‖y − Xw‖² + Σ thresholds·|w| by moving the non-zero weights together.

    While no sign changes the cost is a quadratic, so head straight for its minimum. A weight that
    reaches zero on the way stays there, and the rest set off again.
    """
    w = w.copy()
    while (active := np.flatnonzero(w)).size:
        columns, start = X[:, active], w[active]
        downhill = columns.T @ (y - columns @ start) - thresholds[active] * np.sign(start)
        _, s, Vt = np.linalg.svd(columns, full_matrices=len(active) > len(X))
        # Dependent columns leave flat directions; a tiny curvature stands in for none.
        curvatures = np.full(len(active), 1e-30)
        curvatures[: len(s)] += s**2
        move = Vt.T @ (Vt @ downhill / curvatures)
        overshoot = -move / start
        first = np.argmax(overshoot)
        if overshoot[first] < 1:
            w[active] += move
            break
        w[active] += move / overshoot[first]
        w[active[first]] = 0
    return w
