"""Feature selection on many data sets of pure noise, cross-validated with and without a leak."""

from functools import lru_cache

import numpy as np

from mlreview_helpers._numerics.checks import Floats
from mlreview_helpers.validation import kfold

DATA_SETS = 40
EXAMPLES = 60
MAX_FEATURES = 2000
MAX_KEPT = 50
FOLDS = 5
# The classes alternate, so every fold holds as many of one as of the other.
SIGNS = np.resize([-1.0, 1.0], EXAMPLES)


@lru_cache(maxsize=1)
def noise() -> Floats:
    """The features, (data sets, features, examples)."""
    return np.random.default_rng(0).standard_normal((DATA_SETS, MAX_FEATURES, EXAMPLES))


@lru_cache(maxsize=2)
def _gap_sizes(inside: bool) -> Floats:
    """How far apart the class means are: (data sets, folds or 1, features)."""
    mask = _training_rows() if inside else np.ones((1, EXAMPLES))
    return np.abs((mask * SIGNS) @ noise().mT)


@lru_cache(maxsize=1)
def _training_rows() -> Floats:
    """1 where a fold trains on an example, (folds, examples)."""
    return np.array([np.isin(range(EXAMPLES), train) for train, _ in kfold(EXAMPLES, FOLDS)], float)


@lru_cache(maxsize=16)
def held_out_scores(features: int, inside: bool) -> Floats:
    """Scores (data sets, features kept − 1, examples) of the nearest-class-mean classifier.

    A positive score predicts the class +1. The score is a sum over the features, so one running
    sum down their ranking serves for every number of them that is kept.
    """
    max_kept = min(MAX_KEPT, features)
    sizes = _gap_sizes(inside)[..., :features]
    best = np.argpartition(-sizes, max_kept - 1)[..., :max_kept]
    ranked = np.take_along_axis(best, np.argsort(-np.take_along_axis(sizes, best, -1)), -1)
    ranked = np.broadcast_to(ranked, (DATA_SETS, FOLDS, max_kept))

    terms = np.empty((DATA_SETS, max_kept, EXAMPLES))
    for fold, mask in enumerate(_training_rows()):
        X = noise()[np.arange(DATA_SETS)[:, None], ranked[:, fold]]
        middle, half_gap = (X @ weights / mask.sum() for weights in (mask, mask * SIGNS))
        terms[..., mask == 0] = (X[..., mask == 0] - middle[..., None]) * half_gap[..., None]
    return terms.cumsum(axis=1)
