"""The arguments of `metrics`. A label becomes True or False: is this the positive class?"""

import difflib
import reprlib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import as_probabilities, as_vector, check_paired
from .classes import Labels, as_comparable, as_labels, decoded
from .entries import Flags, Floats, coarsest_float, is_at_most
from .scalars import as_integer, as_number


def as_cell(name: str, count: Any) -> float:
    """A confusion matrix's cell as a Python int or float, since NumPy's small integers overflow."""
    number = as_number(name, count, at_least=0)
    return int(count) if np.asarray(count).dtype.kind in "iu" else number


def as_decisions(y: ArrayLike, prediction: ArrayLike, positive: Any) -> tuple[Flags, Flags]:
    """Which examples are positive, and which are predicted to be."""
    true, predicted = as_comparable(y, prediction)
    flags = _is_positive(np.concatenate([true, predicted]), positive)
    return flags[: len(true)], flags[len(true) :]


def as_thresholded(
    y: ArrayLike, scores: ArrayLike, threshold: float, positive: Any
) -> tuple[Flags, Floats, float]:
    """Which examples are positive, their scores, and a threshold, which may be infinite."""
    is_positive, numbers = _as_scored(y, scores, positive, "scores")
    precision = coarsest_float(scores, threshold)
    if not (isinstance(threshold, float | np.floating) and np.isinf(threshold)):
        threshold = as_number("threshold", threshold)
    # float32(0.7) is a little below 0.7. Raise such a score to the threshold, so that they tie.
    reaches = is_at_most(threshold, numbers, precision)
    return is_positive, np.where(reaches, np.maximum(numbers, threshold), numbers), threshold


def as_ranking(
    y: ArrayLike, scores: ArrayLike, positive: Any, *, needs_negatives: bool
) -> tuple[Flags, Floats]:
    """Which examples are positive, of which there is at least one, and their scores."""
    is_positive, scores = _as_scored(y, scores, positive, "scores")
    if not is_positive.any():
        raise ValueError("y has no positive example, so recall is undefined at every threshold.")
    if needs_negatives and is_positive.all():
        raise ValueError("y has no negative example, so the false positive rate is undefined.")
    return is_positive, scores


def as_forecasts(y: ArrayLike, probabilities: ArrayLike, positive: Any) -> tuple[Floats, Floats]:
    """1 for each positive example and 0 for each negative, and the probability given to 1."""
    is_positive, numbers = _as_scored(y, probabilities, positive, "probabilities")
    return is_positive.astype(float), as_probabilities("probabilities", numbers)


def as_binned_forecasts(
    y: ArrayLike, probabilities: ArrayLike, bins: int, positive: Any
) -> tuple[Floats, ...]:
    """`as_forecasts`, and the edges between equal bins."""
    y, p = as_forecasts(y, probabilities, positive)
    bins = as_integer("bins", bins, at_least=1, at_most=10**6)
    # float32(0.1) is a little above 0.1. Round the edges in the same way, so that they tie.
    return y, p, (np.arange(1, bins) / bins).astype(coarsest_float(probabilities))


def _as_scored(y: ArrayLike, scores: ArrayLike, positive: Any, name: str) -> tuple[Flags, Floats]:
    labels = as_labels(y)
    shape: tuple[int, ...] = getattr(scores, "shape", ())
    if len(shape) == 2 and shape[1] > 1:
        raise ValueError(f"{name} has shape {shape}; pass only the positive class's column.")
    numbers = as_vector(name, scores)
    check_paired(y, scores, ("y", name))
    return _is_positive(decoded(labels), positive), numbers


def _is_positive(labels: Labels, positive: Any) -> Flags:
    classes = np.unique(labels).tolist()
    listed = reprlib.repr(classes)
    if labels.dtype.kind == "f" and (len(classes) > 2 or positive is None) and np.any(labels % 1):
        raise ValueError(f"y holds {listed}, which are not class labels; pass the labels first.")
    spellings = {label.strip().casefold() for label in classes if isinstance(label, str)}
    if 0 < len(spellings) < len(classes):
        raise ValueError(
            f"Some of the labels {listed} differ only in case or spaces; write them alike."
        )
    if positive is None:
        if not (set(classes) <= {0, 1} or set(classes) <= {-1, 1}):
            raise ValueError(
                f"The labels are {listed}; name the class that you look for, as in "
                f"positive={classes[-1]!r}."
            )
        positive = 1
    if isinstance(positive, bytes):
        positive = positive.decode()
    kind = str if isinstance(classes[0], str) else (int, float, np.number, np.bool_)
    # A small sample may hold only negatives, so with a single class `positive` may be absent.
    if not isinstance(positive, kind) or (positive not in classes and len(classes) > 1):
        raise ValueError(f"positive is {reprlib.repr(positive)}; pass one of the labels {listed}.")
    if isinstance(positive, str) and positive not in classes and _is_typo(positive, classes[0]):
        raise ValueError(
            f"positive is {positive!r}, which is not a label. Did you mean {classes[0]!r}? "
            f"If not, compare the labels with {positive!r} yourself, and pass True and False."
        )
    return np.asarray(labels == positive)


def _is_typo(a: str, b: str) -> bool:
    short, long = sorted((a.strip().casefold(), b.strip().casefold()), key=len)
    # "abnormal" beside "normal", or "type B" beside "type A", is another class.
    is_other = long.endswith(short) or (len(short) == len(long) and sorted(short) != sorted(long))
    is_close = bool(difflib.get_close_matches(short, [long], cutoff=0.75))
    return short == long or (is_close and not is_other)
