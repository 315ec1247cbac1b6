"""The commands `worksheet` and `formulas`."""

import argparse
import os
import random
import re
import sys
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..notebook_files import NOTEBOOKS, lesson_summaries
from ..setup_check import explained_imports

if TYPE_CHECKING:
    from .._problems.catalog import Catalog
    from .._problems.lesson import Lesson
    from .._problems.printing.files import Output
    from .._problems.problem import Kind


def add_commands(commands: Any) -> None:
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
    formulas.set_defaults(write=_formulas)
    formulas.add_argument(
        "--topics", nargs="+", default=[], help=about_topics % "those of your exam, or all"
    )
    sheet = commands.add_parser(
        "worksheet", parents=[printed], help="write practice problems and their key, to print"
    )
    sheet.set_defaults(write=_worksheet)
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


def _worksheet(options: argparse.Namespace) -> None:
    catalog, course = _catalog_and_title(options)
    from .._problems.printing.worksheets import drawn_kinds, preview, sheet_and_key, versions_of

    kinds = _kinds(catalog, options)
    if options.list:
        return _print_list(kinds, options)
    seed = random.randrange(1000, 10_000) if options.seed is None else options.seed
    title = " ".join(options.title.split())
    if options.preview:
        documents = [preview(kinds, seed, course, title)]
    else:
        if not options.kinds:
            length = 8 if options.length is None else options.length
            kinds = catalog.in_course_order(drawn_kinds(kinds, length, seed))
        versions = versions_of(kinds, options.versions, seed)
        documents = sheet_and_key(versions, seed, course, title, options.instructions.strip())
    _write(_writer(options).of_documents(documents), options, f"--seed {seed} gives these again.")


def _kinds(catalog: "Catalog", options: argparse.Namespace) -> "list[Kind]":
    if options.kinds and (options.topics or options.length is not None):
        raise ValueError("--kinds names every problem, so leave out --topics and --length.")
    # Names may be pasted from a homework's list, with its quotes and commas.
    names = re.findall(r"[^\s,\[\]\"']+", " ".join(options.kinds))
    kinds = [_kind(name, catalog) for name in names] or catalog.select(options.topics)
    catalog.lessons_of(options.topics)  # It refuses a lesson that the course leaves out.
    if not kinds:
        raise ValueError("The course has no problems. Add a lesson to its topics, or own_kinds.")
    return kinds


def _kind(name: str, catalog: "Catalog") -> "Kind":
    if kind := catalog.find(name):
        catalog.lessons_of([kind])
        return kind
    names = [name for lesson in catalog.lessons for name in lesson.outline.kinds]
    nearest = "".join(get_close_matches(name[:80], names, n=1, cutoff=0))
    raise ValueError(
        f"There is no kind of problem {name!r}. The nearest is {nearest!r}. --list lists them."
    )


def _print_list(kinds: "list[Kind]", options: argparse.Namespace) -> None:
    from .._problems.printing.listing import listing

    course = f' "{options.course}"' if options.course else ""
    opening = (
        f"Kinds of problem: {len(kinds)}. To see problems with their solutions:\n"
        f"  mlreview worksheet{course} --preview --kinds {' '.join(k.name for k in kinds[:2])}"
    )
    try:
        print(opening, *listing(kinds), sep="\n", flush=True)
    except BrokenPipeError:  # `head` has read enough. Python would write again as it ends.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _formulas(options: argparse.Namespace) -> None:
    catalog, course = _catalog_and_title(options)
    from .._problems.printing.formula_sheet import without_links

    lessons, notices = _lessons_of_sheet(catalog, options)
    summaries: list[str] = []
    for lesson in lessons:
        own = getattr(lesson, "notebook", None)
        found = [*lesson_summaries([own or NOTEBOOKS / f"{lesson.stem}.ipynb"])]
        summaries += map(without_links, found)
        if own and not found:
            notices.append(f'{own.name} is left out, since it has no heading "Summary".')
    if not summaries:
        raise ValueError(" ".join(["There is nothing to put on the sheet.", *notices]))
    _write(_writer(options).of_formulas(summaries, course), options, *notices)


def _lessons_of_sheet(
    catalog: "Catalog", options: argparse.Namespace
) -> "tuple[list[Lesson], list[str]]":
    """The formula sheet's lessons, and a line that names them unless they are all."""
    from .._problems.my_exam import stored_exam
    from .._problems.progress.folder import students_folder
    from .._problems.progress.history import History
    from .._problems.topics import in_words, ranges, words_in

    named = [
        found for word in words_in(",".join(options.topics)) for found in _named(word, catalog)
    ]
    lessons, why = [lesson for lesson in catalog.lessons if lesson in named], ""
    if not (lessons or options.course):
        exam = stored_exam(History(students_folder()), catalog)
        if exam and len(exam.lessons) < len(catalog.examinable):
            lessons = exam.lessons
            why = f", as your exam does. For all lessons, add --topics {ranges(catalog.examinable)}"
    if not lessons:
        return list(catalog.lessons), []
    return lessons, [f"The sheet covers {in_words(lessons)}{why}."]


def _named(word: str, catalog: "Catalog") -> "list[Lesson]":
    """A catalog knows only lessons with problems, but any notebook may have a summary."""
    from .._problems.topics import UnknownTopic, lessons_named

    try:
        return catalog.lessons_of([word])
    except UnknownTopic as error:
        own = [lesson for lesson in catalog.lessons if lesson.number is None]
        try:
            return lessons_named(word, [*catalog.examinable, *own])
        except UnknownTopic:
            raise error from None


def _catalog_and_title(options: argparse.Namespace) -> "tuple[Catalog, str]":
    """Those of the course that is named, or else of the current one, or else all our lessons."""
    with explained_imports():
        from .. import course
        from ..practice import CATALOG

    for words in (options.topics, getattr(options, "kinds", [])):  # They take every later word.
        if not options.course and words and words[-1].lower().endswith(".toml"):
            options.course = words.pop()
    if options.course:
        if not options.course.lower().endswith(".toml"):
            raise ValueError(
                f"{options.course!r} is not a course's file, such as course.toml. "
                "Put topics after --topics, and quotes around a title."
            )
        chosen = course.read(Path(options.course))
    elif current := course.current():
        print(f"Using the course in {current.path}.", flush=True)
        chosen = course.read(current.path)
    else:
        return CATALOG, ""
    return chosen.catalog, chosen.title


def _writer(options: argparse.Namespace) -> Any:
    with explained_imports():
        from .._problems.printing import as_html, as_latex

    return as_latex if options.format == "tex" else as_html


def _write(output: "Output", options: argparse.Namespace, *notices: str) -> None:
    from .._problems.printing.files import write_new

    written = write_new(options.out.expanduser().resolve(), output.files)
    print("\n".join([*notices, output.advice]), *written, sep="\n  ")
