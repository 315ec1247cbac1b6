"""Feature selection on many data sets of pure noise, cross-validated with and without a leak."""

from functools import lru_cache

import numpy as np

from ..._numerics.checks import Floats
from ...validation import kfold

DATA_SETS, EXAMPLES, MOST_FEATURES, MOST_KEPT, FOLDS = 40, 60, 2000, 50, 5
# The classes alternate, so every fold holds as many of one as of the other.
SIGNS = np.resize([-1.0, 1.0], EXAMPLES)


@lru_cache(maxsize=1)
def noise() -> Floats:
    """The features, (data sets, features, examples)."""
    return np.random.default_rng(0).standard_normal((DATA_SETS, MOST_FEATURES, EXAMPLES))


@lru_cache(maxsize=2)
def _gap_sizes(inside: bool) -> Floats:
    """How far apart the class means are: (data sets, folds or 1, features)."""
    used = _training_rows() if inside else np.ones((1, EXAMPLES))
    return np.abs((used * SIGNS) @ noise().mT)


def _training_rows() -> Floats:
    """1 where a fold trains on an example, (folds, examples)."""
    return np.array([np.isin(range(EXAMPLES), train) for train, _ in kfold(EXAMPLES, FOLDS)], float)


@lru_cache(maxsize=16)
def held_out_scores(features: int, inside: bool) -> Floats:
    """Scores (data sets, features kept − 1, examples) of the nearest-class-mean classifier.

    A positive score predicts the class +1. The score is a sum over the features, so one running
    sum down their ranking serves for every number of them that is kept.
    """
    most = min(MOST_KEPT, features)
    sizes = _gap_sizes(inside)[..., :features]
    best = np.argpartition(-sizes, most - 1)[..., :most]
    ranked = np.take_along_axis(best, np.argsort(-np.take_along_axis(sizes, best, -1)), -1)
    ranked = np.broadcast_to(ranked, (DATA_SETS, FOLDS, most))

    votes = np.empty((DATA_SETS, most, EXAMPLES))
    for fold, used in enumerate(_training_rows()):
        X = noise()[np.arange(DATA_SETS)[:, None], ranked[:, fold]]
        middle, half_gap = (X @ weights / used.sum() for weights in (used, used * SIGNS))
        votes[..., used == 0] = (X[..., used == 0] - middle[..., None]) * half_gap[..., None]
    return votes.cumsum(axis=1)
