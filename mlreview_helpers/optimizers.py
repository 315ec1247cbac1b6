"""Gradient descent and its relatives.

An optimizer is any function `rule(w, gradient, state)` that returns the next `(w, state)`. The
state is whatever the rule wants to remember, and is 0.0 on the first step. So this is momentum:

    def rule(w, gradient, v):
        v = 0.9 * v + 0.1 * gradient
        return w - 0.5 * v, v

A rule that remembers several things can begin with `v, S, t = state or (0, 0, 0)`.
"""

import reprlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._numerics import checks
from ._numerics.checks import Floats, Indices, Seed
from ._numerics.divergence import is_blowing_up

__all__ = [
    "GradientDescent",
    "Momentum",
    "RMSprop",
    "Run",
    "convergence_rate",
    "minibatches",
    "minimize",
    "stability_limit",
]


@dataclass(frozen=True)
class GradientDescent:
    """w ← w − η∇J."""

    learning_rate: float

    def __post_init__(self) -> None:
        checks.as_number("learning_rate", self.learning_rate, above=0)

    def __call__(self, w: Floats, gradient: Floats, state: Any = 0.0) -> tuple[Floats, Any]:
        return w - self.learning_rate * gradient, state


@dataclass(frozen=True)
class Momentum:
    """v ← βv + (1 − β)∇J, then w ← w − ηv. The variant without (1 − β) has the rate η(1 − β)."""

    learning_rate: float
    beta: float = 0.9

    def __post_init__(self) -> None:
        checks.as_number("learning_rate", self.learning_rate, above=0)
        checks.as_number("beta", self.beta, at_least=0, below=1)

    def __call__(self, w: Floats, gradient: Floats, v: Any = 0.0) -> tuple[Floats, Floats]:
        v = self.beta * v + (1 - self.beta) * gradient
        return w - self.learning_rate * v, v


@dataclass(frozen=True)
class RMSprop:
    """S ← γS + (1 − γ)(∇J)², then w ← w − η∇J / (√S + ε), element by element."""

    learning_rate: float
    gamma: float = 0.9
    eps: float = 1e-8

    def __post_init__(self) -> None:
        checks.as_number("learning_rate", self.learning_rate, above=0)
        checks.as_number("gamma", self.gamma, at_least=0, below=1)
        checks.as_number("eps", self.eps, above=0)

    def __call__(self, w: Floats, gradient: Floats, S: Any = 0.0) -> tuple[Floats, Floats]:
        S = self.gamma * S + (1 - self.gamma) * gradient**2
        return w - self.learning_rate * gradient / (np.sqrt(S) + self.eps), S


@dataclass(frozen=True, eq=False)
class Run:
    """The points visited, start first: (1 + steps, *start.shape), or fewer if it stopped early."""

    path: Floats
    diverged: bool


def minimize(
    gradient: Callable[[Floats], ArrayLike],
    start: ArrayLike,
    optimizer: Callable[[Floats, Floats, Any], tuple[ArrayLike, Any]],
    steps: int,
) -> Run:
    """Take `steps` steps from `start`, calling `gradient(w)` once for each.

    The run has `diverged` if its steps grow exponentially. It also stops early when w is no longer
    finite, or passes 10¹² times the larger of 1 and the start.
    """
    path, state = [checks.as_floats("start", start)], 0.0
    steps = checks.as_integer("steps", steps)
    if not callable(gradient):
        raise ValueError(f"gradient must be a function of w, not {reprlib.repr(gradient)}.")
    if not callable(optimizer) or isinstance(optimizer, type):
        raise ValueError(
            "optimizer must be like GradientDescent(0.1), or rule(w, gradient, state)."
        )
    limit = 1e12 * max(1, float(np.abs(path[0]).max()))
    with np.errstate(all="ignore"):
        for _ in range(steps):
            w = path[-1]  # Handed out as copies, in case a function changes its argument.
            try:
                slope = checks.shaped_like(w, gradient(w.copy()), "gradient")
                result = optimizer(w.copy(), slope, state)
            except OverflowError:
                break
            if not isinstance(result, tuple) or len(result) != 2:
                raise ValueError(f"optimizer must return (w, state), not {reprlib.repr(result)}.")
            w, state = checks.shaped_like(w, result[0], "optimizer"), result[1]
            # The first test is only the quicker one. NaN fails both.
            if not (np.vdot(w, w) < limit * limit or np.abs(w).max() < limit):
                break
            path.append(w)
        visited = np.array(path)
        return Run(visited, diverged=len(path) <= steps or is_blowing_up(visited))


def stability_limit(curvature: ArrayLike, beta: ArrayLike = 0) -> Floats:
    """The η below which `Momentum` converges on curvature L: 2(1 + β) / ((1 − β)L)."""
    checks.check_same_entries(curvature=curvature, beta=beta)
    L, beta = _curvature_and_beta(curvature, beta)
    return 2 * (1 + beta) / ((1 - beta) * L)


def convergence_rate(learning_rate: ArrayLike, curvature: ArrayLike, beta: ArrayLike = 0) -> Floats:
    """The factor by which `Momentum` shrinks w each step on Lw²/2, in the long run.

    Above 1 it diverges. The arguments broadcast, so one call gives a whole map over (η, β).
    """
    checks.check_same_entries(learning_rate=learning_rate, curvature=curvature, beta=beta)
    L, beta = _curvature_and_beta(curvature, beta)
    # Eliminating v leaves w″ = trace·w′ − βw, so w grows like the larger root of r² − trace·r + β.
    trace = 1 + beta - checks.as_nonnegative("learning_rate", learning_rate) * (1 - beta) * L
    return np.abs(np.abs(trace) + np.sqrt(trace**2 - 4 * beta + 0j)) / 2


def _curvature_and_beta(curvature: ArrayLike, beta: ArrayLike) -> tuple[Floats, Floats]:
    L, beta = checks.as_floats("curvature", curvature), checks.as_nonnegative("beta", beta)
    checks.refuse_entries("curvature", L, L <= 0, "it must be above 0")
    checks.refuse_entries("beta", beta, beta >= 1, "it must be below 1")
    return L, beta


def minibatches(
    n: int, batch_size: int, epochs: int, sampling: str = "reshuffle", rng: Seed = 0
) -> list[Indices]:
    """The rows to use at each step: ⌈n / batch_size⌉ batches an epoch; the last may be short.

    An epoch is n rows: all of them in a new order ("reshuffle"), all of them as they stand
    ("fixed"), or drawn with "replacement".
    """
    n, rng = checks.as_integer("n", n, at_least=1), checks.as_generator(rng)
    size = checks.as_integer("batch_size", batch_size, at_least=1, at_most=n)
    orders = {
        "reshuffle": lambda: rng.permutation(n),
        "fixed": lambda: np.arange(n),
        "replacement": lambda: rng.integers(n, size=n).astype(np.intp),
    }
    if sampling not in list(orders):
        raise ValueError(f"sampling must be one of {list(orders)}, not {reprlib.repr(sampling)}.")
    passes = [orders[sampling]() for _ in range(checks.as_integer("epochs", epochs))]
    return [rows[first : first + size] for rows in passes for first in range(0, n, size)]
