"""Newton's method, which fits both logistic and softmax regression."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .centring import Centred, column_lengths
from .checks import Floats, as_number, check_paired, number_classes
from .linear_models import PenalisedObjective

MAX_STEPS = 300


def fit_classifier(
    objective: Callable[[Floats, ArrayLike, float], PenalisedObjective],
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    warn: bool,
) -> dict[str, Any]:
    """The fields of the best model. It `diverged` if separable classes left no minimum."""
    centred, lam = Centred(X), as_number("lam", lam, at_least=0)
    classes, _ = number_classes(y)
    check_paired(X, y)
    features, basis = _uncorrelated(*centred.independent(), lam)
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
    return {**centred.model(basis @ theta[1:], theta[0]), "classes": classes, "diverged": separable}


def _uncorrelated(X: Floats, basis: Floats, lam: float) -> tuple[Floats, Floats]:
    """The features combined into uncorrelated ones, which Newton solves accurately."""
    if X.size == 0:
        return np.zeros((len(X), 1)), np.zeros((len(basis), 1))
    # Only a rotation leaves a penalty as it is.
    lengths = np.ones(X.shape[1]) if lam else column_lengths(X)
    turn = np.linalg.svd(X / lengths, full_matrices=False).Vh.T / lengths[:, None]
    return X @ turn, basis @ turn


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
