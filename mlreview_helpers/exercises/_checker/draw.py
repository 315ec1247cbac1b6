"""Seeded inputs for an exercise, in numbers short enough to work with by hand."""

import math
import random
from collections.abc import Callable
from typing import Any

import numpy as np

from .trial import Case

SIZES = [*range(1, 10)] * 4 + [12, 12, 20, 30]


class Draw:
    """Each method returns one value, or an array if it is given a shape.

    All rests on `random.Random.random`, whose stream is the same in every version of Python.
    Whole numbers get the platform's own type: in a browser `np.bincount` refuses 64 bits.
    """

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed).random

    def pick(self, *options: Any) -> Any:
        return options[self.whole(0, len(options) - 1)]

    def whole(self, low: int, high: int, *shape: int) -> Any:
        """From `low` to `high`, both included."""
        return _fill(lambda: low + int(self._random() * (high - low + 1)), shape)

    def real(self, low: float, high: float, *shape: int) -> Any:
        """With one decimal, or two in a narrow range."""
        decimals = 1 if high - low > 2 else 2
        return _fill(lambda: round(low + self._random() * (high - low), decimals), shape)

    def order(self, n: int) -> np.ndarray:
        """0 to n − 1, shuffled."""
        return np.argsort([self._random() for _ in range(n)])

    def flips(self, n: int) -> np.ndarray:
        theta = self.pick(0.2, 0.5, 0.8)
        return _fill(lambda: int(self._random() < theta), (n,))

    def probabilities(self, *shape: int) -> np.ndarray:
        """Tenths or hundredths that sum to 1. Some may be 0."""
        total = self.pick(10, 100)
        cuts = np.sort(self.whole(0, total, math.prod(shape) - 1))
        return np.diff([0, *cuts, total]).reshape(shape) / total

    def table(self, rows: int, columns: int) -> np.ndarray:
        """Features, each with its own spread and centre."""
        features = [
            self.real(-2, 2, rows) * self.pick(0.5, 1, 2) + self.pick(0, 0, 2, -1)
            for _ in range(columns)
        ]
        return np.column_stack(features)


Generate = Callable[[Draw, int], Case | None]


def generated(generate: Generate, seed: str) -> list[Case]:
    """One case of each size. Where `generate` returns None, it is asked again."""
    draw, cases = Draw(seed), []
    for n in SIZES:
        case = next(filter(None, (generate(draw, n) for _ in range(1000))), None)
        if case is None:
            raise ValueError(f"generate returned no case of size {n} in 1000 tries.")
        cases.append(case)
    return cases


def untied(values: np.ndarray) -> bool:
    """Whether all are too far apart for rounding to decide their order."""
    return bool(np.all(np.diff(np.sort(values)) > 1e-4))


def _fill(one: Callable[[], float], shape: tuple[int, ...]) -> Any:
    return np.reshape([one() for _ in range(math.prod(shape))], shape) if shape else one()
