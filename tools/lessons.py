"""Which lesson a demo or an exercise belongs to, for the tests and the benchmarks."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

LESSONS = sorted((Path(__file__).resolve().parent.parent / "notebooks").glob("[0-9]*.ipynb"))


def lesson_of(function: Callable[..., Any]) -> Path:
    """The notebook with the number of the function's module. A lesson may have several modules."""
    number = function.__module__.rpartition(".lesson")[2][:2]
    for lesson in LESSONS:
        if lesson.stem[:2] == number:
            return lesson
    raise LookupError(f"{function.__module__}.{function.__name__} matches no lesson's notebook.")
