"""Labels of any kind, as the answer to one question: is this the positive class?"""

import reprlib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import as_matching, as_probabilities, as_vector, check_paired
from .classes import Labels, as_comparable, as_labels, check_not_misspelt
from .entries import Floats

Flags = NDArray[np.bool_]


def as_decisions(y: ArrayLike, prediction: ArrayLike, positive: Any) -> tuple[Flags, Flags]:
    """Which examples are positive, and which are predicted to be."""
    true, guessed = as_comparable(*as_matching(as_labels, y, prediction))
    flags = _is_positive(np.concatenate([true, guessed]), positive)
    return flags[: len(true)], flags[len(true) :]


def as_scored(
    y: ArrayLike, scores: ArrayLike, positive: Any, name: str = "scores"
) -> tuple[Flags, Floats]:
    """Which examples are positive, and a number for each."""
    labels = as_labels(y)
    shape: tuple[int, ...] = getattr(scores, "shape", ())
    if len(shape) == 2 and shape[1] > 1:
        raise ValueError(f"{name} has shape {shape}; pass only the positive class's column.")
    numbers = as_vector(name, scores)
    check_paired(y, scores, ("y", name))
    return _is_positive(labels, positive), numbers


def as_forecasts(y: ArrayLike, probabilities: ArrayLike, positive: Any) -> tuple[Flags, Floats]:
    """Which examples are positive, and the probability given to that."""
    actual, numbers = as_scored(y, probabilities, positive, "probabilities")
    return actual, as_probabilities("probabilities", numbers)


def _is_positive(labels: Labels, positive: Any) -> Flags:
    if labels.dtype.kind == "S":
        labels = np.strings.decode(labels, "utf-8")
    classes = np.unique(labels).tolist()
    listed = reprlib.repr(classes)
    if labels.dtype.kind == "f" and (len(classes) > 2 or positive is None) and np.any(labels % 1):
        raise ValueError(f"y holds {listed}, which are no class labels; pass the labels first.")
    spellings = {one.strip().casefold() for one in classes if isinstance(one, str)}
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
    # A small sample may hold negatives alone. Among several classes, a missing one is a slip.
    if not isinstance(positive, kind) or (positive not in classes and len(classes) > 1):
        raise ValueError(f"positive is {reprlib.repr(positive)}; pass one of the labels {listed}.")
    check_not_misspelt("positive", positive, classes)
    return np.asarray(labels == positive)
