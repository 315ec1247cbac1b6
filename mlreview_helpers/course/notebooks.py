"""Notebooks that are written for a course. They run without its files, wherever they are sent."""

import json
from collections.abc import Iterable
from typing import Any

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from .._problems.homework.assignment import Homework
from .._problems.problem import Kind
from ..notebook_files import NOTEBOOKS, read_notebook
from .file import Course


def homework_stem(homework: Homework) -> str:
    return f"homework-{homework.name}"


def homework_notebook(course: Course, homework: Homework) -> Any:
    kinds = [kind.name if course.file_of(kind) else _quoted(kind.name) for kind in homework.kinds]
    call = f"practice.homework({', '.join([_quoted(homework.name), *kinds])})"
    opening = new_markdown_cell(f"# {homework.title}\n\n{homework.instructions}".strip())
    return notebook_of([opening, *setup_cells(course, homework.kinds), new_code_cell(call)])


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


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
