"""The slides of a lecture that runs in a kernel. Notebooks and problems are added when needed."""

from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from .. import course, lessons
from .._problems.problem import Problem
from ..live import Demo
from ..live.jupyter.container import WIDGET_VIEW
from ..notebook_files import run_in_this_kernel, title_of
from .markdown import Html, markdown_with_pictures
from .outputs import describe_for_slides, is_on_slides, slide_part
from .slides import Part, ShownDemo, ShownProblem, Slide, demo_slides, notebook_slides


def course_slides() -> list[Slide]:
    """Until an instructor's notebook is run, one slide called "STEM/" stands in for its slides."""
    slides = []
    for lesson in _lessons():
        if getattr(lesson, "notebook", None):
            title = title_of(lesson.notebook)
            slides.append(Slide(f"{lesson.stem}/", title, title))
        else:
            slides += demo_slides(lesson)
    return slides


def talk_slides(notebook: Path, prefix: str = "") -> list[Slide]:
    """Run an instructor's notebook. If that fails, the one slide says why."""
    try:
        return notebook_slides(title_of(notebook), _parts(notebook), prefix)
    except ValueError as error:
        words = Html(f"<p>{escape(str(error))}</p>")
        return notebook_slides(notebook.name, ["## The notebook could not be run", words], prefix)


def with_slide(slides: list[Slide], name: str) -> list[Slide]:
    """With this slide too, if it is in a notebook, or is a demo or a kind of problem."""
    names = [slide.name for slide in slides]
    stem, slash, _ = name.partition("/")
    if stem + slash in names and slash:
        [notebook] = (lesson.notebook for lesson in _lessons() if lesson.stem == stem)
        index = names.index(stem + slash)
        return [*slides[:index], *talk_slides(notebook, stem + slash), *slides[index + 1 :]]
    if name in names:
        return slides
    if kind := course.find_kind(name):
        problem = kind.example
        [added] = notebook_slides(kind.topic, [ShownProblem(problem.as_slide(), problem)])
    elif lesson := lessons.lesson_with("demos", name):
        [added] = (slide for slide in demo_slides(lesson) if slide.name == name)
    else:
        return slides
    after = [index for index, slide in enumerate(slides, start=1) if slide.group == added.group]
    index = max(after, default=len(slides))
    return [*slides[:index], added, *slides[index:]]


def _lessons() -> Any:
    current = course.current()
    return current.lessons if current else lessons.all_lessons()


def _parts(notebook: Path) -> Iterator[Part]:
    problems: list[Problem] = []

    def describe(problem: Problem) -> dict[str, Any]:
        problems.append(problem)
        return problem.as_slide() | {"index": len(problems) - 1}

    describe_for_slides(describe)
    for cell, outputs in run_in_this_kernel(notebook):
        if not is_on_slides(cell):
            continue
        if cell.cell_type == "markdown":
            yield markdown_with_pictures(cell, notebook.parent)
        for output in outputs:
            reference = f"IPY_MODEL_{output.data.get(WIDGET_VIEW, {}).get('model_id')}"
            widget = widgets.widget_serialization["from_json"](reference, None)
            if isinstance(widget, Demo):
                yield ShownDemo(widget.title, widget)
            elif isinstance(part := slide_part(output.data, output.metadata), dict):
                yield ShownProblem(part, problems[part["index"]])
            else:
                yield part
