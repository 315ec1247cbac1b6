"""The class report and the review lecture. Neither holds anything that a student typed."""

from collections.abc import Sequence

import nbformat

from ..._problems.homework.assignment import Homework
from ...course import Course
from ..results import MarkedProblem
from .examples import examples_of
from .lecture import review_lecture
from .page import report_page
from .tally import Tally

REPORT, LECTURE = "class-report.html", "review-lecture.ipynb"


def class_files(
    course: Course, homework: Homework, students: Sequence[Sequence[MarkedProblem]]
) -> dict[str, str]:
    """The text of each file, by its name."""
    tally = Tally(homework.kinds, students)
    examples = examples_of(tally.commonest)
    return {
        REPORT: report_page(course, homework.title, tally, examples),
        LECTURE: nbformat.writes(review_lecture(course, homework.title, tally, examples)) + "\n",
    }
