"""The coding exercises of every lesson, and the classes to write one with.

`exercises.coin_map` imports only the lesson that defines `coin_map`.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from . import lessons
from ._checker.exercise import Exercise
from ._checker.exercise import Mistake as Mistake
from ._checker.feedback import Verdict as Verdict

if TYPE_CHECKING:
    from .lessons.exercise_names import *  # noqa: F403 (for completion in editors)

_collectors: list[list[str]] = []


def catalog() -> dict[str, Exercise]:
    """Every exercise by name, lesson by lesson."""
    return {name: _recorded(name, found) for name, found in lessons.gather("exercises").items()}


@contextmanager
def collect_solved() -> Iterator[list[str]]:
    """List the lessons' exercises that pass meanwhile. This is for the website's own record."""
    _collectors.append([])
    try:
        yield _collectors[-1]
    finally:
        _collectors.pop()


def _recorded(name: str, exercise: Exercise) -> Exercise:
    """Only a lesson's exercise comes through here, so one's own of the same name never counts."""
    exercise.on_pass = partial(_note_solved, name)
    return exercise


def _note_solved(name: str) -> None:
    if _collectors:
        _collectors[-1].append(name)
    elif _a_person_runs_this_cell():
        from ._problems.progress.solved import record_solved  # It needs what a browser lacks.

        record_solved(name)


def _a_person_runs_this_cell() -> bool:
    """A notebook's page allows `input()`. Programs that run notebooks, such as nbclient, do not."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    request = getattr(shell, "parent_header", None) or {}
    return bool(request.get("content", {}).get("allow_stdin"))


def __dir__() -> list[str]:
    return ["Exercise", "Mistake", "Verdict", "catalog", *catalog()]


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return __dir__()
    if exercise := lessons.find("exercises", name):
        return _recorded(name, exercise)
    message = f"There is no exercise {name!r}. exercises.catalog() lists them."
    raise AttributeError(message, name=name)
