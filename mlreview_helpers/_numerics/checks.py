"""Turn what a caller passes into clean numbers, or say what is wrong with it."""

import math
import numbers
import reprlib

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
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
    if not np.any(bad):
        return
    index = tuple(int(i) for i in np.argwhere(bad)[0])
    place = f"{name}[{', '.join(map(str, index))}]" if index else name
    row = f" (row {index[0]})" if len(index) == 2 else ""
    value = "NaN" if np.isnan(array[index]) else f"{array[index]:g}"
    raise ValueError(f"{place}{row} is {value}; {mend}.")
