"""The linear algebra that keeps the regression fits accurate on awkward features."""

import warnings
from collections.abc import Callable

import numpy as np

from .centring import Centred, column_lengths
from .checks import Floats


def solve_ridge(features: Centred, y: Floats, lam: float) -> Floats:
    """The shortest w with (XᵀX + λI)w = Xᵀy, for centred X and y.

    XᵀX is never formed, since that would lose twice as many digits.
    """
    X, basis = features.independent()
    # Ridge is least squares with D more rows. Scaling the columns makes their units harmless.
    rows = np.vstack([X, np.sqrt(lam) * np.eye(X.shape[1])])
    lengths = column_lengths(rows)
    Q, R = np.linalg.qr(rows / lengths)
    return basis / lengths @ np.linalg.solve(R, Q[: len(X)].T @ y)


def inverse_root(features: Centred, lam: float) -> Floats:
    """S with SSᵀ = (AᵀA + λI)⁻¹, where A is ones and then the features, and λ spares the ones."""
    N, D = features.X.shape
    rows = np.vstack([features.X, np.sqrt(lam) * np.eye(D)])
    scaled = rows / column_lengths(rows)
    if (np.linalg.matrix_rank(scaled) if lam else features.independent()[0].shape[1]) < D:
        raise ValueError(f"X leaves some weights undetermined with lam = {lam:g}; raise lam.")
    R = np.linalg.qr(rows, mode="r")
    # Fixing the signs makes the draws from one seed move smoothly with the data and λ.
    root = np.linalg.inv(R) * np.sign(np.diag(R))
    return np.block([[N**-0.5, -features.mean @ root], [np.zeros((D, 1)), root]])


def solve_lasso(
    X: Floats, y: Floats, lam: float, shrink: Callable[[Floats, Floats], Floats], max_steps: int
) -> Floats:
    """The lasso's weights for centred X and y. `shrink` is the soft threshold."""
    # With columns of length 1, each weight's best value given the others is a soft threshold.
    lengths = column_lengths(X)
    X, thresholds = X / lengths, lam / lengths
    w, size = _rough_lasso(X, y, thresholds, min(max_steps, 200)), y.any() * column_lengths(y)
    for step in range(max_steps + 1):
        best = shrink(w + X.T @ (y - X @ w), thresholds)
        j = np.argmax(np.abs(best - w))
        if abs(best[j] - w[j]) <= 1e-14 * (size + np.abs(w).sum()):
            break  # No single weight can do better, and so neither can several.
        if step == max_steps:
            message = f"The lasso did not converge in {max_steps} steps; raise max_steps or lam."
            warnings.warn(message, RuntimeWarning, stacklevel=3)
            break
        w[j] = best[j]
        w = _descend_with_fixed_signs(X, y, w, thresholds)
    return w / lengths


def _rough_lasso(X: Floats, y: Floats, thresholds: Floats, steps: int) -> Floats:
    """A start with most of the signs right, so that many weights need not enter one at a time.

    It is gradient descent with momentum, and a soft threshold after each step.
    """
    N, D = X.shape
    zero = w = ahead = np.zeros(D)
    if min(N, D) < 30 or not X.any():
        return zero
    rate = 1 / np.linalg.eigvalsh(X.T @ X if D < N else X @ X.T)[-1]
    for step in range(steps):
        z = ahead + rate * ((y - X @ ahead) @ X)
        last, w = w, z - np.clip(z, -rate * thresholds, rate * thresholds)
        ahead = w + step / (step + 3) * (w - last)
    # Dependent columns are slow to get rid of.
    used = X[:, w != 0]
    is_sound = used.shape[1] < N and _is_well_conditioned(used.T @ used)
    return _descend_with_fixed_signs(X, y, w, thresholds) if is_sound else zero


def _is_well_conditioned(products: Floats) -> bool:
    try:
        np.linalg.cholesky(products - 1e-6 * np.eye(len(products)))
    except np.linalg.LinAlgError:
        return False
    return True


def _descend_with_fixed_signs(X: Floats, y: Floats, w: Floats, thresholds: Floats) -> Floats:
    """Lower ½‖y − Xw‖² + Σ thresholds·|w| by moving the non-zero weights together.

    While no sign changes the cost is a quadratic, so head straight for its minimum. A weight that
    reaches zero on the way stays there, and the rest set off again.
    """
    w, used = w.copy(), np.flatnonzero(w)
    products = X[:, used].T @ X[:, used]
    is_easy = _is_well_conditioned(products)
    while (active := np.flatnonzero(w)).size:
        start, left = w[active], np.flatnonzero(w[used])
        downhill = ((y - X @ w) @ X)[active] - thresholds[active] * np.sign(start)
        if is_easy:
            move = np.linalg.solve(products[left][:, left], downhill)
        else:
            _, s, Vt = np.linalg.svd(X[:, active], full_matrices=len(active) > len(X))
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
