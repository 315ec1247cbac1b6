"""Run a notebook's cells, and collect what they show."""

import ast
import io
import linecache
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from itertools import count
from types import ModuleType
from typing import Any

from . import isolation
from .errors import Failure, NoKeyboard, failure
from .names import needed_by
from .rewrite import with_wide_integers

Cell = tuple[str, str]  # its key, and its source
LONGEST_PRINT = 50_000  # characters
_runs = count(1)


class Printed(io.StringIO):
    def write(self, text: str) -> int:
        room = LONGEST_PRINT - self.tell()
        if room >= 0:
            super().write(
                text if len(text) <= room else f"{text[:room]}\n… (the rest is not shown)"
            )
        return len(text)


class Workspace:
    """The variables of one notebook, and what each cell last showed."""

    def __init__(self) -> None:
        self._module = ModuleType("__main__")
        self._last_source: dict[str, str] = {}
        self.shown: dict[str, list[Any]] = {}
        # Practice views with own kinds. One keeps its kinds if their cell runs again.
        self.views: dict[str, Any] = {}

    def run(self, cells: Sequence[Cell], wanted_key: str) -> list[str]:
        """Run a cell, after the earlier ones that it needs. Return the keys of all that ran."""
        keys, sources = zip(*cells, strict=True)
        index = keys.index(wanted_key)
        answers = [i for i, key in enumerate(keys) if not key.startswith("code-")]
        needed = [cells[i] for i in needed_by(sources, index, answers)]
        if all(self._last_source.get(key) == source for key, source in needed):
            needed = []
        for key, source in (*needed, cells[index]):
            self.shown[key] = self._execute(source)
            self._last_source[key] = source
        return [key for key, _ in (*needed, cells[index])]

    def shown_by(self, key: str, of_class: type, index: int, otherwise: str) -> Any:
        """A cell's value of this class. If there is none, the error gives the likely cause."""
        values = [value for value in self.shown[key] if isinstance(value, of_class)]
        if index < len(values):
            return values[index]
        raise RuntimeError(self.first_failure().strip() or otherwise)

    def first_failure(self) -> str:
        """Of any cell, since an earlier one may be the cause. Empty if none has failed."""
        values = (value for shown in self.shown.values() for value in shown)
        return next((value for value in values if isinstance(value, Failure)), "")

    def _execute(self, source: str) -> list[Any]:
        shown: list[Any] = []
        printed = Printed()
        file = f"<cell, run {next(_runs)}>"
        linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
        sys.modules["__main__"] = self._module
        variables = vars(self._module)
        variables["display"] = lambda *values: shown.extend(values)
        sys.stdin = NoKeyboard()
        isolation.remember_modules(variables.values())
        try:
            with redirect_stdout(printed), redirect_stderr(printed):
                tree: Any = with_wide_integers(ast.parse(source, file))
                last = ast.Constant(None, lineno=1, col_offset=0)
                if tree.body and isinstance(tree.body[-1], ast.Expr):
                    last = tree.body.pop().value  # As in Jupyter, its value is shown.
                exec(compile(tree, file, "exec"), variables)
                value = eval(compile(ast.Expression(last), file, "eval"), variables)
            if value is not None and not source.rstrip().endswith(";"):
                shown.append(value)
        except BaseException as error:
            shown.append(failure(error))
        return [printed, *shown] if printed.tell() else shown
