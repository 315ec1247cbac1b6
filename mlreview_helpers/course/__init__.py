"""An instructor's course, from its `course.toml`: topics in their order, own work and homework."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from .._problems.problem import Kind
from ..lessons import find
from .file import Course
from .lessons import CourseLesson, is_loading_kinds

__all__ = ["VARIABLE", "Course", "CourseLesson", "current", "find_kind", "following", "read"]

VARIABLE = "MLREVIEW_COURSE"  # The commands name the course's file in the environment.


def read(path: Path) -> Course:
    """The course, with everything in it checked. A mistake raises ValueError."""
    course = Course(path.expanduser().resolve())
    course.check()
    return course


def current() -> Course | None:
    """The course that the command named, or else a `course.toml` beside the running notebook."""
    path = Path(os.environ.get(VARIABLE) or "course.toml").resolve()
    if not path.is_file() or is_loading_kinds():
        return None
    return _opened(path, path.stat().st_mtime_ns)


def find_kind(name: str) -> Kind | None:
    """One of the current course's own kinds, or of any lesson's."""
    course = current()
    return course.catalog.find(name) if course else find("problems", name)


@contextmanager
def following(course: Course | None) -> Iterator[None]:
    """Meanwhile it is the current course, here and in every kernel that is started."""
    before = os.environ.get(VARIABLE, "")
    os.environ[VARIABLE] = str(course.path) if course else os.devnull
    try:
        yield
    finally:
        os.environ[VARIABLE] = before


@lru_cache(maxsize=1)
def _opened(path: Path, _changed_at: int) -> Course:
    return Course(path)
