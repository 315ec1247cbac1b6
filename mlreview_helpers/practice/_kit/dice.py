"""Random choices that are the same on every host."""

import random
from collections.abc import Iterable
from numbers import Real
from typing import TypeVar

T = TypeVar("T")


class Redraw(Exception):
    """These numbers make a poor problem."""


def require(condition: object) -> None:
    """Draw new numbers unless this holds."""
    if not condition:
        raise Redraw


class Dice:
    """`drawn` lists every number that was drawn. It holds no words, so rewording keeps it."""

    def __init__(self, seed: str) -> None:
        # Python promises the same stream in every version for `random()` alone, and NumPy's
        # `Generator` for nothing.
        self._uniform = random.Random(seed).random
        self.drawn: list[float] = []

    def whole(self, low: int, high: int) -> int:
        """From low to high, both included."""
        value = low + int(self._uniform() * (high - low + 1))
        self._record(value)
        return value

    def wholes(self, low: int, high: int, count: int) -> list[int]:
        return [self.whole(low, high) for _ in range(count)]

    def pick(self, *options: T) -> T:
        option = options[self.whole(0, len(options) - 1)]
        self._record(option)
        return option

    def sample(self, options: Iterable[T], count: int | None = None) -> list[T]:
        """Different ones, in random order. Without a count, all of them."""
        pool = list(options)
        order = sorted(range(len(pool)), key=lambda _: self._uniform())[:count]
        chosen = [pool[index] for index in order]
        self._record([order, chosen])
        return chosen

    def _record(self, value: object) -> None:
        if isinstance(value, list | tuple):
            for entry in value:
                self._record(entry)
        elif isinstance(value, Real):
            self.drawn.append(float(value))
