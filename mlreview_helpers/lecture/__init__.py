"""The lecture view: one slide at a time, in large type, with no code."""

import os
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

import ipywidgets as widgets
import traitlets
from IPython.display import display

from ..course import find_kind
from ..lessons import all_lessons, lesson_with
from ..live import Demo
from ..live.jupyter.view import View
from ..live.model.page import Page
from ..notebook_files import skip_slow_import
from .kernel import course_slides, talk_slides, with_slide
from .slides import Slide

__all__ = ["Lecture", "show"]

# The command line passes the first demo, or an instructor's notebook, in the environment.
START_VARIABLE, TALK_VARIABLE = "MLREVIEW_DEMO", "MLREVIEW_TALK"


class _Screen(View):
    slides: Any = traitlets.List().tag(sync=True)
    start = traitlets.Unicode().tag(sync=True)
    showing = traitlets.Dict().tag(sync=True)


class Lecture(widgets.Box):
    """A picker above one slide. Each demo is built when first shown, and keeps its settings."""

    def __init__(self, start: str = "", *, _slides: list[Slide] | None = None) -> None:
        self._screen = _Screen("lecture", entry="voila.js")
        self._more = widgets.Box().add_class("mlr-more")
        super().__init__([self._screen, self._more])
        self.add_class("mlr-lecture")
        self._demo: Demo | None = None
        self._challenges: dict[str, Page] = {}
        self._list(_slides or course_slides())
        self._screen.on_msg(self._on_message)
        self.go_to(start or next(iter(self._slides)))

    @property
    def demo(self) -> Demo:
        """The demo on screen."""
        if self._demo is None:
            raise LookupError("The slide on screen has no demo.")
        return self._demo

    def go_to(self, name: str) -> None:
        """Show the demo of this name, or a problem of this kind."""
        if name not in self._slides:
            check_demo_name(name)
            self._find(name)
        self._open(self._slides[name])
        self._screen.send({"go": name})

    def __repr__(self) -> str:
        return f"Lecture view, showing {self._screen.showing['name']}"

    def _list(self, slides: list[Slide]) -> None:
        self._slides = {slide.name: slide for slide in slides}
        self._screen.slides = [slide.for_page(_html) for slide in slides]

    def _find(self, name: str) -> None:
        self._list(with_slide(list(self._slides.values()), name))

    def _on_message(self, screen: View, message: Mapping[str, Any], _buffers: object) -> None:
        if "find" in message:
            self._find(message["find"])
            return screen.send({"found": message["find"], "slides": screen.slides})
        slide = self._slides[message["slide"]]
        self._open(slide)
        if "requests" not in message:
            screen.send({"status": screen.showing})
        elif self._demo:
            self._demo.answer(message)
        elif page := self._challenges.get(slide.name):
            text, data, screen.images = page.encode(page.answer(message["requests"]))
            screen.frame = {"json": text, "data": data, "answers": message["id"], "jumps": 0}

    def _open(self, slide: Slide) -> None:
        if slide.name == self._screen.showing.get("name"):
            return
        if self._demo:
            self._demo.screen = self._demo.view
        failure = ""
        try:
            slide.demo = slide.demo() if callable(slide.demo) else slide.demo
            if slide.problem and slide.challenge and slide.name not in self._challenges:
                part = slide.problem.origin.parts[slide.challenge["part"]]
                self._challenges[slide.name] = part.new_page()
        except Exception as error:  # Voilà would hide it.
            failure = f"{slide.name} could not be built. {type(error).__name__}: {error}"
        demo = self._demo = None if failure else slide.demo
        formula = demo.formula if demo else ""
        self._screen.showing = {
            "name": slide.name,
            "question": demo.question if demo else "",
            "formula": rf"\(\displaystyle {escape(formula)}\)" if formula else "",
            "error": failure,
        }
        self._more.children = demo.foreign_widgets if demo else ()
        if demo:
            demo.screen = self._screen


def show() -> None:
    """Display the lecture view, open on the slide that the address or the command line names."""
    skip_slow_import()
    talk = os.environ.get(TALK_VARIABLE)
    if talk:
        os.chdir(Path(talk).parent)  # Its demos may read files later.
    slides = talk_slides(Path(talk)) if talk else course_slides()
    in_address = parse_qs(os.environ.get("QUERY_STRING", "")).get("demo", [""])[0]
    name = in_address or os.environ.get(START_VARIABLE, "")
    is_listed = any(slide.name == name for slide in slides)
    lecture = Lecture(name if is_listed else "", _slides=slides)
    lecture._screen.start = "" if is_listed else name  # The page asks for it.
    display(lecture)


def check_demo_name(name: str) -> None:
    if not (lesson_with("demos", name) or find_kind(name)):
        lines = [f"  {lesson.title}: {', '.join(lesson.demos)}" for lesson in all_lessons()]
        kinds = "A kind of problem will do too. “mlreview worksheet --list” lists those."
        raise ValueError(
            "\n".join([f"There is no demo {name!r}. These are the demos:", *lines, kinds])
        )


def _html(markdown: str) -> str:
    from .mathjax import html_of  # nbconvert is slow to import, and most lectures have no text.

    return html_of(markdown)
