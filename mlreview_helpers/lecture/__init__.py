"""The lecture view: one demo at a time, in large type, with no code."""

import os
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

import ipywidgets as widgets
import traitlets
from IPython.display import display

from ..live import Demo
from ..live.jupyter.view import View
from ._slides import Slide, course_slides, notebook_slides
from ._talk import run_here

__all__ = ["Lecture", "show"]

START_VARIABLE, TALK_VARIABLE = "MLREVIEW_DEMO", "MLREVIEW_TALK"


class _Screen(View):
    slides: Any = traitlets.List().tag(sync=True)
    start = traitlets.Unicode().tag(sync=True)
    showing = traitlets.Dict().tag(sync=True)


class Lecture(widgets.Box):
    """A picker above one demo. Each demo is built when first shown, and keeps its settings."""

    def __init__(self, start: str = "", *, _slides: list[Slide] | None = None) -> None:
        self._slides = {slide.name: slide for slide in _slides or course_slides()}
        listed = [slide.for_page() for slide in self._slides.values()]
        self._screen = _Screen("lecture", entry="voila.js", slides=listed)
        # Widgets of their own, because Jupyter typesets mathematics only in those.
        self._formula = widgets.HTMLMath().add_class("mlr-formula")
        self._notes = widgets.HTMLMath().add_class("mlr-notes")
        self._more = widgets.Box().add_class("mlr-more")
        super().__init__([self._screen, self._formula, self._notes, self._more])
        self.add_class("mlr-lecture")
        self._slide: Slide | None = None
        self._screen.on_msg(self._on_message)
        self.go_to(start or next(iter(self._slides)))

    @property
    def demo(self) -> Demo:
        """The demo on screen."""
        if self._slide is None or not isinstance(self._slide.demo, Demo):
            raise LookupError("The slide on screen has no demo.")
        return self._slide.demo

    def go_to(self, name: str) -> None:
        """Show the demo of this name."""
        self._open(name if name in self._slides else check_name(name))
        self._screen.send({"go": name})

    def __repr__(self) -> str:
        return f"Lecture view, showing {self._screen.showing['name']}"

    def _on_message(self, screen: View, message: Mapping[str, Any], buffers: object) -> None:
        demo = self._open(message["slide"])
        if "requests" not in message:
            screen.send({"words": screen.showing})
        elif demo:
            demo._on_requests(screen, message, buffers)

    def _open(self, name: str) -> Demo | None:
        slide, trouble = self._slides[name], ""
        if slide is not self._slide:
            if self._slide and isinstance(last := self._slide.demo, Demo):
                last._screen = last._view
            try:
                slide.demo = slide.demo() if callable(slide.demo) else slide.demo
            except Exception as error:  # Voilà would hide it.
                trouble = f"{name} could not be built. {type(error).__name__}: {error}"
            self._slide = slide
            self._show_words(slide, slide.demo if isinstance(slide.demo, Demo) else None, trouble)
        return slide.demo if isinstance(slide.demo, Demo) else None

    def _show_words(self, slide: Slide, demo: Demo | None, trouble: str) -> None:
        heading, formula = slide.heading or (demo and demo.question), demo and demo.formula
        self._screen.showing = {"name": slide.name, "heading": heading, "trouble": trouble}
        self._formula.value = rf"\(\displaystyle {escape(formula)}\)" if formula else ""
        self._notes.value = slide.notes and _html(slide.notes)
        self._more.children = demo._foreign if demo else ()
        if demo:
            demo._screen = self._screen


def show() -> None:
    """Display the lecture view, open on the demo that the address or the command line names."""
    slides = None
    if talk := os.environ.get(TALK_VARIABLE):
        try:
            slides = notebook_slides(Path(talk).stem, run_here(Path(talk)))
        except ValueError as error:
            slides = [Slide("error", "", "error", str(error))]
    in_address = parse_qs(os.environ.get("QUERY_STRING", "")).get("demo", [""])[0]
    name = in_address or os.environ.get(START_VARIABLE, "")
    known = name in (slide.name for slide in slides or course_slides())
    lecture = Lecture(name if known else "", _slides=slides)
    lecture._screen.start = "" if known else name  # The page says that it has no such demo.
    display(lecture)


def check_name(name: str) -> str:
    lessons: dict[str, list[str]] = {}
    for slide in course_slides():
        lessons.setdefault(slide.group, []).append(slide.name)
    if not any(name in names for names in lessons.values()):
        listing = "".join(f"\n  {title}: {', '.join(names)}" for title, names in lessons.items())
        raise ValueError(f"There is no demo {name!r}. These are the demos:{listing}")
    return name


def _html(markdown: str) -> str:
    from nbconvert.filters import markdown2html_mistune

    return markdown2html_mistune(markdown)
