"""Hand-ins as students upload them, and the names that an LMS gives them."""

import datetime
import io
import zipfile

from mlreview_helpers import lessons
from mlreview_helpers._problems.homework.assignment import Homework
from mlreview_helpers._problems.homework.hand_in import Answered, HandIn

KINDS = ["composition_of_convex_functions", "claim_error_after_bessels_correction"]
KINDS += ["map_under_a_uniform_prior"]  # Each has one part.
COURSE = f"""
title = "A course"
[homework.week1]
title = "Homework 1: estimation"
kinds = {KINDS}
"""


def hand_in(student_id, right=3, *, hour=12, homework=None, typed=""):
    """The first `right` parts have the right answer, and the others have `typed`."""
    homework = homework or homework_of(KINDS)
    problems = []
    for problem in homework.problems_for(student_id):
        answers = [part.answer if n < right else typed for n, part in enumerate(problem.parts)]
        right -= len(answers)
        problems.append(Answered.of(problem, answers))
    saved = datetime.datetime(2027, 3, 1, hour, tzinfo=datetime.UTC)
    return HandIn(homework.name, student_id, saved, problems).as_json().encode()


def homework_of(kinds, name="week1"):
    return Homework(name, name, [lessons.find("problems", kind) for kind in kinds])


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def canvas(student, name="hand-in.json"):
    return f"student{student}_{500 + student}_{9000 + student}_{name}"


def moodle(student, name="hand-in.json"):
    return f"Student {student}_{700 + student}_assignsubmission_file/{name}"
