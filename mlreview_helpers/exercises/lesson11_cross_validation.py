"""Exercises for lesson 11."""

import numpy as np

from ._checker.exercise import Exercise, Mistake


def _scale_held_out(X_train: np.ndarray, X_held_out: np.ndarray) -> np.ndarray:
    return (X_held_out - X_train.mean(axis=0)) / X_train.std(axis=0)


scale_held_out = Exercise(
    _scale_held_out,
    cases=[
        (np.array([[0.0, 10.0], [4.0, 30.0]]), np.array([[6.0, 20.0], [8.0, 50.0]])),
        (np.array([[1.0, 5.0], [2.0, 9.0], [6.0, 1.0], [3.0, 2.0]]), np.array([[2.0, 7.0]])),
        (np.arange(12.0).reshape(4, 3) ** 2, np.arange(6.0).reshape(2, 3)),
    ],
    hints=[
        "Whatever is measured must be measured on the training rows alone.",
        "X_train.mean(axis=0) and X_train.std(axis=0) give one number for each feature.",
    ],
    mistakes=[
        Mistake(
            lambda train, held_out: _scale_held_out(np.vstack([train, held_out]), held_out),
            "The held-out rows went into the mean and the spread. That is leakage.",
        ),
        Mistake(
            lambda train, held_out: _scale_held_out(held_out, held_out),
            "These rows are scaled by their own statistics. The model expects the training ones.",
        ),
        Mistake(
            lambda train, held_out: (held_out - train.mean()) / train.std(),
            "Each feature needs its own mean and standard deviation: use axis=0.",
        ),
        Mistake(
            lambda train, held_out: (held_out - train.mean(axis=0)) / train.var(axis=0),
            "Divide by the standard deviation, not by the variance.",
        ),
    ],
)


def _one_se_penalty(lams: np.ndarray, errors: np.ndarray) -> float:
    means = errors.mean(axis=1)
    best = np.argmin(means)
    standard_error = errors[best].std(ddof=1) / np.sqrt(errors.shape[1])
    return lams[means <= means[best] + standard_error].max()


def _within(lams: np.ndarray, errors: np.ndarray, divisor: float, own: bool = False) -> np.ndarray:
    """The penalties within s/divisor of the best, with s the best's spread or each one's own."""
    means, spreads = errors.mean(axis=1), errors.std(axis=1, ddof=1)
    return lams[means <= means.min() + (spreads if own else spreads[means.argmin()]) / divisor]


def _two_folds(means: list[float], gaps: list[float]) -> np.ndarray:
    return np.array(means)[:, None] + np.outer(gaps, [-1, 1])


one_se_penalty = Exercise(
    _one_se_penalty,
    cases=[
        (np.array([0.1, 1.0, 10.0]), _two_folds([4.5, 4, 4.9], [1, 1, 0.1])),
        (np.array([100.0, 10.0, 1.0]), _two_folds([5.25, 4.5, 4], [2, 1, 1])),
        (np.array([1.0, 2.0]), np.array([[2.0, 2.0, 6.0, 6.0], [5.1, 5.1, 5.1, 5.1]])),
        (np.array([3.0, 0.3, 30.0]), np.array([[1.0, 2.0, 3.0], [4.0, 4.5, 5.0], [3.0, 3.0, 3.0]])),
    ],
    hints=[
        "Find each row's mean, and the row with the lowest.",
        "That row's standard error is its .std(ddof=1) divided by √K. Add it to the lowest mean.",
        "Of the λ whose mean is at or below that line, the simplest model has the largest.",
    ],
    mistakes=[
        Mistake(
            lambda lams, errors: lams[errors.mean(axis=1).argmin()],
            "This λ has the lowest mean. The rule goes on to the simplest that is nearly as good.",
        ),
        Mistake(
            lambda lams, errors: _within(lams, errors, errors.shape[1] ** 0.5).min(),
            "A larger λ gives a simpler model, so take the largest that qualifies.",
        ),
        Mistake(
            lambda lams, errors: _within(lams, errors, errors.shape[1] ** 0.5)[-1],
            "This is the last λ that qualifies, but lams is not sorted. Take the largest.",
        ),
        Mistake(
            lambda lams, errors: _within(lams, errors, errors.shape[1] ** 0.5)[0],
            "This is the first λ that qualifies. The simplest is the largest, wherever it stands.",
        ),
        Mistake(
            lambda lams, errors: _within(lams, errors, 1).max(),
            "This allows one standard deviation. The standard error is that divided by √K.",
        ),
        Mistake(
            lambda lams, errors: _within(lams, errors, errors.shape[1] ** 0.5, own=True).max(),
            "Each λ is judged by its own standard error here. Use that of the best λ for all.",
        ),
        Mistake(
            lambda lams, e: _within(lams, e, e.shape[1] / (e.shape[1] - 1) ** 0.5).max(),
            "The allowance is a little small. s divides by K − 1, which is .std(ddof=1).",
        ),
    ],
)


def _neighbour_loo_error(x: np.ndarray, y: np.ndarray) -> float:
    distances = np.abs(x[:, None] - x).astype(float)
    np.fill_diagonal(distances, np.inf)
    return np.mean((y - y[distances.argmin(axis=1)]) ** 2)


def _loo_residuals(x: np.ndarray, y: np.ndarray, renumber: bool = True) -> np.ndarray:
    nearest = np.array([np.abs(np.delete(x, n) - x[n]).argmin() for n in range(len(x))])
    return y - y[nearest + renumber * (nearest >= np.arange(len(x)))]


neighbour_loo_error = Exercise(
    _neighbour_loo_error,
    cases=[
        (np.array([0.0, 3.0, 4.0]), np.array([1.0, 3.0, 6.0])),
        (np.array([5.0, 0.0, 1.0, 7.0]), np.array([2.0, -1.0, 0.5, 6.0])),
        (np.array([0.0, 0.1, 0.5, 1.2, 1.4]), np.array([0.3, 0.1, 0.9, 2.0, 1.1])),
    ],
    hints=[
        "Loop over n. np.delete(x, n) and np.delete(y, n) are that round's training set.",
        "Predict with the training target whose x is nearest to x[n], and square the miss.",
    ],
    mistakes=[
        Mistake(
            lambda x, y: 0.0,
            "Each point found itself as its nearest neighbour. That is the training error.",
        ),
        Mistake(
            lambda x, y: np.mean(_loo_residuals(x, y, renumber=False) ** 2),
            "The index comes from x without row n, so look it up in y without row n too.",
        ),
        Mistake(
            lambda x, y: np.sum(_loo_residuals(x, y) ** 2),
            "This is the sum over the N folds. The question asks for the mean.",
        ),
        Mistake(
            lambda x, y: np.mean(np.abs(_loo_residuals(x, y))),
            "This is the mean absolute error. Square each miss.",
        ),
    ],
)


def _grouped_cv_error(y: np.ndarray, groups: np.ndarray) -> float:
    errors = []
    for group in np.unique(groups):
        held_out = groups == group
        errors.append(np.mean((y[held_out] - y[~held_out].mean()) ** 2))
    return float(np.mean(errors))


def _squared_misses(y: np.ndarray, groups: np.ndarray) -> np.ndarray:
    return (y - np.array([y[groups != group].mean() for group in groups])) ** 2


def _mean_of_groups(values: np.ndarray, groups: np.ndarray) -> float:
    return np.mean([values[groups == group].mean() for group in np.unique(groups)])


grouped_cv_error = Exercise(
    _grouped_cv_error,
    cases=[
        (np.array([1.0, 3.0, 8.0]), np.array([0, 0, 1])),
        (np.array([1.0, 5.0, 2.0, 7.0, 4.0]), np.array([7, 3, 7, 3, 12])),
        (np.array([2.0, 2.5, 6.0, 6.5, 5.5, 0.0]), np.array([1, 1, 2, 2, 2, 3])),
    ],
    hints=[
        "There is one fold for each value in np.unique(groups).",
        "groups == group marks the validation rows, and ~ of that the training rows.",
        "Find each fold's mean squared error, and then the mean of those.",
    ],
    mistakes=[
        Mistake(
            lambda y, groups: _grouped_cv_error(y, np.arange(len(y))),
            "This leaves out one row at a time, so the patient's other rows leak into the fit.",
        ),
        Mistake(
            lambda y, groups: _mean_of_groups((y - y.mean()) ** 2, groups),
            "The mean was taken over all the rows. Each fold must fit on its training rows alone.",
        ),
        Mistake(
            lambda y, groups: _squared_misses(y, groups).mean(),
            "This weights every row equally. The question asks for the mean of the fold errors.",
        ),
    ],
)
