"""The class report and the review lecture. Neither holds anything that a student typed."""

from collections import Counter
from collections.abc import Sequence
from html import escape

import nbformat
from nbformat.v4 import new_markdown_cell

from ..._problems.homework.assignment import Homework
from ...course import Course
from ...course.notebooks import notebook_of, setup_cells
from ..results import MarkedProblem


def class_files(
    course: Course, homework: Homework, students: Sequence[Sequence[MarkedProblem]]
) -> dict[str, str]:
    """The text of each file, by its name."""
    marks: Counter[str] = Counter()
    for marked in (marked for student in students for marked in student):
        marks[marked.problem.kind.topic] += sum(map(bool, marked.verdicts))
    rows = "".join(f"<li>{escape(topic)}: {count} marks" for topic, count in marks.items())
    cells = [new_markdown_cell(f"# Review: {homework.title}"), *setup_cells(course, homework.kinds)]
    return {
        "class-report.html": f"<!doctype html><title>{escape(homework.title)}</title><ul>{rows}</ul>",
        "review-lecture.ipynb": nbformat.writes(notebook_of(cells)) + "\n",
    }
