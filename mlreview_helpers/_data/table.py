"""Features and a target, with an account of what was used and what was left out."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._numerics.checks import Floats, Indices
from .._numerics.wording import counted
from .messages import Problem, TableError, listed, quoted


@dataclass(frozen=True)
class Choices:
    """The arguments of `datasets.read_csv` that say what to use, and what a demo needs."""

    target: str | None = None
    labels: bool | None = None
    positive: str | None = None
    ignore: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    needs_classes: bool = False  # Numbers are then classes if they are few, or else are split.
    fewest_in_class: int = 1  # The rows of a smaller class are left out.


@dataclass(frozen=True, eq=False)
class Table:
    """y holds numbers, or indices into `classes`. `warnings` say what may be misread."""

    X: Floats
    y: NDArray[Any]
    features: tuple[str, ...]
    target: str
    classes: tuple[str, ...]
    positive: str | None
    amounts: Floats | None  # the target as numbers, if it holds numbers
    row_numbers: Indices
    notes: list[str]
    warnings: list[str]

    def account(self, *, with_positive: bool = True) -> str:
        kind = f"{len(self.classes)} classes" if self.classes else "numbers"
        lines = [
            f"{counted(len(self.y), 'row')}, {counted(len(self.features), 'feature')}, and the "
            f"target {quoted(self.target)}, read as {kind}."
        ]
        if with_positive and self.positive is not None:
            rows = counted(int(np.sum(self.y == self.classes.index(self.positive))), "row")
            rest = ", against all the other classes" if len(self.classes) > 2 else ""
            lines[0] += f" The positive class is {quoted(self.positive)} ({rows}){rest}."
        return "\n".join([*lines, *self.notes, *self.warnings])


class Account:
    """What is reported while a table is built. Unlike notes and warnings, `problems` stop it."""

    def __init__(self, notes: list[str], problems: list[Problem]) -> None:
        self.notes = list(notes)
        self.problems = list(problems)
        self.warnings: list[str] = []
        self._left_out: dict[str, list[str]] = defaultdict(list)

    @contextmanager
    def collecting_problems(self) -> Iterator[None]:
        """Record a `TableError` and go on, so that all problems can be listed at once."""
        try:
            yield
        except TableError as error:
            self.problems += error.problems

    def leave_out(self, name: str, reason: str) -> None:
        self._left_out[reason].append(quoted(name))

    def columns_left_out(self) -> list[str]:
        """One sentence, or none."""
        groups = [f"{listed(names, 30)} ({reason})" for reason, names in self._left_out.items()]
        return [f"Columns left out: {'; '.join(groups)}."] if groups else []

    def no_features(self) -> Problem:
        message = " ".join(["No column is left for the features.", *self.columns_left_out()])
        return Problem(message, "ignore" if "ignored" in self._left_out else "keep")
