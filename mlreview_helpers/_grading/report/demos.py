"""The demo that fits a problem: its own, or else the one of the section that teaches it."""

import inspect
import re
from pathlib import Path
from typing import NamedTuple

from ... import lessons
from ..._problems.problem import Kind, Problem
from ...course import Course
from ...notebook_files import read_notebook

_FENCE_OR_HEADING = re.compile(r"^```.*?^```|^(#{1,6}) +([^\n]*?)[ #]*$", re.MULTILINE | re.DOTALL)
_DEMO = re.compile(r"^[^#\n]*\bdemos\.(\w+)\(", re.MULTILINE)


class FittingDemo(NamedTuple):
    title: str
    name: str = ""  # in `demos`. It has none if `see_it` opens it.


def demo_for(course: Course, problem: Problem) -> FittingDemo | None:
    """A challenge needs none, because it is asked in a demo."""
    if problem.see:
        demo = problem.see.demo
        make = lessons.find("demos", demo) if isinstance(demo, str) else demo
        has_title = inspect.isfunction(make) and make.__doc__
        return FittingDemo(lessons.demo_title(make) if has_title else problem.kind.title)
    if problem.kind.form != "challenge" and (name := _section_demo(course, problem.kind)):
        return FittingDemo(lessons.demo_title(lessons.find("demos", name)), name)
    return None


def _section_demo(course: Course, kind: Kind) -> str | None:
    [lesson] = [lesson for lesson in course.lessons if lesson.stem == kind.lesson]
    return (lesson.section_demos | _first_demos(lesson.path)).get(kind.section)


def _first_demos(notebook: Path) -> dict[str, str]:
    """By heading: the first of the course's demos in that section or its subsections."""
    found: dict[str, str] = {}
    headings: dict[int, str] = {}  # by level, of the sections that a cell is in
    for cell in read_notebook(notebook).cells:
        if cell.cell_type == "markdown":
            for signs, heading in _FENCE_OR_HEADING.findall(cell.source):
                if level := len(signs):
                    headings = {n: text for n, text in headings.items() if n < level}
                    headings[level] = heading
        elif cell.cell_type == "code":
            for name in _DEMO.findall(cell.source):
                if lessons.find("demos", name):
                    found = dict.fromkeys(headings.values(), name) | found
    return found
