"""The command `grade`."""

import argparse

from .. import course
from .._grading.export import Export
from .._grading.grade import grade
from .._grading.gradebook import Gradebook


def run(options: argparse.Namespace) -> None:
    about_gradebook = options.column, options.id_column, options.points, options.replace
    if any(about_gradebook) and not options.gradebook:
        raise ValueError("--column, --id-column, --points and --replace need --gradebook FILE.")
    chosen = course.read(options.course)
    homework = chosen.homework_named(options.homework)
    gradebook = None
    if options.gradebook:
        export = Export(options.gradebook)
        gradebook = Gradebook(export, homework, options.column, options.points, options.replace)
    with course.following(chosen):
        grade(chosen, homework, options.sources, options.out, gradebook, options.id_column)
