"""Notebooks that are written for a course. Those that are sent out run without its files."""

import json
from collections.abc import Iterable
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from .._problems.homework.assignment import Homework
from .._problems.problem import Kind
from ..notebook_files import NOTEBOOKS, lesson_summaries, read_notebook
from .file import Course


def homework_stem(homework: Homework) -> str:
    return f"homework-{homework.name}"


def homework_notebook(course: Course, homework: Homework) -> Any:
    kinds = [kind.name if course.file_of(kind) else _quoted(kind.name) for kind in homework.kinds]
    call = f"practice.homework({', '.join([_quoted(homework.name), *kinds])})"
    return _homework(homework, setup_cells(course, homework.kinds), call)


def add_homework_notebooks(course: Course) -> None:
    """Beside the course's file, unless they are there. They name no kinds, so they stay current."""
    for homework in course.homework.values():
        path = course.path.with_name(f"{homework_stem(homework)}.ipynb")
        if not path.exists():
            call = f"practice.homework({_quoted(homework.name)})"
            nbformat.write(_homework(homework, setup_cells(course, []), call), path)


def formula_sheet_notebook(course: Course) -> Any:
    opening = read_notebook(NOTEBOOKS / "formula_sheet.ipynb").cells[:2]
    texts = lesson_summaries([lesson.path for lesson in course.lessons])
    return notebook_of([*opening, *map(new_markdown_cell, texts)])


def setup_cells(course: Course, kinds: Iterable[Kind]) -> list[Any]:
    """Cells that import `practice`, and define those of the kinds that are the instructor's."""
    note, imports = read_notebook(NOTEBOOKS / "practice.ipynb").cells[1:3]
    files = dict.fromkeys(filter(None, map(course.file_of, kinds)))
    sources = [imports.source, *(file.read_text(encoding="utf-8-sig").strip() for file in files)]
    collapsed = [
        new_code_cell(code, metadata={"jupyter": {"source_hidden": True}}) for code in sources
    ]
    return [note, *collapsed]


def notebook_of(cells: list[Any]) -> Any:
    """The same cells always give the same file."""
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


def _homework(homework: Homework, setup: list[Any], call: str) -> Any:
    opening = new_markdown_cell(f"# {homework.title}\n\n{homework.instructions}".strip())
    return notebook_of([opening, *setup, new_code_cell(call)])


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
