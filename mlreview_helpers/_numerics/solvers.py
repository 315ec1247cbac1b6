"""The linear algebra that keeps the regression fits accurate on awkward features."""

import numpy as np

from .checks import Floats
from .examples import column_lengths, rounding_error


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


def solve_polynomial(
    x: Floats, y: Floats, degree: int, at: Floats
) -> tuple[Floats, Floats, Floats]:
    """The least-squares polynomial: its values at `x`, at `at`, and its weights on 1, x, x², ….

    Where x is bunched, high powers differ by less than their rounding. So build polynomials that
    are orthonormal on these very points (Arnoldi's method). Of equal fits, take the lowest degree.
    """
    N, M = len(x), len(at)
    # A column holds one polynomial in all three forms, so that each step applies to them alike.
    basis = np.concatenate([np.ones(N + M), np.eye(degree + 1)[0]])[:, None] / np.sqrt(N)
    for _ in range(min(degree, len(np.unique(x)) - 1)):
        on_x, on_at, weights = np.split(basis[:, -1], [N, N + M])
        column = np.concatenate([x * on_x, at * on_at, np.roll(weights, 1)])
        for _ in range(2):  # The second pass removes what rounding left of the first.
            column -= basis @ (basis[:N].T @ column[:N])
        length = np.linalg.norm(column[:N])
        if length <= np.finfo(float).eps * np.abs(x).max():
            break  # The remaining points differ only by rounding.
        basis = np.column_stack([basis, column / length])
    on_x, on_at, weights = np.split(basis @ (basis[:N].T @ y), [N, N + M])
    return on_x, on_at, weights
