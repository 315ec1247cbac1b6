"""Turn what a caller passes into clean numbers, or say what is wrong with it."""

import inspect
import math
import numbers
import reprlib
from collections.abc import Callable, Iterable, Sized
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Labels = NDArray[Any]
Seed = np.random.Generator | int


def as_number(
    name: str,
    value: object,
    *,
    at_least: float = -math.inf,
    above: float = -math.inf,
    at_most: float = math.inf,
    below: float = math.inf,
) -> float:
    """One finite number within the given bounds."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    if not isinstance(value, numbers.Real) or not math.isfinite(value):
        raise ValueError(f"{name} must be one finite number, not {reprlib.repr(value)}.")
    number = float(value)
    for holds, wording, bound in (
        (number >= at_least, "at least", at_least),
        (number > above, "above", above),
        (number <= at_most, "at most", at_most),
        (number < below, "below", below),
    ):
        if not holds:
            raise ValueError(f"{name} must be {wording} {bound:g}, not {number:.10g}.")
    return number


def as_integer(name: str, value: object, *, at_least: int = 0, at_most: float = math.inf) -> int:
    """One whole number within the given bounds."""
    number = as_number(name, value, at_least=at_least, at_most=at_most)
    if not number.is_integer():
        raise ValueError(f"{name} must be a whole number, not {number:.10g}.")
    return int(number)


def as_floats(name: str, values: ArrayLike, *, allow_infinite: bool = False) -> Floats:
    """A new float array of any shape, not empty and free of NaN."""
    try:
        if np.iscomplexobj(values):
            raise TypeError("complex numbers")
        array = np.array(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must be real numbers, in rows of equal length, not {reprlib.repr(values)}."
        ) from error
    if array.size == 0:
        raise ValueError(f"{name} is empty (shape {array.shape}); pass at least one value.")
    bad = np.isnan(array) if allow_infinite else ~np.isfinite(array)
    refuse_entries(name, array, bad, "remove it or replace it with a number")
    return array


def as_nonnegative(name: str, values: ArrayLike) -> Floats:
    """A new float array with no entry below zero."""
    array = as_floats(name, values)
    refuse_entries(name, array, array < 0, "no entry may be negative")
    return array


def as_probabilities(name: str, values: ArrayLike) -> Floats:
    """A new float array with every entry from 0 to 1."""
    array = as_nonnegative(name, values)
    refuse_entries(name, array, array > 1, "a probability is at most 1")
    return array


def as_vector(name: str, values: ArrayLike) -> Floats:
    """A new float array of shape (n,). A single column counts as a vector."""
    array = as_floats(name, values)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise ValueError(f"{name} has shape {array.shape}; pass a flat list of numbers.")
    return array


def as_generator(rng: object) -> np.random.Generator:
    """The caller's generator, or a new one from the caller's seed."""
    if isinstance(rng, np.random.Generator):
        return rng
    if isinstance(rng, numbers.Integral) and int(rng) >= 0:
        return np.random.default_rng(int(rng))
    raise ValueError(
        f"rng must be a seed such as 0, or np.random.default_rng(0), not {reprlib.repr(rng)}."
    )


def refuse_entries(name: str, array: Floats, bad: NDArray[np.bool_], mend: str) -> None:
    """Raise for the first entry marked `bad`, naming its place and value."""
    if not np.count_nonzero(bad):
        return
    index = tuple(int(i) for i in np.argwhere(bad)[0])
    place = f"{name}[{', '.join(map(str, index))}]" if index else name
    row = f" (row {index[0]})" if len(index) == 2 else ""
    value = "NaN" if np.isnan(array[index]) else f"{array[index]:g}"
    raise ValueError(f"{place}{row} is {value}; {mend}.")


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


def as_regression_data(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    """Features (N, D), and one target for each example (N,)."""
    X, y = as_features(X), as_vector("y", y)
    check_lengths(X, y)
    return X, y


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


def as_distribution(name: str, values: ArrayLike) -> Floats:
    """Probabilities of any shape that sum to 1 within 0.001, rescaled to sum to 1."""
    p = np.atleast_1d(as_nonnegative(name, values))
    if round(abs(p.sum() - 1), 12) > 0.001:
        raise ValueError(f"{name} sums to {p.sum():.6g}, not 1; for counts, use normalize({name}).")
    return p / p.sum()


def as_joint_table(joint: ArrayLike) -> Floats:
    """A distribution with rows and columns."""
    table = as_distribution("joint", joint)
    if table.ndim != 2:
        raise ValueError(f"joint has shape {table.shape}; pass a table, with X down the rows.")
    return table


def as_matching(
    convert: Callable[[ArrayLike, str], Labels], y: ArrayLike, prediction: ArrayLike
) -> tuple[Labels, Labels]:
    """Targets and predictions, converted alike and of one shape."""
    y, prediction = convert(y, "y"), convert(prediction, "prediction")
    if y.shape != prediction.shape:
        raise ValueError(f"prediction has shape {prediction.shape}; it must match y, {y.shape}.")
    return y, prediction


def check_fit_and_loss(fit: Any, loss: Any) -> None:
    """Both must be functions of two arguments."""
    for function, wanted in [
        (fit, "fit must take (X, y), like lambda X, y: fit_ridge(X, y, 1)."),
        (loss, "loss must take (y, prediction), like lambda y, p: losses.absolute(y - p)."),
    ]:
        try:
            inspect.signature(function).bind(None, None)
        except TypeError as error:
            raise ValueError(wanted) from error
        except ValueError:
            pass  # Some compiled functions publish no signature.


def as_folds(folds: Iterable[Any], n: int) -> list[tuple[Indices, Indices]]:
    """At least two pairs of (train, validation) rows, which share no row within a pair."""
    given = list(folds)
    if len(given) < 2 or not all(isinstance(pair, Sized) and len(pair) == 2 for pair in given):
        raise ValueError("folds must be a number, or at least two (train, validation) pairs.")
    pairs = [(as_indices("folds", a, n), as_indices("folds", b, n)) for a, b in given]
    for number, (train, held_out) in enumerate(pairs):
        if (shared := train[np.isin(train, held_out)]).size:
            raise ValueError(
                f"folds[{number}] trains on its validation row {shared[0]}; remove it."
            )
    return pairs


def shaped_like(w: Floats, values: ArrayLike, source: str) -> Floats:
    """A float copy of what the caller's function `source` gave, which must be shaped like w."""
    array = np.array(values)
    if array.shape != w.shape or array.dtype.kind not in "fiu":
        raise ValueError(
            f"{source} gave {reprlib.repr(values)}; it must give numbers shaped like w, {w.shape}."
        )
    return array.astype(float, copy=False)
