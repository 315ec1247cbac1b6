"""Newton's method, which fits both logistic and softmax regression."""

import warnings
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .checks import Floats, as_features, as_number
from .linear_models import PenalisedObjective
from .solvers import centre, column_lengths, rounding_error

MAX_STEPS = 300


def fit_classifier(
    objective: Callable[[Floats, ArrayLike, float], PenalisedObjective],
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    warn: bool,
) -> tuple[Floats, bool]:
    """The best parameters (intercept first), and whether separable classes left no minimum."""
    X, lam = as_features(X), as_number("lam", lam, at_least=0)
    centred, mean = centre(X)
    basis = _uncorrelated_basis(centred, mean, lam)
    features = centred @ basis
    # Without a penalty the cost may fall towards zero for ever, so stop once little is left.
    theta, step, converged = _newton_steps(objective(features, y, lam), 1e-13 if lam else 1e-9)
    # At a minimum Newton's steps vanish. On separable classes each still moves a logit by about 1.
    separable = lam == 0 and bool(np.abs(step[0] + features @ step[1:]).max() > 0.1)
    if not converged:
        message = "The fit did not converge; standardize the features or raise lam."
        warnings.warn(message, RuntimeWarning, stacklevel=3)
    elif separable and warn:
        message = (
            "The classes are separable, wholly or in part, so no finite weights maximise the "
            "likelihood. These are large ones that come close; pass lam > 0 for a unique fit."
        )
        warnings.warn(message, UserWarning, stacklevel=3)
    weights = basis @ theta[1:]
    return np.concatenate([[theta[0] - mean @ weights], weights]), separable


def _uncorrelated_basis(centred: Floats, mean: Floats, lam: float) -> Floats:
    """Columns that combine the features into uncorrelated ones, which Newton solves accurately."""
    if lam > 0:  # Only a rotation leaves the penalty as it is.
        return (
            np.linalg.svd(centred, full_matrices=False).Vh.T
            * (np.ptp(centred, axis=0) > 0)[:, None]
        )
    lengths = column_lengths(centred + mean)
    _, s, Vt = np.linalg.svd(centred / lengths, full_matrices=False)
    seen = s > rounding_error(centred)
    return Vt[seen].T / lengths[:, None] if seen.any() else np.zeros((len(mean), 1))


def _newton_steps(J: PenalisedObjective, negligible_gain: float) -> tuple[Floats, Floats, bool]:
    """Where Newton's method stops, the step it would take next, and whether it converged."""
    theta = np.zeros(J.shape)
    cost, converged = J.cost(theta), False
    for _ in range(MAX_STEPS):
        gradient = _without_shift(J.gradient(theta))
        step = _without_shift(-_damped_solve(J.hessian(theta), gradient.ravel()).reshape(J.shape))
        if converged:
            break
        gain = -np.vdot(gradient, step)
        tolerance = 1e-11 * cost + negligible_gain
        converged = bool(gain <= tolerance)
        for size in 0.5 ** np.arange(60):
            trial = J.cost(theta + size * step)
            if trial <= cost - 1e-4 * size * gain + tolerance:
                theta, cost = theta + size * step, trial
                break
        else:
            break
    return theta, step, converged


def _without_shift(direction: Floats) -> Floats:
    """Drop what is added to every class alike: it changes no softmax, so rounding would pile up."""
    return direction - direction.mean(axis=1, keepdims=True) if direction.ndim == 2 else direction


def _damped_solve(hessian: Floats, gradient: Floats) -> Floats:
    """H⁻¹g, damped a little, since softmax is flat along a shift of all the logits."""
    diagonal = np.diag(hessian)
    scale = np.sqrt(np.where(diagonal > 0, diagonal, 1))
    damped = hessian / scale / scale[:, None] + 1e-13 * np.eye(len(scale))
    return np.linalg.solve(damped, gradient / scale) / scale
