"""What a site is built from: our whole course, an instructor's course, or only their notebooks."""

import datetime
import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import nbformat

from mlreview_helpers import course as courses
from mlreview_helpers.course.notebooks import (
    formula_sheet_notebook,
    homework_notebook,
    homework_stem,
)
from mlreview_helpers.lessons import all_lessons
from mlreview_helpers.notebook_files import course_files, read_notebook

from .portable import portable_parts

FORMULA_SHEET = "formula_sheet"  # The stem of that notebook.


@dataclass
class Contents:
    paths: list[Path]  # of the notebooks, in the order of their pages
    lessons: Sequence[Any] = ()  # of a course, each a `Lesson` or a `CourseLesson`
    course: courses.Course | None = None  # an instructor's
    own: set[str] = field(default_factory=set)  # stems of the instructor's notebooks
    homework: set[str] = field(default_factory=set)  # stems
    left_out: set[str] = field(default_factory=set)  # They have pages, which no list shows.

    @property
    def is_course(self) -> bool:
        return bool(self.lessons)

    def course_files(self) -> dict[str, bytes]:
        """What the browser's Python needs of the instructor's course, by path in its folder."""
        if not self.course:
            return {}
        folder = self.course.path.parent
        files = {folder / "course.toml": self.course.path.read_bytes()}
        for lesson in self.course.lessons:
            files |= {file: file.read_bytes() for file in lesson.kind_files}
            if lesson.notebook:
                cells = read_notebook(lesson.notebook).cells
                texts = [{"cell_type": cell.cell_type, "source": cell.source} for cell in cells]
                files[lesson.notebook] = json.dumps({"cells": texts}).encode()
        return {file.relative_to(folder).as_posix(): data for file, data in files.items()}


def contents_of(paths: Sequence[Path], scratch: Path) -> Contents:
    """Notebooks that have to be written go into `scratch`."""
    if not paths:
        return Contents(course_files(), all_lessons())
    if not any(path.suffix.lower() == ".toml" for path in paths):
        contents = Contents([path.resolve() for path in paths])
        contents.own = {path.stem for path in contents.paths}
    elif len(paths) > 1:
        raise ValueError("Name only the course's file. Put your notebooks among its topics.")
    else:
        contents = _of_course(courses.read(paths[0]), scratch)
    stems = [path.stem.casefold() for path in contents.paths]
    for path, stem in zip(contents.paths, stems, strict=True):
        read_notebook(path)  # A bad file is named before the slow steps.
        if stems.count(stem) > 1:
            raise ValueError(
                f"Two notebooks are called {path.stem}, and need a page each. Rename one."
            )
    return contents


def _of_course(course: courses.Course, scratch: Path) -> Contents:
    def written(stem: str, notebook: Any) -> Path:
        nbformat.write(notebook, path := scratch / f"{stem}.ipynb")
        return path

    for file in (file for lesson in course.lessons for file in lesson.kind_files):
        [(is_portable, _)] = portable_parts([file.read_text(encoding="utf-8-sig")])
        if not is_portable:
            raise ValueError(
                f"{file.name} imports a module that the website lacks. Kinds of problem can use "
                "the standard library, NumPy and mlreview_helpers."
            )
    print(f"{course.title}:", *(lesson.title for lesson in course.lessons), sep="\n  ")
    if course.exam_date and course.exam_date < datetime.date.today():
        print(
            f"The exam_date {course.exam_date} has passed, so no plan offers it.", file=sys.stderr
        )
    ours = {path.stem: path for path in course_files()}
    ours[FORMULA_SHEET] = written(FORMULA_SHEET, formula_sheet_notebook(course))
    taught = [lesson.notebook or ours.pop(lesson.stem) for lesson in course.lessons]
    homework = [
        written(homework_stem(each), homework_notebook(course, each))
        for each in course.homework.values()
    ]
    return Contents(
        [*taught, *homework, *ours.values()],
        course.lessons,
        course,
        own={lesson.stem for lesson in course.lessons if lesson.notebook},
        homework={path.stem for path in homework},
        left_out={lesson.stem for lesson in course.catalog.left_out},
    )
