"""Problems on the lecture page: the slide of a kind, and the demo of a challenge."""

from functools import cache
from typing import Any

from mlreview_helpers import course
from mlreview_helpers.live.model.page import Page
from mlreview_helpers.practice import Problem

from .cells import Cell, Workspace


def answer_slide(
    workspace: Workspace, origin: dict[str, Any], cells: list[Cell], requests: Any = None
) -> dict[str, Any] | None:
    """`browser/lecture-problems.js` sends the call."""
    if requests is None:
        problem = _example(origin["kind"])
        return problem and problem.as_slide(typeset=True) | {"group": problem.kind.topic}
    if "kind" in origin:
        problem = _example(origin["kind"])
    else:
        problem = _shown_by_cell(workspace, cells, origin["key"], origin["index"])
    page = _page(problem, origin["part"])
    return page.encode_as_text(page.answer(requests))


@cache
def _example(name: str) -> Any:
    kind = course.find_kind(name)
    return kind and kind.example


@cache
def _page(problem: Any, part: int) -> Page:
    return problem.parts[part].new_page()


def _shown_by_cell(workspace: Workspace, cells: list[Cell], key: str, index: int) -> Problem:
    if key not in workspace.shown:
        workspace.run(cells, key)
    return workspace.shown_by(key, Problem, index, "Its cell needs more than NumPy.")
