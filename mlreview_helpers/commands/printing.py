"""The commands `worksheet` and `formulas`."""

import argparse
import random
from pathlib import Path
from typing import Any

from ..notebook_files import lesson_summaries
from ..setup_check import explained_imports


def add_commands(commands: Any) -> None:
    printed = argparse.ArgumentParser(add_help=False)
    printed.set_defaults(write=_write_pages)
    printed.add_argument(
        "--out", type=Path, default="to-print", help="no file is overwritten (default: to-print)"
    )
    about_topics = 'lessons or words, as 3 5-7 "gradient descent" (default: %s)'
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
    sheet.add_argument("--length", type=int, default=8, help="how many problems (default: 8)")
    sheet.add_argument("--versions", type=int, default=1, help="each has its own numbers")
    sheet.add_argument("--seed", type=int, help="the same seed gives the same sheets again")


def _write_pages(options: argparse.Namespace) -> None:
    with explained_imports():
        from .._problems.printing.files import write_new
        from .._problems.printing.formula_sheet import formula_sheet
        from .._problems.printing.worksheets import NOTICE, worksheets
        from ..practice import CATALOG

    try:
        if options.command == "formulas":
            stems, notice = _lessons_of_sheet(options.topics)
            pages = formula_sheet(lesson_summaries(stems))
        else:
            seed = random.randrange(1000, 10_000) if options.seed is None else options.seed
            pages = worksheets(CATALOG, options.topics, options.length, options.versions, seed)
            notice = f"--seed {seed} gives these again. {NOTICE}\n"
        written = write_new(options.out.expanduser().resolve(), pages)
    except ValueError as error:
        raise SystemExit(str(error)) from None
    print(f"{notice}Open in a browser, and print:", *written, sep="\n  ")


def _lessons_of_sheet(topics: list[str]) -> tuple[list[str], str]:
    """The stems of the formula sheet's lessons, and a line that names them. No stems means all."""
    from .._problems.my_exam import stored_exam
    from .._problems.progress.folder import students_folder
    from .._problems.progress.history import History
    from .._problems.topics import in_words, ranges
    from ..practice import CATALOG

    lessons, why = CATALOG.lessons_of(topics), ""
    if not lessons and (exam := stored_exam(History(students_folder()), CATALOG)):
        lessons = exam.lessons
        why = f", as your exam does. For all lessons, add --topics {ranges(CATALOG.examinable)}"
    if len(lessons) in (0, len(CATALOG.examinable)):
        return [], ""
    return [lesson.stem for lesson in lessons], f"The sheet covers {in_words(lessons)}{why}.\n"
