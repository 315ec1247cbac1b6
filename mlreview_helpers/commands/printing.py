"""The commands `worksheet` and `formulas`."""

import argparse
import os
import random
import re
import sys
from pathlib import Path
from typing import Any

from .. import course
from .._problems.catalog import Catalog
from .._problems.lesson import Lesson
from .._problems.my_exam import stored_exam
from .._problems.printing.files import Output, write_new
from .._problems.printing.formula_sheet import without_links
from .._problems.printing.listing import listing
from .._problems.printing.worksheets import drawn_kinds, preview, sheet_and_key, versions_of
from .._problems.problem import Kind
from .._problems.progress.folder import students_folder
from .._problems.progress.history import History
from .._problems.topics import UnknownTopic, in_words, lessons_named, ranges, words_in
from ..notebook_files import NOTEBOOKS, lesson_summaries
from ..practice import CATALOG
from ..setup_check import explained_imports


def run(options: argparse.Namespace) -> None:
    write = _worksheet if options.command == "worksheet" else _formulas
    write(_catalog(options), options)


def _worksheet(catalog: Catalog, options: argparse.Namespace) -> None:
    kinds = _kinds(catalog, options)
    if options.list:
        return _print_list(kinds, options)
    seed = random.randrange(1000, 10_000) if options.seed is None else options.seed
    titles = catalog.course_title, " ".join(options.title.split())
    if options.preview:
        documents = [preview(kinds, seed, *titles)]
    else:
        if not options.kinds:
            length = 8 if options.length is None else options.length
            kinds = catalog.in_course_order(drawn_kinds(kinds, length, seed))
        versions = versions_of(kinds, options.versions, seed)
        documents = sheet_and_key(versions, seed, *titles, options.instructions.strip())
    _write(_writer(options).of_documents(documents), options, f"--seed {seed} gives these again.")


def _kinds(catalog: Catalog, options: argparse.Namespace) -> list[Kind]:
    if options.kinds and (options.topics or options.length is not None):
        raise ValueError("--kinds names every problem, so leave out --topics and --length.")
    # Names may be pasted from a homework's list, with its quotes and commas.
    names = re.findall(r"[^\s,\[\]\"']+", " ".join(options.kinds))
    kinds = [catalog.typed_kind(name, "--list lists them.") for name in names]
    chosen = kinds or catalog.select(options.topics)
    catalog.lessons_of(kinds or options.topics)  # It refuses a lesson that the course leaves out.
    if not chosen:
        raise ValueError("The course has no problems. Add a lesson to its topics, or own_kinds.")
    return chosen


def _print_list(kinds: list[Kind], options: argparse.Namespace) -> None:
    file = f' "{options.course}"' if options.course else ""
    opening = (
        f"Kinds of problem: {len(kinds)}. To see problems with their solutions:\n"
        f"  mlreview worksheet{file} --preview --kinds {' '.join(k.name for k in kinds[:2])}"
    )
    try:
        print(opening, *listing(kinds), sep="\n", flush=True)
    except BrokenPipeError:  # `head` has read enough. Python would write again as it ends.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _formulas(catalog: Catalog, options: argparse.Namespace) -> None:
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
    _write(_writer(options).of_formulas(summaries, catalog.course_title), options, *notices)


def _lessons_of_sheet(
    catalog: Catalog, options: argparse.Namespace
) -> tuple[list[Lesson], list[str]]:
    """The formula sheet's lessons, and a line that names them unless they are all."""
    words = words_in(",".join(options.topics))
    named = [lesson for word in words for lesson in _named(word, catalog)]
    lessons, why = [lesson for lesson in catalog.lessons if lesson in named], ""
    if not (lessons or options.course):
        exam = stored_exam(History(students_folder()), catalog)
        if exam and len(exam.lessons) < len(catalog.examinable):
            lessons = exam.lessons
            why = f", as your exam does. For all lessons, add --topics {ranges(catalog.examinable)}"
    if not lessons:
        return list(catalog.lessons), []
    return lessons, [f"The sheet covers {in_words(lessons)}{why}."]


def _named(word: str, catalog: Catalog) -> list[Lesson]:
    """A catalog knows only lessons with problems, but any notebook may have a summary."""
    try:
        return catalog.lessons_of([word])
    except UnknownTopic as error:
        own = [lesson for lesson in catalog.lessons if lesson.number is None]
        try:
            return lessons_named(word, [*catalog.examinable, *own])
        except UnknownTopic:
            raise error from None


def _catalog(options: argparse.Namespace) -> Catalog:
    """That of the course that is named, or else of the current one, or else all our lessons."""
    for words in (options.topics, getattr(options, "kinds", [])):  # They take every later word.
        if not options.course and words and words[-1].lower().endswith(".toml"):
            options.course = words.pop()
    if options.course:
        if not options.course.lower().endswith(".toml"):
            raise ValueError(
                f"{options.course!r} is not a course's file, such as course.toml. "
                "Put topics after --topics, and quotes around a title."
            )
        return course.read(Path(options.course)).catalog
    if current := course.current():
        print(f"Using the course in {current.path}.", flush=True)
        return course.read(current.path).catalog
    return CATALOG


def _writer(options: argparse.Namespace) -> Any:
    with explained_imports():  # `--list` need not wait for their libraries.
        from .._problems.printing import as_html, as_latex

    return as_latex if options.format == "tex" else as_html


def _write(output: Output, options: argparse.Namespace, *notices: str) -> None:
    written = write_new(options.out.expanduser().resolve(), output.files)
    print("\n".join([*notices, output.advice]), *written, sep="\n  ")
