"""The command `grade`."""

import argparse
import math
from pathlib import Path
from typing import Any

from ..setup_check import explained_imports


def add_commands(commands: Any) -> None:
    grade = commands.add_parser(
        "grade", help="mark a homework's hand-ins, and write a class report"
    )
    grade.set_defaults(write=_grade)
    grade.add_argument("course", type=_path, help="your course.toml")
    grade.add_argument("homework", help="its name in that file, such as week1")
    about_sources = "the hand-ins; name several to add late ones"
    grade.add_argument(
        "sources", nargs="+", type=_path, metavar="FOLDER_OR_ZIP", help=about_sources
    )
    about_out = "each run makes a new folder in it (default: marks)"
    grade.add_argument("--out", type=_path, default="marks", metavar="FOLDER", help=about_out)
    lms = grade.add_argument_group("to import the marks into Canvas or Moodle")
    about_gradebook = "the CSV file that it exports; a copy is filled in"
    lms.add_argument("--gradebook", type=_path, metavar="FILE", help=about_gradebook)
    lms.add_argument("--column", default="", help="the heading or letter of the homework's column")
    lms.add_argument("--id-column", default="", help="that of the column with the typed IDs")
    lms.add_argument("--points", type=_points, help="what full marks are worth there")
    lms.add_argument("--replace", action="store_true", help="replace marks that are already there")


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _points(text: str) -> float:
    try:
        if 0 < (points := float(text.replace(",", "."))) < math.inf:
            return points
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")


def _grade(options: argparse.Namespace) -> None:
    with explained_imports():
        from .. import course
        from .._grading.export import Export
        from .._grading.grade import grade
        from .._grading.gradebook import Gradebook

    if not options.gradebook and any(
        (options.column, options.id_column, options.points, options.replace)
    ):
        raise ValueError("--column, --id-column, --points and --replace need --gradebook FILE.")
    read = course.read(options.course)
    homework, gradebook = read.homework_named(options.homework), None
    if options.gradebook:
        export = Export(options.gradebook)
        gradebook = Gradebook(export, homework, options.column, options.points, options.replace)
    with course.following(read):
        grade(read, homework, options.sources, options.out, gradebook, options.id_column)
