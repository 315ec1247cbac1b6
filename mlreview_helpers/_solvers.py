"""The linear algebra that keeps the regression fits accurate on awkward features."""

import numpy as np

from ._checks import Floats
from ._examples import column_lengths, rounding_error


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
    seen = s > rounding_error(X) * np.linalg.norm(uncentred[:, X.any(axis=0)])
    return (Vt[seen].T * (s[seen] / (s[seen] ** 2 + lam))) @ (U[:, seen].T @ y)


def descend_with_fixed_signs(X: Floats, y: Floats, w: Floats, thresholds: Floats) -> Floats:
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
