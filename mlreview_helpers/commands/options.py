"""The commands' options. This imports no library, so that `--help` is quick."""

import argparse
import math
from pathlib import Path
from typing import Any


def add_printing(commands: Any) -> None:
    printed = argparse.ArgumentParser(add_help=False)
    about_course = "your course.toml (default: the one in this folder, if there is one)"
    printed.add_argument("course", nargs="?", help=about_course)
    printed.add_argument(
        "--out", type=Path, default="to-print", help="no file is overwritten (default: to-print)"
    )
    printed.add_argument(
        "--format", choices=["html", "tex"], default="html", help="tex is LaTeX, to edit"
    )
    about_topics = 'lessons, words or kinds, as 3 5-7 "gradient descent" (default: %s)'
    formulas = commands.add_parser(
        "formulas", parents=[printed], help="write the formula sheet, to print"
    )
    formulas.add_argument(
        "--topics", nargs="+", default=[], help=about_topics % "those of your exam, or all"
    )
    sheet = commands.add_parser(
        "worksheet", parents=[printed], help="write practice problems and their key, to print"
    )
    sheet.add_argument("--topics", nargs="+", default=[], help=about_topics % "all")
    sheet.add_argument("--length", type=int, help="how many problems (default: 8)")
    sheet.add_argument("--kinds", nargs="+", default=[], help="exactly these kinds, in this order")
    sheet.add_argument("--versions", type=int, default=1, help="each has its own numbers")
    sheet.add_argument("--seed", type=int, help="the same seed gives the same sheets again")
    sheet.add_argument("--title", default="", help="plain text, at the top of each version")
    sheet.add_argument("--instructions", default="", help="plain text, below the title")
    instead = sheet.add_mutually_exclusive_group()
    instead.add_argument("--list", action="store_true", help="only list the kinds of problem")
    instead.add_argument(
        "--preview",
        action="store_true",
        help="only write a problem of each kind, with its solution",
    )


def add_grading(commands: Any) -> None:
    grade = commands.add_parser(
        "grade", help="mark a homework's hand-ins, and write a class report"
    )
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
