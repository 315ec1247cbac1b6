"""A search over one number. It is apart from `solvers` so that the linear fits need no SciPy."""

from collections.abc import Callable

from scipy import optimize


def convex_minimum(cost: Callable[[float], float], reach: float) -> float:
    """Where a convex function is lowest. `reach` is a guess at how far from 0 that is."""
    level = cost(0)
    while min(cost(-reach), cost(reach)) < level:
        reach *= 2
    return optimize.minimize_scalar(cost, bounds=(-reach, reach), options={"xatol": 1e-9 * reach}).x
