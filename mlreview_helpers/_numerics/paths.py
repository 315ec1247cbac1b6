"""The fits for a whole list of λ, which share most of their work. X must be standardized.

Each gives parameters as a model has them: the intercept, then the weights.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from .checks import Floats, Indices
from .linear_models import design_matrix


def ridge_path(X: Floats, y: Floats, lams: Sequence[float]) -> Iterator[Floats]:
    """What `fit_ridge` finds for each λ > 0, from one decomposition of XᵀX."""
    curvatures, directions = np.linalg.eigh(X.T @ X)
    pull = (y - y.mean()) @ X @ directions
    for lam in lams:
        yield np.append(y.mean(), directions @ (pull / (curvatures + lam)))


def softmax_path(X: Floats, y: Indices, lams: Sequence[float]) -> Iterator[Floats]:
    """What `fit_softmax` finds for each λ > 0, if y holds each of 0 … C − 1.

    Newton's method starts from the last fit, so falling λ are quickest.
    """
    # A row for each feature and each class: NumPy is slow to sum along a short last axis.
    A, Y = design_matrix(X).T.copy(), np.arange(y.max() + 1)[:, None] == y
    theta = np.zeros((len(Y), len(A)))
    loss, p = _loss_and_probabilities(theta, A, Y)
    hessian = _hessian(p, A)
    for lam in lams:
        penalty = np.append(0, np.full(len(A) - 1, lam))
        ridge = np.diag(np.tile(penalty, len(Y)))
        for steps in range(100):
            if steps:  # The last fit ended with a tiny step, so its Hessian serves for the first.
                hessian = _hessian(p, A)
            cost = loss + np.sum(penalty * theta**2) / 2
            gradient = (p - Y) @ A.T + penalty * theta
            step = -np.linalg.solve(hessian + ridge, gradient.ravel()).reshape(theta.shape)
            gain = -np.vdot(gradient, step)
            for size in 0.5 ** np.arange(40):
                trial = theta + size * step
                loss, p = _loss_and_probabilities(trial, A, Y)
                if loss + np.sum(penalty * trial**2) / 2 <= cost * (1 + 1e-12) - size * gain / 1e4:
                    break
            theta = trial
            if gain < 1e-6 * cost:  # The step just taken has left about the square of that.
                break
        yield theta.T


def _loss_and_probabilities(theta: Floats, A: Floats, Y: Floats) -> tuple[float, Floats]:
    z = theta @ A
    z -= z.max(axis=0)
    p = np.exp(z)
    total = p.sum(axis=0)
    return np.log(total).sum() - np.sum(z * Y), p / total


def _hessian(p: Floats, A: Floats) -> Floats:
    C, D = len(p), len(A)
    H = np.zeros((C, D, C, D))
    for a in range(C):
        for b in range(a):
            weighted = A * np.sqrt(p[a] * p[b])
            H[a, :, b] = H[b, :, a] = -(weighted @ weighted.T)
    for a in range(C):
        H[a, :, a] = -H[a].sum(axis=1)
    H[:, 0, :, 0] += 1  # The cost is flat along a shift of all the intercepts. This pins it.
    return H.reshape(C * D, C * D)
