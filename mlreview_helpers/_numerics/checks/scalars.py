"""Single numbers and seeds."""

import math
import numbers
import reprlib

import numpy as np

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
    if isinstance(value, np.ndarray) and value.ndim == 0 and _is_plain(value):
        value = value.item()
    is_real = isinstance(value, numbers.Real) and not isinstance(value, np.timedelta64)
    if not is_real or not math.isfinite(value):  # type: ignore[arg-type]
        raise ValueError(f"{name} must be one finite number, not {reprlib.repr(value)}.")
    number = float(value)  # type: ignore[arg-type]
    for holds, wording, bound in (
        (number >= at_least, "at least", at_least),
        (number > above, "above", above),
        (number <= at_most, "at most", at_most),
        (number < below, "below", below),
    ):
        if not holds:
            raise ValueError(f"{name} must be {wording} {bound:g}, not {number:.10g}.")
    return number


def _is_plain(value: np.ndarray) -> bool:
    """Whether `.item()` tells the truth: it gives numbers for masked values and for some dates."""
    return value.dtype.kind not in "mM" and not np.ma.is_masked(value)


def as_integer(name: str, value: object, *, at_least: int = 0, at_most: float = math.inf) -> int:
    """One whole number within the given bounds."""
    number = as_number(name, value, at_least=at_least, at_most=at_most)
    if not number.is_integer():
        raise ValueError(f"{name} must be a whole number, not {number:.10g}.")
    return int(number)


def as_generator(rng: object) -> np.random.Generator:
    """The caller's generator, or a new one from the caller's seed."""
    if isinstance(rng, np.random.Generator):
        return rng
    if isinstance(rng, numbers.Integral) and int(rng) >= 0:
        return np.random.default_rng(int(rng))
    raise ValueError(
        f"rng must be a seed such as 0, or np.random.default_rng(0), not {reprlib.repr(rng)}."
    )
