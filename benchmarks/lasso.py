"""`fit_lasso` against scikit-learn's `Lasso`, on one thread.

python -m benchmarks.lasso
"""

import timeit
from functools import partial

import numpy as np
from sklearn.linear_model import Lasso
from threadpoolctl import threadpool_limits

from benchmarks._shared import print_table
from mlreview_helpers.linear import fit_lasso

# Examples, features, the correlation of any two features, and λ.
PROBLEMS = [
    (200, 100, 0, 1),
    (400, 200, 0, 1),
    (600, 300, 0, 1),
    (600, 300, 0, 30),
    (600, 300, 0.2, 1),
    (150, 300, 0, 1),
]


def compare(n: int, d: int, correlation: float, lam: float) -> list[object]:
    rng = np.random.default_rng(0)
    X, y, common = rng.normal(size=(n, d)), rng.normal(size=n), rng.normal(size=(n, 1))
    X = np.sqrt(1 - correlation) * X + np.sqrt(correlation) * common
    rival = Lasso(alpha=lam / n, max_iter=100_000)
    fits = partial(fit_lasso, X, y, lam), partial(rival.fit, X, y)
    # In turns, so that a slow moment on the machine hits both.
    ours, theirs = np.median([[timeit.timeit(fit, number=1) for fit in fits] for _ in range(7)], 0)
    model = fit_lasso(X, y, lam)
    our_cost, their_cost = (
        np.sum((y - one.predict(X)) ** 2) / 2 + lam * np.abs(weights).sum()
        for one, weights in ((model, model.weights), (rival, rival.coef_))
    )
    times = f"{1000 * ours:.0f}", f"{1000 * theirs:.1f}", f"{ours / theirs:.1f}×"
    return [f"{n}×{d}", correlation, lam, *times, f"{our_cost / their_cost - 1:.0e}"]


def main() -> None:
    header = ["X", "correlation", "λ", "ours, ms", "theirs, ms", "ratio", "our cost ÷ theirs − 1"]
    with threadpool_limits(1):
        print_table(header, (compare(*problem) for problem in PROBLEMS))


if __name__ == "__main__":
    main()
