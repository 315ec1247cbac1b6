"""What the user is told about how a table was read. It grows while the table is built."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from .columns import Column
from .messages import Problem, TableError, listed, quoted
from .sheet import Sheet


class Account:
    """`notes` say what was done, and `warnings` what may not be as meant. `problems` stop it."""

    def __init__(self, sheet: Sheet) -> None:
        self.notes, self.problems = list(sheet.notes), list(sheet.problems)
        self.warnings: list[str] = []
        self._left_out: dict[str, list[str]] = defaultdict(list)

    @contextmanager
    def collecting_problems(self) -> Iterator[None]:
        """Record a `TableError` and go on, so that all problems can be listed at once."""
        try:
            yield
        except TableError as error:
            self.problems += error.problems

    def leave_out(self, column: Column, reason: str) -> None:
        self._left_out[reason].append(quoted(column.name))

    def columns_left_out(self) -> list[str]:
        """One sentence, or none."""
        groups = [f"{listed(names, 30)} ({reason})" for reason, names in self._left_out.items()]
        return [f"Columns left out: {'; '.join(groups)}."] if groups else []

    def no_features(self) -> Problem:
        message = " ".join(["No column is left for the features.", *self.columns_left_out()])
        return Problem(message, "ignore" if "ignored" in self._left_out else "keep")
