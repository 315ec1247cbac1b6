"""Single numbers, seeds, file names, and the fields of frozen dataclasses."""

import math
import numbers
import os
import reprlib
from pathlib import Path
from typing import Union

import numpy as np

# In quotes, because importing numpy.random takes an eighth of the website's start.
Seed = Union["np.random.Generator", int]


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
    if isinstance(value, np.ndarray):
        value = value[()]  # An array without axes becomes its one entry.
    is_real = isinstance(value, numbers.Real) and not isinstance(value, np.timedelta64)
    if not is_real or not math.isfinite(number := float(value)):  # type: ignore[arg-type]
        raise ValueError(f"{name} must be one finite number, not {reprlib.repr(value)}.")
    for is_met, wording, bound in (
        (number >= at_least, "at least", at_least),
        (number > above, "above", above),
        (number <= at_most, "at most", at_most),
        (number < below, "below", below),
    ):
        if not is_met:
            raise ValueError(f"{name} must be {wording} {bound:g}, not {number:.10g}.")
    return number


def as_numbers(values: dict[str, float], **bounds: float) -> list[float]:
    """`as_number` for each name and value, with the same bounds."""
    return [as_number(name, value, **bounds) for name, value in values.items()]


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


def as_file(name: str, value: object) -> Path:
    """The path of a file that exists."""
    if not isinstance(value, str | os.PathLike):
        raise ValueError(f"{name} must be a file's name in quotes, not a {type(value).__name__}.")
    if not (path := Path(value).expanduser()).is_file():
        raise ValueError(f"There is no file {str(path)!r}. Names are looked up in {Path.cwd()}.")
    return path


def set_fields(instance: object, **values: object) -> None:
    """Assign to the fields of a frozen dataclass, while it is being made."""
    vars(instance).update(values)


def convert_fields(instance: object, *names: str, **bounds: float) -> None:
    """Pass these fields of a frozen dataclass through `as_number`."""
    for name in names:
        vars(instance)[name] = as_number(name, getattr(instance, name), **bounds)
