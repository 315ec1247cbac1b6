"""What every model does with its examples: check X and y, and number the classes."""

import reprlib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .checks import Floats, as_floats, as_number

Indices = NDArray[np.intp]
Labels = NDArray[Any]


def as_features(X: ArrayLike, columns: int | None = None) -> Floats:
    """A new float array of shape (N, D). A flat X is one feature of N examples."""
    array = as_floats("X", X)
    if array.ndim > 2:
        raise ValueError(
            f"X has shape {array.shape}; pass one row per example, as X.reshape(len(X), -1)."
        )
    table = array if array.ndim == 2 else array.reshape(-1, 1)
    if columns is not None and table.shape[1] != columns:
        raise ValueError(
            f"X has shape {array.shape}, but the fit had {columns} feature(s); pass shape "
            f"(N, {columns}), with the features made as in training. One example is [x]."
        )
    return table


def as_targets(y: ArrayLike, name: str = "y") -> Floats:
    """A new float array of shape (N,), or (N, K) when there are several outputs."""
    array = as_floats(name, y)
    if array.ndim not in (1, 2):
        raise ValueError(f"{name} has shape {array.shape}; pass one number or row per example.")
    return array[:, 0] if array.shape[1:] == (1,) else array


def as_labels(y: ArrayLike, name: str = "y") -> Labels:
    """A new array of shape (N,) that holds numbers, booleans or strings, none missing."""
    # Going through objects stops NumPy from turning a NaN among strings into "nan".
    typed = isinstance(y, np.ndarray) and y.dtype != object
    array = np.array(y) if typed else np.array(y, dtype=object)
    if array.shape[1:] == (1,):
        array = array[:, 0]
    if array.ndim != 1 or array.size == 0:
        raise ValueError(f"{name} has shape {array.shape}; pass one label per example.")
    if not typed:
        text = any(isinstance(label, str) for label in array)
        for row, label in enumerate(array):
            if not isinstance(label, str if text else (int, float, np.number, np.bool_)):
                raise ValueError(
                    f"{name}[{row}] is {reprlib.repr(label)}; labels must be all numbers or all "
                    "strings, with none missing."
                )
        array = np.array(array.tolist())
    if array.dtype.kind not in "US":
        as_floats(name, array)
    return array


def check_lengths(X: Floats, y: Labels) -> None:
    if len(X) != len(y):
        raise ValueError(
            f"X has shape {X.shape} and y has shape {y.shape}; pass one row of each per example."
        )


def number_classes(y: ArrayLike) -> tuple[Labels, Indices]:
    """The sorted classes (C,), and each example's place among them (N,)."""
    classes, places = np.unique(as_labels(y), return_inverse=True)
    if classes.dtype.kind == "f" and np.any(classes % 1):
        raise ValueError(
            f"y holds {classes[classes % 1 != 0][0]:g}, which is no class label; pass whole "
            "numbers, booleans or strings, or fit a regression."
        )
    if len(classes) < 2:
        raise ValueError(
            f"y holds only the class {classes[0].item()!r}; pass examples of at least two."
        )
    return classes, places


def as_indices(name: str, values: ArrayLike, n: int) -> Indices:
    """Row numbers from 0 to n − 1, at least one."""
    array = np.array(values)
    whole = array.ndim == 1 and array.size > 0 and array.dtype.kind in "iu"
    if not whole or array.min() < 0 or array.max() >= n:
        raise ValueError(
            f"{name} must be a list of whole numbers from 0 to {n - 1}, not {reprlib.repr(values)}."
        )
    return array


def centre(values: Floats) -> tuple[Floats, Floats]:
    """The columns less their means, and the means. A constant column becomes exactly zero."""
    shifted = values - values[0]
    mean = shifted.mean(axis=0)
    return shifted - mean, values[0] + mean


def column_lengths(X: Floats) -> Floats:
    """The length of each column, or 1 for a column of zeros, so that it is safe to divide by."""
    lengths = np.linalg.norm(X, axis=0)
    return np.where(lengths > 0, lengths, 1.0)


def rounding_error(X: Floats) -> float:
    """The singular value, relative to the size of X, below which a direction is only rounding."""
    return float(np.finfo(float).eps * max(X.shape))


class Examples:
    """Checked examples, held so that an objective can be evaluated many times at little cost.

    `_design` is X after a column of ones, so parameters[0] is the intercept. `_precision` is
    (0, λ, …, λ): the penalty on each row of the parameters.
    """

    def __init__(self, X: ArrayLike, targets: Floats, lam: float) -> None:
        features = as_features(X)
        check_lengths(features, targets)
        self._design = np.column_stack([np.ones(len(features)), features])
        self._targets = targets
        self._precision = np.full(self._design.shape[1], as_number("lam", lam, at_least=0))
        self._precision[0] = 0
        self.shape = (self._design.shape[1], *targets.shape[1:])

    def _parameters(self, parameters: ArrayLike, *, stacked: bool = False) -> Floats:
        array = as_floats("parameters", parameters)
        if (array.shape[-len(self.shape) :] if stacked else array.shape) != self.shape:
            raise ValueError(
                f"parameters has shape {array.shape}; pass shape {self.shape}: "
                "the intercept first, then the weights."
            )
        return array

    def _batch(self, batch: ArrayLike | None) -> tuple[Floats, Floats, float]:
        """The batch's design and targets, and the factor N/B that scales its sum up to all N."""
        if batch is None:
            return self._design, self._targets, 1.0
        rows = as_indices("batch", batch, len(self._design))
        return self._design[rows], self._targets[rows], len(self._design) / len(rows)
